"""`fourfold serve`: the page, the rooms behind its tables, and a small JSON API. Needs the `web` extra."""
