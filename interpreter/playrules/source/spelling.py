"""Tells a slip of the fingers from a different word."""

import re
from collections.abc import Iterable

_VOWELS = set("aeiouy")


def folded(name: str) -> str:
    """Without its case, or what parts its words."""
    return re.sub(r"(?<!\d)[_ ]|[_ ](?!\d)", "", name.casefold()).replace("_", " ")


def is_slip(word: str, meant: str) -> bool:
    """One letter swapped, dropped, added or changed. Pairs such as `fold` and `hold` are not slips."""
    if word == meant:
        return False
    short, long = sorted((folded(word), folded(meant)), key=len)
    if short == long or len(long) - len(short) > 1:
        return short == long
    same = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    if len(long) < 3 or not (long[same].isascii() and long[same].isalpha()):
        return False
    if len(short) < len(long):
        return len(long) > 3 and same > 0 and short[same:] == long[same + 1 :]
    if short[same + 1 :] != long[same + 1 :]:
        return short[same:] == long[same : same + 2][::-1] + long[same + 2 :]
    # A last letter often tells siblings apart, as in `bid_a` and `bid_b`.
    is_label = re.search(r"[_ ].$|[a-z][A-Z]$", word) and same == len(long) - 1
    is_likely = len(long) > 5 or (len(long) > 3 and {short[same], long[same]} <= _VOWELS)
    return same > 0 and short[same].isalpha() and is_likely and not is_label


def meant_by(word: str, known: Iterable[str]) -> str | None:
    return next((name for name in known if abs(len(name) - len(word)) < 4 and is_slip(word, name)), None)
