"""Deal puzzles, and rate how hard people find them."""
