"""How each variant's figures differ from the first's, and which differences are more than luck."""

from collections.abc import Iterable
from math import erfc, log1p, sqrt
from typing import Any

from playrules.simulation.tally import Products, Tally, standard_error
from playrules.simulation.totals import Path, Totals

# The chance of calling any difference real when none is.
RISK = 0.05
FEWEST_GAMES = 30

Difference = dict[str, Any]


def differences(totals: Totals, baseline: Totals) -> dict[Path, Difference]:
    return {
        path: _difference(tally, baseline.tallies[path], totals.pairings.get(path, Products()))
        for path, tally in totals.tallies.items()
        if tally.weight and path in baseline.tallies and baseline.tallies[path].weight
    }


def judge(found: Iterable[Difference]) -> int:
    """Corrects each `p` by Holm's method, marks what is real, and returns the number of tests."""
    tested = sorted((each for each in found if each["p"] is not None), key=lambda each: each["p"])
    corrected = 0.0
    for rank, each in enumerate(tested):
        corrected = min(1.0, max(corrected, each["p"] * (len(tested) - rank)))
        each |= {"p": corrected, "real": corrected < RISK}
    return len(tested)


def _difference(tally: Tally, baseline: Tally, pairing: Products) -> Difference:
    games = min(tally.games, baseline.games)
    mean = float(tally.mean - baseline.mean)
    se = standard_error(tally.variance + baseline.variance - 2 * pairing.covariance(tally, baseline), games)
    is_testable = games >= FEWEST_GAMES and (mean or se)
    return {"mean": mean, "se": se, "p": _p(mean, se, float(games)) if is_testable else None, "real": False}


def _p(mean: float, se: float, games: float) -> float:
    """Student's two-sided test, by Wallace's transformation to a normal deviate."""
    if not se:
        return 0.0
    freedom = games - 1
    deviate = sqrt(freedom * log1p((mean / se) ** 2 / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)
    return erfc(deviate / sqrt(2))
