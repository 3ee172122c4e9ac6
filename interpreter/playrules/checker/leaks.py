"""Follows secrets through the flow of a game, and warns where one reaches a seat that should not have it.

Each block is read once from top to bottom, and again whenever a caller brings it a new secret.
"""

from collections.abc import Iterator

from playrules._errors import Diagnostic
from playrules.checker.flow.blocks import Flow
from playrules.checker.secrecy import VIEWER, Fact, Facts, Secrecy, merged
from playrules.program import instructions as ops
from playrules.program.expressions import PLAYER_SLOT, Expr, Local, Pack, Template
from playrules.program.model import BotRule, Strategy

_ADVICE = "If the rules mean that, add `discloses:` with the reason."


def _parts(template: Template) -> list[Expr]:
    return [part for part in template if isinstance(part, Expr)]


class Leaks:
    def __init__(self, flow: Flow, *, strict: bool, seat: int | None = None) -> None:
        self._flow, self._secrecy = flow, Secrecy(flow, strict=strict, seat=seat)
        self._owners = {offer.action.block: offer.owner for offer in flow.offers}
        self._inputs: dict[ops.Block, Facts] = {block: {} for block in flow.blocks}
        self._results: dict[ops.Block, Facts] = {}
        self._questions: dict[ops.Ask, tuple[ops.Block, Facts]] = {}
        self._asking = self._blocks_that_ask()
        self._found: dict[object, Diagnostic] = {}
        self._changed = True
        while self._changed:
            self._changed = False
            for block in flow.blocks:
                self._read(block)

    def warnings(self, strategies: list[Strategy]) -> list[Diagnostic]:
        for question, (block, facts) in self._questions.items():
            self._check_question(question, block, facts)
        for strategy in strategies:
            for cause in self.hidden_from_bot(strategy):
                message = f"`{cause.at.text[:60]}` is hidden from `{strategy.name}`, so it gets a guess."
                self._found[cause.at] = cause.at.diagnostic("secret-in-bot", message, "warning")
        return list(self._found.values())

    def hidden_from_bot(self, strategy: Strategy) -> Iterator[Expr]:
        for rule, facts in self._rules_as_asked(strategy):
            if cause := merged(self._secrecy.fact(each.body, facts) for each in rule.functions).cause:
                yield cause

    def _rules_as_asked(self, strategy: Strategy) -> Iterator[tuple[BotRule, Facts]]:
        for question, (block, facts) in self._questions.items():
            for rule in (rule for rule in strategy.rules if rule.action in question.actions):
                yield rule, self._secrecy.picks(rule.action, self._as_asked(question, block, facts))

    def _blocks_that_ask(self) -> set[ops.Block]:
        asking: set[ops.Block] = set()
        size = -1
        while size < (size := len(asking)):
            for block in self._flow.blocks:
                if any(
                    isinstance(s, ops.Ask) or (isinstance(s, ops.Call) and s.block in asking)
                    for s in block.code
                ):
                    asking.add(block)
        return asking

    def _discloses(self, block: ops.Block) -> bool:
        """An action is covered by the phase, routine or trigger that offers it."""
        return bool(block.discloses or (block in self._owners and self._owners[block].discloses))

    def _warn(
        self,
        cause: Expr | None,
        code: str,
        what: str,
        *blocks: ops.Block,
        step: ops.Instruction | None = None,
    ) -> None:
        if cause and not any(map(self._discloses, blocks)):
            where = blocks[0]
            message = f"{what} depends on `{cause.at.text[:60]}`, which is hidden. {_ADVICE}"
            user = "`say`" if step else f"{where.kind} `{where.name}`"
            note = f"It is used by the {user} on {(step or where).at.describe_from(cause.at)}."
            self._found.setdefault(
                (cause.at, code), cause.at.diagnostic(code, message, "warning").noting(note)
            )

    def _bring(self, table: dict[int, Fact], slot: int, fact: Fact) -> None:
        """Secrets only accumulate, so reading again and again comes to an end."""
        old = table.get(slot, Fact())
        new = Fact(old.secret or fact.secret, old.unseen or fact.unseen, named=old.named or fact.named)
        if new != old:
            table[slot], self._changed = new, True

    def _read(self, block: ops.Block) -> Facts:
        secrecy, facts = self._secrecy, self._follow(block, self._inputs[block])
        for step in block.code:
            # Judged at the end, since a card is often noted just before it is played.
            if (
                isinstance(step, ops.Assign)
                and step.variable not in secrecy.holding_unseen
                and secrecy.fact(step.value, facts).unseen
            ):
                secrecy.hold_unseen(step.variable)
                self._changed = True
        return facts

    def _follow(self, block: ops.Block, inputs: Facts, until: int | None = None) -> Facts:
        """What is known of the block's slots after that many of its instructions."""
        secrecy = self._secrecy
        facts = secrecy.zone_facts(block)
        for slot, fact in inputs.items():
            facts[slot] = fact._replace(zones=facts.get(slot, Fact()).zones)
        secrecy.look_as(None)
        # Where each stretch of code that a secret decides ends, and that secret.
        guards: list[tuple[int, Expr]] = []
        stored_slots: set[int] = set()
        for position, step in enumerate(block.code[:until]):
            guards = [(end, cause) for end, cause in guards if end > position]
            guard = guards[0][1] if guards else None
            match step:
                case ops.Jump(unless=None) | ops.Unwind() if guard:
                    # An `else`, or whatever an early exit passes over, is decided by the same secret.
                    guards.append((step.target if isinstance(step, ops.Jump) else block.pass_end, guard))
                case ops.Jump(unless=Expr() as test, shortcut=False):
                    cause = secrecy.fact(test, facts).cause
                    guards += [(step.target, cause)] if cause else []
                case ops.Advance():
                    facts[step.item.slot] = facts.get(step.items.slot, Fact())
                    guards += [(step.target, cause)] if (cause := facts[step.item.slot].secret) else []
                case ops.Store():
                    fact = secrecy.fact(step.value, facts)
                    # Only a name that outlives the secret's stretch of code can carry the secret out.
                    outlives = step.slot in stored_slots or step.slot <= block.shared
                    facts[step.slot] = fact._replace(secret=fact.secret or (guard if outlives else None))
                    stored_slots.add(step.slot)
                    if step.slot == block.result_slot and not self._discloses(block):
                        self._bring(self._results.setdefault(block.root, {}), 0, facts[step.slot])
                case _:
                    self._read_step(block, step, facts, guard)
        return facts

    def _read_step(self, block: ops.Block, step: ops.Instruction, facts: Facts, guard: Expr | None) -> None:
        secrecy = self._secrecy
        match step:
            case ops.Announce():
                is_secret = step.action.secret and not facts.get(PLAYER_SLOT, Fact()).mine
                for pick in step.action.picks:
                    fact = secrecy.fact(pick.choices, facts)
                    secret = pick.choices if is_secret else None
                    facts[pick.slot] = fact._replace(
                        secret=secret, unseen=fact.cause if fact.unseen else None
                    )
            case ops.Carry() if step.facing == ops.Facing.UP or (
                step.facing == ops.Facing.AS_ZONE and secrecy.shows_arrivals(secrecy.fact(step.to, facts))
            ):
                self._expose(step.pieces, facts)
            case ops.Reveal(to=None) | ops.Turn(facing=ops.Facing.UP):
                self._expose(step.pieces, facts)
                secrecy.reveal(step.pieces, facts)
            case ops.Say():
                said = merged(secrecy.fact(part, facts) for part in _parts(step.text))
                self._warn(said.cause or guard, "secret-said", "What everyone is told", block, step=step)
            case ops.Ask():
                cause = guard or secrecy.fact(step.seats, facts).cause
                self._warn(cause, "secret-asked", "Everyone sees who is asked, and that", block)
                self._questions[step] = (block, dict(facts))
                for action in step.actions:
                    self._share(action.block, facts)
            case ops.Call():
                if step.block in self._asking:
                    self._warn(
                        guard, "secret-asked", "Everyone sees who is asked, and that", block, step.block
                    )
                self._share(step.block, facts)
                for slot, value in enumerate(() if self._discloses(block) else step.inputs, 1):
                    self._bring(self._inputs[step.block], slot, secrecy.fact(value, facts))
                if step.into:
                    facts[step.into] = self._results.get(step.block, {}).get(0, Fact())

    def _share(self, inner: ops.Block, facts: Facts) -> None:
        for slot in range(1, 1 + inner.shared) if inner.outer else ():
            self._bring(self._inputs[inner], slot, facts.get(slot, Fact()))

    def _expose(self, pieces: Expr, facts: Facts) -> None:
        for slot in pieces.slots:
            if slot in facts:
                facts[slot] = facts[slot]._replace(secret=None, unseen=None)

    def _as_asked(self, question: ops.Ask, block: ops.Block, facts: Facts) -> Facts:
        """The facts for whoever is asked, who is `player` and also whatever named them."""
        seats = self._flow.trigger_owners.get(block, question.seats)
        named = seats.items[0] if isinstance(seats, Pack) and len(seats.items) == 1 else None
        self._secrecy.look_as(named)
        shared = {slot: fact for slot, fact in facts.items() if slot <= block.shared}
        if isinstance(named, Local) and named.slot <= block.shared:
            shared[named.slot] = VIEWER
        return shared | {PLAYER_SLOT: VIEWER}

    def _check_question(self, question: ops.Ask, block: ops.Block, public: Facts) -> None:
        secrecy, facts = self._secrecy, self._as_asked(question, block, public)
        prompt = merged(secrecy.fact(part, facts) for part in _parts(question.owner.prompt))
        self._warn(prompt.cause, "secret-said", "The prompt", question.owner)
        for action in question.actions:
            own = secrecy.picks(action, facts)
            tests = [action.when, *(pick.when for pick in action.picks)]
            tests += [condition.test for condition in action.gates + action.must + action.must_if_able]
            # A list of unseen cards is a blind pick, and gives nothing away unless it was filtered.
            deciding = [Fact(own[pick.slot].secret) for pick in action.picks]
            deciding += [secrecy.fact(test, own) for test in tests if test]
            self._warn(
                merged(deciding).cause,
                "secret-in-moves",
                "Which moves are legal",
                action.block,
                question.owner,
            )
            note = merged(secrecy.fact(part, own) for part in _parts(action.note))
            self._warn(note.cause, "secret-said", "The note", action.block)
