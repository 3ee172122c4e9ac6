"""Scores categories and judges endings."""

from playrules._errors import listing
from playrules._spans import Span
from playrules.engine.expressions.closures import none_fault
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core, Outcome, fault
from playrules.engine.text.values import ending_label, label_of, spaced
from playrules.program import builtins
from playrules.program.expressions import Function
from playrules.program.model import Ending, Program
from playrules.program.operations import Refused


def _number(evaluator: Evaluator, function: Function, core: Core, *arguments: int) -> int:
    if (value := evaluator.call(function, core, *arguments)) is None:
        raise none_fault(function.body, "a number")
    return int(value)


def score(evaluator: Evaluator, core: Core, at: Span, seat: int, index: int, points: int | None) -> list[str]:
    """Fill a box, settle its group's bonus, and return the lines for the log."""
    program, cells = evaluator.program, core.cells
    category, name = program.categories[index], program.seats[seat]
    group, box = program.score_groups[category.group], category.boxes.base + seat
    if group.once_each and cells[box] is not None:
        raise fault(at, f"{name} has already scored `{category.name}`, and its group is `once_each`.")
    if points is None:
        if category.points is None:
            raise fault(at, f"`{category.name}` has no points of its own. Add `worth N` to the step.")
        points = _number(evaluator, category.points, core, seat)
    news = (
        [f"{name} scores {points} for {label_of(program, category.name)}."]
        if points or group.once_each
        else []
    )
    try:
        cells[box] = builtins.ADD.python(cells[box] or 0, points)
        if group.bonus:
            boxes = [cells[program.categories[each].boxes.base + seat] or 0 for each in group.categories]
            bonus = _number(evaluator, group.bonus, core, seat, builtins.SUM.python(boxes))
            gain = bonus - (cells[group.earned.base + seat] or 0)
            cells[group.earned.base + seat] = bonus
            points += gain
            news += [f"{name} scores {gain} for the {spaced(group.name)} bonus."] if gain else []
        cells[program.score.base + seat] = builtins.ADD.python(cells[program.score.base + seat] or 0, points)
    except Refused as error:
        raise fault(at, str(error), error.code) from None
    return news


def check_win(evaluator: Evaluator, core: Core, *, last: bool) -> None:
    for index, ending in enumerate(evaluator.program.endings):
        if evaluator.call(ending.ends_when, core, core.turn) if ending.ends_when else last:
            _end(evaluator, core, index, ending)
            return


def _end(evaluator: Evaluator, core: Core, index: int, ending: Ending) -> None:
    program = evaluator.program
    seats = range(len(program.seats))
    marks = [evaluator.call(ending.judge, core, seat) for seat in seats] if ending.judge else []
    ranked = ending.rule in ("highest", "lowest")
    try:
        best = (max if ending.rule == "highest" else min)(marks) if ranked else True
    except TypeError:
        raise fault(ending.at, f"`{ending.rule}` meets `none` where it needs a value.") from None
    winners = tuple(seat for seat, mark in enumerate(marks) if mark == best)
    sides = {program.team_of[seat] if program.teams else seat for seat in winners}
    tied = ending.rule == "tie" or (ranked and len(sides) > 1)
    core.outcome = Outcome(index, winners, (), tied)
    if ending.payoff:
        payoffs = tuple(_number(evaluator, ending.payoff, core, seat) for seat in seats)
    elif tied and len(winners) in (0, len(seats)):
        payoffs = (0,) * len(seats)
    else:
        payoffs = tuple(1 if seat in winners else -1 for seat in seats)
    for payoff in payoffs:
        if program.payoff_range and not program.payoff_range[0] <= payoff <= program.payoff_range[1]:
            low, high = program.payoff_range
            raise fault(
                ending.at, f"A payoff of {payoff} is outside the game's `payoff_range`, {low}..{high}."
            )
    core.outcome = core.outcome._replace(payoffs=payoffs)


def verdict(program: Program, outcome: Outcome) -> str:
    names = listing((program.seats[seat] for seat in outcome.winners), "and", most=16)
    verb = "share the win" if outcome.tied else "wins" if len(outcome.winners) == 1 else "win"
    unwon = "The game is a tie." if outcome.tied else "Nobody wins." * (len(program.seats) > 1)
    result = f"{names} {verb}." if outcome.winners else unwon
    return f"Game over: {ending_label(program, program.endings[outcome.ending].name)}. {result}".strip()
