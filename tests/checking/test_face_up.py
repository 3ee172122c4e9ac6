"""A card that everyone sees by the next decision is no secret."""

import pytest

import playrules
from small_games import variant


@pytest.mark.parametrize(
    ("steps", "leaks"),
    [
        ("let n = top(stock).number; draw 1 to table; say {n}", False),
        ("say {player} plays {card}; move card to table", False),
        ("if card.rank > 7: say A high card!; move card to table", False),
        ("say {card}; move card to table; move card to stock", False),
        ("draw 1 to player.hand face up; say {top(player.hand)}", False),
        ("let n = sum(c.number for c in top(stock, 2)); draw 2 to table; say {n}", False),
        ("let n = sum(c.number for c in top(stock, 2)); draw 1 to table; say {n}", True),
        ("let n = card.number; draw 1 to table; say {n}", True),
        ("say {card.number + top(stock).number}; move card to table", True),
        ("say {count(c for c in player.hand if c.suit == card.suit)}; move card to table", True),
        ("say {card} {holder(AS)}; move card to table", True),
        ("say {card}; move card to table face down", True),
    ],
)
def test_only_what_stays_unseen_is_a_leak(rule_file, steps, leaks):
    text = "phases:\n  waiting:\n    turns_from: P1\n    repeat_until: waiting.number == 6\n    actions:\n"
    text += "      wait:\n        pick: {card: player.hand}\n        do:\n"
    text += "".join(f"          - {step}\n" for step in steps.split("; "))
    codes = [found.code for found in playrules.check(variant(rule_file, text), games=0)]
    assert ("secret-said" in codes) == leaks


def test_asking_only_the_holder_of_a_rare_hand_is_a_leak(rule_file):
    text = """
        phases:
          waiting:
            repeat_until: waiting.number == 3
            deal: {hand: 5}
            do: [ask P1, "ask p for p in players if all(c.suit == hearts or c.rank == A for c in p.hand)"]
        """
    assert [found.code for found in playrules.check(variant(rule_file, text), games=1)] == ["secret-asked"]
