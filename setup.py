"""Compile each module whose first line is a `# cython:` directive. All else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
# No fused multiply-add, so that floats round alike, and answers are the same, on every platform.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]


def extensions() -> list[Extension]:
    modules = cythonize(
        [
            Extension(
                ".".join(path.relative_to(SOURCE).with_suffix("").parts),
                [str(path)],
                extra_compile_args=FLAGS,
            )
            for path in sorted(SOURCE.rglob("*.py"))
            if path.read_bytes().startswith(b"# cython:")
        ],
        build_dir="build",
        include_path=[str(SOURCE)],
        language_level=3,
    )
    for module in modules:
        module.optional = True  # Without a compiler the install goes on, and plain Python serves.
    return modules


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
