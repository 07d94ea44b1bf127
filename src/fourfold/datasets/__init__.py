"""Make datasets of puzzles for training models, and grade and audit files of them."""

from fourfold.datasets.making.api import dataset

__all__ = ["dataset"]
