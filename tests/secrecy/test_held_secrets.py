"""A secret that only a running rule holds stays hidden from bots and samples."""

import pytest

import playrules
from playrules.engine.knowledge import redraw
from support.engines import needs_compiler
from support.thinking import thoughts

# Whatever `hide` does, P1 ends up being asked to name the number that `seek` is given.
GAME = """
name: Think of a Number
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
deal: {hand: 1, table: 2}
vars:
  kept: {per: player, start: 1, seen_by: owner, values: 1..3}
define:
  worth_of(card): 1 if card.suit == spades else 2
routines:
  seek:
    inputs: {hidden: number}
    ask: P1
    actions:
      name:
        pick: {named: 1..3}
        do:
          - if named == hidden: set P1.score += 1
  think:
    result: 1
    ask: P2
    actions:
      think: {secret: true, pick: {n: 1..3}, do: return n}
  think_then_seek:
    inputs: {thought: {default: 1}}
    do: [ask P2, run seek(thought)]
    actions:
      think: {secret: true, pick: {n: 1..3}, do: set thought = n}
phases:
  hiding:
    ask: %s
    actions:
      hide: %s
win:
  found: {highest: player.score}
"""

HANDS = [({"P2.hand": hand}, ["hide"]) for hand in ("AS", "AH")]
NUMBERS = [({}, [f"hide {n}"]) for n in (1, 2)]
THOUGHTS = [({}, ["hide", f"think {n}"]) for n in (1, 2)]
ON_THE_TABLE = [({}, [f"hide {card}"]) for card in ("KS", "KH")]

SECRETS = {
    "an input": ("{do: run seek(worth_of(top(player.hand)))}", HANDS),
    "a let": ("{do: [let n = worth_of(top(player.hand)), run seek(n)]}", HANDS),
    "a let set under a secret condition": (
        "{do: [let n = 2, {if AS in player.hand: set n = 1}, run seek(n)]}",
        HANDS,
    ),
    "a let that is read after the question": (
        "{do: [let n = worth_of(top(player.hand)), run seek(2), set P1.score *= 2 * n - 3]}",
        HANDS,
    ),
    "a let that might have been said": (
        "{do: [let n = worth_of(top(player.hand)), {if P1.score > 5: 'say {n}'}, run seek(n)]}",
        HANDS,
    ),
    "a card that might have been shown": (
        "{do: [let c = top(player.hand), {if P1.score > 5: reveal c}, run seek(worth_of(c))]}",
        HANDS,
    ),
    "the name in a loop": ("{do: [{'each n in [worth_of(c) for c in player.hand]': run seek(n)}]}", HANDS),
    "the length of a list": (
        "{do: ['let some = [c for c in player.hand if c.suit == hearts]', run seek(1 + count(some))]}",
        HANDS,
    ),
    "a secret pick": ("{secret: true, pick: {n: 1..3}, do: run seek(n)}", NUMBERS),
    "a hidden variable": (
        "{secret: true, pick: {n: 1..3}, do: [set player.kept = n, run seek(player.kept)]}",
        NUMBERS,
    ),
    "a secret pick of a card in plain sight": (
        "{secret: true, pick: {card: table}, do: run seek(worth_of(card))}",
        ON_THE_TABLE,
    ),
    "a routine's result": ("{do: [run n = think, run seek(n)]}", THOUGHTS),
    "an input that an action has set": ("{do: run think_then_seek}", THOUGHTS),
}


def played(game, given, moves):
    state = game.start(1, given={"P1.hand": "2C", "P2.hand": "AS", "table": "KS KH"} | given)
    for move in moves:
        state.apply(move)
    return state


def check_alike(states, engine, monkeypatch):
    one, other = states
    assert (one.view("P1"), one.log("P1")) == (other.view("P1"), other.log("P1"))
    assert thoughts(one, "P1", engine, 40) == thoughts(other, "P1", engine, 40)
    monkeypatch.setattr(redraw.Guess, "_redraw_frames", lambda *_: None)
    assert thoughts(one, "P1", engine, 40) != thoughts(other, "P1", engine, 40), "It held no secret."


@pytest.mark.parametrize(
    ("name", "engine"),
    [*((name, "interpreter") for name in SECRETS), pytest.param("a let", "native", marks=needs_compiler)],
)
def test_it_does_not_see(name, engine, game_from, monkeypatch):
    action, ways = SECRETS[name]
    game = game_from(GAME % ("P2", action))
    check_alike([played(game, *way) for way in ways], engine, monkeypatch)


def test_it_does_not_see_a_choice_made_at_once_that_is_yet_to_be_shown(game_from, monkeypatch):
    steps = "[{if player == P1: run seek(2)}, {else: set P1.score *= 2 * n - 3}]"
    game = game_from(GAME % ("players", f"{{pick: {{n: 1..3}}, do: {steps}}}"))
    check_alike([played(game, {}, ["hide 1", f"hide {n}"]) for n in (1, 2)], "interpreter", monkeypatch)


@pytest.mark.parametrize(
    ("asked", "action", "ways"),
    [
        ("P2", "{pick: {n: 1..3}, do: run seek(n)}", NUMBERS),
        ("P1", "{secret: true, pick: {n: 1..3}, do: run seek(n)}", NUMBERS),
        ("P2", "{secret: true, pick: {n: 1..3}, do: ['say It was {n}.', run seek(n)]}", NUMBERS),
        ("P2", "{secret: true, pick: {n: 1..3}, do: [set P2.score = n, run seek(n)]}", NUMBERS),
        ("P2", "{do: [reveal player.hand, run seek(worth_of(top(player.hand)))]}", HANDS),
        (
            "P2",
            "{do: [let n = worth_of(top(P1.hand)), move P1.hand to table, run seek(n)]}",
            [({"P1.hand": hand}, ["hide"]) for hand in ("2S", "2H")],
        ),
    ],
    ids=[
        "a public pick",
        "its own secret",
        "a number that was said",
        "a score",
        "a card that was shown",
        "a card that it held",
    ],
)
def test_it_keeps_what_it_knows(asked, action, ways, game_from):
    game = game_from(GAME % (asked, action))
    assert [thoughts(played(game, *way), "P1", "interpreter", 40)[0] for way in ways] == ["name 1", "name 2"]


def test_it_plays_the_odds_and_not_one_guess(game_from):
    """Three cards in four are worth 2."""
    game = game_from(GAME % ("P2", SECRETS["an input"][0]))
    states = [game.start(seed) for seed in range(12)]
    for state in states:
        state.apply("hide")
    moves = [thoughts(state, "P1", "interpreter", 200, seed)[0] for seed, state in enumerate(states)]
    assert set(moves) == {"name 2"}


SNOOP = "bots: {snoop: {rules: {name: {when: named == hidden}}}}"


@pytest.mark.parametrize("name", [name for name in SECRETS if "after the question" not in name])
def test_a_files_own_bot_does_not_see(name, game_from, monkeypatch):
    action, ways = SECRETS[name]
    # Left in where it is not used, this would mark the input as a secret whatever `hide` does.
    rules = GAME if "think_then_seek" in action else GAME.replace("run seek(thought)", "run seek(1)")
    game = game_from(rules % ("P2", action) + SNOOP)
    bots = [playrules.Bot(game, "snoop", seed=seed) for seed in range(6)]
    states = [played(game, *way) for way in ways]
    assert all(len({str(bot.choose(state)) for state in states}) == 1 for bot in bots)
    monkeypatch.setattr(redraw.Guess, "_redraw_frames", lambda *_: None)
    assert [str(bots[0].choose(state)) for state in states] == ["name 1", "name 2"], "It held no secret."


@needs_compiler
def test_such_a_bot_plays_alike_on_both_engines(game_from):
    game = game_from(GAME % ("P2", SECRETS["a secret pick"][0]) + SNOOP)
    one, other = (playrules.simulate(game, 60, seats="snoop", engine=e) for e in ("native", "interpreter"))
    assert one["seats"] == other["seats"]
    assert 0 < one["seats"]["P1"]["score"]["mean"] < 0.6


@pytest.mark.parametrize("name", SECRETS)
def test_a_sample_does_not_keep(name, game_from):
    def scores(state):
        samples = [state.sample("P1", seed) for seed in range(200 if "condition" in name else 12)]
        for sample in samples:
            assert sample.view("P1") == state.view("P1")
            sample.apply("name 2")
        return [sample.scores["P1"] for sample in samples]

    action, ways = SECRETS[name]
    game = game_from(GAME % ("P2", action))
    one, other = (scores(played(game, *way)) for way in ways)
    assert one == other
    assert len(set(one)) > 1


def test_a_secret_that_chose_the_first_player_leaves_the_later_turns_in_order(game_from):
    game = game_from("""
name: Lowest leads
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
deal: {hand: 2}
phases:
  opening:
    discloses: The player with the lowest card says so.
    do: next_turn holder(lowest(c for p in players for c in p.hand))
  play:
    turns_from: turn
    repeat_until: play.number == 3
    actions: {wait: {}}
win:
  done: {highest: player.score}
""")
    state = game.start(1, given={"P2.hand": "2C 2D"})
    for seed in range(12):
        sample = state.sample("P2", seed)
        sample.apply("wait")
        assert sample.to_move == "P3"


def test_a_next_turn_that_was_named_in_secret_is_guessed(game_from):
    game = game_from("""
name: Secret heir
players: 3
deck: standard
routines:
  appoint: {inputs: {who: player}, do: next_turn who}
  wait_for_it: {do: ask P2, actions: {wait: {}}}
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 3
    actions:
      name: {pick: {heir: players}, secret: true, do: [run appoint(heir), run wait_for_it]}
win:
  done: {highest: player.score}
""")

    def guesses(heir):
        state = game.start(1)
        state.apply(f"name {heir}")
        samples = [state.sample("P2", seed) for seed in range(12)]
        for sample in samples:
            sample.apply("wait")
        return [sample.to_move for sample in samples]

    assert guesses("P1") == guesses("P3")
    assert len(set(guesses("P1"))) > 1
