"""Carries what disclosing moves have said of the other hands forward to the present."""

from playrules.bots.reading_play import Finding, Reading, shown_cards
from playrules.engine.evaluator import Evaluator
from playrules.engine.events import Event, LaidOut
from playrules.engine.history import History
from playrules.engine.memory import Memory
from playrules.engine.sampling import Hunches
from playrules.program.model import Program


def hunches_of(evaluator: Evaluator, history: History, seat: int) -> Hunches:
    program, observations = evaluator.program, history.observations(seat)
    memory, done = Memory(program), 0
    hunches: Hunches = {}
    for start, move in history.disclosures(seat):
        if seat not in move.readings:
            memory, hunches = memory.copy(), dict(hunches)
            for observation in observations[done:start]:
                _follow(program, hunches, memory, observation)
            seen = observations[start : start + move.events]
            for hand, finding in Reading(evaluator, move, seat, memory, seen).findings().items():
                hunches[hand] = _narrowed(program, hunches.get(hand, ()), finding)
            move.readings[seat] = memory, hunches
        (memory, hunches), done = move.readings[seat], start
    memory, hunches = memory.copy(), dict(hunches)
    for observation in observations[done:]:
        if not hunches:
            break
        _follow(program, hunches, memory, observation)
    return hunches


def _narrowed(
    program: Program, cards: tuple[frozenset[int], ...], finding: Finding
) -> tuple[frozenset[int], ...]:
    anything = frozenset(range(len(program.designs)))
    padded = [*cards, *[anything] * (finding.cards - len(cards))]
    narrowed = [designs - finding.none_of for designs in padded if designs - finding.none_of]
    # It is likeliest to be the card of which least is known.
    able = sorted((designs for designs in narrowed if designs & finding.one_of), key=len)
    if able and 2 * len(able[0] & finding.one_of) < len(able[0]):
        narrowed[narrowed.index(able[-1])] = able[-1] & finding.one_of
    return tuple(designs for designs in narrowed if designs != anything)


def _follow(program: Program, hunches: Hunches, memory: Memory, observation: Event) -> None:
    """A card that is shown uses up the hunch that fits it best. One that leaves unseen spoils them all."""
    if isinstance(observation, LaidOut):
        hunches.clear()
    for design, (zone, _) in shown_cards(observation):
        if design is None:
            hunches.pop(zone, None)
        elif zone in hunches and design not in [program.design_of[t] for t in memory.surely_in(zone)]:
            cards = sorted(hunches[zone], key=lambda designs: (design not in designs, len(designs)))
            hunches[zone] = tuple(cards[1:] if cards and design in cards[0] else cards)
    memory.take(observation)
