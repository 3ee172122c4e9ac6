"""Which actions, branches, triggers and categories the tests reach."""

from collections.abc import Iterator
from typing import NamedTuple

from playrules._ruleset import Ruleset
from playrules._spans import Span
from playrules.engine.state.core import Core, Frame
from playrules.program.instructions import Block, Score


class Coverable(NamedTuple):
    kind: str
    name: str
    file: str
    line: int
    reached: bool


class Coverage:
    """Goes by place in the file, so tests with different options add up."""

    def __init__(self) -> None:
        self._run: set[tuple[Block, int]] = set()
        self._scored: set[str] = set()

    def watch(self, ruleset: Ruleset, core: Core, frame: Frame) -> None:
        self._run.add((frame.block, frame.pc))
        step = frame.block.code[frame.pc]
        index = (
            ruleset.evaluator.closure(step.category)(core, frame.slots) if isinstance(step, Score) else None
        )
        if index is not None:
            self._scored.add(ruleset.program.categories[index].name)

    def _items(self, ruleset: Ruleset) -> Iterator[tuple[str, str, Span, bool]]:
        flow = ruleset.checked.flow
        for block in flow.blocks:
            # An optional trigger is reached when somebody takes it up, not when they are asked.
            if block.kind == "trigger" and not any(offer.owner is block for offer in flow.offers):
                yield "trigger", block.name, block.at, (block, 0) in self._run
        for action, owner, _ in flow.offers:
            if owner.kind != "trigger" or action.name == owner.name:
                kind = "trigger" if owner.kind == "trigger" else "action"
                yield kind, action.name, action.block.at, (action.block, 0) in self._run
        for block, position, at in flow.branches:
            yield "branch", at.text, at, (block, position) in self._run
        for category in ruleset.program.categories:
            yield "category", category.name, category.boxes.at, category.name in self._scored

    def report(self, rulesets: list[Ruleset], files: frozenset[str]) -> list[Coverable]:
        found: dict[tuple[str, int], Coverable] = {}
        for kind, name, at, reached in (item for ruleset in rulesets for item in self._items(ruleset)):
            if at.source.name in files and (reached or (at.source.name, at.start) not in found):
                found[at.source.name, at.start] = Coverable(kind, name, at.source.name, at.line, reached)
        return [found[place] for place in sorted(found)]
