"""The store in plain Python. It serves where no compiler was found, and shows what machine.py does."""

from collections.abc import Iterator

from fourfold.search.basic.moves import ADDITIVE_MOVES, Ratio, results
from fourfold.search.basic.store import Store

WORK_PER_PAIR = 100
BYTES_PER_ENTRY = 400


class PlainStore(Store):
    def prepare(self, numbers: int, natural: bool) -> int:
        self.target_bit = 1 << numbers
        self.entries: list[tuple[Ratio, tuple[int, int, int]]] = []
        self.sets: dict[int, dict[Ratio, int]] = {}
        self.newest: dict[Ratio, int] = {}
        self.kept = 0
        return 0

    def count(self, name: int) -> int:
        return len(self.sets[name])

    def first(self, name: int) -> int:
        return next(iter(self.sets[name].values()), 0)

    def value(self, entry: int) -> Ratio:
        return self.entries[entry][0]

    def origin(self, entry: int) -> tuple[int, int, int]:
        return self.entries[entry][1]

    def plant(self, name: int, value: Ratio) -> int:
        self.begin(name, 0)
        self.newest[value] = self._append(value, (-1, name, 0))
        return 0

    def loose(self, value: Ratio) -> int:
        return self._append(value, (-1, 0, 0))

    def begin(self, name: int, pairs: int) -> int:
        self.newest = self.sets[name] = {}
        return 0

    def extend(self, xs: int, ys: int, backward: bool) -> int:
        for value, origin in self._results(self.sets[xs], ys, backward):
            if self.admits(value) and value not in self.newest:
                self.newest[value] = self._append(value, origin)
        return 0

    def meet(self, xs: int, ys: int, probed: int, backward: bool) -> tuple[int, int, int, int] | None:
        wanted = self.sets[probed]
        found = self._results(self.sets[xs], ys, backward)
        return next(((*origin, wanted[value]) for value, origin in found if value in wanted), None)

    def ways(self, result: int, ys: int, probed: int, frugal: bool) -> list[tuple[int, int, int]] | None:
        wanted = self.value(result)
        return [
            (move, self.sets[probed][value] if probed else self.loose(value), y)
            for value, (move, _, y) in self._results({wanted: result}, ys, True)
            if (value in self.sets[probed] if probed else self.allows(value))
            if not (frugal and wanted in (value, self.value(y)))
        ]

    def keep(self) -> int:
        self.kept = len(self.entries)
        return 0

    def forget(self) -> int:
        self.sets = {name: values for name, values in self.sets.items() if name < self.target_bit}
        self.meter.charge((self.kept - len(self.entries)) * BYTES_PER_ENTRY)
        del self.entries[self.kept :]
        return 0

    def _append(self, value: Ratio, origin: tuple[int, int, int]) -> int:
        self.meter.charge(BYTES_PER_ENTRY)
        self.entries.append((value, origin))
        return len(self.entries) - 1

    def _results(
        self, xs: dict[Ratio, int], ys: int, backward: bool
    ) -> Iterator[tuple[Ratio, tuple[int, int, int]]]:
        moves = self.backward_moves if backward else self.forward_moves
        for y, y_entry in self.sets[ys].items():
            for x, x_entry in xs.items():
                self.meter.tick(WORK_PER_PAIR)
                # A product or quotient with 0 says nothing of its other operand.
                for move, value in results(x, y, moves & ADDITIVE_MOVES if backward and not y[0] else moves):
                    yield value, (move, x_entry, y_entry)
