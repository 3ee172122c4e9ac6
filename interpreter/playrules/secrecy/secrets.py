"""Answers the questions that samples, bots and warnings have about one game's secrets."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from operator import or_
from typing import NamedTuple

from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program.expressions import Expr, Variable
from playrules.program.instructions import Action, Block, Facing
from playrules.program.model import BotRule, Program
from playrules.program.types import PLAYER
from playrules.secrecy.dataflow import Dataflow, Known, Summary, padded
from playrules.secrecy.facts import (
    ANY_ZONE,
    BLIND,
    HIDDEN,
    PUBLIC,
    SECRET,
    UNPLACED,
    UNSEEN,
    Fact,
    FactFinder,
    Facts,
    Habits,
    is_unknown,
)
from playrules.secrecy.graph import Graph, positions


class Running(NamedTuple):
    block: Block
    pc: int
    own: frozenset[int]  # the slots, of `player` and the inputs, that name the seat
    told: bool  # the seat has heard every pick of this action, and every card by its face


class Held(NamedTuple):
    facts: Facts
    sites: list[int]  # the instructions at which the frame may be waiting, for all that the seat knows
    live: int  # a bit for each slot that may yet be read
    is_adrift: bool = False  # a secret may have chosen among them, or how often a loop has gone round


class Question(NamedTuple):
    """An action as it is offered, with the facts for whoever is asked."""

    action: Action
    owner: Block
    finder: FactFinder
    facts: Facts


class Secrets:
    def __init__(self, program: Program) -> None:
        self._program, self._lock = program, threading.Lock()
        self.held = lru_cache(maxsize=1024)(self._held)
        self._for_seat = cache(lambda seat: self._dataflow(self.habits, seat))

    @cached_property
    def graph(self) -> Graph:
        return Graph(self._program)

    @cached_property
    def writers(self) -> dict[Variable, list[tuple[Block, int]]]:
        found = defaultdict(list)
        for block in self._program.blocks:
            for position, effects in enumerate(block.effects):
                found[effects.assigns and effects.assigns[0]].append((block, position))
        return {variable: sites for variable, sites in found.items() if variable}

    def _dataflow(self, habits: Habits, seat: int | None) -> Dataflow:
        return Dataflow(self._program, self.graph, FactFinder(self._program, habits, seat))

    @cached_property
    def _whole_game(self) -> tuple[Habits, Dataflow]:
        """Each habit that comes to light may make more things secret, so it starts again until none does."""
        found = Habits()
        while True:
            habits, found = found, Habits(**{name: copy(value) for name, value in vars(found).items()})
            flow = self._dataflow(habits, None)
            flow.solve(self._program.blocks[0])
            self._enter_adrift(flow)
            for state in flow.states():
                self._note_habits(found, flow, *state)
            if found == habits:
                return found, flow

    def _enter_adrift(self, flow: Dataflow) -> None:
        """A block is also entered with what a frame hides by being at one instruction and not another."""
        done = 0
        while pending := list(flow.summaries.items())[done:]:
            done += len(pending)
            for (block, _), run in pending:
                for site in [
                    p
                    for p, known in run.before.items()
                    if known.branches and self.graph.asks(block.effects[p])
                ]:
                    for entry in self._waiting(flow, block, run, self._twins(block, run, site))[1].items():
                        flow.solve(*entry)

    @property
    def habits(self) -> Habits:
        return self._whole_game[0]

    @property
    def for_any_seat(self) -> Dataflow:
        return self._whole_game[1]

    def _note_habits(self, habits: Habits, flow: Dataflow, block: Block, position: int, run: Summary) -> None:
        effects, (facts, branches, _), fact = block.effects[position], run.before[position], flow.finder.fact
        if (move := effects.transports) and move.facing == Facing.DOWN:
            habits.face_down |= (fact(move.to, facts) if move.to else ANY_ZONE) & ANY_ZONE
        if effects.shuffles:
            habits.shuffled |= fact(effects.shuffles, facts) & ANY_ZONE
            habits.anonymous = habits.shuffled * self._program.reads_movers
        habits.secret_turns |= bool(branches) and self.graph.names_next_turn(effects)
        habits.secret_turns |= bool(effects.names_next_turn and fact(effects.names_next_turn, facts) & SECRET)
        if effects.assigns and (effects.assigns[0].type.holds_pieces or effects.assigns[0].per == "card"):
            variable, owner, value = effects.assigns
            later = self._by_the_next_question(flow, block, position, run)
            if fact(value, later) & UNSEEN:
                habits.holding_unseen.add(variable)
            doubt = fact(value, later) & SECRET | (fact(owner, later) & (SECRET | UNSEEN) if owner else 0)
            if variable.per == "card" and doubt:
                habits.set_unseen.add(variable)

    def _by_the_next_question(self, flow: Dataflow, block: Block, start: int, run: Summary) -> Facts:
        """A card is often noted just before it is played, and is no secret by the time anyone looks."""
        facts, later = run.before[start].facts, [0] * len(block.slots)
        for position in (position for position in run.before if position > start):
            effects, onwards = block.effects[position], self.graph.successors(block)[position]
            for slot in self.graph.stores(effects):
                later[slot] = -1
            if self.graph.asks(effects) or min(onwards, default=0) <= start:
                later = list(map(or_, later, flow.begin(block, effects, run.before[position].facts)[0]))
        return [fact & (then | ~UNSEEN & ~SECRET) for fact, then in zip(facts, later, strict=True)]

    def _held(self, seat: int, stack: tuple[Running, ...], starting: bool = False) -> list[Held]:
        """For each frame, outermost first. With `starting`, the last has yet to begin its instruction."""
        found = self._held_in(self.for_any_seat, [each._replace(own=frozenset()) for each in stack], starting)
        # Analysing for one seat takes as long again, and can only find fewer secrets.
        if any(each.is_adrift or any(map(is_unknown, each.facts)) for each in found):
            return self._held_in(self._for_seat(seat), stack, starting)
        return found

    def _held_in(self, flow: Dataflow, stack: Sequence[Running], starting: bool) -> list[Held]:
        found = list[Held]()
        offered: dict[Block, Facts] = {stack[0].block: padded(stack[0].block, ())}
        with self._lock:
            for depth, (block, pc, own, told) in enumerate(stack):
                given = list(offered[block])
                for slot in own - self.graph.stored[block]:
                    given[slot] &= ~PUBLIC if not given[slot] & SECRET else -1
                for pick in block.action.picks if block.action and told else ():
                    given[pick.slot] &= ~HIDDEN
                run, above = flow.solve(block, given), stack[depth + 1 :]
                if not pc or (starting and not above):
                    found.append(Held(run.before[max(pc - 1, 0)].facts, [], -1))
                    continue
                marks = (block.pass_end, block.ended, block.finish, block.cleanup)
                if pc in marks and any(each.pc > each.block.cleanup for each in above):
                    # An early exit may have moved its counter on from any instruction that enters the next.
                    sites = [p for p in run.before if above[0].block in self.graph.entered(block.effects[p])]
                    held, offered = self._waiting(flow, block, run, sites)
                    held = held._replace(sites=[], is_adrift=False)
                else:
                    held, offered = self._waiting(
                        flow, block, run, self._twins(block, run, pc - 1), bool(above)
                    )
                found.append(held)
        return found

    def _waiting(
        self, flow: Dataflow, block: Block, run: Summary, sites: list[int], has_entered: bool = True
    ) -> tuple[Held, dict[Block, Facts]]:
        """What a frame holds at any of these instructions, and may give to each block that they enter."""
        facts, offered, live = [0] * len(block.slots), dict[Block, Facts](), 0
        doubtful = self._doubtful(block, run, sites)
        for site in sites:
            before = flow.stored_in(block, doubtful, list(run.before[site].facts))
            during, _, entered = flow.begin(block, block.effects[site], before)
            if has_entered and any(flow.solve(*entry).leaving.mixed for entry in entered):
                during = flow.mix(block, during)
            facts, live = list(map(or_, facts, during)), live | self.graph.live(block)[site]
            for inner, given in entered:
                # Each of several calls may pass values of its own.
                passed = range(1, 1 + inner.shared) if len(sites) > 1 and doubtful and not inner.outer else ()
                given = tuple(fact | (SECRET | PUBLIC) * (slot in passed) for slot, fact in enumerate(given))
                offered[inner] = tuple(map(or_, given, offered.get(inner, given)))
        return Held(facts, sites, live, bool(doubtful)), offered

    def _tests(self, block: Block, known: Known) -> list[int]:
        """The secret `if`, `match` and loop tests that it is inside, which leaves out `repeat_until`."""
        tests = [p for p in positions(known.branches) if block.effects[p].test]
        return [p for p in tests if not p < block.pass_end < (block.effects[p].goes_to or 0)]

    def _twins(self, block: Block, run: Summary, site: int) -> list[int]:
        """The instructions that enter the same blocks behind secret tests, after as many that do the like."""
        entered, counts = self.graph.entered(block.effects[site]), dict[int, int]()
        if block.effects[site].transports or not self._tests(block, run.before[site]):
            return [site]
        for position, known in sorted(run.before.items()):
            if self.graph.entered(block.effects[position]) == entered and self._tests(block, known):
                way = self.graph.leading_to(block, position)
                earlier = [
                    n for p, n in counts.items() if way >> p & 1 and run.before[p].branches & known.branches
                ]
                counts[position] = max(earlier, default=0) + 1
        return [position for position, count in counts.items() if count == counts[site]]

    def _doubtful(self, block: Block, run: Summary, sites: list[int]) -> int:
        """The positions that may have run more or fewer times than they really have."""
        tests = {(test, site) for site in sites for test in self._tests(block, run.before[site])}
        doubtful = (1 << sites[-1]) - (1 << min(tests)[0]) if tests and len(sites) > 1 else 0
        for end, effects in enumerate(block.effects if tests else ()):
            top = end if effects.goes_to is None or block.pass_end <= end < block.ended else effects.goes_to
            for test, site in tests:
                # A loop that can go round without asking hides how often it has.
                if top <= test < site < end and self.graph.leading_to(block, end, site) >> test & 1:
                    doubtful |= (1 << end) - (1 << top)
        return doubtful

    @cached_property
    def questions(self) -> list[Question]:
        found: dict[tuple[Action, object, tuple[Fact, ...]], Question] = {}
        finder = cache(lambda asked: FactFinder(self._program, self.habits, None, asked))
        for block, position, run in self.for_any_seat.states():
            if ask := block.effects[position].asks:
                shared = list(run.before[position].facts[: 1 + block.shared])
                seats = block.owners or ask.seats
                named = seats.items[0] if isinstance(seats, ir.Pack) and len(seats.items) == 1 else None
                shared[0], asked = 0, _name_of(named)
                if isinstance(named, ir.Local) and named.slot <= block.shared:
                    shared[named.slot] = 0
                for action in ask.actions:
                    facts = list(padded(action.block, shared))
                    for pick in action.picks:
                        fact = finder(asked).fact(pick.choices, facts)
                        facts[pick.slot] = fact & ~UNPLACED | BLIND * bool(fact & UNPLACED)
                    found[action, asked, tuple(facts)] = Question(action, ask.owner, finder(asked), facts)
        return list(found.values())

    def hidden_from(self, rules: Iterable[BotRule]) -> Iterator[tuple[BotRule, Question, Expr]]:
        for rule in rules:
            for question in (each for each in self.questions if each.action is rule.action):
                for function in rule.functions:
                    slots = [*question.facts, *[PUBLIC] * (function.size - len(question.facts))]
                    if question.finder.fact(function.body, slots) & (SECRET | UNSEEN):
                        yield rule, question._replace(facts=slots), function.body

    @cached_property
    def guessing_bots(self) -> set[str]:
        """Those whose rules may read what their seat cannot see."""
        return {name for name, bot in self._program.strategies.items() if any(self.hidden_from(bot.rules))}

    @cached_property
    def interpreted_bots(self) -> set[str]:
        """Those of them that need more of a sample than the native engine draws."""
        bots = self._program.strategies
        return {name for name in self.guessing_bots if any(map(self._needs_redraw, bots[name].rules))}

    def _needs_redraw(self, rule: BotRule) -> bool:
        pending, inputs = (
            [function.body for function in rule.functions],
            range(1, 1 + rule.action.block.shared),
        )
        if any(slot in inputs for body in pending for slot in body.slots):
            return True
        called = [test for each in self._program.patterns for test in (each.wild, each.where) if test]
        pending += [f.body for f in [*called, *(each.points for each in self._program.categories)] if f]
        seen = set(pending)
        for expr in pending:
            match expr:
                case ir.Read(variable=variable) if is_redrawn(variable):
                    return True
                case ir.Apply(operation=builtins.MOVED_BY):
                    return True
            inner = {
                *ir.children(expr),
                *([expr.function.body] if isinstance(expr, ir.Invoke) else []),
            } - seen
            pending += inner
            seen |= inner
        return False


def is_redrawn(variable: Variable) -> bool:
    """Whether dealing the cards again, and drawing from `values`, may leave it wrong."""
    return variable.type.holds_pieces or variable.per == "card"


def _name_of(expr: Expr | None) -> object:
    match expr:
        case ir.Read(owner=None) if expr.type == PLAYER:
            return expr.variable
        case ir.Apply(operation=builtins.TURN):
            return expr.operation
    return None
