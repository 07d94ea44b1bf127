"""Make datasets of puzzles for training models, and grade and audit files of them."""
