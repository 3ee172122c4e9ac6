import random
from collections import Counter
from itertools import combinations

import pytest

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PATTERNS = """
    combos:
      sets: {of_a_kind: 2..4}
      two_pair: {groups: [2, 2], kickers: {count: 1}}
      full_house: {groups: [3, 2]}
      straight: {run: 3..5, order: "[A] + ranks"}
      suited_run: {run: 3..4, same_suit: true}
      wild_run: {run: 3, wild: card.rank == 2}
      wild_trio: {of_a_kind: 3, wild: card.rank == 2}
      flush: {size: 4, same_suit: true}
      red_pair: {size: 2, where: all(c.colour == red for c in cards)}
      marriage: {cards: [K, A], same_suit: true}
    phases:
      waiting:
        actions:
          play: {pick: {combo: combos(player.hand)}}
    """


def counts(cards):
    return sorted(Counter(card[:-1] for card in cards).values())


def in_a_row(cards, order):
    ranks = {card[:-1] for card in cards}
    return len(ranks) == len(cards) and any(
        ranks == set(order[i : i + len(cards)]) for i in range(len(order))
    )


def suited(cards):
    return len({card[-1] for card in cards}) == 1


def natural(cards):
    return [card for card in cards if card[:-1] != "2"]


def fits_a_run(cards):
    places = [RANKS.index(card[:-1]) for card in cards]
    return len(set(places)) == len(places) and max(places, default=0) - min(places, default=0) <= 2


BY_FILTERING = {
    "sets": lambda cards: counts(cards) in ([2], [3], [4]),
    "two_pair": lambda cards: counts(cards) == [1, 2, 2],
    "full_house": lambda cards: counts(cards) == [2, 3],
    "straight": lambda cards: len(cards) >= 3 and in_a_row(cards, ["A", *RANKS]),
    "suited_run": lambda cards: len(cards) in (3, 4) and suited(cards) and in_a_row(cards, RANKS),
    "wild_run": lambda cards: len(cards) == 3 and fits_a_run(natural(cards)),
    "wild_trio": lambda cards: len(cards) == 3 and len(counts(natural(cards))) <= 1,
    "flush": lambda cards: len(cards) == 4 and suited(cards),
    "red_pair": lambda cards: len(cards) == 2 and all(card[-1] in "DH" for card in cards),
    "marriage": lambda cards: sorted(card[:-1] for card in cards) == ["A", "K"] and suited(cards),
}


@pytest.mark.parametrize("seed", range(12))
def test_building_from_patterns_equals_filtering_all_subsets(small, seed):
    hand = random.Random(seed).sample([r + s for r in ["2", "3", "4", "5", "K", "A"] for s in "CDHS"], 10)
    state = small(PATTERNS).start(seed=1, given={"P1.hand": hand})
    subsets = [subset for size in range(1, 6) for subset in combinations(hand, size)]
    for kind, holds in BY_FILTERING.items():
        built = {frozenset(cards) for cards in state.evaluate(f"c.cards for c in combos(P1.hand, {kind})")}
        assert built == {frozenset(subset) for subset in subsets if holds(subset)}, kind
        assert state.evaluate(f"has(P1.hand, {kind})") == bool(built)
    moves = state.legal_moves()
    assert len(set(map(str, moves))) == len(moves)
    assert all(state.read_move(str(move)) == move for move in moves[::7])


def test_strength_puts_the_body_before_the_kickers_in_the_combos_own_order(small):
    state = small(PATTERNS).start(seed=1, given={"P1.hand": "AC 3C 3D KC KD", "P2.hand": "AD 2S 3S"})
    assert state.evaluate("(c.rank, c.strength, c.kickers) for c in combos(P1.hand, two_pair)") == [
        ["K", [12, 2, 13], ["AC"]]
    ]
    assert state.evaluate("(c.rank, c.length, c.cards) for c in combos(P2.hand, straight)") == [
        ["3", 3, ["AD", "2S", "3S"]]
    ]


def test_cards_with_two_readings_name_the_combo(small):
    state = small(PATTERNS).start(seed=1, given={"P1.hand": "7C 8C 9C"})
    assert [str(move) for move in state.legal_moves()][1:3] == [
        "play 7C 8C 9C as straight",
        "play 7C 8C 9C as suited_run",
    ]
    assert str(state.read_move("9c 8c 7c as suit")) == "play 7C 8C 9C as suited_run"
