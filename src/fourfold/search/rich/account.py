"""One holder's share of a search's budget."""

from fourfold.search.budget import Budget


class Account:
    """The tiers of a search, and its answers, all count against one memory cap."""

    def __init__(self, budget: Budget, held: list[int] | None = None) -> None:
        self.budget = budget
        self._held = [] if held is None else held
        self._place = len(self._held)
        self._held.append(0)

    def __call__(self, size: int) -> None:
        """Say how many bytes this holder has. Raises if time or memory has run out."""
        self._held[self._place] = size
        self.budget.poll()
        self.budget.reserve(sum(self._held))

    def another(self) -> "Account":
        return Account(self.budget, self._held)

    def spare(self) -> int:
        return self.budget.memory - sum(self._held)
