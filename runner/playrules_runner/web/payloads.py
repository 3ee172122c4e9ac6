"""Reading what a browser sends, none of which is trusted."""

import json
import unicodedata
from typing import Any

from playrules_runner.web import limits
from playrules_runner.web.errors import Refusal

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_JOINERS = "\u200c\u200d"


def json_object(text: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(text)
        # JSON can spell half a character, which nothing further on could write.
        json.dumps(data, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise Refusal("That is not JSON.") from None
    if not isinstance(data, dict):
        raise Refusal("Send a JSON object.")
    return data


def optional(data: dict[str, Any], key: str, kind: type, *, of: tuple[type, ...] = ()) -> Any:
    """`of` is what a list or an object may hold."""
    value: Any = data.get(key)
    if value is None:
        return None
    if type(value) not in (kind,):
        raise Refusal(f"`{key}` must be {_KINDS[kind]}.")
    if of and any(type(item) not in of for item in (value.values() if isinstance(value, dict) else value)):
        raise Refusal(
            f"Each of `{key}` must be {' or '.join(_KINDS[each] for each in of if each in _KINDS)}."
        )
    return value


def required(data: dict[str, Any], key: str, kind: type, *, of: tuple[type, ...] = ()) -> Any:
    if data.get(key) is None:
        raise Refusal(f"`{key}` is missing.")
    return optional(data, key, kind, of=of)


def clean_name(name: str) -> str:
    """One short line, without the characters that hide or reorder text."""
    spaced = " ".join(name.split())
    shown = (each for each in spaced if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf"))
    return "".join(shown)[: limits.NAME_LENGTH].strip()
