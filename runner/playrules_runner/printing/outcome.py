"""The rulebook's account of combinations, scoring and endings."""

import re

from playrules_runner.printing.markup import Content, tag
from playrules_runner.printing.prose import Data, Words, capital, phrase, sentence, table

_SHAPES = {
    "of_a_kind": "{} of a kind",
    "run": "a run of {}",
    "groups": "sets of {}, each of a different rank",
    "cards": "exactly {}",
    "size": "any {}",
    "ranks": "from the ranks {}",
}
_EXTRAS = {
    "same_suit": "all of one suit",
    "kickers": "with extra cards",
    "wild": "with wild cards allowed",
    "where": "with a further condition",
}
_MOST_COLUMNS = 6


def combinations(words: Words, combos: list[Data]) -> Content:
    def shape(combo: Data) -> str:
        parts = [_SHAPES[key].format(value) for key, value in combo["shape"].items()]
        return ", ".join(parts + [_EXTRAS[key] for key in combo["extras"]])

    rows = ([words.title(each["name"]), sentence(each["about"] or shape(each))] for each in combos)
    return table("plain", ["Combination", "Made of"], rows)


def scoring(words: Words, groups: list[Data], seats: list[str]) -> Content:
    """Boxes that are filled once get a column for each player, so that the page is a score sheet too."""
    tables = []
    for group in groups:
        columns = seats if group["once_each"] and len(seats) <= _MOST_COLUMNS else []
        rows: list[list[Content]] = [
            [words.title(each["name"]), _points(each["about"], each["points"])]
            for each in group["categories"]
        ]
        rows += [["Bonus", _points("", group["bonus"])]] if group["bonus"] else []
        head = [words.title(group["name"]), "Points" + ", once each" * group["once_each"], *columns]
        tables.append(table("scores", head, (row + [""] * len(columns) for row in rows)))
    return tables or None


def _points(about: str, points: Data | None) -> Content:
    if points and "words" in points:
        return [sentence(about), sentence(points["words"])]
    return sentence(about) or phrase("", points, "")


def endings(words: Words, entries: list[Data]) -> Content:
    items = []
    for ending in (each for each in entries if each["when"] is not False):
        when, about = ending["when"], sentence(ending["about"])
        timing = None
        if isinstance(when, dict) and not (about and "formula" in when):
            timing = phrase("The game ends when ", when)
        opening, rest = _result(ending["rule"], ending["judge"])
        opening = f"When play is over, {opening}" if when is None else capital(opening)
        if about and isinstance(ending["judge"], dict) and "formula" in ending["judge"]:
            opening, rest = "", None
        items.append(tag("li", tag("b", words.ending(ending["name"]), ". "), about, timing, opening, rest))
    return tag("ul", items)


def _result(rule: str, judge: Data | bool) -> tuple[str, Content]:
    if rule == "tie":
        return "it is a tie.", None
    if isinstance(judge, bool):
        return "you win." if judge else "nobody wins.", None
    if rule == "winner":
        return "you win if ", phrase("", judge)
    if own := re.fullmatch(r"your (\w+)", judge.get("words", "")):
        return f"the player with the {rule} {own[1]} wins.", None
    return "work out ", phrase("", judge, f". The {rule} wins.")
