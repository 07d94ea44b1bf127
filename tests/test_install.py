"""What an install gives: compiled kernels, a quick start, and plain Python where nothing was compiled."""

import os
import shutil
import subprocess
import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from pathlib import Path

import pytest

import fourfold

PACKAGE = Path(fourfold.__file__).parent


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=120)


def test_every_kernel_is_compiled():
    kernels = [path for path in PACKAGE.rglob("*.py") if path.read_bytes().startswith(b"# cython:")]
    names = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in kernels]
    assert names
    assert [name for name in names if not isinstance(find_spec(name).loader, ExtensionFileLoader)] == []


def test_solving_loads_nothing_heavy():
    done = python("""
import sys
from fourfold.cli import main
try:
    main(["solve", "3", "3", "8", "8"])
finally:
    print(sorted({"rich", "mpmath", "json", "prompt_toolkit", "fourfold.puzzles"} & set(sys.modules)))
""")
    assert done.stdout == "8 / (3 - 8 / 3)\n[]\n"


def test_plain_python_gives_the_same_answers_with_one_warning(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "fourfold", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    work = """
import sys
sys.modules["cython"] = None  # it is not a dependency
from fourfold import *
print(solve([3, 3, 8, 8]), closest([25, 50, 75, 100, 1, 1], 431, rules="countdown"), *solutions([2, 4, 6, 8]))
print(solve([4, 4, 4, 4], 31, rules="four-fours"), check("8/(3-8/3)", [3, 3, 8, 8]))
print(*deal(seed=1, count=3), census(numbers="1-5").solvable, *dataset(3, numbers="1-100", targets="10-100"))
"""
    compiled, plain = python(work), python(work, PYTHONPATH=str(tmp_path))
    assert (compiled.returncode, compiled.stderr) == (0, "")
    assert plain.stdout == compiled.stdout
    assert plain.stderr.count("RuntimeWarning") == 1


@pytest.mark.parametrize(
    ("arguments", "missing", "extra"),
    [
        (["sheet", "-"], "reportlab", "sheets"),
        (["serve"], "fastapi", "web"),
        (["dataset", "OUT", "--count", "1", "--format", "parquet"], "pyarrow", "parquet"),
        (["dataset", "OUT", "--count", "1", "--scheduler", "tcp://127.0.0.1:1"], "distributed", "dask"),
    ],
)
def test_a_missing_extra_gives_its_install_command(arguments, missing, extra, tmp_path):
    arguments = [str(tmp_path / "out") if word == "OUT" else word for word in arguments]
    done = python(
        f"import sys; sys.modules[{missing!r}] = None; from fourfold.cli import main; main({arguments})"
    )
    assert done.returncode == 2
    assert f'pip install ".[{extra}]"' in done.stderr
