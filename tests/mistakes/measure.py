"""Measures `check`: of the planted mistakes that do harm, how many does it find?"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

import playrules
from mistakes.harm import HARMS, PLAYS, REFUSED, Verdict, verdict_on
from mistakes.planting import COUNT, Mistake, plant, untested, write


class Result(NamedTuple):
    mistake: Mistake
    verdict: Verdict
    found: list | None  # the diagnostics that the mistake brought, or None if it was not checked
    usual: list  # those that its game gets anyway


def _checked(files):
    with tempfile.TemporaryDirectory() as folder:
        return playrules.check(write(files, Path(folder)))


@cache
def _usual(game):
    return _checked(untested(game))


def _gist(diagnostic):
    """What is left when lines shift, counts change and the copy is in another folder."""
    return diagnostic.code, re.sub(r"\S*/|\d+(?:[,.]\d+)*", "", diagnostic.message)


def beyond(usual, diagnostics):
    expected, new = Counter(map(_gist, usual)), []
    for diagnostic in diagnostics:
        expected[_gist(diagnostic)] -= 1
        new += [diagnostic] if expected[_gist(diagnostic)] < 0 else []
    return new


def measure(mistake, verdicts, harms=HARMS):
    """Runs `check` if the verdict is one of `harms`."""
    verdict = verdict_on(mistake, verdicts)
    if verdict.harm not in harms:
        return Result(mistake, verdict, None, [])
    usual = _usual(mistake.game)
    return Result(mistake, verdict, beyond(usual, _checked(mistake.files)), usual)


def _rate(results):
    checked = [result for result in results if result.found is not None]
    return f"{sum(bool(r.found) for r in checked)}/{len(results)}" if checked else str(len(results) or "")


def _diagnostic(each):
    return f"    {Path(each.file).name}:{each.line}: {each.severity}[{each.code}]: {each.message}"


def _describe(result):
    mistake, verdict = result.mistake, result.verdict
    yield f"  {mistake.name} at {mistake.file}:{mistake.line}: {': '.join(filter(None, verdict))}"
    for sign, text in (("-", mistake.before), ("+", mistake.after)):
        yield from (f"    {sign} {line}" for line in text.splitlines())
    yield from map(_diagnostic, result.found)


def report(results):
    yield f"\n{'found/planted':26}" + "".join(f"{harm:>14}" for harm in HARMS)
    for kind in (*sorted({result.mistake.kind for result in results}), "all"):
        row = [result for result in results if kind in (result.mistake.kind, "all")]
        yield f"{kind:26}" + "".join(f"{_rate([r for r in row if r.verdict.harm == h]):>14}" for h in HARMS)
    checked = [result for result in results if result.found is not None]
    harmful = [result for result in checked if result.verdict.harm != PLAYS]
    usual = {result.mistake.game: result.usual for result in checked}
    sections = {
        "Misses": [line for r in harmful if not r.found for line in _describe(r)],
        "Diagnostics on games judged sound": [
            line for r in checked if r.found and r.verdict.harm == PLAYS for line in _describe(r)
        ],
        "Diagnostics with nothing planted": [_diagnostic(d) for game in usual for d in usual[game]],
    }
    for title, lines in sections.items():
        yield from [f"\n{title}:", *lines] if lines else []
    loading = [result for result in harmful if result.verdict.harm != REFUSED]
    for title, group in (("\nOf all that do harm", harmful), ("Of those that load", loading)):
        if group:
            yield f"{title}: {_rate(group)} found, {sum(bool(r.found) for r in group) / len(group):.1%}"


def _arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=COUNT)
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the verdicts here, and reuse them")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--only", action="append", help="a kind, a game or one mistake's name; may be repeated"
    )
    parser.add_argument("--harmful-only", action="store_true", help="do not check the games judged sound")
    parser.add_argument("--judge-only", action="store_true", help="do not run `check` at all")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="write each mistake's files to a folder here"
    )
    return parser.parse_args()


def main():
    arguments, started, results = _arguments(), time.monotonic(), []
    mistakes = sorted(plant(arguments.seed, arguments.count))
    mistakes = [m for m in mistakes if not arguments.only or {m.kind, m.game, m.name} & {*arguments.only}]
    if not mistakes:
        sys.exit("No mistake is planted that fits these flags.")
    harms = () if arguments.judge_only else [h for h in HARMS if h != PLAYS or not arguments.harmful_only]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(arguments.jobs) as pool:
        for result in pool.map(
            partial(measure, verdicts=arguments.cache or Path(scratch), harms=harms), mistakes
        ):
            results.append(result)
            if arguments.keep:
                write(result.mistake.files, arguments.keep / result.mistake.name)
            codes = ", ".join(dict.fromkeys(each.code for each in result.found or ()))
            quiet = "-" if result.verdict.harm == PLAYS else "MISSED"
            outcome = result.verdict.detail if result.found is None else codes or quiet
            clock = time.monotonic() - started
            print(f"{clock:5.0f}s {result.mistake.name:50} {result.verdict.harm:13} {outcome}", flush=True)
    print(*report(results), sep="\n")


if __name__ == "__main__":
    main()
