"""Carries what disclosing moves have said of the other hands forward to the present."""

from playrules.bots.search.inference import Finding, Inference, shown_cards
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.sampling import Beliefs, Hand, NoWorld, sample
from playrules.engine.state.core import Core
from playrules.engine.state.events import Event, LaidOut
from playrules.program.model import Program


def beliefs_of(evaluator: Evaluator, history: History, seat: int) -> Beliefs:
    program, observations = evaluator.program, history.observations(seat)
    memory, done = Memory(program), 0
    beliefs: Beliefs = {}
    for start, move in history.disclosures(seat):
        if seat not in move.readings:
            memory, beliefs = memory.copy(), dict(beliefs)
            for observation in observations[done:start]:
                _follow(program, beliefs, memory, observation)
            seen = observations[start : start + move.events]
            for hand, finding in Inference(evaluator, move, seat, memory, seen).findings().items():
                beliefs[hand] = _narrowed(program, beliefs.get(hand, ()), finding)
            move.readings[seat] = memory, beliefs
        (memory, beliefs), done = move.readings[seat], start
    memory, beliefs = memory.copy(), dict(beliefs)
    for observation in observations[done:]:
        if not beliefs:
            break
        _follow(program, beliefs, memory, observation)
    return beliefs


def tenable(program: Program, world: Core, memory: Memory, beliefs: Beliefs) -> Beliefs:
    """Beliefs can be wrong, and are dropped if no world fits them all."""
    try:
        if beliefs:
            sample(program, world, memory, world.waiting[0], 0, beliefs)
    except NoWorld:
        return {}
    return beliefs


def _narrowed(program: Program, cards: Hand, finding: Finding) -> Hand:
    anything = frozenset(range(len(program.designs)))
    padded = [*cards, *[anything] * (finding.cards - len(cards))]
    narrowed = [designs - finding.none_of for designs in padded if designs - finding.none_of]
    # It is likeliest to be the card of which least is known.
    able = sorted((designs for designs in narrowed if designs & finding.one_of), key=len)
    if able and 2 * len(able[0] & finding.one_of) < len(able[0]):
        narrowed[narrowed.index(able[-1])] = able[-1] & finding.one_of
    return tuple(designs for designs in narrowed if designs != anything)


def _follow(program: Program, beliefs: Beliefs, memory: Memory, observation: Event) -> None:
    """A card that is shown uses up the belief that fits it best. One that leaves unseen spoils them all."""
    if isinstance(observation, LaidOut):
        beliefs.clear()
    for design, (zone, _) in shown_cards(observation):
        if design is None:
            beliefs.pop(zone, None)
        elif zone in beliefs and design not in [program.design_of[t] for t in memory.surely_in(zone)]:
            cards = sorted(beliefs[zone], key=lambda designs: (design not in designs, len(designs)))
            beliefs[zone] = tuple(cards[1:] if cards and design in cards[0] else cards)
    memory.take(observation)
