"""The story, with and without a file's own wording, and what `check` makes of that wording."""

import pytest

import playrules
from playrules.engine.text.grammar import addressed, third_person

GAME = """
name: Told
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
  discard: {seen_by: nobody}
deal: {hand: 3}
records:
  offer: {card: card, price: number}
routines:
  refill:
    inputs: {n: number}
    do:
      - say Refilling.
      - draw n to player.hand
      - if n > 0: return
      - say Nothing drawn.
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 4
    actions:
      play: {pick: {card: player.hand}, do: move card to table}
      bury: {pick: {card: player.hand}, do: [move card to discard, run refill(1)]}
      give:
        pick: {card: player.hand, to: players - player}
        do: move card to to.hand
      hawk: {pick: {deal: "offer(c, 2) for c in player.hand"}}
      bid: {pick: {amount: 1..3}, secret: true}
      draw: {do: draw 1 to player.hand}
      fine: {do: [set player.score -= 2, set player.score -= 3]}
      pass: {automatic: true}
win:
  done: {highest: player.score}
"""
GIVEN = {"P1.hand": "2C 3C 4C", "P2.hand": "5D 6D 7D", "P3.hand": "8H 9H 10H"}


@pytest.fixture
def played(game_from):
    def play(move, wording=""):
        state = game_from(GAME + wording).start(1, given=GIVEN, stack="AS KS")
        before = len(state.story("P1"))
        state.apply(move)
        return state, [state.story(seat)[before:] for seat in ("P1", "P2", "P3")]

    return play


@pytest.mark.parametrize(
    ("move", "own", "others"),
    [
        ("play 2C", ["P1 plays 2C."], None),
        (
            "bury 2C",
            ["P1 buries 2C.", "Refilling.", "P1 draws AS."],
            ["P1 buries a card.", "Refilling.", "P1 draws a card."],
        ),
        ("give 2C P2", ["P1 gives 2C to P2."], ["P1 gives a card to P2."]),
        ("hawk 2C 2", ["P1 chooses hawk: 2C 2."], ["P1 chooses hawk: a card 2."]),
        ("bid 2", ["P1 bids 2."], ["P1 bids something."]),
        ("draw", ["P1 draws AS."], ["P1 draws a card."]),
        ("fine", ["P1 chooses fine.", "P1 loses 2.", "P1 loses 3, for a total of -5."], None),
        ("pass", [], None),
    ],
)
def test_a_file_with_no_wording_is_told_in_sentences(played, move, own, others):
    _, (first, _, third) = played(move)
    assert (first, third) == (own, others or own)


def test_wording_names_a_card_only_to_those_who_see_it_move(played):
    _, stories = played(
        "give 2C P2", "presentation:\n  story:\n    give: say {to} is handed {card}.\n  quiet: give"
    )
    assert stories == [["P2 is handed 2C."], ["P2 is handed 2C."], ["P2 is handed a card."]]


@pytest.mark.parametrize(("key", "said"), [("quiet", ["Refilling."]), ("silent", [])])
def test_results_follow_a_return_and_steps_can_be_hushed(played, key, said):
    _, stories = played("bury 2C", f"presentation:\n  results:\n    refill: say Drew {{n}}.\n  {key}: refill")
    assert stories[2] == ["P1 buries a card.", *said, "Drew 1."]


def test_each_pass_is_told_and_a_pause_keeps_the_table_as_it_was(played):
    wording = """presentation:
      story: {play phase: "say Turn {play.number}."}
      results: {play: say Played.}
      pause: play
      captions: {game: "say Turn {play.number}", hand: "say {sum(c.number for c in zone)} pips"}
    """
    state, stories = played("play 2C", wording)
    assert stories[1] == ["P1 plays 2C.", "Played.", "Turn 2."]
    [pause] = [beat["pause"] for beat in state.beats("P2") if beat["pause"]]
    assert pause["display"]["captions"] == {
        "game": ["Turn 1"],
        "players": {},
        "zones": {"P2.hand": ["18 pips"]},
    }
    assert state.display("P1")["captions"] == {
        "game": ["Turn 2"],
        "players": {},
        "zones": {"P1.hand": ["7 pips"]},
    }


def test_wording_changes_no_rule_and_no_log(played):
    wording = "presentation: {story: {bury: say Gone.}, silent: bury, hide: table, confirm: bury}"
    plain, worded = (played("bury 2C", each)[0] for each in ("", wording))
    assert (plain.log("P1"), plain.view("P1")) == (worded.log("P1"), worded.view("P1"))
    assert worded.display("P2")["actions"]["bury"]["confirm"]
    assert plain.display("P2")["actions"]["draw"]["zones"] == ["stock", "P2.hand"]


def test_a_story_is_the_same_whenever_it_is_first_asked_for():
    game = playrules.load("crazy_eights")
    early, late, bot = game.start(1), game.start(1), playrules.Bot(game, seed=1)
    lengths = []
    for _ in range(70):
        lengths.append(len(early.story("P1")))
        early.apply(move := str(bot.choose(early)))
        late.apply(move)
    assert late.beats("P1") == early.beats("P1")
    assert late.rewound(40).story("P1") == early.story("P1")[: lengths[40]]
    assert late.played == early.played


@pytest.mark.parametrize(
    ("wording", "code", "cause"),
    [
        ("story: {plya: say Hi.}", "wording", "Did you mean `play`?"),
        ("story: {play: 'say {crad}'}", "wording", "Did you mean `card`?"),
        ("story: {play: set player.score = 9}", "wording", "changes nothing"),
        ("titles: {play: 'say {card}'}", "wording", "card"),
        ("captions: {game: 'say {top(table).number}'}", "wording", "none"),
        ("results: {play: [while true: let n = 1]}", "wording", "limit"),
        ("hide: tabel", "wording", "Did you mean `table`?"),
        ("story: {bury: 'say {player} buries a {card.suit}.'}", "secret-said", "`card`"),
        ("story: {bid: [if amount > 1: say A big bid.]}", "secret-said", "`amount`"),
        ("captions: {player: 'say {sum(c.number for c in player.hand)}'}", "secret-said", "hand"),
        ("titles: {play phase: 'say {top(stock).suit}'}", "secret-said", "stock"),
    ],
)
def test_check_warns_of_faulty_wording_and_the_game_still_plays(rule_file, played, wording, code, cause):
    text = f"presentation:\n  {wording}\n"
    [found] = [
        each for each in playrules.check(rule_file(GAME + text), games=0) if each.line > GAME.count("\n")
    ]
    assert (found.severity, found.code) == ("warning", code)
    assert cause in found.message
    assert played("play 2C", text)[0].to_move == "P2"


def test_check_accepts_wording_that_tells_only_what_is_seen(rule_file):
    wording = """presentation:
      story: {play: "say A {card.suit} is led.", bury: "say {card} goes.", bid: "say {amount} is bid."}
      captions: {hand: "say {sum(c.number for c in zone)}"}
    """
    assert playrules.check(rule_file(GAME + wording), games=0) == []


def test_a_variant_may_remove_what_its_parents_wording_uses(rule_file):
    rule_file(GAME + "presentation: {story: {give: 'say To {to}.'}, quiet: fine}")
    changes = "{give: {pick: {to: remove}, do: move card to table}, fine: remove}"
    path = rule_file(f"extends: game.yaml\nname: L\nphases: {{play: {{actions: {changes}}}}}", "less.yaml")
    assert [each for each in playrules.check(path, games=0) if each.code == "wording"] == []
    state = playrules.load(path).start(1, given=GIVEN)
    state.apply("give 2C")
    assert state.story("P3")[-1] == "P1 gives 2C."


@pytest.mark.parametrize(
    ("line", "to_p1"),
    [
        ("P1 asks P2, and draws 7H.", "You ask P2, and draw 7H."),
        ("P2 asks P1 for kings, and draws.", "P2 asks you for kings, and draws."),
        ("P1 takes hearts and spades, but has none.", "You take hearts and spades, but have none."),
        ("P1 is out. P2 wins, and takes P1's chips.", "You are out. P2 wins, and takes your chips."),
        ("P1 pays 2, and P2 calls and wins.", "You pay 2, and P2 calls and wins."),
        ("P1 and P2 win.", "You and P2 win."),
        ("The Duel on P1 is blocked.", "The Duel on you is blocked."),
        ("P1 kibitzes.", "P1 kibitzes."),
        ("P10 wins.", "P10 wins."),
    ],
)
def test_a_line_is_addressed_to_its_reader(line, to_p1):
    assert addressed(line, "P1") == to_p1


def test_only_known_verbs_are_conjugated():
    assert list(map(third_person, ["pick up", "pass", "bury", "all in"])) == [
        "picks up",
        "passes",
        "buries",
        None,
    ]


def test_a_combination_of_the_wrong_length_is_named():
    state = playrules.load("dou_dizhu").start(
        1, given={"P1.hand": "3 4 5 6 7 K", "P2.hand": "8 9 10 J Q K A"}
    )
    for move in ("bid 3", "play 3 4 5 6 7"):
        state.apply(move)
    with pytest.raises(playrules.IllegalMove) as caught:
        state.apply("play 8 9 10 J Q K")
    assert "not a combination" not in str(caught.value)
    assert "chain" in str(caught.value)


def test_a_routine_that_begins_with_a_loop_is_told_once(small):
    game = small("""
        routines: {topping: {do: [while count(P1.hand) < 8: draw 1 to P1.hand]}}
        phases: {first: {goes_before: waiting, do: run topping}}
        presentation: {story: {topping: say Topping up.}}
    """)
    assert game.start(1).story("P2")[1:] == ["Topping up.", "P1 draws 3 cards."]


DICE = """
name: Thrown
players: 2
dice: {cup: {count: 2}}
zones: {aside: {seen_by: all}}
phases:
  play:
    turns_from: P2
    repeat_until: play.number == 1
    do: [move aside to cup, roll cup, ask player]
    actions:
      keep: {pick: {die: cup}, do: [move die to aside, set player.score += 1, set player.score -= 2]}
      fold: {do: [set player.score -= 2, set player.score += 1]}
win:
  fold: {highest: player.score}
labels: {fold ending: all have had a go}
"""


def test_shared_dice_are_rolled_by_the_player_in_turn_before_the_choice(game_from):
    state = game_from(DICE).start(1, rolls=[3, 5])
    assert state.story("P1") == ["P2 rolls 3, 5."]
    state.apply("keep 5")
    assert state.story("P1")[1:3] == ["P2 keeps 5.", "P2 scores 1."]


def test_a_total_is_told_unless_it_is_the_change_and_an_ending_has_its_own_label(game_from):
    state = game_from(DICE).start(1)
    state.apply("fold")
    assert state.story("P1")[1:4] == ["P2 folds.", "P2 loses 2.", "P2 scores 1, for a total of -1."]
    while not state.over:
        state.apply("fold")
    assert state.story("P1")[-1].startswith("Game over: all have had a go.")


def test_a_move_with_no_words_is_told_by_the_next_line_about_its_player(played):
    state, (own, _, _) = played("fine", "presentation:\n  story: {fine: []}")
    assert own == ["P1 loses 2.", "P1 loses 3, for a total of -5."]
    assert [beat["mover"] for beat in state.beats("P1")[-2:]] == ["P1", None]


@pytest.mark.parametrize(("bid", "words"), [("1, spades", "1 spade"), ("2, spades", "2 spades")])
def test_a_bid_of_one_is_in_the_singular(played, bid, words):
    _, (own, _, _) = played("bid 1", f"presentation:\n  story:\n    bid: say It is {{({bid})}}.")
    assert own == [f"It is {words}."]


def test_a_card_that_is_shown_and_then_drawn_is_one_line(game_from):
    rules = GAME.replace("do: draw 1 to player.hand}", "do: [reveal top(stock), draw 1 to player.hand]}")
    state = game_from(rules + "presentation:\n  story: {draw: []}").start(1, given=GIVEN, stack="AS")
    state.apply("draw")
    assert state.story("P2")[-2:] == ["The cards are dealt.", "P1 draws AS for all to see."]
