"""Hands a search to `native/runtime/search_*.c`. What is fixed for a decision is worked out here, once."""

import ctypes
from array import array
from collections.abc import Iterable
from itertools import accumulate, chain

from playrules.bots.search.horizon import LONGEST_PLAYOUT, MARGIN, Yardstick
from playrules.bots.search.tree import EXPLORATION, MOST_FAULTS, WANDERING, Position
from playrules.engine.knowledge import sampling
from playrules.engine.ledger import Probe
from playrules.engine.state.flat import flatten
from playrules.native.loading.library import Library
from playrules.program.model import Program
from playrules.program.visibility import follows_order

_EDGE_BYTES, _MOST_EDGES = 24, 2**21
_WORD, _REAL = ctypes.c_int64, ctypes.c_double
_UNKNOWNS = ("state", "gaps", "starts", "cards", "reach", "piles", "mixed", "dice", "secrets")
_SETTINGS = ("judged", "sign", "paid", "counter", "stride", "longest", "wandering", "most_faults")


class _Words(ctypes.Structure):
    _fields_ = (("count", _WORD), ("items", ctypes.c_void_p))


class _Search(ctypes.Structure):
    _fields_ = (
        *((name, _Words) for name in _UNKNOWNS),
        ("edges", ctypes.c_void_p),
        ("capacity", _WORD),
        ("seed", ctypes.c_uint64),
        *((name, _WORD) for name in _SETTINGS),
        *((name, _REAL) for name in ("spread", "margin", "exploration")),
        *((name, _WORD) for name in ("used", "played", "faults")),
        *((name, _REAL * 16) for name in ("sums", "squares")),
    )


class _Candidate(ctypes.Structure):
    _fields_ = (("move", _WORD), ("name", ctypes.c_uint64), ("latest", _REAL), ("total", _REAL))


def search_library(program: Program, yardstick: Yardstick) -> Library:
    probes = [Probe(yardstick.judge, seat) for seat in range(len(program.seats))] if yardstick.judge else []
    return Library(program, probes, search=True)


class NativeTree:
    """Does what `tree.Tree` does, in the C of a `search_library`."""

    def __init__(self, library: Library, position: Position) -> None:
        program = library.program
        yardstick, (counter, stride) = position.yardstick, position.horizon
        capacity = min(2 ** (2 * position.playouts).bit_length(), _MOST_EDGES)
        self._library = library
        # C holds only the addresses of these.
        self._arrays = {name: array("q", words) for name, words in _unknowns(program, position).items()}
        self._edges = ctypes.create_string_buffer(capacity * _EDGE_BYTES)
        self._search = _Search(
            **{name: _Words(len(words), words.buffer_info()[0]) for name, words in self._arrays.items()},
            edges=ctypes.addressof(self._edges),
            capacity=capacity,
            seed=position.seed,
            judged=yardstick.judge is not None,
            sign=yardstick.sign,
            paid=yardstick.paid,
            counter=-1 if counter is None else counter,
            stride=stride,
            longest=LONGEST_PLAYOUT,
            wandering=WANDERING,
            most_faults=MOST_FAULTS,
            spread=max(yardstick.spread, 1),
            margin=MARGIN,
            exploration=EXPLORATION,
        )

    def play(self, moves: list[int], worlds: range) -> list[float]:
        candidates = (_Candidate * len(moves))(*map(_Candidate, moves))
        library, search = self._library, ctypes.byref(self._search)
        library.call("pr_search", library.game, search, candidates, len(moves), worlds.start, worlds.stop)
        return [candidate.total for candidate in candidates]


def _unknowns(program: Program, position: Position) -> dict[str, Iterable[int]]:
    world, memory, seat = position.world, position.memory.copy(), position.world.waiting[0]
    unknown, tokens = sampling.unknown_cards(program, world, memory, seat, position.beliefs)
    spare = sampling.spare_cards(program, unknown)
    piles_of = {
        zones: [pile for pile, zone in enumerate(unknown) if zones >> zone & 1]
        for zones in dict.fromkeys(memory.may_be[token] for token in tokens)
    }
    entries = [[len(piles), *piles] for piles in piles_of.values()]
    entry_of = dict(zip(piles_of, accumulate(map(len, entries), initial=0), strict=False))
    tokens.sort(key=lambda token: len(piles_of[memory.may_be[token]]))
    return {
        "state": flatten(program, world),
        "gaps": chain(*unknown.values()),
        "starts": accumulate(map(len, unknown.values()), initial=0),
        "cards": [spare[program.design_of[token]].pop() for token in tokens],
        "reach": [entry_of[memory.may_be[token]] for token in tokens],
        "piles": chain(*entries),
        "mixed": [
            index
            for index, zone in enumerate(world.zones)
            if len(zone) > len(unknown.get(index, ())) and not follows_order(program, seat, index)
        ],
        "dice": sampling.unknown_dice(program, world, memory, seat),
        "secrets": _secrets(program, seat),
    }


def _secrets(program: Program, seat: int) -> list[int]:
    """A variable whose values are not single numbers keeps the guess that the position has."""
    entries: list[int] = []
    for variable in program.variables:
        cells = sampling.unknown_cells(variable, seat)
        if cells and all(isinstance(value, int) for value in variable.values):
            entries += [len(cells), len(variable.values), *cells, *variable.values]
    return entries
