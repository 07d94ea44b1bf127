"""`fourfold play`: the game in a terminal. The rules are all in `fourfold.game`."""
