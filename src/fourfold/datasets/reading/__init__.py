"""Read files of puzzles and answers as they come, and report on them."""
