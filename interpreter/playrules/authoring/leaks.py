"""Warns where a rule file gives a secret away. The analysis names suspects, and play must bear each one out.

A suspect is borne out when it comes out one way in a seat's sample of a game, and otherwise both in the real
game and in a second sample. The second tells a secret from a value that samples merely fail to work out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from playrules._errors import Diagnostic, PlayError, SetupError
from playrules._ruleset import Ruleset
from playrules.bots.strategy import liked_by
from playrules.engine.flow.machine import Machine
from playrules.engine.flow.piece_ops import Table
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge.history import History, opening
from playrules.engine.knowledge.redraw import guess
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator, derive, seeded
from playrules.engine.state.core import Core, Frame, new_core
from playrules.program import instructions as ops
from playrules.program.expressions import Expr, children, expressions_in
from playrules.program.model import Arrangement, BotRule
from playrules.secrecy.dataflow import Summary, padded
from playrules.secrecy.facts import SECRET, UNSEEN, FactFinder, Facts
from playrules.secrecy.graph import positions
from playrules.secrecy.secrets import Question

_ADVICE = "If the rules mean that, add `discloses:` with the reason."
_MOST_TRIES = 150


class _Telling(NamedTuple):
    code: str
    what: str
    blocks: list[ops.Block]  # any of which may say that it `discloses`
    say: ops.Say | None = None


@dataclass
class _Suspect:
    warning: Diagnostic
    outcome: Callable[..., object]  # of a core before a step, or of a menu
    tries: int = 0


def _cause(
    finder: FactFinder, facts: Facts, exprs: Iterable[Expr | None], bits: int = SECRET | UNSEEN
) -> Expr | None:
    """The smallest hidden part of the first hidden expression."""
    found = next((expr for expr in exprs if expr and finder.fact(expr, facts) & bits), None)
    return found and (_cause(finder, facts, children(found)) or found)


class Leaks:
    """`judged` has the warnings that earlier set-ups have tried, and gains this one's."""

    def __init__(self, ruleset: Ruleset, judged: set[Diagnostic]) -> None:
        self._ruleset, self._evaluator, self._judged = ruleset, ruleset.evaluator, judged
        self._owners = {action.block: ask.owner for ask in ruleset.program.asks for action in ask.actions}
        # By the instruction or action at which each is tried.
        self._suspects: dict[object, dict[Diagnostic, _Suspect]] = defaultdict(dict)
        self._found: list[Diagnostic] = []
        for state in ruleset.secrets.for_any_seat.states():
            self._suspect_step(*state)
        for question in ruleset.secrets.questions:
            self._suspect_question(question)
        for name, bot in ruleset.program.strategies.items():
            for rule, question, body in ruleset.secrets.hidden_from(bot.rules):
                cause = _cause(question.finder, question.facts, [body]) or body
                message = f"`{cause.at.text[:60]}` is hidden from `{name}`, so it gets a guess."
                self._add(
                    rule.action,
                    cause.at.diagnostic("secret-in-bot", message, "warning"),
                    partial(_liked, rule),
                )
        judged.update(warning for each in self._suspects.values() for warning in each)

    def _add(self, place: object, warning: Diagnostic, outcome: Callable[..., object]) -> None:
        if warning not in self._judged:
            self._suspects[place].setdefault(warning, _Suspect(warning, outcome))

    def _suspect(
        self, place: object, outcome: Callable[..., object], cause: Expr | None, leak: _Telling
    ) -> None:
        blocks = [*leak.blocks, *(self._owners[block] for block in leak.blocks if block in self._owners)]
        if cause and not any(block.discloses for block in blocks):
            user = "`say`" if leak.say else f"{blocks[0].kind} `{blocks[0].name}`"
            message = f"{leak.what} depends on `{cause.at.text[:60]}`, which is hidden. {_ADVICE}"
            note = f"It is used by the {user} on {(leak.say or blocks[0]).at.describe_from(cause.at)}."
            self._add(place, cause.at.diagnostic(leak.code, message, "warning").noting(note), outcome)

    def _suspect_step(self, block: ops.Block, position: int, run: Summary) -> None:
        step, effects, secrets = block.code[position], block.effects[position], self._ruleset.secrets
        if isinstance(step, ops.Say):
            leak = _Telling("secret-said", "What everyone is told", [block], step)
        elif (effects.asks or effects.calls) and secrets.graph.asks(effects):
            called = [effects.calls.block] if effects.calls else []
            leak = _Telling("secret-asked", "Everyone sees who is asked, and that", [block, *called])
        else:
            return
        deciding = [(at, block.effects[at].test) for at in positions(run.before[position].branches)]
        for at, exprs in [(position, effects.tells), *deciding]:
            bits = SECRET | UNSEEN if at == position else SECRET
            cause = _cause(secrets.for_any_seat.finder, run.before[at].facts, exprs, bits)
            self._suspect(block.code[at], partial(self._values, exprs, at != position), cause, leak)

    def _suspect_question(self, question: Question) -> None:
        action, owner, finder, facts = question
        tests = [action.when, *(pick.when for pick in action.picks)]
        tests += [condition.test for condition in action.gates + action.must + action.must_if_able]
        # A list of unseen cards is a blind pick, and gives nothing away unless it was filtered.
        cause = _cause(finder, facts, [pick.choices for pick in action.picks], SECRET)
        leak = _Telling("secret-in-moves", "Which moves are legal", [action.block])
        self._suspect(action, partial(_moves, action), cause or _cause(finder, facts, tests), leak)
        cause = _cause(finder, facts, expressions_in(action.note))
        self._suspect(
            action, partial(_notes, action), cause, _Telling("secret-said", "The note", [action.block])
        )
        cause = _cause(finder, padded(owner, facts[: 1 + owner.shared]), expressions_in(owner.prompt))
        self._suspect(action, _prompt, cause, _Telling("secret-said", "The prompt", [owner]))

    def _values(self, exprs: tuple[Expr, ...], is_test: bool, core: Core) -> object:
        slots = core.frames[-1].slots
        if is_test:
            return [
                len(v) if isinstance(v := self._evaluator.closure(e)(core, slots), tuple) else v
                for e in exprs
            ]
        return self._evaluator.text(exprs, core, slots)

    def borne_out(self, decisions: int) -> list[Diagnostic]:
        """Plays about that many decisions at random, and takes about as many samples."""
        self._left, count = decisions, sum(map(len, self._suspects.values()))
        self._most_tries = min(max(decisions // max(count, 1), 4), _MOST_TRIES)
        for seed in range(decisions):
            if self._left > 0 and any(self._suspects.values()):
                with suppress(PlayError, SetupError):
                    self._play(seed)
        return self._found

    def _play(self, seed: int) -> None:
        program, luck = self._ruleset.program, Generator(seeded(seed + 1))
        core = new_core(program, seed)
        history, recorder = History(program), opening(program, core)

        def before_step(core: Core, frame: Frame) -> None:
            if self._suspects.get(step := frame.block.code[frame.pc]):
                so_far, begun = history.after(recorder.events), core.copy()
                begun.frames[-1].pc += 1
                self._try([step], begun, so_far, luck.below(len(program.seats)), lambda world: world)

        machine = Machine(self._evaluator, Table(program, core, Arrangement(), recorder, False))
        machine.watcher, self._left = before_step, self._left - 1
        machine.run()
        while core.waiting and self._left > 0 and any(self._suspects.values()):
            history = history.after(recorder.events)
            machine.table.recorder = recorder = Recorder(program)
            menu, self._left = Menu(self._evaluator, core, seat := core.waiting[0]), self._left - 1
            self._try(core.question.actions, core, history, seat, partial(Menu, self._evaluator, seat=seat))
            machine.choose(seat, menu.committed(menu[luck.below(len(menu))]))

    def _try(
        self,
        places: Iterable[object],
        core: Core,
        history: History,
        seat: int,
        look: Callable[[Core], object],
    ) -> None:
        if not (
            suspects := [(place, each) for place in places for each in self._suspects.get(place, {}).values()]
        ):
            return
        evaluator, secrets, memory = self._evaluator, self._ruleset.secrets, history.memory(seat)

        @cache
        def world(number: int) -> Core:
            seed = derive(self._left * 1_000 + suspects[0][1].tries, number)
            return guess(evaluator, secrets, core, memory, seat, seed, starting=not core.waiting).world

        for place, suspect in suspects:
            imagined = _outcome(suspect, look, world(0))
            is_real = imagined != _outcome(suspect, look, core) and imagined != _outcome(
                suspect, look, world(1)
            )
            self._found += [suspect.warning] * is_real
            suspect.tries += 1
            if is_real or suspect.tries >= self._most_tries:
                del self._suspects[place][suspect.warning]


def _outcome(suspect: _Suspect, look: Callable[[Core], object], core: Core) -> object:
    try:
        return suspect.outcome(look(core))
    except PlayError:
        return None


def _moves(action: ops.Action, menu: Menu) -> object:
    return [(menu.keys(entry), entry[2:]) for entry in menu.entries if entry.action is action]


def _notes(action: ops.Action, menu: Menu) -> object:
    return [
        menu.evaluator.text(action.note, menu.core, menu.slots(each))
        for each in menu
        if each.action is action
    ]


def _prompt(menu: Menu) -> object:
    owner = menu.core.question.owner
    return menu.evaluator.text(owner.prompt, menu.core, menu.core.slots_for(owner, menu.seat))


def _liked(rule: BotRule, menu: Menu) -> object:
    return list(map(menu.keys, liked_by(rule, menu)))
