"""The published schema is valid, describes every key, and refuses any other."""

import pytest
import yaml
from jsonschema import Draft202012Validator

import playrules

SCHEMA = playrules.schema()
GAME = """
name: Nothing
players: {min: 1, max: 2}
deck: {ranks: 1..3}
zones: {hand: {seen_by: all}}
phases: {play: {actions: {stop: {about: Ends the game.}}}}
win: {done: {tie: true}}
"""


def keyed_objects(node, path="#"):
    """Each part of the schema that lists keys, apart from the conditions of an `if`."""
    if isinstance(node, dict) and "properties" in node:
        yield path, node
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        if key != "if":
            yield from keyed_objects(child, f"{path}/{key}")


def test_it_is_valid_2020_12():
    assert SCHEMA["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    Draft202012Validator.check_schema(SCHEMA)


def test_every_key_has_a_description():
    keys = {
        f"{path}/{name}": key
        for path, node in keyed_objects(SCHEMA)
        for name, key in node["properties"].items()
    }
    assert "#/$defs/action/must" in keys
    assert [path for path, key in keys.items() if not key.get("description")] == []


def test_only_card_attributes_may_have_any_name():
    open_ones = {
        path for path, node in keyed_objects(SCHEMA) if node.get("additionalProperties") is not False
    }
    assert open_ones == {
        f"#/$defs/deck/properties/{key}/additionalProperties" for key in ("ranks", "suits", "cards")
    }


@pytest.mark.parametrize(
    "place", ["", "players", "deck", "zones hand", "phases play actions stop", "win done"]
)
def test_an_unknown_key_is_refused(place, rule_file):
    game = entry = yaml.safe_load(GAME)
    validator = Draft202012Validator(SCHEMA)
    assert validator.is_valid(game)
    for key in place.split():
        entry = entry[key]
    entry["surplus"] = 1
    assert not validator.is_valid(game)
    [diagnostic] = playrules.check(rule_file(yaml.safe_dump(game)))
    assert (diagnostic.code, diagnostic.source_line.strip()) == ("unknown-key", "surplus: 1")
