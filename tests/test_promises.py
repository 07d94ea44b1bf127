"""Programs written against a release keep working, so nothing in promises.txt may change or go.

What is added to the public names, arguments, presets, flags or routes must be added there too:
`python tests/test_promises.py` writes the file anew.
"""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path

import click

from fourfold import Rules, census
from fourfold.amb import constrain, restrict
from fourfold.cli import main
from fourfold.expressions import OPERATORS
from fourfold.judging import Reason
from fourfold.rules import PRESETS
from fourfold.web.addresses import Site
from fourfold.web.app import create_app
from fourfold.web.limits import Limits

PROMISES = Path(__file__).with_name("promises.txt")
MODULES = ["fourfold", "fourfold.amb", "fourfold.rewards", "fourfold.sheets"]


def python_names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing = getattr(module, name)
            yield from described(f"{module.__name__}.{name}", thing)
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                fields = (
                    [field.name for field in dataclasses.fields(thing)]
                    if dataclasses.is_dataclass(thing)
                    else []
                )
                for member in {*fields, *vars(thing)}:
                    if not member.startswith("_"):
                        yield from described(
                            f"{module.__name__}.{name}.{member}", getattr(thing, member, None)
                        )


def results():
    """What calls give back: the attributes that no class lists, and those of types that are not exported."""
    counted = census(size=3, numbers=[2, 3])
    program = constrain(restrict("a", [1]))
    given = {
        "census()": counted,
        "census()[hand]": counted[2, 2, 3],
        "census().by_target[target]": counted.by_target[24],
        "constrain()": program,
        "constrain().stats()": program.stats(),
        "iter(constrain())": iter(program),
    }
    for call, result in given.items():
        names = getattr(result, "_fields", None) or dir(result)
        yield from (f"{call}.{name}" for name in names if not name.startswith("_"))
    yield from (f"check().reason == {reason.value!r}" for reason in Reason)


def games():
    """Datasets and links store rules by name, so no preset may change, nor any default."""
    defaults = dataclasses.asdict(Rules())
    yield from (f"Rules().{field} == {value!r}" for field, value in defaults.items())
    for name, rules in PRESETS.items():
        changed = (item for item in dataclasses.asdict(rules).items() if item not in defaults.items())
        yield from (f"Rules.preset({name!r}).{field} == {value!r}" for field, value in changed)
    yield from (f"operator {name}" for name in OPERATORS)


def described(name, thing):
    yield name
    if callable(thing) and not inspect.isclass(thing):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            position = f"{place}: " if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
            default = ... if inspect.isfunction(each.default) else each.default
            if each.name != "self":
                yield f"{name}({position}{each.replace(annotation=each.empty, default=default)})"


def flags():
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            yield from (f"$ fourfold {name} {flag}" for flag in parameter.opts + parameter.secondary_opts)


def routes():
    description = create_app(Site("127.0.0.1", 0), Limits()).openapi()
    for path, methods in description["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)
    for name, schema in description["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in schema.get("properties", ()))


def surface():
    return sorted({*python_names(), *results(), *games(), *flags(), *routes()})


def test_the_public_surface_is_the_promised_one():
    assert surface() == PROMISES.read_text().splitlines()


if __name__ == "__main__":
    PROMISES.write_text("\n".join(surface()) + "\n")
