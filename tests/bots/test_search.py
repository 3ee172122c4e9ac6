"""The search bot in small games where the right move is known."""

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.search import halving
from playrules.bots.search.calibration import calibration_of

pytestmark = pytest.mark.parametrize("engine", ["interpreter", "native"])

# One file, so that it is compiled once. `given` picks the puzzle.
PUZZLES = """
name: Puzzles
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  shown: {seen_by: all}
deal: {hand: 2}
vars:
  puzzle: 0
  scale: 1
  prize: 0
  code: {start: 1, seen_by: nobody, values: 1..3}
  hidden_hand: {start: 0, per: player}
phases:
  opening:
    ask: P1
    actions:
      settle: {do: set prize = 3}
      trap: {when: puzzle == 1, do: run reply()}
      look: {when: puzzle == 2, do: [draw 1 to shown, run call_it()]}
      bet: {when: puzzle == 3, pick: {amount: 1..100000}, do: set prize = 10 if amount == 100000 else 0}
      fold: {when: puzzle == 3, do: set prize = 1}
      duel: {when: puzzle == 4, do: run match_hands()}
      crash: {when: puzzle == 5, do: [assert code != 3, set prize = 9]}
      guess: {when: puzzle == 6, pick: {n: 1..3}, do: set prize = 6 if n == code else 0}
      stall: {when: puzzle == 7, do: run dawdle()}
routines:
  reply:
    ask: P2
    actions:
      give: {pick: {n: 1..5}, do: set prize = -9 if n == 4 else 20}
  call_it:
    ask: player
    actions:
      red: {do: "set prize = 10 if top(shown).suit in [hearts, diamonds] else -10"}
      black: {do: "set prize = -10 if top(shown).suit in [hearts, diamonds] else 10"}
  match_hands:
    do:
      - ask players
      - set prize = 30 if P1.hidden_hand != P2.hidden_hand else -10
    actions:
      hold: {pick: {side: 1..2}, do: set player.hidden_hand = side}
  dawdle:
    repeat_until: false
    ask: player
    actions: {wait: }
win:
  paid: {winner: player == P1, payoff: prize * scale * (1 if player == P1 else -1)}
"""


@pytest.fixture(scope="module")
def puzzles(tmp_path_factory):
    path = tmp_path_factory.mktemp("search") / "puzzles.yaml"
    path.write_text(PUZZLES)
    return playrules.load(path)


@pytest.fixture
def answers(puzzles, engine):
    def ask(puzzle, playouts=400, **given):
        state = puzzles.start(1, given={"puzzle": puzzle, **given})
        bots = [playrules.Bot(puzzles, f"search:{playouts}", seed=seed, engine=engine) for seed in range(2)]
        return {str(bot.choose(state)) for bot in bots}

    return ask


@pytest.mark.parametrize("scale", [1, 10**15])
def test_it_expects_the_best_reply_at_any_scale_of_payoff(answers, scale):
    assert answers(1, scale=scale) == {"settle"}


def test_it_plans_to_use_what_it_will_see(answers):
    assert answers(2, playouts=800) == {"look"}


def test_a_wide_range_crowds_out_neither_its_ends_nor_other_actions(answers):
    assert answers(3, playouts=8) == {"bet 100000"}
    assert answers(3, playouts=8, scale=-1) == {"bet 1"}


def test_it_does_not_expect_a_simultaneous_choice_to_be_seen(answers):
    assert answers(4) == {"duel"}


def test_a_fault_in_an_imagined_world_is_not_the_real_games(answers):
    assert answers(5) == {"crash"}


def test_it_does_not_know_a_hidden_variable(answers):
    assert answers(6, code=2) == {"settle"}


def test_a_playout_that_never_ends_is_cut_short(answers):
    assert answers(7, playouts=4) == {"settle"}


def test_it_chooses_for_any_seat_that_is_asked(puzzles, engine):
    state = puzzles.start(1, given={"puzzle": 4})
    state.apply("duel")
    move = playrules.Bot(puzzles, "search:20", seed=1, engine=engine).choose(state, "P2")
    assert move in state.legal_moves("P2")


@pytest.mark.sweep
def test_a_game_repeats_and_another_seed_plays_another(engine):
    game = playrules.load("go_fish")

    def played(seed):
        state, bot = game.start(1), playrules.Bot(game, "search:8", seed=seed, engine=engine)
        for _ in range(6):
            state.apply(bot.choose(state))
        return state.played

    assert played(1) == played(1) != played(2)


def test_an_only_move_is_played_without_thought(engine, monkeypatch):
    monkeypatch.delattr(halving.Search, "choose")
    game = playrules.load("war")
    state = game.start(1)
    assert [playrules.Bot(game, "search", engine=engine).choose(state)] == state.legal_moves()


def test_the_default_count_is_lower_where_playouts_are_dear(engine):
    def count(name, engine):
        return calibration_of(inner(playrules.load(name)).evaluator).default_playouts(engine)

    assert count("hearts", engine) == count("hearts", engine) >= count("hearts", "interpreter")
    assert count("kuhn_poker", engine) > count("klondike", engine)


@pytest.mark.parametrize(
    "name", ["search:", "search:0", "search:-5", "search:1e3", "search:٣", "search:" + "9" * 5000]
)
def test_a_bad_count_is_explained(puzzles, engine, name):
    with pytest.raises(playrules.SetupError, match="count of playouts"):
        playrules.Bot(puzzles, name, engine=engine)


def test_a_bad_engine_is_explained(puzzles, engine):
    with pytest.raises(playrules.SetupError, match=engine):
        playrules.Bot(puzzles, "search", engine=engine[:-1])
