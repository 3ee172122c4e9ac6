"""Flow, as flat instructions in blocks.

Every phase, routine, action and trigger is a block, and runs in a frame of its own. A frame's slots
are `player`, then the `shared` slots (a routine's inputs and result), then its own. A block that is
lexically inside a routine copies the shared slots in from the frame below and back out when it leaves.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

from playrules._spans import Span
from playrules.program.expressions import Expr, Template, Variable
from playrules.program.types import Type

BlockKind = Literal["game", "phase", "routine", "action", "trigger", "dispatch"]


class Facing(IntEnum):
    AS_ZONE = 0
    UP = 1
    DOWN = 2


@dataclass(eq=False)
class Instruction:
    at: Span


class Slot(NamedTuple):
    name: str
    type: Type


@dataclass(eq=False)
class Block:
    """Its code ends with four marks, in this order. Leaving early is a jump forward to one of them."""

    index: int
    name: str
    kind: BlockKind
    at: Span
    about: str = ""
    discloses: str = ""
    prompt: Template = ()
    slots: list[Slot] = field(default_factory=list)
    shared: int = 0
    outer: "Block | None" = None  # the block that the shared slots belong to, if they are not its own
    result_slot: int | None = None
    # Whose turn it is in a phase with `turns_from`. The slot after it holds what `next_turn` said.
    turn_slot: int | None = None
    counter: Variable | None = None
    code: list[Instruction] = field(default_factory=list)
    pass_end: int = 0  # test `win`, hand on the turn
    ended: int = 0  # test `win` once more, after `end <phase>`
    finish: int = 0  # the `after` triggers
    cleanup: int = 0  # the `always` steps

    @property
    def root(self) -> "Block":
        return self.outer.root if self.outer else self

    @property
    def action(self) -> "Action | None":
        return self.code[0].action if isinstance(self.code[0], Announce) else None

    def inputs_for(self, called: "Block", pc: int) -> tuple[Expr, ...]:
        """What a frame of this block, waiting at `pc`, gave to the one above it."""
        step = self.code[pc - 1]
        return step.inputs if isinstance(step, Call) and step.block is called else ()

    @cached_property
    def list_slots(self) -> tuple[int, ...]:
        return tuple(slot for slot, (_, type_) in enumerate(self.slots) if type_.mentions("list"))


class Pick(NamedTuple):
    name: str
    slot: int
    type: Type
    choices: Expr
    when: Expr | None


class Condition(NamedTuple):
    name: str
    test: Expr
    about: str


@dataclass(eq=False)
class Action:
    name: str
    block: Block
    when: Expr | None = None
    picks: tuple[Pick, ...] = ()
    # The first of its `must`s, where those read no pick. They are tested once, before any is made.
    gates: tuple[Condition, ...] = ()
    must: tuple[Condition, ...] = ()
    must_if_able: tuple[Condition, ...] = ()
    secret: bool = False
    automatic: bool = False
    note: Template = ()

    @cached_property
    def picks_pieces(self) -> bool:
        return any(pick.type.mentions("card") or pick.type.mentions("die") for pick in self.picks)


@dataclass(eq=False)
class Jump(Instruction):
    """Go to `target`, unless the condition holds."""

    target: int
    unless: Expr | None = None
    shortcut: bool = False  # it only saves work: the code that it passes over would have done nothing


@dataclass(eq=False)
class Store(Instruction):
    slot: int
    value: Expr


@dataclass(eq=False)
class Advance(Instruction):
    """One turn of `each`: put the next item of the list in `items` into `slot`, or go to `target`."""

    items: int
    counter: int
    slot: int
    target: int


@dataclass(eq=False)
class Assign(Instruction):
    variable: Variable
    owner: Expr | None
    value: Expr


@dataclass(eq=False)
class Reset(Instruction):
    """Give every cell of a variable its start value, with each owner in `owner_slot` in turn."""

    variable: Variable
    owner_slot: int
    value: Expr
    for_pass: bool = False


@dataclass(eq=False)
class Move(Instruction):
    player: Expr
    pieces: Expr
    to: Expr
    bottom: bool
    facing: Facing


@dataclass(eq=False)
class Draw(Instruction):
    player: Expr
    count: Expr
    up_to: bool
    source: Expr
    to: Expr
    bottom: bool
    facing: Facing


class Packet(NamedTuple):
    """One line of a deal. `amount` sees each target in `zone_slot`; without it, all the cards are dealt."""

    at: Span
    source: Expr
    targets: Expr
    zone_slot: int
    amount: Expr | None
    at_a_time: int = 1
    up_to: bool = False
    facing: Facing = Facing.AS_ZONE


@dataclass(eq=False)
class Deal(Instruction):
    packet: Packet
    arranged_next: bool = True


@dataclass(eq=False)
class Arrange(Instruction):
    """Where the caller's `given` and `stack` take effect."""

    awaits_deal: bool = False  # at the start of a game that deals later, only `stack` alone begins here
    before_reset: bool = False  # the phase's variables are reset straight after


@dataclass(eq=False)
class Gather(Instruction):
    """Bring back the decks that start in these zones. `reshuffle` leaves an untouched deck as it is."""

    homes: tuple[int, ...]
    reshuffle: bool = False


@dataclass(eq=False)
class Shuffle(Instruction):
    zone: Expr
    opening: bool = False


@dataclass(eq=False)
class Roll(Instruction):
    dice: Expr


@dataclass(eq=False)
class Turn(Instruction):
    pieces: Expr
    facing: Facing


@dataclass(eq=False)
class Reveal(Instruction):
    pieces: Expr
    to: Expr | None


@dataclass(eq=False)
class Score(Instruction):
    player: Expr
    category: Expr
    points: Expr | None


@dataclass(eq=False)
class Say(Instruction):
    text: Template


@dataclass(eq=False)
class Assert(Instruction):
    condition: Expr


@dataclass(eq=False)
class Ask(Instruction):
    seats: Expr
    owner: Block
    actions: list[Action]


@dataclass(eq=False)
class Announce(Instruction):
    """The first instruction of an action: tell the table, and let chance settle blind picks."""

    action: Action


@dataclass(eq=False)
class Call(Instruction):
    block: Block
    player: Expr
    inputs: tuple[Expr, ...] = ()
    into: int | None = None


@dataclass(eq=False)
class Unwind(Instruction):
    """Leave every frame above the nearest one of `block` (or of a phase that takes turns)."""

    block: Block | None
    mark: Literal["pass_end", "ended", "finish", "cleanup"]


@dataclass(eq=False)
class Leave(Instruction):
    pass


@dataclass(eq=False)
class PassTurn(Instruction):
    """Give the turn to `first`, or hand it on. With nobody active, go to `target`."""

    first: Expr | None
    target: int


@dataclass(eq=False)
class NextTurn(Instruction):
    player: Expr


@dataclass(eq=False)
class CheckWin(Instruction):
    last: bool = False
