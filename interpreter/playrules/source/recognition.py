"""Tells a rule file from other tools' YAML. It parses nothing, since the text may be broken."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from enum import IntEnum

from playrules.source.tidying import straightened, tidy
from playrules.source.validation import top_level_keys

_GAME_KEYS = {"players", "deck", "decks", "dice", "zones", "deal", "phases", "win"}
_TELLING_KEYS = {"phases", "win", "deck"}
_LINK_KEYS = ("extends", "include")
_MOST_COMPARED = 100
_LONGEST_LINK = 500

_SCHEMA_COMMENT = re.compile(r"\$schema=\S{0,500}rules\.schema\.json")
# Other tools have `phases`, `win` and `zones` too, but hardly these.
_GAME_WORDS = re.compile(
    r"^ ?(players|decks?|dice|deal):|\b(seen_by|repeat_until|turns_from|ends_when|must_if_able):", re.M | re.I
)
_CONTENT = re.compile(r"^(?!---|%)([ \t]*+)([^#\n])", re.M)
_KEY = r"""['"]?(\w[\w.-]*+)['"]?[ \t]*+:"""
_FLOW_TOKEN = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|[\w-]++)(\s*+:)?|[][{}]|#.*""")
_FIRST_VALUE = re.compile(
    r"""(?:[\s\[>|-]|&\S+|#.*)*+(?:"([^"\n]*)|'([^'\n]*)|((?:(?! #).)*?\.ya?ml\b|[^\n,\]}#]*))""", re.I
)
_PATH = re.compile(r"\.ya?ml$", re.I)


class Verdict(IntEnum):
    FOREIGN = 0
    UNSURE = 1  # as a rule file that is barely begun
    OURS = 2


def top_entries(text: str) -> dict[str, str]:
    """Each top-level key, with the text that follows it."""
    text = tidy(text) if text.isascii() else straightened(tidy(text))
    first = _CONTENT.search(text)
    indent, start = first.groups() if first else ("", "")
    margin = f"(?:{indent[:80]})?" + "(?:- +)?" * (start == "-")
    ends = {key[1]: key.end() for key in re.finditer(f"^{margin}{_KEY}", text, re.M)}
    if start in ("{", "["):
        depth = 0
        for token in _FLOW_TOKEN.finditer(text):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 1 and token[2]:
                ends[token[1].strip("\"'")] = token.end()
    return {key: text[end : end + _LONGEST_LINK] for key, end in ends.items()}


def _first_value(written: str) -> str:
    found = _FIRST_VALUE.match(written)
    return "".join(found.groups("")).strip() if found else ""


def judge(text: str, linked: Callable[[str], Verdict]) -> Verdict:
    """`linked` judges what `extends` or `include` names, since other tools use those keys too."""
    entries, valid = top_entries(text), top_level_keys()
    keys = {key for key in entries if not key.startswith("x-")}
    if (
        keys & {"pack_for", "part_of"}
        or _first_value(entries.get("kit", "")) == "true"
        or len(keys & _GAME_KEYS) > 1
        or _SCHEMA_COMMENT.search(text)
    ):
        return Verdict.OURS
    known = keys & valid
    is_more_than_a_link = known & _TELLING_KEYS or ("extends" in known and len(known) > 1)
    if is_more_than_a_link and len(known) * 2 > len(keys):
        return Verdict.OURS
    named = {key: _first_value(entries[key]) for key in _LINK_KEYS if key in keys}
    links = {key: linked(named[key]) for key in named}
    if Verdict.OURS in links.values():
        return Verdict.OURS
    # A chain of parents may be cut, go round, or be longer than is followed.
    to_files = {key for key in links if links[key] is Verdict.UNSURE and _PATH.search(named[key])}
    if keys == to_files == {"extends"}:
        return Verdict.OURS
    others = sorted(keys - known)
    misspelt = {key for key in others[:_MOST_COMPARED] if get_close_matches(key[:30].lower(), valid, 1, 0.75)}
    ours = (known | misspelt) - {key for key in links if links[key] is Verdict.FOREIGN}
    is_outnumbered = len(others) > len(misspelt) and len(ours) * 2 <= len(keys)
    if keys and (is_outnumbered or not ours) and not (to_files or _GAME_WORDS.search(text)):
        return Verdict.FOREIGN
    return Verdict.UNSURE
