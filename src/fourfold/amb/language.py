"""The words of the declarative form. Each checks its arguments and builds a `Step`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from inspect import Parameter, signature
from itertools import combinations
from typing import Any

from .domains import Remembered
from .errors import BadProgram
from .evaluator import Evaluator
from .lookahead import LookaheadEvaluator
from .search import Search
from .steps import Bindings, Call, Choice, Condition, Custom, Distinct, Fork, Instruction, Step, sequence

Function = Callable[..., Any]
Names = str | Iterable[str]
Steps = Step | Iterable["Steps"]


class Program(Search[Bindings], Step):
    """Steps in sequence: a search for dictionaries of their variables, and itself a step."""

    def __init__(self, body: Step) -> None:
        Step.__init__(self, **vars(body))
        Search.__init__(self, lambda walk: _start(body, LookaheadEvaluator(walk)))

    def __repr__(self) -> str:
        return f"<Program of {', '.join(sorted(self._may_bind)) or 'no variables'}>"

    def as_written(self) -> Search[Bindings]:
        """The same search with no optimisation: it makes exactly the calls that nested loops would."""
        return Search(lambda walk: _start(self, Evaluator(walk)))


def constrain(*steps: Steps) -> Program:
    """Do `steps` in order. Lists of steps are spliced in."""
    body = _sequence(steps)
    if body._may_bind:  # conditions alone can only be meant as part of a larger program
        _refuse_unknown_variables(body)
    return Program(body)


def restrict(name: str, domain: Iterable[Any] | Function, *names: Names) -> Step:
    """Choose `name` from `domain`: any iterable, or a function of earlier variables that gives one."""
    if not isinstance(name, str):
        raise BadProgram(f"a variable's name is a string, not {name!r}")
    if callable(domain) and not isinstance(domain, Iterable):
        call = Call(*_with_variables(domain, names))
        return _single(Choice(name, call), call.names, [name])
    if names:
        raise BadProgram(f"the domain of {name!r} is not a function; put its values in one list")
    if not isinstance(domain, Iterable):
        raise BadProgram(f"the domain of {name!r} must be an iterable or a function, not {domain!r}")
    return _single(Choice(name, Remembered(domain) if isinstance(domain, Iterator) else domain), [], [name])


def require(predicate: Function, *names: Names) -> Step:
    """Go on only if `predicate` holds of the variables that its parameters name, or else of `names`."""
    condition = Condition(*_with_variables(predicate, names))
    return _single(condition, condition.names)


def let(name: str, function: Function, *names: Names) -> Step:
    """Bind `name` to a value derived from earlier variables."""
    derive, variables = _with_variables(function, names)
    return restrict(name, lambda *values: (derive(*values),), variables)


def all_different(*names: Names) -> Step:
    """Go on only if no two of the variables are equal."""
    variables = _flatten(names)
    condition = Distinct(lambda *values: all(a != b for a, b in combinations(values, 2)), variables)
    return _single(condition, variables)


def either(*branches: Steps) -> Step:
    """Try each branch in turn. With no branches, fail."""
    numbered = {number: _sequence([branch]) for number, branch in enumerate(branches, 1)}
    return _fork("either", Call(lambda: tuple(numbered), ()), numbered)


def when(test: Function, then: Steps, otherwise: Steps = (), *, names: Names | None = None) -> Step:
    """Do `then` if `test` holds of earlier variables, and `otherwise` if not."""
    holds, variables = _with_variables(test, () if names is None else (names,))
    select = Call(lambda *values: (bool(holds(*values)),), variables)
    branches = {True: _sequence([then]), False: _sequence([otherwise])}
    fork = _fork("when", select, branches)
    conditions = {
        key: [c for c in b._instructions if isinstance(c, Condition)] for key, b in branches.items()
    }
    if any(len(conditions[key]) < len(branch._instructions) for key, branch in branches.items()):
        return fork

    # Choosing between conditions is itself a condition, and can be tested as early as any other.
    needs = sorted(fork._needs)

    def branch_holds(*values: Any) -> bool:
        bindings = dict(zip(needs, values, strict=True))
        return all(condition(bindings) for key in select(bindings) for condition in conditions[key])

    return require(branch_holds, needs)


def step(successes: Function, *names: Names, binds: Names = ()) -> Step:
    """A new kind of step, from a generator function of earlier variables.

    To succeed it yields a dictionary of the variables in `binds`. It is resumed when the rest of
    the program wants another try, and it fails by returning.
    """
    custom = Custom(Call(*_with_variables(successes, names)), _flatten([binds]))
    return _single(custom, custom.successes.names, custom.binds)


def _single(instruction: Instruction, needs: Iterable[str], binds: Iterable[str] = ()) -> Step:
    bound = frozenset(binds)
    return Step((instruction,), frozenset(needs), bound, bound)


def _fork(label: str, select: Call, branches: dict[Any, Step]) -> Step:
    steps = branches.values()
    needs = frozenset(select.names).union(*(step._needs for step in steps))
    may_bind = frozenset[str]().union(*(step._may_bind for step in steps))
    binds = may_bind.intersection(*(step._binds for step in steps))
    pure = all(instruction.pure for step in steps for instruction in step._instructions)
    return Step((Fork(label, select, branches, binds, pure),), needs, binds, may_bind)


def _sequence(steps: Steps) -> Step:
    def splice(part: object) -> Iterator[Step]:
        if isinstance(part, Step):
            yield part
        elif isinstance(part, Iterable) and not isinstance(part, str | Search):
            for inner in part:
                yield from splice(inner)
        else:
            hint = "; to make it a condition, wrap it in require()" if callable(part) else ""
            raise BadProgram(f"{part!r} is not a step{hint}")

    return sequence(list(splice(steps)))


def _flatten(names: Iterable[Names]) -> tuple[str, ...]:
    groups = (part if isinstance(part, Iterable) and not isinstance(part, str) else [part] for part in names)
    flat = tuple(name for group in groups for name in group)
    for name in flat:
        if not isinstance(name, str):
            raise BadProgram(f"a variable's name is a string, not {name!r}")
    return flat


def _with_variables(function: Function, names: Sequence[Names]) -> tuple[Function, tuple[str, ...]]:
    """The function, and the variables to pass it by position: `names`, or its own parameters."""
    if not callable(function):
        hint = "; in a @nondeterministic function, use assume()" if isinstance(function, bool) else ""
        raise BadProgram(f"expected a function of variables, not {function!r}{hint}")
    try:
        declared = signature(function)
    except ValueError:  # some built-in functions do not say
        declared = signature(lambda *values: None)
    if names:
        variables = _flatten(names)
        try:
            declared.bind(*variables)
        except TypeError as error:
            raise BadProgram(f"{function!r} cannot be called with {list(variables)}: {error}") from None
        return function, variables
    parameters = declared.parameters.values()
    if any(parameter.kind is Parameter.VAR_POSITIONAL for parameter in parameters):
        raise BadProgram(f"{function!r} does not name its parameters; list its variables after it")
    # A parameter with a default keeps it: `lambda a, i=i: ...` is how a loop captures `i`.
    wanted = [p for p in parameters if p.default is p.empty and p.kind is not Parameter.VAR_KEYWORD]
    variables = tuple(parameter.name for parameter in wanted)
    split = sum(parameter.kind is not Parameter.KEYWORD_ONLY for parameter in wanted)
    if split == len(variables):
        return function, variables

    def by_position(*values: Any) -> Any:
        return function(*values[:split], **dict(zip(variables[split:], values[split:], strict=True)))

    return by_position, variables


def _refuse_unknown_variables(body: Step) -> None:
    if not body._needs:
        return
    name = min(body._needs)
    if name in body._binds:
        raise BadProgram(f"variable {name!r} is used before it is bound; move the step that binds it up")
    if name in body._may_bind:
        raise BadProgram(f"variable {name!r} is not bound on every branch that leads to its use")
    known = {other.casefold(): other for other in sorted(body._may_bind)}
    likely = get_close_matches(name.casefold(), known, n=1, cutoff=0.5)
    advice = f"did you mean {known[likely[0]]!r}?" if likely else "restrict it first."
    raise BadProgram(
        f"unknown variable {name!r}; {advice} "
        "(To use an enclosing program's variables, write these steps as a list, not a constrain.)"
    )


def _start(body: Step, evaluator: Evaluator) -> Iterator[Bindings]:
    _refuse_unknown_variables(body)
    return evaluator.solutions(body._instructions)
