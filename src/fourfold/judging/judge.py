"""The judgement itself: read the answer, then look at its operators, numbers, steps and value, in turn."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fourfold.errors import BadInput, TooLarge, Undefined, Unreadable
from fourfold.expressions import Expression, Rational, nodes, values
from fourfold.expressions.tree import step_value
from fourfold.expressions.work import Allowance
from fourfold.judging import wording
from fourfold.judging.joining import joinings
from fourfold.judging.reading import Step, Working, literal, read
from fourfold.judging.regrouping import avoidable_totals
from fourfold.judging.usage import read_from_hand
from fourfold.judging.verdict import Fault, Reason, Verdict
from fourfold.judging.wording import quoted, shown
from fourfold.rules import Hand, Rules, forbidden_kind

MAX_JOININGS = 200
_REASONS = {Unreadable: Reason.UNREADABLE, Undefined: Reason.UNDEFINED, TooLarge: Reason.TOO_LARGE}


def judge(answer: object, hand: Hand, target: Rational, rules: Rules) -> Verdict:
    if isinstance(answer, int) and not isinstance(answer, bool) and answer.bit_length() < 1000:
        answer = str(answer)  # as a column of answers may hold it
    with Allowance():
        verdict = _Hearing(hand, target, rules).verdict(answer)
        # Tchisla's players write 3!! for (3!)!, as their game has no double factorial.
        if not verdict and isinstance(answer, str) and "!!" in answer and "!!" not in rules.operators:
            return _Hearing(hand, target, rules).verdict(answer, twice=True) or verdict
        return verdict


class _Hearing:
    """The judging of one answer. Each `_require` method raises a `Fault` or a `BadInput`."""

    def __init__(self, hand: Hand, target: Rational, rules: Rules) -> None:
        self.hand, self.target, self.rules = hand, target, rules
        self.expression: Expression | None = None

    def verdict(self, answer: object, *, twice: bool = False) -> Verdict:
        try:
            if isinstance(answer, Expression):
                self._require_right(Working([Step(answer, ())], list(nodes(answer))))
            elif isinstance(answer, str):
                self._require_right(read(answer, self.hand, twice=twice))
            else:
                raise Unreadable("is empty" if answer is None else "is not text")
        except Fault as fault:
            return Verdict(fault.reason, f"The answer {fault}.", self.expression)
        except BadInput as error:
            return Verdict(_REASONS[type(error)], f"The answer {error}.", self.expression)
        return Verdict(Reason.CORRECT, f"The answer makes {shown(self.target)}.", self.expression)

    def _require_right(self, working: Working) -> None:
        try:
            trees = self._join(working.steps)
        except Fault:
            # In 1+2 = 3+3 = 6*4, what went wrong is the equals signs, not the numbers.
            self._require_true([step for step in working.steps if None in map(literal, step.claims)])
            raise
        for tree in trees:
            self._require_legal_steps(tree, working)
        self._require_true(working.steps)
        if (value := trees[-1].value) != self.target:
            raise Fault(Reason.WRONG_VALUE, f"makes {shown(value)}, not {shown(self.target)}")

    def _require_true(self, steps: Sequence[Step]) -> None:
        for work, claims in steps:
            for claim in claims:
                names_the_target = work is steps[-1].work and step_value(claim) == self.target
                if step_value(claim) != step_value(work) and not names_the_target:
                    words = f"says that {quoted(work)} is {quoted(claim)}, but it makes {shown(work.value)}"
                    raise Fault(Reason.WRONG_VALUE, words)

    def _join(self, steps: Sequence[Step]) -> list[Expression]:
        """The first reading of the steps that uses the right numbers and operators."""
        first = next(joinings(steps, self.hand))
        self.expression = first[-1]
        matches = read_from_hand(first, self.hand, self.rules)
        if not (any(matches) and self._uses_every_step(first)):
            for trees in self._other_readings(steps):
                if self._uses_every_step(trees) and any(read_from_hand(trees, self.hand, self.rules)):
                    self.expression = trees[-1]
                    return trees
            if not any(matches):
                raise wording.misuse(first, self.hand, self.rules, right_numbers=bool(matches))
            raise Fault(Reason.WRONG_NUMBERS, f"works out {quoted(first[0])} but never uses the result")
        return first

    def _other_readings(self, steps: Sequence[Step]) -> Iterator[list[Expression]]:
        if len(steps) > 1:
            yield [steps[-1].work]  # The last line may sum up the working above it.
            most = None if self.rules.order == "fixed" else MAX_JOININGS
            yield from islice(joinings(steps, self.hand), 1, most)

    def _uses_every_step(self, trees: Sequence[Expression]) -> bool:
        return len(trees) == 1 or self.rules.use != "all"

    def _require_legal_steps(self, tree: Expression, working: Working) -> None:
        avoidable: set[int] | None = None if len(working.steps) == 1 else set()
        for node in nodes(tree):
            if node.operator is None:
                continue
            value = step_value(node)
            is_zero_power_zero = node.operator == "^" and not any(map(step_value, node.operands))
            if is_zero_power_zero and not self.rules.zero_power_zero:
                raise Undefined("has 0^0, which has no value under these rules")
            kind = forbidden_kind(self.rules, values.stand_in(value))
            if kind == "zero":
                if avoidable is None:
                    avoidable = avoidable_totals(tree, working.bracketed, self.rules.negatives)
                if id(node) in avoidable:
                    continue
            if kind:
                raise wording.bad_step(node, value, kind, self.rules)
