"""The page of house rules keeps its word. test_examples.py checks each file, and runs its test."""

import re
from pathlib import Path

import pytest
import yaml

import playrules

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
RULES = dict(re.findall(r"```yaml\n# (\w+)\.yaml\n(.*?)```", PAGE, re.DOTALL))


def parent_of(text):
    return re.match(r"extends: (\w+)\n", text)[1]


def texts(node):
    if isinstance(node, str):
        yield node
    else:
        for child in [*node, *node.values()] if isinstance(node, dict) else node:
            yield from texts(child)


def test_there_are_thirty_over_fifteen_games():
    assert len(RULES) >= 30
    assert len(set(map(parent_of, RULES.values()))) >= 15


@pytest.mark.sweep
@pytest.mark.parametrize("name", RULES)
def test_a_rule_is_short_copies_nothing_and_has_a_test_that_fails_on_the_parent(name, rule_file):
    rules, _, tests = RULES[name].partition("tests:\n")
    assert len(rules.splitlines()) <= 10
    path = rule_file(f"extends: {parent_of(rules)}\ntests:\n{tests}")
    parent = yaml.load(playrules.load(path).resolved_text().partition("\ntests:")[0], yaml.BaseLoader)
    own = "\n".join(texts(yaml.load(rules, yaml.BaseLoader)))
    assert [phrase for phrase in texts(parent) if phrase.count(" ") > 3 and phrase in own] == []
    run = playrules.run_tests(path)
    assert (run.errors, {result.passed for result in run.results}) == ([], {False})
