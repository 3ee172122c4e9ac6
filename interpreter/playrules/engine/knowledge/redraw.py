"""A whole sample: the cards dealt again, and then every variable and slot that the analysis marks drawn anew.

Each secret is blanked before any is worked out again, so that none can be worked out from a real one.
"""

from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from playrules._errors import PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.rehearsal import Rehearsal
from playrules.engine.knowledge.sampling import sample_and_swaps
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator, derive, seeded
from playrules.engine.state.core import Core, Frame
from playrules.engine.text.values import pieces_in
from playrules.program import instructions as ops
from playrules.program.expressions import Variable
from playrules.program.types import PLAYER, Type, Value, blank
from playrules.program.visibility import follows_order
from playrules.secrecy.facts import SECRET, UNSEEN, is_unknown, zones_in
from playrules.secrecy.secrets import Held, Running, Secrets, is_redrawn

_TRIES = 24  # at a place for a frame that a secret may have put elsewhere


class Guess(NamedTuple):
    world: Core
    varies: bool  # guesses differ in ways that dealing this one's cards again would not bring about


def guess(
    evaluator: Evaluator,
    secrets: Secrets,
    core: Core,
    memory: Memory,
    seat: int,
    seed: int,
    *,
    starting: bool = False,
) -> Guess:
    """With `starting`, the top frame has yet to begin the instruction before its counter."""
    redraw = _Redraw(evaluator, secrets, core, memory, seat, seed)
    redraw.piece_data()
    redraw.variables()
    redraw.frames(starting)
    return Guess(redraw.world, redraw.varies)


class _Redraw:
    def __init__(
        self, evaluator: Evaluator, secrets: Secrets, core: Core, memory: Memory, seat: int, seed: int
    ) -> None:
        self._evaluator, self._program, self._secrets = evaluator, evaluator.program, secrets
        self._real, self._memory, self._seat, self._habits = core, memory, seat, secrets.habits
        self.world, self._swaps = sample_and_swaps(self._program, core, memory, seat, seed)
        self._luck, self.varies = Generator(seeded(derive(seed, 2))), False
        self._rehearsal = Rehearsal(evaluator, secrets.graph, self.world, seat, memory.choices, self._luck)

    def piece_data(self) -> None:
        """Who moved a piece, and which in a hand lie face down, would tell pieces apart."""
        program, world = self._program, self.world
        for index, (zone, pile) in enumerate(zip(program.zones, world.zones, strict=True)):
            if not follows_order(program, self._seat, index):
                unseen = [piece for piece in pile if not self._rehearsal.is_in_sight(piece)]
                for piece, facing in zip(unseen, sorted(world.facing[p] for p in unseen), strict=True):
                    world.facing[piece], world.moved_by[piece] = facing, zone.player
            elif index in self._memory.shuffled and self._habits.shuffled & zones_in(index):
                for piece, mover in zip(pile, cycle(self._luck.shuffled(range(len(program.seats))))):
                    world.moved_by[piece] = mover
                self.varies |= program.reads_movers

    def _known(self, type_: Type, value: Value, matters: int = True) -> Value:
        """A card that the seat knows stays that card, wherever this world has dealt it."""
        self.varies |= bool(matters) and not self._swaps.keys().isdisjoint(pieces_in(type_, value))
        return value

    def variables(self) -> None:
        cells, rehearsal, habits = self.world.cells, self._rehearsal, self._habits
        unknown: list[tuple[Variable, list[int]]] = []
        doubtful: list[tuple[Variable, int]] = []
        for variable in filter(is_redrawn, self._program.variables):
            hidden = []
            # Cards go by place, since nobody can tell which copy of one is which.
            cards = (p for pile in self.world.zones for p in pile if p < variable.cells)
            for owner in cards if variable.per == "card" else range(variable.cells):
                cell, is_seen = variable.base + owner, variable.is_seen_by(self._seat, owner)
                if not is_seen and variable.values:
                    cells[cell] = self._luck.one_of(variable.values)
                    self.varies |= variable.type.holds_pieces
                elif not is_seen or (variable in habits.set_unseen and not rehearsal.is_in_sight(owner)):
                    cells[cell] = blank(variable.type)
                    hidden.append(owner)
                elif variable not in habits.holding_unseen:
                    cells[cell] = self._known(variable.type, real := self._real.cells[cell])
                    self.varies |= (
                        owner in self._swaps and variable.per == "card" and real != blank(variable.type)
                    )
                elif all(
                    map(rehearsal.is_in_sight, pieces_in(variable.type, real := self._real.cells[cell]))
                ):
                    cells[cell] = real
                else:
                    cells[cell] = self._rebuilt(variable.type, real, None, keep_seen=True)
                    doubtful.append((variable, owner))
            unknown += [(variable, hidden)] * bool(hidden)
        self.varies |= bool(unknown or doubtful)
        for variable, owners in unknown:
            self._start_again(variable, owners)
        for variable, owner in doubtful:
            cell, (_, likely) = variable.base + owner, self._assignment(variable, owner)
            cells[cell] = self._rebuilt(variable.type, cells[cell], likely, keep_seen=True)

    def _rebuilt(self, type_: Type, shape: Value, likely: Value, *, keep_seen: bool = False) -> Value:
        """A combo's kind and rank go with its cards, so it has no shape to keep."""
        if type_.mentions("combo"):
            return blank(type_) if likely is None else likely
        return self._rehearsal.reshaped(type_, shape, pieces_in(type_, likely), keep_seen=keep_seen)

    def _start_again(self, variable: Variable, owners: list[int]) -> None:
        """Give these cells their start values, and then what some step that sets them might have."""
        block, position = next(site for site in self._secrets.writers[variable] if _is_reset(*site))
        reset, slots = block.code[position], self._rehearsal.fresh_slots(block, self.world.turn)
        assert isinstance(reset, ops.Reset)
        for slots[reset.owner_slot] in owners:
            start = self._rehearsal.value(reset.value, slots, blank(variable.type))
            self.world.cells[variable.base + slots[reset.owner_slot]] = start
        for owner in owners[:1] if variable.per == "card" else owners:
            chosen, value = self._assignment(variable, owner)
            if chosen is not None and (variable.per != "card" or chosen in owners):
                self.world.cells[variable.base + (chosen if variable.per == "card" else owner)] = value

    def _assignment(self, variable: Variable, owner: int) -> tuple[int | None, Value]:
        """The owner and value of a `set` that may have run, if there is one."""
        rehearsal, heard = self._rehearsal, self._memory.choices
        sites = [
            (block, position, seat)
            for block, position in self._secrets.writers[variable]
            for seat in range(len(self._program.seats))
            if not _is_reset(block, position) and (block.kind != "action" or (seat, block.name) in heard)
        ]
        for block, position, seat in self._luck.shuffled(sites)[:_TRIES]:
            slots, free = rehearsal.fresh_slots(block, seat), range(1, len(block.slots))
            rehearsal.pick(block, slots, free)
            rehearsal.run(block, slots, free, position)
            for effects in block.effects[position:]:
                rehearsal.follow_pieces(block, effects, slots, free)
            assigns = block.effects[position].assigns
            assert assigns
            _, whose, value = assigns
            chosen = rehearsal.value(whose, slots) if whose else 0
            # Only `player.name` is tied to who chose the action.
            if chosen == owner or variable.per == "card" or whose is None or 0 not in whose.slots:
                return chosen, rehearsal.value(value, slots, blank(variable.type))
        return None, None

    def frames(self, starting: bool) -> None:
        frames, stack = self.world.frames, tuple(map(self._running, range(len(self._real.frames))))
        held, kept = self._secrets.held(self._seat, stack, starting), list[Frame]()
        for depth, (frame, real) in enumerate(zip(frames, self._real.frames, strict=True)):
            caller = next((below for below in reversed(kept) if below.pc), frame)
            if frame.block.kind == "action" and not frame.pc and frame.slots[0] != self._seat:
                kept += self._chosen_again(kept[: kept.index(caller) + 1], frame.slots[0])
                continue
            hidden = self._blank(frame, real, held[depth])
            if held[depth].is_adrift or any(is_unknown(held[depth].facts[slot]) for slot in hidden):
                above = (
                    []
                    if depth + 1 == len(frames) or is_unknown(held[depth + 1].facts[0])
                    else [frames[depth + 1]]
                )
                self._work_out(frame, caller, held[depth], hidden, above[0].slots[0] if above else None)
                if (
                    depth + 1 < len(frames)
                    and (call := frame.block.effects[frame.pc - 1].calls)
                    and len(held[depth].sites) > 1
                ):
                    frames[depth + 1].into = call.into
            if frame.block.turn_slot and self._habits.secret_turns:
                frame.slots[frame.block.turn_slot + 1] = self._luck.one_of(
                    [None, *range(len(self._program.seats))]
                )
                self.varies = True
            kept.append(frame)
        frames[:], self.world.work = kept, 0

    def _running(self, depth: int) -> Running:
        frame = self._real.frames[depth]
        given = enumerate(frame.block.slots[: 1 + frame.block.shared])
        own = frozenset(
            slot for slot, (_, type_) in given if type_ == PLAYER and frame.slots[slot] == self._seat
        )
        is_told = frame.block.kind == "action" and frame.pc > 0 and self._memory.told.get(depth, False)
        return Running(frame.block, frame.pc, own, is_told)

    def _chosen_again(self, below: list[Frame], chooser: int) -> list[Frame]:
        """When several chose at once and the first one's action asks again, the others' wait beneath it."""
        self.varies, asking = True, self.world.copy()
        asking.frames = below
        with suppress(PlayError):
            menu = Menu(self._evaluator, asking, chooser)
            choice = menu.committed(menu[self._luck.below(len(menu))])
            return [Frame(choice.action.block, menu.slots(choice))]
        return []

    def _blank(self, frame: Frame, real: Frame, held: Held) -> set[int]:
        """Leave the frame nothing that the seat does not know, and say which slots are to be worked out."""
        dealt, frame.slots, hidden = frame.slots, [None] * len(frame.slots), set[int]()
        for slot in frame.block.lasting_slots:
            fact, type_ = held.facts[slot], frame.block.slots[slot].type
            if not held.live >> slot & 1 and not frame.block.slots[slot].name:
                hidden.add(slot)  # A spent temporary may show which way a secret branch went.
            elif not is_unknown(fact):
                # An unseen piece is known by its place, which the deal has filled with another.
                frame.slots[slot] = (
                    dealt[slot]
                    if fact & UNSEEN
                    else self._known(type_, real.slots[slot], held.live >> slot & 1)
                )
            elif fact & SECRET or real.slots[slot] not in (None, ()):
                made_up = self._rehearsal.made_up(type_)
                frame.slots[slot] = made_up if fact & SECRET else self._rebuilt(type_, dealt[slot], None)
                hidden.add(slot)
            else:
                frame.slots[slot] = real.slots[slot]
        return hidden

    def _work_out(self, frame: Frame, caller: Frame, held: Held, hidden: set[int], asked: int | None) -> None:
        block, rehearsal, tries = frame.block, self._rehearsal, []
        sites = self._luck.shuffled(held.sites or [max(frame.pc - 1, 0)])
        for site in (sites * _TRIES)[: max(_TRIES if held.is_adrift else 1, len(sites))]:
            slots, effects, self.world.work = frame.slots.copy(), block.effects[site], 0
            if caller is not frame:
                rehearsal.enter(caller.block.effects[caller.pc - 1], caller.slots, block, slots, hidden)
            misfits = rehearsal.run(block, slots, hidden, site)
            rehearsal.follow_pieces(block, effects, slots, hidden)
            seats = rehearsal.value(effects.asks.seats, slots) if effects.asks else None
            seats = [rehearsal.value(effects.calls.player, slots)] if effects.calls else seats
            wanted = self.world.asked if frame is self.world.frames[-1] else [asked] * (asked is not None)
            tries.append((seats is not None and not set(seats) >= set(wanted), misfits, site, slots))
            if not any(tries[-1][:2]):
                break
        *_, site, slots = min(tries, key=lambda each: each[:2])
        frame.pc = site + 1 if held.sites else frame.pc
        self.varies |= held.is_adrift or any(held.live >> slot & 1 for slot in hidden)
        for slot in hidden:
            type_ = block.slots[slot].type
            is_whole = held.facts[slot] & SECRET or frame.slots[slot] is None
            frame.slots[slot] = (
                slots[slot] if is_whole else self._rebuilt(type_, frame.slots[slot], slots[slot])
            )


def _is_reset(block: ops.Block, position: int) -> bool:
    return isinstance(block.code[position], ops.Reset)
