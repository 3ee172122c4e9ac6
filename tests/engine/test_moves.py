import pytest

from playrules import AmbiguousMove, IllegalMove, UnknownMove

ACTIONS = """
    combos:
      trio_single: {of_a_kind: 3, kickers: {of_a_kind: 1}}
    names:
      box: [three_of_a_kind, threes, full_house]
    phases:
      waiting:
        actions:
          play:
            pick: {card: player.hand}
            must: {not_the_queen: {that: card != QS, about: She stays home.}}
            must_if_able: {lead_a_five: card.rank == 5, no_diamonds: card.suit != diamonds}
          pass_on: {pick: {cards: 2 of player.hand}}
          lay: {pick: {combo: combos(player.hand)}}
          bet: {pick: {amount: 10..150000}}
          fill: {pick: {which: box}}
          give:
            pick:
              other: players - player
              extra: {from: 1..2, when: other == P3}
          fold: {when: false}
          raise: {pick: {amount: 1..500}, must: {have_chips: player.score > 0}}
    """


@pytest.fixture
def state(small):
    return small(ACTIONS).start(seed=1, given={"P1.hand": "QS 10H 3S 3D 3C"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("PLAY th", "play 10H"),
        ("play 10♥", "play 10H"),
        ("pl 10", "play 10H"),
        ("10h", "play 10H"),
        ("pass on qs, 3c", "pass_on 3C QS"),
        ("lay 333t", "lay 3C 3D 3S 10H"),
        ("q333", "lay 3C 3D 3S QS"),
        ("  bet   12345 ", "bet 12345"),
        ("fill full", "fill full_house"),
        ("threes", "fill threes"),
        ("fill three of a kind", "fill three_of_a_kind"),
        ("give p2", "give P2"),
        ("give 2", "give P3 2"),
    ],
)
def test_typed_moves_are_forgiving(state, typed, meant):
    assert str(state.read_move(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "kind", "message", "rule"),
    [
        ("play QS", IllegalMove, "not the queen. She stays home.", "not_the_queen"),
        ("play 3d", IllegalMove, "no diamonds", "no_diamonds"),
        ("play 3", AmbiguousMove, "`play 3C` or `play 3S`", None),
        ("fill three", AmbiguousMove, "threes", None),
        ("play AS", UnknownMove, "not one of your choices", None),
        ("dance", UnknownMove, "You can `wait`, `play`", None),
        ("", UnknownMove, "Type a move", None),
        ("fold", IllegalMove, "cannot `fold` now", None),
        ("raise 20", IllegalMove, "have chips", "have_chips"),
        ("bet 5", IllegalMove, "from 10 to 150000", None),
        ("bet", IllegalMove, "from 10 to 150000", None),
        ("lay 3 3 q", IllegalMove, "not a combination", None),
        ("lay 4 4 4 q", UnknownMove, "do not have those cards", None),
        ("pass_on 3c", IllegalMove, "takes 2, not 1", None),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(state, typed, kind, message, rule):
    before = state.view("P1"), state.log("P1")
    with pytest.raises(IllegalMove, match=message) as caught:
        state.apply(typed)
    assert (type(caught.value), caught.value.rule) == (kind, rule)
    assert (state.view("P1"), state.log("P1")) == before


def test_moves_are_in_deck_order_and_a_wide_range_stays_a_range(state):
    offers = {offer.action: offer for offer in state.offers()}
    assert [str(move) for move in offers["play"].moves] == ["play 3C", "play 3S", "play 10H"]
    assert (offers["bet"].moves, offers["bet"].ranges) == ([], [("bet", 10, 150000)])


def test_a_move_keeps_its_text_and_works_in_another_state(state):
    move, twin = state.read_move("play th"), state.game.start(seed=2, given={"P1.hand": "10H"})
    state.apply(move)
    twin.apply(move)
    assert (str(move), move.picks, twin.played) == ("play 10H", {"card": "10H"}, [("P1", "play 10H")])
    with pytest.raises(IllegalMove, match="over"):
        state.apply(move)


def test_words_grow_only_where_two_moves_would_read_alike(small):
    game = small("""
        deck:
          cards:
            sword: {copies: 7S 7S 7S 8S}
            shield: {copies: 7S}
        deal: {hand: 0}
        phases:
          waiting:
            actions:
              wait: {pick: {card: player.hand + table}}
        """)
    state = game.start(seed=1, given={"P1.hand": "sword_7S sword_7S shield 8S", "table": "sword_7S"})
    assert [str(move) for move in state.legal_moves()] == [
        "wait sword_7S@P1.hand",
        "wait sword_7S@table",
        "wait shield_7S",
        "wait 8S",
    ]
