"""Validates a tree against the JSON Schema, and words the findings for an author."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from playrules._errors import Diagnostic, RuleError, listing, valid_choices
from playrules._facade import public
from playrules.source.tree import Mapping, Node, Scalar, Sequence, is_empty

_TYPE_WORDS = {
    "object": "`key: value` entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
}


@public
def schema(name: str = "rules") -> dict[str, Any]:
    """The JSON Schema of `rules` or of a `saved_game`."""
    text = files("playrules.schemas").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


@cache
def rule_schema() -> Any:
    """Without the second branch of each `oneOf`, which allows for how other tools read YAML."""
    return json.loads(json.dumps(schema()), object_hook=lambda part: part.pop("oneOf", [{}])[0] | part)


def top_level_keys() -> set[str]:
    return set(rule_schema()["properties"])


def validate(tree: Mapping, *, is_whole: bool = True) -> None:
    _validate(tree, {key: rule for key, rule in rule_schema().items() if is_whole or key != "else"})


def validate_keys(tree: Mapping, keys: Iterable[str]) -> None:
    """Validate just some top-level keys: those that must be understood before merging."""
    if present := {key: tree.entries[key] for key in keys if key in tree.entries}:
        _validate(Mapping(tree.at, present), {key: rule_schema()[key] for key in ("properties", "$defs")})


def _validate(tree: Mapping, rules: dict[str, Any]) -> None:
    errors = _validator_class()(rules).iter_errors(_to_json(tree))
    found = list(dict.fromkeys(finding for error in errors for finding in _explain(error, tree)))
    if found:
        raise RuleError(*sorted(found, key=lambda finding: (finding.file, finding.line, finding.column)))


class _Truth(str):
    """A word such as `yes`: a boolean where the schema wants one, and a name anywhere else."""


def _to_json(node: Node) -> Any:
    if isinstance(node, Mapping):
        return {key.text: _to_json(value) for key, value in node}
    if isinstance(node, Sequence):
        return [_to_json(item) for item in node.items]
    if node.is_empty:
        return None
    if node.as_bool is not None:
        return _Truth(node.text)
    return node.text if node.as_int is None else node.as_int


@cache
def _validator_class() -> Any:
    def reference(validator: Any, target: str, instance: Any, _schema: Any) -> Any:
        # Every reference is to our own `$defs`, and the general resolver takes most of the time.
        return validator.descend(instance, rule_schema()["$defs"][target.rpartition("/")[2]])

    types = Draft202012Validator.TYPE_CHECKER
    checker = types.redefine("boolean", lambda _, value: isinstance(value, _Truth))
    extend: Any = validators.extend
    return extend(Draft202012Validator, {"$ref": reference}, type_checker=checker)


def _explain(error: ValidationError, tree: Mapping) -> Iterator[Diagnostic]:
    node: Node = tree
    key: Scalar | None = None
    for step in error.absolute_path:
        if isinstance(node, Mapping):
            key, node = node.entries[str(step)]
        elif isinstance(node, Sequence):
            node = node.items[int(step)]
    subject = f"`{key.text}`" if key else "A rule file"
    broken: Any = error.schema
    wanted: Any = error.validator_value
    if error.validator == "additionalProperties" and isinstance(node, Mapping):
        for name, value in node:
            if name.text not in broken["properties"]:
                hint = _punctuation_hint(name, value) or valid_choices(name.text, broken["properties"])
                yield name.at.diagnostic("unknown-key", f"{subject} has no key `{name.text}`.{hint}")
    elif error.validator == "required" and isinstance(node, Mapping):
        for missing in wanted:
            if missing not in node.entries and not _is_misspelt(missing, node):
                yield (key or node).at.diagnostic("missing-key", f"{subject} needs `{missing}`.")
    elif error.validator == "type":
        kinds = [wanted] if isinstance(wanted, str) else wanted
        if broken.get("then") in ({"const": "remove"}, {"const": "inherited"}):
            kinds = [kind for kind in kinds if kind != "string"]  # The only text it takes is `remove`.
        if "string" in kinds:
            kinds = [kind for kind in kinds if kind not in ("integer", "number", "boolean")]
        expected = listing(_TYPE_WORDS[kind] for kind in kinds if kind != "null")
        message = f"{subject} takes {expected}, but this is {_describe(node)}."
        if "string" in kinds and not isinstance(node, Scalar) and node.flow:
            message += " If it is meant as text, put it in quotes."
        yield node.at.diagnostic("wrong-shape", message)
    elif error.validator in ("enum", "const"):
        allowed = [str(value) for value in (wanted if error.validator == "enum" else [wanted]) if value]
        found = node.text if isinstance(node, Scalar) else ""
        if allowed in (["remove"], ["inherited"]):
            message = f"{subject} takes {_TYPE_WORDS['object']}, but this is {_describe(node)}."
            yield node.at.diagnostic("wrong-shape", message)
        else:
            hint = valid_choices(found, (value for value in allowed if value != "remove"))
            yield node.at.diagnostic("wrong-value", f"{subject} cannot be {_describe(node)}.{hint}")
    else:
        bounds = {"minimum": "at least {}", "maximum": "at most {}", "minItems": "a list of at least {}"}
        need = bounds.get(str(error.validator), "something else").format(wanted)
        yield node.at.diagnostic("wrong-value", f"{subject} must be {need}, but this is {_describe(node)}.")


def _punctuation_hint(key: Scalar, value: Node) -> str:
    """Inside braces, words with no `: ` after them are a key with no value."""
    text = key.at.source.text
    if not is_empty(value) or key.style or text[key.at.end : key.at.end + 80].lstrip().startswith(":"):
        return ""
    if ":" in key.text:
        return " Put a space after the `:`."
    follows_comma = text[max(key.at.start - 80, 0) : key.at.start].rstrip().endswith(",")
    return " Inside braces, a comma ends a value. If this is more of it, quote the whole." * follows_comma


def _is_misspelt(missing: str, node: Mapping) -> bool:
    """Whether an unknown key, which has its own diagnostic, was probably meant as this one."""
    return "Did you mean" in valid_choices(missing, node.entries.keys() - top_level_keys())


def _describe(node: Node) -> str:
    if isinstance(node, Scalar):
        return "empty" if node.is_empty else f"`{node.text[:40].strip()}`"
    return _TYPE_WORDS["object" if isinstance(node, Mapping) else "array"]
