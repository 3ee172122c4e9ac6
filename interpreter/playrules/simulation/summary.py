"""Totals as plain data: what `--json` prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from playrules._facade import inner
from playrules.simulation.cards.table import card_table
from playrules.simulation.differences import differences, judge
from playrules.simulation.measures import Measures
from playrules.simulation.plan import Seat, seat_name
from playrules.simulation.rotation import orders
from playrules.simulation.run import Run
from playrules.simulation.totals import Path, Totals


def heading(runs: list[Run], interrupted: bool) -> dict[str, Any]:
    return {
        "games": runs[0].total.games,
        "engine": "native" if runs[0].native else "interpreter",
        "seconds": round(sum(run.seconds for run in runs), 4),
        "seed": str(runs[0].plan.seed),
        "interrupted": interrupted,
    }


def variant_summary(runs: list[Run], number: int) -> dict[str, Any]:
    """The first run is the simulation itself, and a second is the test of skill."""
    plan, totals = runs[0].plan, _totals(runs[0], number)
    game, seats, limit = plan.variants[number]
    summary: dict[str, Any] = {"name": game.name, "bots": [seat_name(seat) for seat in seats]}
    summary |= _figures(totals) | {"max_decisions": limit.decisions}
    summary |= {key: value for key, value in plan.luck.items() if value}
    summary["measures"] = summary.get("measures", {})
    groups = summary.pop("by", {})
    summary["by"] = {}
    for grouping in Measures(game, {}, plan.by).groupings:
        found, rows = groups.get(grouping.expression, {}), summary["by"].setdefault(grouping.expression, {})
        for label in sorted(found, key=grouping.rank):
            count = totals.tallies["by", grouping.expression, label, "payoff"].weight
            rows[label] = found[label] | {"count": count}
    histograms = {path: totals.histograms[path].to_dict() for path in sorted(totals.histograms)}
    summary["histograms"] = _nested(histograms)
    summary["faults"] = _faults(totals)
    seatings = len(orders(seats, plan.rotate))
    if plan.rotate:
        summary["seatings"] = seatings
    if plan.cards:
        seeds = totals.tallies["decisions",].weight // seatings
        summary["cards"] = card_table(inner(game).program, totals.uptake, seeds, seatings)
    if "random" in seats and (summary["choices"]["mean"] or 0) > 1:
        summary["random_play"] = _random_play(seats)
    for run in runs[1:]:
        totals = _totals(run, number)
        about = {"bot": seat_name(run.plan.challenger or ""), "games": run.total.games}
        about["max_decisions"] = run.plan.variants[number].limit.decisions
        summary["skill"] = about | _figures(totals).get("skill", {}) | {"faults": _faults(totals)}
    return summary


def comparison(runs: list[Run], labels: list[str]) -> dict[str, Any]:
    found = {}
    # With no ties the outright wins are the wins over again, and to test both would weaken every test.
    has_ties = any(totals.tallies["tie_rate",].amount for totals in runs[0].total.variants.values())
    for number, label in enumerate(labels[1:], 1):
        each = (differences(_totals(run, number), _totals(run, 0)) for run in runs)
        pairs = (pair for paths in each for pair in paths.items() if has_ties or pair[0][0] != "wins")
        # Groups are met in an order that depends on the batches.
        found[label] = dict(sorted(pairs))
    tests = judge(difference for paths in found.values() for difference in paths.values())
    return {
        "baseline": labels[0],
        "variants": {label: variant_summary(runs, number) for number, label in enumerate(labels)},
        "comparisons": tests,
        "differences": {label: _nested(paths) for label, paths in found.items()},
    }


def _random_play(seats: Sequence[Seat]) -> str:
    source = "come from" if all(seat == "random" for seat in seats) else "come in part from"
    return (
        f"These figures {source} random play, and good players may differ. "
        "For a strong bot, run `playrules train GAME --minutes 5 --out FILE`, and seat it as `trained:FILE`."
    )


def _totals(run: Run, number: int) -> Totals:
    return run.total.variants.get(number, Totals())


def _figures(totals: Totals) -> dict[str, Any]:
    return _nested({path: tally.figure() for path, tally in totals.tallies.items()})


def _faults(totals: Totals) -> list[dict[str, Any]]:
    return [fault.to_dict() for fault in totals.faults.values()]


def _nested(by_path: Mapping[Path, Any]) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for path, value in by_path.items():
        place = whole
        for key in path[:-1]:
            place = place.setdefault(key, {})
        place[path[-1]] = value
    return whole
