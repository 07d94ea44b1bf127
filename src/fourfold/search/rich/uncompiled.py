"""What the kernels use of the `cython` module, for running their source where it is not installed."""

from contextlib import nullcontext

nogil = nullcontext()
