"""Memory, sampling and logs in small games that hide things in every way the language can."""

import pytest

import playrules
from playrules._facade import inner
from playrules.engine.state.flat import flatten, unflatten
from support import secrecy
from support.playing import begun, check_conserved, finish, positions, told, viewers

CARDS = """
name: Cards
players: 4
teams: {red: [P1, P3], blue: [P2, P4]}
DECK
zones:
  stock: {seen_by: nobody, refill: {from: discard, keep: 1}}
  discard: {seen_by: nobody, face_up: top}
  row: {seen_by: all}
  hand: {per: player, seen_by: owner}
  chest: {per: team, seen_by: team}
deal: {hand: 3}
routines:
  offer:
    inputs: {held: card}
    actions:
      keep:
      drop: {do: move held to discard}
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 30
    actions:
      take: {do: draw up to 2 to player.hand}
      toss: {pick: {cards: 1..2 of player.hand}, do: move cards to discard}
      pair:
        pick: {cards: 2 of player.hand}
        do: [move first(cards) to next(player).hand, move top(cards) to row]
      give: {pick: {card: player.hand}, do: move card to next(player).hand}
      steal: {pick: {card: next(player).hand}, do: move card to player.hand}
      hide: {pick: {card: player.hand}, do: move card to row face down}
      fetch: {pick: {card: row + player.team.chest}, do: move card to player.hand}
      flip: {pick: {card: row + player.hand}, do: turn card face up}
      store: {pick: {card: player.hand}, do: move card to player.team.chest}
      bury: {pick: {card: player.hand}, do: move card to bottom of stock}
      show: {pick: {card: player.hand}, do: reveal card to next(player)}
      spy: {do: reveal next(player).hand to player}
      peek: {do: "reveal top(stock, 2) to player"}
      mix: {pick: {pile: "[stock, discard, player.hand]"}, do: shuffle pile}
      ponder: {pick: {card: player.hand}, do: run offer(card)}
      EXTRA
win:
  most: {highest: count(player.hand)}
"""
DECKS = {
    "single": ("deck: {ranks: 2 3 4 5 6, suits: standard}", ""),
    "copies": ("deck: {ranks: 2 3 4, suits: hearts spades, copies: 3}", ""),
    "alike": ("deck: {ranks: 2 3 4 5 6, suits: standard, alike: rank}", ""),
    "two decks": (
        "decks: {main: {ranks: 2 3 4 5, suits: standard}, "
        "extra: {zone: bag, cards: {gold: {copies: 3}, lead: {copies: 2}}}}",
        "dip: {do: draw up to 1 from bag to player.hand}\n      tidy: {do: [gather bag, shuffle bag]}",
    ),
}
DICE = """
name: Dice
players: 2
dice:
  cup: {per: player, count: 3, faces: 1..6, seen_by: owner}
zones:
  tray: {holds: dice, seen_by: all}
  box: {holds: dice, seen_by: nobody}
phases:
  opening:
    do:
      - each p in players: roll p.cup
  play:
    turns_from: P1
    repeat_until: play.number == 20
    actions:
      wait:
      reroll: {pick: {die: player.cup}, secret: true, do: roll die}
      show: {pick: {die: player.cup}, do: reveal die}
      lift: {do: reveal player.cup}
      lay: {pick: {die: player.cup}, do: move die to tray}
      stow: {pick: {die: player.cup}, do: move die to box}
      fetch: {pick: {die: tray + box}, do: move die to player.cup}
win:
  most: {highest: count(player.cup)}
"""
BIDS = """
name: Bids
players: 3
deck: {ranks: 2 3 4, suits: standard}
zones:
  hand: {per: player, seen_by: owner}
vars:
  bid: {start: 1, per: player, seen_by: owner, values: 1..3}
  note: {start: 0, per: zone}
deal: {hand: 2}
phases:
  bidding:
    repeat_until: bidding.number == 4
    ask: players
    actions:
      offer: {pick: {amount: 1..3}, secret: true, do: set player.bid = amount}
      mark: {pick: {cards: 0..2 of player.hand}, secret: true}
win:
  most: {highest: player.bid}
"""
RULES = {name: CARDS.replace("DECK", deck).replace("EXTRA", extra) for name, (deck, extra) in DECKS.items()}
RULES["two decks"] = RULES["two decks"].replace("zones:", "zones:\n  bag: {seen_by: nobody}")
RULES |= {"dice": DICE, "bids": BIDS}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path, loaded = tmp_path_factory.mktemp("rules") / "game.yaml", {}
    for name, text in RULES.items():
        path.write_text(text)
        loaded[name] = playrules.load(path)
    return loaded


def after(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def zone(state, seat, name):
    return next(zone for zone in state.view(seat).to_dict()["zones"] if zone["name"] == name)


def guesses(state, seat, expression):
    return {str(state.sample(seat, seed).evaluate(expression)) for seed in range(60)}


@pytest.mark.parametrize("deals", [1, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", RULES)
def test_the_properties_of_hidden_information(games, name, deals):
    game = games[name]
    for seed in range(deals):
        secrecy.check_only_shown_cards_are_observed(game, seed, None)
        for number, state in enumerate(positions(game, seed, 4)):
            assert (
                unflatten(inner(game).program, flatten(inner(game).program, inner(state).core))
                == inner(state).core
            )
            for seat in viewers(game):
                secrecy.check_twin_histories(state, seat, number)
            secrecy.check_sample_plays_out(state, "P2", number)


@pytest.mark.parametrize("name", RULES)
def test_blind_picks_and_refills_can_stop_at_chance(games, name):
    for seed in range(4):
        state = finish(games[name].start(seed), seed)
        stopping = begun(games[name], seed, stops_at_chance=True)
        for seat, text in [(None, None), *state.played]:
            if text:
                stopping.apply(text, seat)
            while inner(stopping).core.chance:
                inner(stopping).answer_chance()
        assert inner(stopping).core == inner(state).core
        assert told(stopping, "P1") == told(state, "P1")


HANDS = {"P1.hand": "2C 3C 4C", "P2.hand": "2H 3H 4H", "P3.hand": "2S 3S 4S", "P4.hand": "2D 3D 4D"}


def test_a_reveal_reaches_only_its_audience(games):
    state = after(games["single"].start(1, given=HANDS), "spy")
    assert zone(state, "P1", "P2.hand")["known"] == ["2H", "3H", "4H"]
    for seat in ("P3", None):
        assert zone(state, seat, "P2.hand")["known"] == []
        assert "2H" not in told(state, seat)


def test_an_unseen_move_casts_doubt_on_every_card_that_it_might_have_been(games):
    one, other = (after(games["single"].start(1, given=HANDS), "spy", f"bury {c}") for c in ("2H", "4H"))
    assert told(one, "P1") == told(other, "P1")
    assert zone(one, "P1", "P2.hand")["known"] == []
    assert guesses(one, "P1", "2H in P2.hand") == {"True", "False"}
    assert guesses(one, "P1", "2H in P2.hand + stock") == {"True"}


def test_a_peek_fixes_places_until_a_shuffle(games):
    state = after(games["single"].start(1, given=HANDS, stack="6S 5D"), "peek")
    assert guesses(state, "P1", "top(stock)") == {"6S"}
    assert len(guesses(state, "P2", "top(stock)")) > 5
    state.apply("mix stock")
    assert len(guesses(state, "P1", "top(stock)")) > 5
    assert guesses(state, "P1", "6S in stock") == {"True"}


def test_a_seat_observes_whether_the_face_up_copy_left_a_hand(games):
    start = games["copies"].start(1, given={"P1.hand": "2H 2H 3H"})
    worlds = [start.clone(), start.clone()]
    hand = inner(start).core.zones[[zone.name for zone in inner(start).program.zones].index("P1.hand")]
    copies = [card for card in hand if inner(start).program.design(card).text == "2H"]
    for state, card in zip(worlds, copies, strict=True):
        after(state, "flip 2H", "take", "take", "take")
        inner(state).play(0, inner(state.read_move("toss 3H"))[1]._replace(values=((card,),)))
    assert worlds[0].view("P2") != worlds[1].view("P2")
    assert inner(worlds[0]).history.observations(1) != inner(worlds[1]).history.observations(1)


def test_a_team_zone_is_seen_by_the_team_alone(games):
    state = after(games["single"].start(1, given=HANDS), "store 2C")
    assert ["2C" in told(state, seat) for seat in viewers(state.game)] == [True, False, True, False, False]


def test_the_place_of_a_masked_card_in_a_move_tells_nothing_of_it(game_from):
    rules = RULES["single"].replace("move first(cards) to", "move cards - 3C to")
    game = game_from(rules.replace("move top(cards) to", "move 3C to"))
    lower, higher = (after(game.start(1, given=HANDS), move) for move in ("pair 2C 3C", "pair 3C 4C"))
    assert "P1: pair 3C ?" in lower.log("P3")
    assert told(lower, "P3") == told(higher, "P3")


@pytest.mark.parametrize("moves", [("offer 1", "offer 3"), ("mark", "mark 2C"), ("mark 2C", "mark 2C 3C")])
def test_secret_picks_all_look_the_same(games, moves):
    start = games["bids"].start(1, given={"P1.hand": "2C 3C"})
    one, other = (after(start.clone(), move, "offer 2", "offer 2") for move in moves)
    assert f"P1: {moves[0]}" in one.log("P1")
    for seat in ("P2", None):
        assert told(one, seat) == told(other, seat)


def test_a_sample_redraws_hidden_variables_and_drops_pending_choices(games):
    state = after(games["bids"].start(1), "offer 3", "offer 2", "offer 2", "offer 3")
    assert guesses(state, "P2", "P1.bid") == {"1", "2", "3"}
    assert guesses(state, "P2", "P2.bid") == {"2"}
    assert state.waiting == ["P2", "P3"]
    assert state.sample("P2", 1).waiting == ["P2", "P3", "P1"]


def test_a_sample_rerolls_only_the_dice_that_the_seat_does_not_know(games):
    state = after(games["dice"].start(1, rolls=[1, 2, 3, 4, 5, 6]), "show 2")
    assert zone(state, "P2", "P1.cup")["known"] == ["2"]
    assert guesses(state, "P2", "P2.cup") == {"[4, 5, 6]"}
    assert all(2 in state.sample("P2", seed).evaluate("P1.cup") for seed in range(30))
    assert len(guesses(state, "P2", "P1.cup")) > 20


@pytest.mark.parametrize("action", ["reroll", "stow"])
def test_which_hidden_die_was_touched_stays_hidden(games, action):
    start = after(games["dice"].start(1, rolls=[1, 2, 3, 4, 5, 6]), "lift", "wait")
    one, other = (after(start.clone(), f"{action} {face}") for face in (1, 3))
    assert told(one, "P2") == told(other, "P2")


@pytest.mark.parametrize(("then", "known"), [("show 3", ["3"]), ("lay 3", [])])
def test_a_second_sight_of_a_face_may_be_of_the_same_die(games, then, known):
    state = after(games["dice"].start(1, rolls=[3, 3, 1, 4, 5, 6]), "show 3", "wait")
    other, cup = state.clone(), inner(state).core.where[0]
    # The same cup, but with the die that was not shown coming to hand first.
    choice = inner(other.read_move(then))[1]
    inner(other).play(0, choice._replace(values=(sum(inner(state).core.zones[cup][:2]) - choice.values[0],)))
    state.apply(then)
    assert zone(state, "P2", "P1.cup")["known"] == zone(other, "P2", "P1.cup")["known"] == known


def test_given_hands_stay_hidden_and_the_others_keep_their_sizes(games):
    one, other = (games["single"].start(1, given={"P1.hand": "2C", "P2.hand": c}) for c in ("2H", "6S"))
    check_conserved(one)
    assert one.evaluate("[count(p.hand) for p in players]") == [1, 1, 3, 3]
    assert told(one, "P1") == told(other, "P1")


@pytest.mark.parametrize("seed", range(8))
def test_a_stack_outlasts_the_deal_and_a_shuffle(games, seed):
    state = after(games["copies"].start(seed, stack="2H 2H 4S 2H"), "take", "mix stock", "take")
    check_conserved(state)
    assert state.evaluate("P1.hand")[3:] + state.evaluate("P3.hand")[3:] == ["2H", "2H", "4S", "2H"]


def test_a_sample_knows_nothing_of_the_stack_or_the_rolls(games):
    cards, dice = games["single"].start(1, stack="6S"), games["dice"].start(1, rolls=[1] * 7)
    assert len(guesses(cards, "P1", "top(stock)")) > 5
    assert len({str(after(dice.sample("P1", n), "reroll 1").evaluate("P1.cup")) for n in range(20)}) > 1


def test_luck_that_cannot_happen_is_refused(games):
    with pytest.raises(playrules.SetupError, match="puts it elsewhere"):
        games["single"].start(1, given=HANDS, stack="2C")
    with pytest.raises(playrules.SetupError, match="none left"):
        after(games["single"].start(1, stack="6S 6S 5C"), "take")
    with pytest.raises(playrules.PlayrulesError, match="7"):
        games["dice"].start(1, rolls=[7])


def test_a_refill_goes_under_the_stock_and_leaves_its_known_cards_known(games):
    given = {"stock": "6S", "discard": "5C 5D 5H"} | HANDS
    state = after(games["single"].start(1, given=given), "peek", "take")
    assert state.evaluate("discard") == ["5C"]
    assert state.evaluate("P2.hand")[3] == "6S"
    assert zone(state, "P1", "P2.hand")["known"] == ["6S"]
