"""Compile each module whose first line is a `# cython:` directive. All else is in pyproject.toml."""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("src")
# Cython's own helpers are compiled once, into this module, not into each kernel.
SUPPORT = "fourfold._cython_support"
CORES = os.cpu_count()
# No fused multiply-add, so that floats round alike, and answers are the same, on every platform.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]


class AllOrNothing(build_ext):
    """The kernels call each other in C, so if one fails to compile, plain Python serves for them all."""

    def build_extensions(self) -> None:
        # An editable install discards this option if it is given to `setup`.
        self.parallel = CORES
        try:
            super().build_extensions()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"fourfold will run as plain Python, as it could not be compiled: {error}")
            for module in self.extensions:
                Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    paths = [path for path in sorted(SOURCE.rglob("*.py")) if path.read_bytes().startswith(b"# cython:")]
    modules = [Extension(module_name(path), [str(path)], extra_compile_args=FLAGS) for path in paths]
    return cythonize(
        [Extension(SUPPORT, [], extra_compile_args=FLAGS), *modules],
        shared_utility_qualified_name=SUPPORT,
        compiler_directives={"auto_pickle": False},
        build_dir="build",
        include_path=[str(SOURCE)],
        language_level=3,
        nthreads=CORES if multiprocessing.get_start_method() == "fork" else 0,
    )


def module_name(path: Path) -> str:
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
