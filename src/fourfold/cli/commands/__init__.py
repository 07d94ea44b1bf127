"""One module for each subcommand. They import the layers below only when run, to keep `--help` quick."""
