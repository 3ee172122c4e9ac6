"""Adds up the notes of what was offered and taken. native/runtime/uptake.c does the same, faster.

As in tally.py, each figure is a ratio, to which a seed adds an amount and a weight.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from playrules.engine.ledger import Column, Ledger
from playrules.engine.uptake import NOTE_WORDS, WHOLE, Note, Rows
from playrules.simulation.tally import Products, Tally

FIGURES = (
    *("offered", "taken", "take_rate", "random_take_rate", "win_rate", "payoff", "score"),
    *("decliner_win_rate", "top_taker_win_rate", "stands_out"),
)
# The weight of a game in the figures that count every game. It is left out of the sums, so that a game
# costs nothing in the rows that it never offered.
_GAME_WEIGHTS = {"offered": 1, "taken": 1, "stands_out": WHOLE}
_SUMS = 5
ROW_SUMS = _SUMS * len(FIGURES)


class RowTotals(NamedTuple):
    """For each figure, the sums of amount, weight, amount squared, their product, and weight squared."""

    sums: tuple[int, ...]

    def merged(self, other: "RowTotals") -> "RowTotals":
        return RowTotals(tuple(map(int.__add__, self.sums, other.sums)))

    def tallies(self, seeds: int, seatings: int) -> Iterator[tuple[str, Tally]]:
        for place, name in enumerate(FIGURES):
            amount, weight, amounts, crossed, weights = self.sums[place * _SUMS : (place + 1) * _SUMS]
            if each := _GAME_WEIGHTS.get(name, 0) * seatings:
                weight, crossed, weights = seeds * each, amount * each, seeds * each**2
            yield name, Tally(amount, weight, Products(amounts, crossed, crossed, weights))


def summed(
    rows: Rows, played: Sequence[tuple[Ledger, Column]], *, bots_alike: bool
) -> dict[int, tuple[int, ...]]:
    """`played` has the ledger and the notes of each seating."""
    totals: dict[int, list[int]] = defaultdict(lambda: [0] * ROW_SUMS)
    for entry in range(len(played[0][0].decisions)):
        parts: dict[tuple[int, str], list[int]] = defaultdict(lambda: [0, 0])
        for ledger, words in played:
            for row, notes in _notes(rows, words, entry).items():
                for name, amount, weight in _parts(notes, ledger, entry, bots_alike):
                    parts[row, name][0] += amount
                    parts[row, name][1] += weight
        for (row, name), (amount, weight) in parts.items():
            sums = (amount, weight, amount**2, amount * weight, weight**2)
            for place, value in enumerate(sums, FIGURES.index(name) * _SUMS):
                totals[row][place] += value
    return {row: tuple(sums) for row, sums in totals.items()}


def _notes(rows: Rows, words: Column, entry: int) -> dict[int, dict[int, Note]]:
    """By row and seat, where there was an offer."""
    found: dict[int, dict[int, Note]] = defaultdict(dict)
    start, stop = rows.place(entry, 0, 0), rows.place(entry + 1, 0, 0)
    for place in compress(range(start, stop, NOTE_WORDS), words[start:stop:NOTE_WORDS]):
        seat, row = divmod((place - start) // NOTE_WORDS, len(rows.names))
        found[row][seat] = Note(*words[place : place + len(Note._fields)])
    return found


def _parts(
    notes: dict[int, Note], ledger: Ledger, entry: int, bots_alike: bool
) -> Iterator[tuple[str, int, int]]:
    """What one game adds to one row."""
    wins = [column[entry] for column in ledger.wins]
    for seat, note in notes.items():
        yield "offered", note.offered, 0
        yield "taken", note.taken, 0
        yield "take_rate", note.taken, note.offered
        yield "random_take_rate", note.chance, note.offered * WHOLE
        yield "win_rate" if note.taken else "decliner_win_rate", wins[seat], 1
        if note.taken:
            yield "payoff", ledger.payoffs[seat][entry], 1
            yield "score", ledger.scores[seat][entry], 1
    most = max(note.taken for note in notes.values())
    top = [seat for seat, note in notes.items() if note.taken == most]
    top_taker = top[0] if most and len(top) == 1 < len(wins) else None
    if top_taker is not None:
        yield "top_taker_win_rate", wins[top_taker], 1
    # Among unlike bots, the top taker's wins would tell only which bot is stronger.
    yield "stands_out", stands_out(notes, top_taker if bots_alike else None, wins, ledger.decisions[entry]), 0


def stands_out(notes: dict[int, Note], top_taker: int | None, wins: Sequence[int], decisions: int) -> int:
    """One game's evidence that a row is too good, in parts of WHOLE. The table is ranked by its mean.

    It has two signs of that. Seats take their first one sooner than random play would, which shows even
    when all of them do so and none gains by it. And the seat that takes the most wins more than the others,
    which shows even under random play. Both are 0 on average for a row that does not matter.

    What is first offered late counts for little, since it is often within reach only of whoever is ahead.
    """

    def earliness(note: Note) -> int:
        return ((decisions - note.first_offer) * WHOLE // decisions) ** 2 // WHOLE

    seats = len(wins)
    total = sum(_divided(earliness(note) * note.eagerness, WHOLE * seats) for note in notes.values())
    if top_taker is not None:
        total += _divided(earliness(notes[top_taker]) * (seats * wins[top_taker] - sum(wins)), seats - 1)
    return total


def _divided(number: int, by: int) -> int:
    """Rounds towards 0, as C does."""
    return number // by if number >= 0 else -(-number // by)
