"""Dou Dizhu against RLCard (the plays) and OpenSpiel (bidding and payoffs).

The differences, and how each is bridged:
- RLCard has no bidding and no stake. Its seat 0 is the landlord, so P1 bids 3 and only winners are compared.
- OpenSpiel draws the first bidder by chance, where P1 always opens. Its chance is told to pick seat 0.
- OpenSpiel ends the game when nobody bids, so `all_pass_redeals` is turned off.
- OpenSpiel has no four with kickers, lets a kicker trio lengthen an airplane, allows a bomb on the rocket,
  and misses chains that start at a rank held four times. So its games use the plays that both engines offer.
"""

import random
from collections import Counter

import pytest

import playrules

RANKS = "3456789TJQKA2BR"
SEATS = ["P1", "P2", "P3"]
OUR_NAMES = {"T": "10", "B": "BJ", "R": "RJ"}
EVENTS = ("A spring", "A bomb")
COUNTS = {
    "single": 15,
    "pair": 13,
    "trio": 13,
    "trio_single": 182,
    "trio_pair": 156,
    "straight": 36,
    "pair_chain": 52,
    "airplane": 45,
    "airplane_singles": 21_822,
    "airplane_pairs": 2_939,
    "four_singles": 1_326,
    "four_pairs": 858,
    "bomb": 13,
    "rocket": 1,
}


@pytest.fixture(scope="module")
def game():
    return playrules.load("dou_dizhu")


def letters(move):
    """A play as RLCard writes it, and any other move as it is."""
    text = str(move)
    if not text.startswith("play "):
        return text
    return "".join("T" if word == "10" else word[0] for word in text.split()[1:])


def start(game, hands, kitty):
    zones = {f"{seat}.hand": hand for seat, hand in zip(SEATS, hands, strict=True)} | {"kitty": kitty}
    return game.start(1, given={zone: [OUR_NAMES.get(r, r) for r in cards] for zone, cards in zones.items()})


def moves_of(state):
    legal = state.legal_moves()
    moves = {letters(move): move for move in legal}
    assert len(moves) == len(legal)
    return moves


@pytest.mark.sweep
@pytest.mark.parametrize("deals", [200, pytest.param(2_000, marks=pytest.mark.slow)])
def test_legal_moves_equal_rlcards_at_every_step(game, oracle, deals):
    peer = oracle("rlcard.games.doudizhu.game").DoudizhuGame()
    for seed in range(deals):
        chooser = random.Random(seed)
        peer.np_random.seed(seed)
        theirs, seat = peer.init_game()
        hands = [player.initial_hand for player in peer.players]
        state = start(game, [hands[0][:17], *hands[1:]], hands[0][17:])
        state.apply("bid 3")
        while not peer.is_over():
            moves = moves_of(state)
            assert (state.to_move, set(moves)) == (SEATS[seat], set(theirs["actions"])), seed
            chosen = chooser.choice(sorted(moves))
            state.apply(moves[chosen])
            theirs, seat = peer.step(chosen)
        assert state.winners == (["P1"] if peer.winner_id == 0 else ["P2", "P3"]), seed


@pytest.mark.sweep
def test_the_whole_deck_makes_exactly_rlcards_plays(game_from, oracle):
    endless = game_from("{extends: dou_dizhu, win: {first_out: remove}}")
    state = start(endless, [RANKS[:13] * 4 + "BR", "", ""], "")
    state.apply("bid 3")
    moves = moves_of(state)
    assert Counter(move.picks["combo"]["kind"] for move in moves.values()) == COUNTS
    assert set(moves) == set(oracle("rlcard.games.doudizhu.utils").ACTION_2_ID) - {"pass"}


def spiel_moves(state):
    """OpenSpiel's actions in our words, without the airplanes that have kickers."""
    names = {action: state.action_to_string(action) for action in state.legal_actions()}
    return {
        name.lower() if name.startswith(("Pass", "Bid")) else in_rank_order(name): action
        for action, name in names.items()
        if "-" not in name
    }


def calls(moves):
    return {text for text in moves if text.startswith(("bid", "pass"))}


def in_rank_order(name):
    return "".join(sorted(name.replace("(BWJ)", "B").replace("(CJ)", "R"), key=RANKS.index))


@pytest.mark.parametrize("deals", [120, pytest.param(2_000, marks=pytest.mark.slow)])
@pytest.mark.sweep
def test_bidding_and_payoffs_agree_with_openspiels(oracle, deals):
    game = playrules.load("dou_dizhu", options={"all_pass_redeals": False})
    peer, seen = oracle("pyspiel").load_game("dou_dizhu"), set()
    for seed in range(deals):
        chooser, theirs = random.Random(seed), peer.new_initial_state()
        cards = chooser.sample(range(54), 54)
        for action in [0, *(51 + card for card in cards[:51])]:
            theirs.apply_action(action)
        ranks = [RANKS[card % 13 if card < 52 else card - 39] for card in cards]
        state = start(game, [ranks[seat:51:3] for seat in range(3)], ranks[51:])
        # Random play seldom makes a spring, so in some deals one side passes whenever it may.
        meek = chooser.choice(["false", "false", "player == landlord", "player != landlord"])
        while not theirs.is_terminal():
            moves, actions = moves_of(state), spiel_moves(theirs)
            assert state.to_move == SEATS[theirs.current_player()], seed
            assert calls(moves) == calls(actions), seed
            shared = moves.keys() & actions.keys()
            gives_way = "pass" in shared and state.evaluate(f"not empty(played) and {meek}")
            chosen = "pass" if gives_way else chooser.choice(sorted(shared))
            state.apply(moves[chosen])
            theirs.apply_action(actions[chosen])
        assert state.over, seed
        assert list(state.payoffs.values()) == theirs.returns(), seed
        log = " ".join(state.log(None))
        seen |= {(event, state.evaluate("landlord in winners")) for event in EVENTS if event in log}
        seen.add(state.ending)
    assert seen >= {
        "nobody_bids",
        ("A spring", True),
        ("A spring", False),
        ("A bomb", True),
        ("A bomb", False),
    }


@pytest.mark.sweep
def test_the_bot_wins_far_more_often_than_a_random_player(game):
    def wins(bot):
        return playrules.simulate(game, 40, seats=[bot, "random", "random"])["seats"]["P1"]["win_rate"][
            "mean"
        ]

    assert wins("steady") > wins("random") + 0.2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("3334", "do not have those cards"), ("4 4 8", "not a combination"), ("448", "not a combination")],
)
def test_a_refused_play_is_explained(game, typed, reason):
    state = start(game, ["448", "5", "6"], "")
    state.apply("bid 3")
    with pytest.raises(playrules.IllegalMove, match=reason):
        state.apply(typed)
