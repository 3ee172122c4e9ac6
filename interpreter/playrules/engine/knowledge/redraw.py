"""A whole sample: the cards dealt again, and then every variable and slot that the analysis marks drawn anew.

Each secret is blanked before any is worked out again, so that none can be worked out from a real one.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count, cycle, product

from playrules._errors import PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.flow.machine import Machine
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.rehearsal import Rehearsal
from playrules.engine.moves.legal import Menu
from playrules.engine.state.core import Core, Frame
from playrules.engine.text.values import pieces_in
from playrules.program.expressions import Variable
from playrules.program.instructions import Assign, Reset, Unwind
from playrules.program.types import PLAYER, Type, Value, blank
from playrules.program.visibility import follows_order
from playrules.secrecy.facts import SECRET, UNSEEN, is_unknown
from playrules.secrecy.finder import zones_in
from playrules.secrecy.stack import Held, Running

_TRIES = 24


class Guess(Rehearsal):
    """Its `world` is one that the seat could not tell from the real one."""

    def __init__(self, evaluator: Evaluator, core: Core, memory: Memory, seat: int, seed: int) -> None:
        super().__init__(evaluator, core, memory, seat, seed)
        self._real, self._habits = core, evaluator.secrets.habits
        # Whether guesses differ in ways that dealing this one's cards again would not bring about.
        self.varies = self.program.has_unlike_dice and bool(self.lost_dice)
        self._redraw_piece_data()
        self._redraw_variables()
        self._take_secret_exits()
        self._redraw_frames()

    def _redraw_piece_data(self) -> None:
        """Who moved a piece and from where, and which in a hand lie face down, would tell pieces apart."""
        program, world = self.program, self.world
        for index, (zone, pile) in enumerate(zip(program.zones, world.zones, strict=True)):
            if not (is_followed := follows_order(program, self.seat, index)):
                unseen = [piece for piece in pile if not self.in_sight(piece)]
                for piece, facing in zip(unseen, sorted(world.facing[p] for p in unseen), strict=True):
                    world.facing[piece], world.moved_by[piece] = facing, zone.player
                for piece in pile:
                    world.came_from[piece] = program.home_of[piece]
            shuffled = self._habits.shuffled if is_followed and index in self.memory.shuffled else 0
            if (shuffled | self._habits.unsigned) & zones_in(index):
                for piece, mover in zip(pile, cycle(self.luck.shuffled(range(len(program.seats))))):
                    world.moved_by[piece], world.came_from[piece] = mover, program.home_of[piece]
                self.varies |= program.reads_movers

    def _known(self, type_: Type, value: Value) -> Value:
        """A card that the seat knows stays that card, wherever this world has dealt it."""
        self.varies |= any(piece in self.unplaced for piece in pieces_in(type_, value))
        return value

    def _redraw_variables(self) -> None:
        cells, unknown, unseen = self.world.cells, dict[Variable, list[int]](), list[tuple[Variable, int]]()
        for variable in (each for each in self.program.variables if each.is_about_pieces):
            type_, of_cards = variable.type, variable.per == "card"
            may_hide = variable in self._habits.holding_unseen
            # Cards go by place, since nobody can tell which copy of one is which.
            cards = (piece for pile in self.world.zones for piece in pile if piece < variable.cells)
            for owner in cards if of_cards else range(variable.cells):
                real, is_seen = self._real.cells[variable.base + owner], variable.is_seen_by(self.seat, owner)
                if not is_seen and variable.values:
                    value = self.luck.one_of(variable.values)
                    self.varies |= type_.holds_pieces
                elif not is_seen or (variable in self._habits.set_unseen and not self.in_sight(owner)):
                    value = blank(type_)
                    unknown.setdefault(variable, []).append(owner)
                elif may_hide and not all(map(self.in_sight, pieces_in(type_, real))):
                    value = self.rebuilt(type_, real, keep_seen=True)
                    unseen.append((variable, owner))
                else:
                    value = self._known(type_, real)
                    self.varies |= of_cards and real != blank(type_) and owner in self.unplaced
                cells[variable.base + owner] = value
        self.varies |= bool(unknown or unseen)
        for variable, owners in unknown.items():
            self._start_again(variable, owners)
        for variable, owner in unseen:
            cell, (_, likely) = variable.base + owner, self._assignment(variable, owner)
            cells[cell] = self.rebuilt(variable.type, cells[cell], likely, keep_seen=True)

    def _start_again(self, variable: Variable, owners: list[int]) -> None:
        """Give these cells their start values, and then what some step that sets them might have."""
        cells, writers = self.world.cells, self.graph.writers[variable]
        block, reset = next((block, step) for block, _, step in writers if isinstance(step, Reset))
        frame = self.made_up_frame(block, self.world.turn)
        for owner in owners:
            frame.slots[reset.owner_slot] = owner
            cells[variable.base + owner] = self.likely(reset.value, frame, blank(variable.type))
        names = {block.name for block, *_ in writers} if self.graph.builds_up(variable) else set()
        heard = [(seat, times) for (seat, name), times in self.memory.choices.items() if name in names]
        for owner in owners[:1] if variable.per == "card" else owners:
            times = sum(times for seat, times in heard if variable.per != "player" or seat == owner)
            for _ in range(min(times, _TRIES) or 1):
                chosen, value = self._assignment(variable, owner)
                if chosen in owners:
                    cells[variable.base + chosen] = value

    def _assignment(self, variable: Variable, owner: int) -> tuple[int, Value]:
        """The owner and value of a `set` that may have run. The owner is -1 if none can have."""
        seats, choices = range(len(self.program.seats)), self.memory.choices
        sites = [
            (block, position, step, seat)
            for (block, position, step), seat in product(self.graph.writers[variable], seats)
            if isinstance(step, Assign) and (block.kind != "action" or (seat, block.name) in choices)
        ]
        found: tuple[int, Value] = -1, None
        for block, position, step, seat in (self.luck.shuffled(sites) * 4)[:_TRIES]:
            frame, free = self.called_frame(block, seat), range(1, len(block.slots))
            self.run(frame, free, position)
            for effects in block.effects[position:]:
                self.follow_pieces(effects, frame, free)
            chosen = self.value(step.owner, frame, -1) if step.owner else owner
            if chosen == owner or variable.per == "card":
                return chosen, self.likely(step.value, frame, blank(variable.type))
            if step.owner and step.owner.slots - {0}:  # The owner was only a guess, so this one will do.
                found = owner, self.likely(step.value, frame, blank(variable.type))
        return found

    def _take_secret_exits(self) -> None:
        """While an `always` step runs, the frames below show whether an `end` led to it. Suppose all did."""
        for depth, frame in enumerate(self.world.frames):
            if frame.pc > frame.block.cleanup and frame.block in self._habits.leaving_secretly:
                machine = Machine(self.evaluator, replace(self.world, frames=self.world.frames[: depth + 1]))
                for target, mark in self.graph.ways_out[frame.block]:
                    with suppress(PlayError):
                        machine.run_unwind(Unwind(frame.block.at, target, mark), frame)

    def _redraw_frames(self) -> None:
        frames, kept = self.world.frames, list[Frame]()
        stack = tuple(map(self._running, count(), frames))
        is_starting = not (self._real.waiting or self._real.chance or self._real.outcome)
        held = self.evaluator.secrets.held(self.seat, stack, is_starting)
        for depth, (frame, real) in enumerate(zip(frames, self._real.frames, strict=True)):
            begun = max((place for place, below in enumerate(kept) if below.pc), default=-1)
            if frame.block.kind == "action" and not frame.pc and frame.slots[0] != self.seat:
                kept += self._chosen_again(kept[: begun + 1], frame.slots[0])
                continue
            hidden, above = self._blank(frame, real, held[depth]), frames[depth + 1 : depth + 2]
            if held[depth].adrift or any(is_unknown(held[depth].facts[slot]) for slot in hidden):
                known = [each.slots[0] for each in above if not is_unknown(held[depth + 1].facts[0])]
                asked = set(known if above else self.world.asked)
                self._work_out(frame, kept[begun] if kept else frame, held[depth], hidden, asked)
            if held[depth].adrift and above and (call := frame.block.effects[frame.pc - 1].calls):
                above[0].into = call.into
            if (turn := frame.block.turn_slot) and frame.block in self._habits.secret_turns:
                seats, self.varies = [None, *range(len(self.program.seats))], True
                frame.slots[turn + 1] = self.luck.one_of(seats)
            kept.append(frame)
        frames[:], self.world.work = kept, 0

    def _running(self, depth: int, frame: Frame) -> Running:
        given = enumerate(frame.block.slots[: 1 + frame.block.shared])
        own = frozenset(s for s, (_, type_) in given if type_ == PLAYER and frame.slots[s] == self.seat)
        return Running(frame.block, frame.pc, own, frame.pc > 0 and self.memory.told.get(depth, False))

    def _chosen_again(self, below: list[Frame], chooser: int) -> list[Frame]:
        """When several chose at once and the first one's action asks again, the others' wait beneath it."""
        self.varies = True
        with suppress(PlayError):
            menu = Menu(self.evaluator, replace(self.world, frames=below), chooser)
            choice = menu.committed(menu[self.luck.below(len(menu))])
            return [Frame(choice.action.block, menu.slots(choice))]
        return []

    def _blank(self, frame: Frame, real: Frame, held: Held) -> set[int]:
        """Leave the frame nothing that the seat does not know, and say which slots are to be worked out."""
        dealt, frame.slots, hidden = frame.slots, [None] * len(frame.slots), set[int]()
        for slot in frame.block.lasting_slots:
            fact, is_live, (name, type_) = held.facts[slot], held.live >> slot & 1, frame.block.slots[slot]
            if not (is_live or name):
                hidden.add(slot)  # A spent temporary may show which way a secret branch went.
            elif fact & SECRET or (is_unknown(fact) and dealt[slot] not in (None, ())):
                frame.slots[slot] = self.made_up(type_) if fact & SECRET else self.rebuilt(type_, dealt[slot])
                hidden.add(slot)
            elif fact & UNSEEN:
                frame.slots[slot] = dealt[slot]  # It is known by its place, which has been dealt another.
            else:
                frame.slots[slot] = self._known(type_, real.slots[slot]) if is_live else real.slots[slot]
        return hidden

    def _work_out(self, frame: Frame, caller: Frame, held: Held, hidden: set[int], asked: set[int]) -> None:
        """A frame that is adrift takes the place that best fits this world, and the seats that were asked."""
        block, entering, tries = frame.block, caller.block.effects[caller.pc - 1], []
        sites = self.luck.shuffled(held.adrift)
        for site in (sites * _TRIES)[: max(_TRIES, len(sites))] or [max(frame.pc - 1, 0)]:
            trial, effects = Frame(block, frame.slots.copy(), site + 1), block.effects[site]
            self.world.work = 0
            if block in self.graph.entered(entering):
                self.enter(entering, caller, trial, hidden)
            misfits = self.run(trial, hidden, site)
            self.follow_pieces(effects, trial, hidden)
            seats = self.value(effects.asks.seats, trial) if effects.asks else asked
            seats = [self.value(effects.calls.player, trial)] if effects.calls else seats
            tries.append(((not asked.issubset(seats or ()), misfits), trial))
            if not any(tries[-1][0]):
                break
        _, best = min(tries, key=lambda each: each[0])
        frame.pc = best.pc if sites else frame.pc
        self.varies |= bool(sites) or any(held.live >> slot & 1 for slot in hidden)
        for slot in hidden:
            shape, likely = frame.slots[slot], best.slots[slot]
            is_whole = held.facts[slot] & SECRET or shape is None
            frame.slots[slot] = likely if is_whole else self.rebuilt(block.slots[slot].type, shape, likely)
