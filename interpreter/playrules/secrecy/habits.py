"""Analyses a whole game for any seat, and with it what the rules may do at some time or other."""

from copy import copy
from operator import or_

from playrules.program.instructions import Facing
from playrules.program.model import Program
from playrules.secrecy.dataflow import Dataflow, Solution
from playrules.secrecy.facts import ANY_ZONE, SECRET, UNSEEN
from playrules.secrecy.finder import Facts, Habits
from playrules.secrecy.graph import Graph
from playrules.secrecy.stack import twins, waiting


def whole_game(program: Program) -> tuple[Habits, Dataflow]:
    """Each habit that comes to light may make more things secret, so it starts again until none does."""
    graph, found = Graph(program), Habits()
    while True:
        habits, found = found, Habits(**{name: copy(value) for name, value in vars(found).items()})
        flow, done = Dataflow(program, graph, habits, None), 0
        flow.solve(program.blocks[0])
        while pending := list(flow.solutions.values())[done:]:
            done += len(pending)
            for run, position in [(each, position) for each in pending for position in each.before]:
                _note_habits(program, found, flow, run, position)
                effects = run.block.effects[position]
                is_noticed = graph.asks(effects) or (effects.calls and program.reads_movers)
                if run.before[position].branches and is_noticed:
                    # A frame that is adrift gives more secrets to the block that it enters.
                    for entry in waiting(flow, run, twins(flow, run, position))[1].items():
                        flow.solve(*entry)
        found.anonymous = found.shuffled * program.reads_movers
        if found == habits:
            found.leaving_secretly = {run.block for run in flow.solutions.values() if run.leaves_secretly}
            return found, flow


def _note_habits(program: Program, habits: Habits, flow: Dataflow, run: Solution, position: int) -> None:
    effects, (facts, branches, _), fact = run.block.effects[position], run.before[position], flow.finder.fact
    if (move := effects.transports) and move.facing == Facing.DOWN:
        habits.face_down |= (fact(move.to, facts) if move.to else ANY_ZONE) & ANY_ZONE
    if move and move.to and move.mover and program.reads_movers and fact(move.mover, facts) & SECRET:
        habits.unsigned |= fact(move.to, facts) & ANY_ZONE
    if effects.shuffles:
        habits.shuffled |= fact(effects.shuffles, facts) & ANY_ZONE
    names_a_secret = effects.names_next_turn and fact(effects.names_next_turn, facts) & SECRET
    if names_a_secret or (branches and flow.graph.names_next_turn(effects)):
        habits.secret_turns |= flow.graph.turns_around(run.block, effects)
    if effects.assigns and effects.assigns[0].is_about_pieces:
        (variable, owner, value), later = effects.assigns, _by_the_next_question(flow, run, position)
        if fact(value, later) & UNSEEN:
            habits.holding_unseen.add(variable)
        doubt = fact(value, later) & SECRET | (fact(owner, later) & (SECRET | UNSEEN) if owner else 0)
        if variable.per == "card" and doubt:
            habits.set_unseen.add(variable)


def _by_the_next_question(flow: Dataflow, run: Solution, start: int) -> Facts:
    """A card is often noted just before it is played, and is no secret by the time anyone looks."""
    block, later = run.block, [0] * len(run.block.slots)
    for position in (position for position in run.before if position > start):
        effects, onwards = block.effects[position], flow.graph.successors(block)[position]
        for slot in flow.graph.stores(effects):
            later[slot] = -1
        if flow.graph.asks(effects) or min(onwards, default=0) <= start:
            later = list(map(or_, later, flow.begin(block, effects, run.before[position].facts)[0]))
    return [now & (then | ~UNSEEN) for now, then in zip(run.before[start].facts, later, strict=True)]
