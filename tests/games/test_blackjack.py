"""Both Blackjacks against the published strategy table, and against a model."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations_with_replacement

import pytest

import playrules

# For 4 to 8 decks, standing on soft 17, doubling after a split. D: double or hit. d: double or stand.
# The columns are the dealer's 2 to 10, then the ace.
HARD = {
    **dict.fromkeys(range(4, 9), "HHHHHHHHHH"),
    9: "HDDDDHHHHH",
    10: "DDDDDDDDHH",
    11: "DDDDDDDDDH",
    12: "HHSSSHHHHH",
    **dict.fromkeys(range(13, 17), "SSSSSHHHHH"),
    **dict.fromkeys(range(17, 21), "SSSSSSSSSS"),
}
SOFT = {
    **dict.fromkeys([13, 14], "HHHDDHHHHH"),
    **dict.fromkeys([15, 16], "HHDDDHHHHH"),
    17: "HDDDDHHHHH",
    18: "SddddSSHHH",
    **dict.fromkeys([19, 20], "SSSSSSSSSS"),
}
PAIRS = {
    **dict.fromkeys([2, 3, 7], "PPPPPPHHHH"),
    **dict.fromkeys([1, 8], "PPPPPPPPPP"),
    4: "HHHPPHHHHH",
    5: "DDDDDDDDHH",
    6: "PPPPPHHHHH",
    9: "PPPPPSPPSS",
    10: "SSSSSSSSSS",
}
UPCARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1]
# Keyed by total, whether it is soft, and the upcard.
WHEN_DEALER_HITS_SOFT_17 = {(11, False, 1): "D", (18, True, 2): "d", (19, True, 6): "d"}
SURRENDERS = {(16, False, 9), (16, False, 10), (16, False, 1), (15, False, 10)}


def value(cards):
    """The total of cards from 1 to 10, and whether it is soft."""
    low = sum(cards)
    return (low + 10, True) if 1 in cards and low < 12 else (low, False)


def by_the_table(cards, upcard, legal, hits_soft_17):
    (total, soft), column = value(cards), UPCARDS.index(upcard)
    if "surrender" in legal and cards != [8, 8] and (total, soft, upcard) in SURRENDERS:
        return "surrender"
    cell = (PAIRS[cards[0]] if "split" in legal else (SOFT if soft else HARD)[total])[column]
    if hits_soft_17:
        cell = WHEN_DEALER_HITS_SOFT_17.get((total, soft, upcard), cell)
    if cell in "Dd" and "double" in legal:
        return "double"
    return {"H": "hit", "D": "hit", "S": "stand", "d": "stand", "P": "split"}[cell]


def one_hand_for_each_row(size):
    rows = {}
    for cards in map(list, combinations_with_replacement(range(1, 11), size)):
        if value(cards)[0] < 21 and value(cards[:2])[0] < 21:
            rows[value(cards), size == 2 and cards[0] == cards[1]] = cards
    return list(rows.values())


def stacked(pips):
    return [f"{'A' if n == 1 else n}{suit}" for n, suit in zip(pips, "CDHCS", strict=False)]


@pytest.mark.parametrize(
    ("size", "hits_soft_17", "surrender"),
    [(2, False, False), (2, True, False), (2, False, True), (3, False, False), (3, True, True)],
)
def test_basic_plays_every_cell_of_the_table(size, hits_soft_17, surrender):
    # The bot does not look at the number of decks, and one is the quickest to shuffle.
    options = {"decks": 1, "dealer_hits_soft_17": hits_soft_17, "late_surrender": surrender}
    game = playrules.load("blackjack", options=options)
    bot, hands = playrules.Bot(game, "basic", seed=1), one_hand_for_each_row(size)
    assert len(hands) == {2: 15 + 8 + 10, 3: 15 + 8}[size]
    for cards in hands:
        legal = {"hit", "stand"}
        if size == 2:
            allowed = {"double": True, "split": cards[0] == cards[1], "surrender": surrender}
            legal |= {move for move in allowed if allowed[move]}
        for upcard in UPCARDS:
            hole = next(n for n in range(2, 10) if n not in [*cards, upcard])
            state = game.start(1, stack=stacked([cards[0], upcard, cards[1], hole, *cards[2:]]))
            for opening in ["bet 10", "decline"][: 1 + (upcard == 1)]:
                assert str(bot.choose(state)) == opening
                state.apply(opening)
            if size == 3:
                state.apply("hit")
            assert set(map(str, state.legal_moves())) == legal
            assert str(bot.choose(state)) == by_the_table(cards, upcard, legal, hits_soft_17), (cards, upcard)


@dataclass
class Hand:
    bet: int
    cards: list = field(default_factory=list)
    split: bool = False

    @property
    def total(self):
        return value(self.cards)[0]

    @property
    def natural(self):
        return len(self.cards) == 2 and self.total == 21 and not self.split


class Casino:
    """The model. It plays a round, calling `ask(seat, legal, cards)` for each decision."""

    def __init__(self, rules, players, draw, ask):
        self.rules, self.draw, self.ask = rules, draw, ask
        self.chips = [rules["bankroll"]] * players

    def deal(self):
        least, hands = self.rules["min_bet"], {}
        for seat, chips in enumerate(self.chips):
            if chips >= least:
                hands[seat] = [Hand(self.ask(seat, range(least, min(chips, self.rules["max_bet"]) + 1), []))]
                self.chips[seat] -= hands[seat][0].bet
        for (hand,) in hands.values():
            hand.cards.append(self.draw())
        self.dealer = [self.draw()]
        for (hand,) in hands.values():
            hand.cards.append(self.draw())
        return hands

    def round(self):
        hands = self.deal()
        self.dealer.append(self.draw())
        dealer_natural = value(self.dealer)[0] == 21
        for seat, (hand,) in hands.items() if self.dealer[0] == 1 else ():
            cost = hand.bet // 2
            if (
                self.ask(seat, {"decline", "insure"} if 0 < cost <= self.chips[seat] else {"decline"}, [])
                == "insure"
            ):
                self.chips[seat] += 2 * cost if dealer_natural else -cost
        for seat, own in hands.items() if not dealer_natural else ():
            for hand in own:  # A split makes this list longer.
                self.play(seat, hand, own)
        if any(h.bet and h.total <= 21 and not h.natural for own in hands.values() for h in own):
            self.dealer_plays()
        for seat, own in hands.items():
            for hand in own:
                if dealer_natural:
                    self.chips[seat] += hand.bet if hand.natural else 0
                elif hand.natural:
                    self.chips[seat] += hand.bet + hand.bet * self.rules["natural_pays_percent"] // 100
                else:
                    self.showdown(seat, hand)

    def play(self, seat, hand, own):
        while True:
            if len(hand.cards) == 1:
                hand.cards.append(self.draw())
            if hand.total >= 21 or (hand.split and hand.cards[0] == 1):
                return
            two, solvent = len(hand.cards) == 2, self.chips[seat] >= hand.bet
            allowed = {
                "double": two and solvent and (self.rules["double_after_split"] or not hand.split),
                "split": two and solvent and hand.cards[0] == hand.cards[1] and len(own) < 4,
                "surrender": two and self.rules["late_surrender"] and not hand.split,
            }
            move = self.ask(seat, {"hit", "stand", *filter(allowed.get, allowed)}, hand.cards)
            if move == "split":
                self.chips[seat] -= hand.bet
                hand.split = True
                own.append(Hand(hand.bet, [hand.cards.pop()], split=True))
                continue
            if move == "surrender":
                self.chips[seat] += hand.bet // 2
                hand.bet = 0
            self.hit_or_double(seat, hand, move)
            if move != "hit":
                return

    def hit_or_double(self, seat, hand, move):
        if move == "double":
            self.chips[seat] -= hand.bet
            hand.bet *= 2
        if move in ("hit", "double"):
            hand.cards.append(self.draw())

    def dealer_plays(self):
        while (now := value(self.dealer))[0] < 17 or (
            now == (17, True) and self.rules["dealer_hits_soft_17"]
        ):
            self.dealer.append(self.draw())

    def showdown(self, seat, hand):
        dealer = value(self.dealer)[0]
        if hand.total <= 21:
            stakes = 2 if dealer > 21 or hand.total > dealer else 1 if hand.total == dealer else 0
            self.chips[seat] += stakes * hand.bet


class OpenCasino(Casino):
    def round(self):
        hands = {seat: hand for seat, (hand,) in self.deal().items()}
        for seat in [seat for seat, hand in hands.items() if hand.cards == [1, 1]]:
            self.chips[seat] += 3 * hands.pop(seat).bet
        for seat, hand in hands.items():
            while hand.total < 21:
                legal = {"hit", "stand", "double"} if self.chips[seat] >= hand.bet else {"hit", "stand"}
                if (move := self.ask(seat, legal, hand.cards)) == "stand":
                    break
                self.hit_or_double(seat, hand, move)
        if any(hand.total <= 21 for hand in hands.values()):
            self.dealer_plays()
        for seat, hand in hands.items():
            self.showdown(seat, hand)


def pips_in_stock(state):
    return [{"A": 1, "J": 10, "Q": 10, "K": 10}.get(c[:-1]) or int(c[:-1]) for c in state.evaluate("stock")]


def rules_of(game):
    return {name: option.value for name, option in game.options.items()}


def play_in_lockstep(game, model, seed):
    """Makes the same random moves in both. The model takes only the order of each shuffle from the game."""
    state, luck, rules, made, shoe = game.start(seed), random.Random(seed), rules_of(game), Counter(), []

    def ask(seat, legal, _):
        assert state.to_move == game.seats[seat]
        assert state.evaluate("[p.chips for p in players]")[seat] == casino.chips[seat]
        if isinstance(legal, range):
            (offer,) = state.offers()
            amounts = [m.picks["amount"] for m in offer.moves]
            amounts += [n for wide in offer.ranges for n in range(wide.low, wide.high + 1)]
            assert amounts == list(legal)
            amount = legal[-1] if luck.random() < 0.05 else luck.choice(legal[:12])
            state.apply(f"bet {amount}")
            return amount
        assert set(map(str, state.legal_moves())) == legal
        move = "split" if "split" in legal and luck.random() < 0.8 else luck.choice(sorted(legal))
        state.apply(move)
        made[move] += 1
        return move

    casino = model(rules, len(game.seats), shoe.pop, ask)
    for _ in range(rules["rounds"]):
        if max(casino.chips) < rules["min_bet"]:
            break
        if rules["fresh_shoe"] or len(shoe) <= 13 * rules["decks"]:
            shoe[:] = pips_in_stock(state)
            assert sorted(shoe) == sorted([*range(1, 11), 10, 10, 10] * 4 * rules["decks"])
        assert pips_in_stock(state) == shoe
        casino.round()
        assert list(state.scores.values()) == [chips - rules["bankroll"] for chips in casino.chips]
    assert state.over
    assert state.payoffs == state.scores
    return made


def random_table(luck, players):
    return {
        "rounds": 25,
        "bankroll": luck.choice([45, 300, 1000]),
        "min_bet": luck.choice([1, 10, 15]),
        "max_bet": luck.choice([40, 100000]),
        "fresh_shoe": luck.random() < 0.3,
        "dealer_hits_soft_17": luck.random() < 0.5,
        # Enough that the last quarter of the shoe lasts a round.
        "decks": luck.randint(min(players + 1, 6), 8),
    }


@pytest.mark.sweep
@pytest.mark.parametrize("tables", [14, pytest.param(140, marks=pytest.mark.slow)])
def test_random_rounds_agree_with_the_model(tables):
    made = Counter()
    for seed in range(tables):
        luck, players = random.Random(seed), seed % 7 + 1
        options = random_table(luck, players) | {
            "double_after_split": luck.random() < 0.5,
            "late_surrender": luck.random() < 0.5,
            "natural_pays_percent": luck.choice([100, 120, 150]),
        }
        made += play_in_lockstep(playrules.load("blackjack", players=players, options=options), Casino, seed)
    assert set(made) == {"hit", "stand", "double", "split", "surrender", "insure", "decline"}


@pytest.mark.parametrize("tables", [7, pytest.param(70, marks=pytest.mark.slow)])
def test_random_open_rounds_agree_with_the_model(tables):
    made = Counter()
    for seed in range(tables):
        players = seed % 7 + 1
        options = random_table(random.Random(seed), players) if seed % 2 else {"rounds": 40}
        game = playrules.load("blackjack_open", players=players, options=options)
        made += play_in_lockstep(game, OpenCasino, seed)
    assert set(made) == {"hit", "stand", "double"}


def test_the_default_rules():
    casino, house = playrules.load("blackjack"), playrules.load("blackjack_open")
    shared = {"rounds": 10, "bankroll": 1000, "min_bet": 10, "max_bet": 100000, "dealer_hits_soft_17": False}
    extras = {"double_after_split": True, "late_surrender": False, "natural_pays_percent": 150}
    assert rules_of(casino) == shared | extras | {"decks": 6, "fresh_shoe": False}
    assert rules_of(house) == shared | {"decks": 1, "fresh_shoe": True}
    assert (list(casino.bots), list(house.bots)) == (["basic"], [])


def test_a_shoe_that_runs_out_in_a_round_is_refilled_from_the_discards():
    game = playrules.load("blackjack", players=7, options={"decks": 1, "rounds": 30})
    state, bot, refills = game.start(1), playrules.Bot(game, "basic", seed=1), 0
    while not state.over:
        number, left = state.evaluate("round.number"), state.evaluate("count(stock)")
        state.apply(bot.choose(state))
        refills += state.evaluate("round.number") == number and state.evaluate("count(stock)") > left
    assert refills
    assert state.evaluate("count(distinct(stock + discard))") == 52


@pytest.mark.parametrize("upcard", ["9D", "KD", "AD"])
def test_nothing_gives_away_a_hole_card_that_makes_no_natural(upcard):
    game, seen = playrules.load("blackjack"), []
    for hole in ["2S", "9S"]:
        state = game.start(1, stack=["10C", upcard, "3C", hole, "2H"])
        for move in ["bet 10", *["insure"] * (upcard == "AD"), "hit"]:
            state.apply(move)
        seen.append((state.view("P1"), state.log("P1"), list(map(str, state.legal_moves()))))
    assert seen[0] == seen[1]


def test_an_illegal_move_is_refused_and_changes_nothing():
    state = playrules.load("blackjack").start(1, stack="6C 9D 7D 8D")
    for legal, refused in [
        ("bet 600", ["bet 9", "bet 1001", "hit"]),
        ("stand", ["double", "split", "surrender"]),
    ]:
        before = state.view("P1"), state.log("P1"), state.evaluate("stock")
        for move in refused:
            with pytest.raises(playrules.IllegalMove):
                state.apply(move)
        assert (state.view("P1"), state.log("P1"), state.evaluate("stock")) == before
        state.apply(legal)
