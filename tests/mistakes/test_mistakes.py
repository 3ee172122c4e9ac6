from collections import Counter

import pytest
import yaml

import playrules
from mistakes.harm import FAULTS, HANGS, HARMS, LOSES_A_RULE, PLAYS, REFUSED, Original, judge
from mistakes.kinds import KINDS
from mistakes.measure import beyond, measure, report
from mistakes.planting import COUNT, GAMES, plant, untested

RACE = """\
name: Race
players: {min: 1, max: 2}
dice:
  cup: {count: 1}
define:
  head_start: {1: 0, 2: 1}
phases:
  play:
    turns_from: P1
    prompt: You have {player.score}.
    actions:
      run:
        do:
          - roll cup
          - set player.score += top(cup).face
          - if top(cup).face == 6: say A six!
      rest:
        when: player.score > head_start[player.number]
win:
  home:
    ends_when: any(p.score >= 12 for p in players)
    highest: player.score
bots:
  keen:
    rules:
      run: {when: player.score < 12}
"""


@pytest.mark.sweep
def test_mistakes_are_seeded_and_spread_over_every_game_and_kind():
    mistakes = plant(seed=0)
    assert mistakes == plant(seed=0) != plant(seed=1)
    assert len({tuple(mistake.files.values()) for mistake in mistakes}) == COUNT >= 200
    assert Counter(mistake.game for mistake in mistakes) == dict.fromkeys(GAMES, COUNT // len(GAMES))
    assert {mistake.kind for mistake in mistakes} == set(KINDS)
    for mistake in mistakes:
        original = untested(mistake.game)
        assert [name for name, text in mistake.files.items() if text != original[name]] == [mistake.file]


def test_the_games_lose_their_tests_and_nothing_else():
    whole = yaml.safe_load(playrules.load("pig").resolved_text())
    assert yaml.safe_load(untested("pig")["pig.yaml"]).keys() == whole.keys() - {"tests"}
    assert not any("\ntests:" in text for game in GAMES for text in untested(game).values())


@pytest.fixture(scope="module")
def race():
    return Original({"race.yaml": RACE}, effort=0.1, native=False)


@pytest.mark.parametrize(
    ("right", "wrong", "harm", "detail"),
    [
        ("roll cup", "roll cups", REFUSED, "cups"),
        ("max: 2", "max: 3", FAULTS, "players=3"),
        ("{player.score}", "{12 // player.score}", FAULTS, "random"),
        ("player.score < 12", "12 // (player.score % 2) > 0", FAULTS, "keen"),
        ("          - set player.score += top(cup).face\n", "", HANGS, "times running"),
        ("face == 6", "face == 7", LOSES_A_RULE, "the branch at race.yaml:16"),
        ("player.score > head", "player.score < -head", LOSES_A_RULE, "the action rest"),
        ("face == 6", "face == 5", PLAYS, ""),
        ("          - if top(cup).face == 6: say A six!\n", "", PLAYS, ""),
        (">= 12", ">= 120", PLAYS, ""),
    ],
)
def test_the_judge_tells_harms_apart(race, right, wrong, harm, detail):
    verdict = judge(race, {"race.yaml": RACE.replace(right, wrong)})
    assert (verdict.harm, detail in verdict.detail) == (harm, True), verdict


def test_a_diagnostic_that_the_game_gets_anyway_finds_nothing():
    def warning(line, message):
        return playrules.Diagnostic("game.yaml", line, 1, "warning", "unused", message)

    usual = [warning(3, "`a` was not reached in 1,200 games.")]
    shifted, other = warning(4, "`a` was not reached in 90 games."), warning(3, "`b` was not reached.")
    assert beyond(usual, [shifted, other]) == [other]
    assert beyond(usual, [shifted, shifted]) == [shifted]


@pytest.mark.slow
def test_check_finds_nine_in_ten_of_the_mistakes_that_do_harm(tmp_path):
    results = [measure(mistake, tmp_path, set(HARMS) - {PLAYS}) for mistake in plant()]
    harmful = [result for result in results if result.verdict.harm in (FAULTS, HANGS, LOSES_A_RULE)]
    assert len(harmful) >= 100
    assert sum(bool(result.found) for result in harmful) >= 0.9 * len(harmful), "\n".join(report(results))
