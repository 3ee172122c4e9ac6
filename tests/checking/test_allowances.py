import pytest

import playrules
from small_games import variant

ALLOW = "# playrules: allow unused-name because variants set it"


def found(rule_file, text, games=0):
    return [(each.code, each.line) for each in playrules.check(variant(rule_file, text), games=games)]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"vars:\n  idle: 0  {ALLOW}\n  spare: 0", [("unused-name", 4)]),
        (f"vars:\n  {ALLOW}\n  # More on that.\n\n  idle: 0\n  spare: 0", [("unused-name", 7)]),
        (f"name: Plain  {ALLOW}", [("unused-allowance", 2)]),
        (ALLOW, [("unused-allowance", 2)]),
        ("vars:\n  idle: 0  # playrules: allow unused-name", [("unused-name", 3), ("bad-allowance", 3)]),
        (
            "vars:\n  idle: 0  # playrules: allow unsued because so",
            [("unused-name", 3), ("unused-allowance", 3)],
        ),
        ("vars:\n  idle: 0  # allow unused-name because this is prose", [("unused-name", 3)]),
        (
            "deal: {hand: 30}  # playrules: allow deal-too-large because I say so",
            [("deal-too-large", 2), ("bad-allowance", 2)],
        ),
    ],
)
def test_an_allowance_covers_one_warning_at_one_place(rule_file, text, left):
    assert found(rule_file, text) == left


@pytest.mark.sweep
def test_an_allowance_for_a_dead_rule_is_needless_only_once_play_reaches_the_rule(rule_file):
    text = """
        phases:
          waiting:
            actions:
              # playrules: allow dead-rule because a pack gives out points
              cash_in: {{when: player.score {} 0}}
        """
    assert found(rule_file, text.format(">"), games=None) == []
    assert found(rule_file, text.format(">="), games=0) == []
    assert found(rule_file, text.format(">="), games=3) == [("unused-allowance", 5)]
