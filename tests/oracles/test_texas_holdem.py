"""Hold'em in lockstep with PokerKit: the same cards, turns, legal moves, raise limits and final chips.

The named differences:

- `odd chips`: here they go one each to the first winners of each pot. PokerKit gives them all to the first,
  and joins pots that have the same winners. Such a deal is checked against PokerKit's pots and hands.
- `short all-in`: here a player who has not acted may always raise, and one who has must face a full raise.
  PokerKit refuses anyone whose call is less than the last raise, even for want of chips or before they have
  acted, and it takes a round's first bet or raise as a full one however small it is.
- `needless check`: when everyone else has folded or is all in for no more, PokerKit may still ask the last
  player to check.

`short big blind` has a test of its own: here it must be called in full, and in PokerKit only as posted.
"""

import random
from collections import Counter

import pytest

import playrules

BLIND = 4
AUTOMATIC = ["ANTE_POSTING", "BET_COLLECTION", "BLIND_OR_STRADDLE_POSTING", "HAND_KILLING"]
AUTOMATIC += ["CHIPS_PUSHING", "CHIPS_PULLING", "RUNOUT_COUNT_SELECTION"]


def spelt(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in cards)


class Table:
    """One deal in both engines. PokerKit's seats start after the button."""

    def __init__(self, pokerkit, game, seed, stacks, ante=0):
        self.pokerkit, self.seats = pokerkit, [*game.seats[1:], game.seats[0]]
        self.state = game.start(
            seed, given={f"{s}.chips": n for s, n in zip(self.seats, stacks, strict=True)}
        )
        automations = tuple(pokerkit.Automation[name] for name in AUTOMATIC)
        self.peer = pokerkit.NoLimitTexasHoldem.create_state(
            automations, True, ante, (BLIND // 2, BLIND), BLIND, stacks, len(stacks)
        )
        self.hands = [spelt(self.state.evaluate(f"{seat}.hand")) for seat in self.seats]
        for index, hand in enumerate(self.hands):
            self.peer.deal_hole(hand, index)
        self.acted, self.pots, self.met = set(), [], Counter()

    def catch_up(self):
        """Take PokerKit to our next decision, or to the end."""
        peer, board = self.peer, self.state.evaluate("board")
        while peer.status:
            if peer.can_burn_card("??"):
                peer.burn_card("??")
                dealt = len(peer.board_cards)
                peer.deal_board(spelt(board[dealt : max(3, dealt + 1)]))
                self.acted.clear()
            elif peer.showdown_index is not None:
                self.pots = [(pot.amount, pot.player_indices) for pot in peer.pots]
                peer.show_or_muck_hole_cards(True)
            elif self.state.over:
                assert peer.checking_or_calling_amount == 0
                assert (
                    sum(bool(live and chips) for live, chips in zip(peer.statuses, peer.stacks, strict=True))
                    == 1
                )
                self.met["needless check"] += 1
                peer.check_or_call()
            else:
                return

    def raise_limits(self):
        """The least and greatest raise that both engines allow, or None."""
        peer, seat = self.peer, self.peer.actor_index
        totals = [move.picks["total"] for move in self.state.legal_moves() if move.action == "raise"]
        owed, last_raise = max(peer.bets) - peer.bets[seat], peer.completion_betting_or_raising_amount
        if bool(totals) != peer.can_complete_bet_or_raise_to():
            assert any(live and not chips for live, chips in zip(peer.statuses, peer.stacks, strict=True))
            if totals:
                assert owed < last_raise
                assert seat not in self.acted
            else:
                assert owed < BLIND
                assert seat in self.acted
            self.met["short all-in"] += 1
            return None
        if not totals:
            return None
        least, most = (
            peer.min_completion_betting_or_raising_to_amount,
            peer.max_completion_betting_or_raising_to_amount,
        )
        assert totals == list(range(least, most + 1))
        return least, most

    def play_a_move(self, luck):
        state, peer = self.state, self.peer
        assert state.to_move == self.seats[peer.actor_index]
        assert state.evaluate("(pot, min(owed, player.chips))") == [
            peer.total_pot_amount,
            peer.checking_or_calling_amount,
        ]
        plain = [str(move) for move in state.legal_moves() if move.action != "raise"]
        assert plain == (["fold", "call"] if peer.can_fold() else ["check"])
        limits = self.raise_limits()
        self.acted.add(peer.actor_index)
        if limits and luck.random() < 0.3:
            total = luck.choice([limits[0], *limits, luck.randint(*limits)])
            state.apply(f"raise {total}")
            peer.complete_bet_or_raise_to(total)
        elif peer.can_fold() and luck.random() < 0.25:
            state.apply("fold")
            peer.fold()
        else:
            state.apply(plain[-1])
            peer.check_or_call()

    def with_odd_chips_shared(self):
        """PokerKit's final chips, but with its own pots shared out by our rule."""
        stacks, board = list(self.peer.stacks), spelt(self.state.evaluate("board"))
        for push in self.peer.operations:
            if isinstance(push, self.pokerkit.ChipsPushing):
                stacks = [chips - won for chips, won in zip(stacks, push.amounts, strict=True)]
        for amount, seats in self.pots:
            hands = {
                seat: self.pokerkit.StandardHighHand.from_game(self.hands[seat], board) for seat in seats
            }
            winners = [seat for seat in seats if hands[seat] == max(hands.values())]
            for chip in range(amount):
                stacks[winners[chip % len(winners)]] += 1
        return stacks

    def play(self, luck):
        self.catch_up()
        while self.peer.status:
            self.play_a_move(luck)
            self.catch_up()
        assert self.state.over
        chips = [self.state.evaluate(f"{seat}.chips") for seat in self.seats]
        if chips != self.peer.stacks:
            self.met["odd chips"] += 1
            assert chips == self.with_odd_chips_shared()
        self.met["side pots"] += len(self.pots) > 1
        return self.met


def one_deal(players, ante=0):
    return playrules.load(
        "texas_holdem", players=players, options={"deals": 1, "big_blind": BLIND, "ante": ante}
    )


@pytest.mark.parametrize(
    ("deals", "cases"),
    [
        (3, {"side pots"}),
        pytest.param(
            50, {"side pots", "odd chips", "short all-in", "needless check"}, marks=pytest.mark.slow
        ),
    ],
)
def test_random_deals_agree(oracle, deals, cases):
    met = Counter()
    for players in range(2, 10):
        ante = players % 2
        game = one_deal(players, ante)
        for seed in range(deals):
            luck = random.Random(1000 * players + seed)
            stacks = [luck.randint(BLIND + ante, luck.choice([12, 40, 90])) for _ in range(players)]
            met += Table(oracle("pokerkit"), game, 1000 * players + seed, stacks, ante).play(luck)
    assert cases <= set(met)


def test_difference_a_short_big_blind(oracle):
    table = Table(oracle("pokerkit"), one_deal(3), 1, [50, 3, 50])
    assert (table.state.evaluate("owed"), table.peer.checking_or_calling_amount) == (4, 3)
