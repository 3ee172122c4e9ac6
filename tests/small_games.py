"""The least that makes a game, for tests about one feature."""

import textwrap

BASE = """\
name: Small
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
deal: {hand: 5}
phases:
  waiting:
    actions: {wait: }
win:
  done: {highest: player.score}
"""


def variant(rule_file, text):
    """The path of a file that lays this text over BASE."""
    rule_file(BASE, "base.yaml")
    return rule_file("extends: base.yaml\n" + textwrap.dedent(text).lstrip("\n"))
