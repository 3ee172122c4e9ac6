"""What the search concludes from moves that give something away."""

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.search import halving
from playrules.bots.search.beliefs import beliefs_of
from playrules.engine.knowledge.sampling import sample
from support.playing import walk

HANDS = {"P1.hand": "7C 9C KC", "P2.hand": "2D 3D 4D 9D JD"}


def imagined_ranks(state, count=40):
    """The ranks in P2's hand, in each of some worlds that P1's search would deal."""
    program, history = inner(state).program, inner(state).history
    beliefs, twin = beliefs_of(inner(state.game).evaluator, history, 0), state.clone()
    for seed in range(count):
        inner(twin).core = sample(program, inner(state).core, history.memory(0), 0, seed, beliefs)
        yield [card[:-1] for card in twin.evaluate("P2.hand")]


def played(*moves):
    state = playrules.load("go_fish").start(1, given=HANDS, stack="QH 5H 6H AH")
    for move in moves:
        state.apply(move)
    return state


def test_a_rank_that_was_denied_is_not_imagined():
    assert any("7" in ranks for ranks in imagined_ranks(played()))
    assert not any("7" in ranks for ranks in imagined_ranks(played("ask P2 7")))


def test_a_rank_that_was_asked_for_is_imagined_and_a_new_card_may_be_anything():
    worlds = list(imagined_ranks(played("ask P2 7", "ask P1 J"), 150))
    assert all("J" in ranks and ranks.count("7") < 2 for ranks in worlds)
    assert 0 < sum("7" in ranks for ranks in worlds) < 30


@pytest.mark.parametrize("engine", ["interpreter", "native"])
def test_it_acts_on_what_it_has_heard(small, engine):
    game = small("""
        players: 2
        phases:
          waiting:
            ask: P2
            actions:
              wait: remove
              boast:
                discloses: A boast must be true.
                pick: {rank: ranks}
                must: {hold_it: any(c.rank == rank for c in player.hand)}
          guessing:
            ask: P1
            actions:
              guess:
                pick: {rank: ranks}
                do:
                  - if any(c.rank == rank for c in P2.hand): set P1.score += 1
    """)
    for rank in ("2", "9"):
        state = game.start(1, given={"P1.hand": "2C 2S 9C 9S AS", "P2.hand": "2D 9D 4D 5D 6D"})
        state.apply(f"boast {rank}")
        assert str(playrules.Bot(game, "search:300", seed=1, engine=engine).choose(state)) == f"guess {rank}"


def test_hunches_that_no_world_fits_are_dropped():
    state = played()
    program = inner(state).program
    hand = next(index for index, zone in enumerate(program.zones) if zone.name == "P2.hand")
    one_card = frozenset([program.design_of[inner(state).core.zones[program.stock][0]]])
    for cards, kept in ((1, True), (2, False)):
        beliefs = {hand: (one_card,) * cards}
        assert (
            bool(halving.tenable(program, inner(state).core, inner(state).history.memory(0), beliefs)) == kept
        )


@pytest.mark.parametrize("name", ["go_fish", "go_fish_pairs"])
def test_hunches_are_nearly_always_true(name):
    game, verdicts = playrules.load(name, players=3), []
    for state in walk(game.start(2), 2, 14):
        for hand, cards in beliefs_of(inner(game).evaluator, inner(state).history, 0).items():
            held = {inner(game).program.design_of[card] for card in inner(state).core.zones[hand]}
            verdicts += [bool(held & designs) for designs in cards if len(designs) <= 4]
    assert len(verdicts) > 10
    assert sum(verdicts) >= 0.9 * len(verdicts)
