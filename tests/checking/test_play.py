"""`check` meets the faults that a table would, and its command meets them again."""

import json
import shlex
from pathlib import Path

import pytest

import playrules
from running import run
from small_games import variant

CASES = Path(__file__).with_name("cases")
sweep = pytest.mark.sweep

ROLLING = """
    name: Rolling
    players: 1
    dice: {{cup: {{count: 6}}}}
    define: {{sixes: count(d for d in cup if d.face == 6)}}
    phases:
      play:
        repeat_until: play.number == 5
        prompt: "{prompt}"
        actions: {{go: {{note: "{note}", do: [roll cup, "{step}"]}}}}
    win: {{done: {{tie: true}}}}
    """


def shown_again(found, tmp_path):
    command = next(note for note in found.notes if note.startswith("To see it: playrules "))
    again = run(*shlex.split(command)[4:], env={"XDG_DATA_HOME": str(tmp_path)})
    return again.returncode == 1 and f":{found.line}:{found.column}: error" in again.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "line", "flags"),
    [
        ("faulty_bot", 6, "--seats hold_at_20"),
        ("faulty_prompt", 13, "--prompts"),
        ("needs_two_options", 10, "--set head_start=true --set no_slack=true --seed"),
    ],
)
def test_a_fault_is_on_its_line_with_a_command_that_shows_it(name, line, flags, tmp_path):
    (found,) = playrules.check(CASES / f"{name}.yaml", games=60)
    assert (found.severity, found.line) == ("error", line)
    assert flags in found.notes[-1]
    assert shown_again(found, tmp_path)


@pytest.mark.parametrize(
    "place", ["prompt", pytest.param("note", marks=sweep), pytest.param("step", marks=sweep)]
)
def test_a_fault_that_needs_six_sixes_is_met_natively(rule_file, tmp_path, place):
    texts = {"prompt": "", "note": "", "step": "say Rolled."} | {place: "say {1 // (6 - sixes)}"}
    (found,) = playrules.check(rule_file(ROLLING.format(**texts)))
    assert found.message == "This divides by zero."
    assert shown_again(found, tmp_path)


def test_a_bot_is_tried_against_moves_that_it_would_never_make(rule_file):
    text = """
        vars: {last: 1}
        phases:
          waiting: {turns_from: P1, repeat_until: waiting.number == 6, actions: {zero: {do: set last = 0}}}
        bots: {patient: {rules: {wait: {when: 1 // last == 1}}}}
        """
    (found,) = playrules.check(variant(rule_file, text), games=9)
    assert found.notes[-1].endswith("--seats random,patient,patient")


@pytest.mark.parametrize(
    ("settings", "test", "flags"),
    [
        ("players: {min: 2, max: 6, default: 3}", "count(players) == 5", "--players 5"),
        ("options: {size: {default: 2, range: 1..9}}", "size == 7", "--set size=7"),
        ("options: {size: {default: 2, range: 1..900}}", "size > 500", "--set size=900"),
        ("options: {aces: {default: high, values: [high, low, wild]}}", "aces == wild", "--set aces=wild"),
        (
            "options: {" + ", ".join(f"{name}: {{default: false}}" for name in "abcdefghij") + "}",
            "c and i",
            "--set c=true --set i=true",
        ),
    ],
)
def test_a_fault_in_one_set_up_names_only_the_flags_that_it_needs(rule_file, settings, test, flags):
    path = variant(rule_file, f"{settings}\nphases: {{first: {{do: assert not ({test})}}}}")
    (found,) = (each for each in playrules.check(path, games=90) if each.severity == "error")
    assert f"game.yaml {flags} --seed" in found.notes[-1]


def test_a_pack_that_is_on_by_default_is_tried_off(rule_file):
    rule_file("pack_for: ../game.yaml\nvars: {bonus: 1}", "game/extra.yaml")
    (found,) = playrules.check(
        variant(rule_file, "packs: [extra]\nphases: {first: {do: 'say {bonus}'}}"), games=0
    )
    assert found.notes == ("It happens with --without-pack extra",)


BIG_HANDS = """
    players: {min: 2, max: 6, default: 3}
    options: {size: {default: 5, range: 1..10}}
    deal: {hand: size}
    """
ENOUGH = "must: {enough_cards: {that: size * count(players) <= count(all_cards), about: Deal fewer.}}"


def test_a_pair_that_cannot_be_played_is_an_error_until_the_file_refuses_it(rule_file):
    (found,) = playrules.check(variant(rule_file, BIG_HANDS), games=0)
    assert (found.code, found.notes[0]) == ("deal-too-large", "It happens with --players 6 --set size=10")
    path = variant(rule_file, BIG_HANDS + ENOUGH)
    assert playrules.check(path, games=30) == []
    assert len(playrules.load(path, players=5, options={"size": 10}).seats) == 5
    with pytest.raises(playrules.SetupError, match=r"breaks the rule: enough cards\. Deal fewer\."):
        playrules.load(path, players=6, options={"size": 10})


def test_a_default_that_the_file_refuses_is_an_error_in_the_file(rule_file):
    (found,) = playrules.check(variant(rule_file, "must: {pairs: count(players) % 2 == 0}"), games=0)
    assert (found.line, found.message) == (2, "This set-up breaks the rule: pairs.")


def test_a_parents_must_warns_a_variant_that_breaks_it_and_stops_none(rule_file, tmp_path):
    variant(rule_file, BIG_HANDS + ENOUGH).rename(tmp_path / "hands.yaml")
    assert playrules.check(rule_file("extends: hands.yaml\nname: Same"), games=0) == []
    path = rule_file("extends: hands.yaml\ndeal: {hand: 2}\nplayers: 16")
    (found,) = (each for each in playrules.check(path, games=0) if each.code != "unused-name")
    assert (found.code, found.severity, found.line) == ("unmet-must", "warning", 3)
    assert "may be played wrongly. This set-up breaks the rule: enough cards." in run(path).stderr
    playrules.save(playrules.load(path).start(1), tmp_path / "saved.json")
    assert len(playrules.restore(tmp_path / "saved.json").state.game.seats) == 16


def test_a_payoff_outside_the_range_is_found(rule_file):
    (found,) = playrules.check(variant(rule_file, "payoff_range: 1..2"), games=2)
    assert (found.line, found.message.partition(": ")[2]) == (
        2,
        "A payoff of 0 is outside the game's `payoff_range`, 1..2.",
    )


@sweep
def test_it_ends_by_saying_what_it_played_and_did_not_reach(rule_file):
    path = variant(
        rule_file, "phases: {first: {do: [if top(P1.hand) == AS and top(P2.hand) == AH: say Aces!]}}"
    )
    said = run("check", path.name, "--games", 5, cwd=path.parent).stderr
    assert (
        "game.yaml: played 5 games (5 to the end) in 1 set-up, at random, on the interpreter alone." in said
    )
    assert "Not reached: the branch `if top(P1.hand) == AS and top(P2.hand) == AH`, at game.yaml:2" in said
    (played,) = json.loads(run("check", path, "--games", 500, "--format", "json").stdout)["played"]
    assert (played["games"], played["decisions"], played["native"]) == (500, 500, True)
