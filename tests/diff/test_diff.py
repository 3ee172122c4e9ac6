"""`diff` finds what a variant changes, and says when that is nothing."""

import io
import json
import shlex

import pytest

import playrules
from playrules.authoring.diff import effects, report, search
from playrules_runner import cli
from playrules_runner.cli.diffing import as_text
from support.engines import needs_compiler

PARENT = """
    name: Throws
    players: {min: 2, max: 3, default: 2}
    options:
      doubled: {default: false}
    deck: {ranks: standard, suits: standard}
    zones:
      hand: {per: player, seen_by: owner}
      table: {seen_by: all}
    dice:
      cup: {count: 1, faces: 1..1000}
    deal: {hand: 1}
    define:
      worth(n): n % 3
    phases:
      play:
        do:
          - each p in players: ask p
        actions:
          throw:
            do:
              - roll cup
              - set player.score += worth(first(cup).face)
          show: {pick: {card: player.hand}, do: move card to table}
          claim: {when: player == P2, pick: {n: 1..14}, do: set player.score = n % 2}
    win:
      blank: {ends_when: P1.score > 5, tie: true}
      best: {highest: player.score}
    bots:
      bold: {rules: {throw: }}
"""
NEVER = "modifiers: {never: {of: worth, when: n < 0, value: 9}}"


@pytest.fixture
def diff(rule_file, monkeypatch):
    """Of a variant of the parent, with little work and no compiling."""
    for module, name in [(report, "_WATCHING"), (report, "_SHORTENING"), (effects, "_LOOK")]:
        monkeypatch.setattr(module, name, 100)
    for name in ("_GLANCE", "_SETUP_LOOK"):
        monkeypatch.setattr(effects, name, 20)
    monkeypatch.setattr(search, "_MOST_STEPS_TO_COMPILE", 0)
    rule_file(PARENT, "throws.yaml")
    return lambda text, **more: playrules.diff(rule_file(f"extends: throws.yaml\n{text}"), **more)


def found(result):
    return {each["path"]: " ".join([each["effect"], *each["flags"]]) for each in result["changes"]}


def action(name, text):
    return f"phases: {{play: {{actions: {{{name}: {text}}}}}}}"


@pytest.mark.parametrize(
    ("text", "effect", "change"),
    [
        (NEVER, "none", "none"),
        ("define: {worth(n): (n + 3) % 3}", "none", "none"),
        ("define: {worth(n): n % 4}", "play", "play"),
        ("modifiers: {more: {of: worth, when: doubled, value: 4}}", "none", "play --set doubled=true"),
        ("players: {max: 4}", "none", "play --players 4"),
        ("players: {default: 3}", "play", "play"),
        ("vars: {spare: 0}", "display", "display"),
        ("phases: {play: {prompt: Well?}}", "display", "display"),
        (action("show", "{do: [say Look!, inherited]}"), "display", "display"),
        (action("claim", "{pick: {n: 1..13}}"), "play", "play"),
        ("zones: {hand: {seen_by: all}}", "play", "play"),
        ("win: {best: {payoff: player.score}}", "play", "play"),
        ("bots: {bold: {rules: {show: {goes_before: throw}}}}", "bot", "bot"),
        ("bots: {shy: {rules: {show: }}}", "none", "bot"),
    ],
)
def test_the_effect_of_one_change(diff, text, effect, change):
    result = diff(text)
    assert (result["differs"], result["effect"], *found(result).values()) == (
        effect != "none",
        effect,
        change,
    )
    assert (result["example"] is None) == (effect == "none")
    assert json.loads(json.dumps(result)) == result
    assert ("No effect: both played the same in all" in as_text(result)) == (effect == "none")


def test_each_of_several_changes_is_judged_by_itself(diff):
    steps = action("throw", "{do: [inherited, set player.score += extra]}")
    result = diff(f"{NEVER}\ndefine: {{extra: 1}}\n{steps}\nwin: {{blank: remove}}")
    assert found(result) == {
        "define.extra": "needed",
        "phases.play.actions.throw.do": "play",
        "win.blank": "none",
        "modifiers.never": "none",
    }
    assert [(each["old"], each["new"]) for each in result["changes"] if each["kind"] == "changed"] == [
        ([], ["set player.score += extra"])
    ]
    assert "No effect was seen from: win.blank, modifiers.never." in as_text(result)


def test_a_change_that_time_ran_out_on_is_not_called_idle(diff, monkeypatch):
    glance = effects.ChangeEffects._glance

    def last_glance(*arguments):
        found = glance(*arguments)
        monkeypatch.setattr(search, "_seconds_used", lambda: float("inf"))
        return found

    monkeypatch.setattr(effects.ChangeEffects, "_glance", last_glance)
    result = diff(f"win: {{blank: remove}}\n{NEVER}\nvars: {{spare: 0}}")
    assert list(found(result).values()) == ["untried"] * 3


def test_prose_and_tests_are_not_rules(diff):
    result = diff("name: Other\nabout: New\ntests: {one: {expect: true}}\n" + action("throw", "{about: Go}"))
    assert (result["differs"], result["changes"]) == (False, [])


def test_an_order_of_endings_is_a_rule(diff):
    (change,) = diff("win: {best: {goes_before: blank}}")["changes"]
    assert (change["kind"], change["old"], change["new"]) == ("reordered", ["blank, best"], ["best, blank"])


def test_the_example_is_short_and_its_command_plays_it(diff, monkeypatch, capsys):
    example = diff("define: {worth(n): n % 3 + 7 * (1 if n > 700 else 0)}")["example"]
    assert (example["moves"], example["before"][-2]) == (1, "P1: throw")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    with pytest.raises(SystemExit):
        cli._run(shlex.split(example["command"])[1:])
    printed = capsys.readouterr().out
    assert example["before"][-1] in printed
    assert example["variant"][0] in printed


def test_a_fault_in_one_game_is_a_difference(diff):
    example = diff("define: {worth(n): 1 // (n - n)}")["example"]
    assert example["before"][-1] == "P1: throw"
    assert example["variant"][0].startswith("The game stops at a fault")


@needs_compiler
def test_a_rare_effect_is_found_by_more_games(diff):
    rare = "modifiers: {rare: {of: worth, when: n == 777, value: 4}}"
    assert not diff(rare, games=3)["differs"]
    assert diff(rare, games=10_000)["example"]["before"][-1].endswith("777")


def test_games_are_counted_with_no_compiler(diff, monkeypatch):
    monkeypatch.setattr(search, "sift", lambda *_: None)
    result = diff(NEVER, games=60)
    assert (result["games"], result["watched"]) == (60, 60)


def test_an_option_that_only_the_variant_has(diff):
    text = "options: {rich: {default: false}}\nmodifiers: {more: {of: worth, when: rich, value: 4}}"
    assert found(diff(text)) == {"options.rich": "needed", "modifiers.more": "play --set rich=true"}
    assert "--set rich=true" in diff(text, options={"rich": True})["example"]["command"]


def test_what_it_is_compared_with(diff, rule_file, tmp_path):
    parent, change = tmp_path / "throws.yaml", "define: {worth(n): n % 4}"
    pack = rule_file(f"pack_for: ../throws.yaml\n{change}", "throws/fours.yaml")
    rule_file(f"kit: true\n{change}", "kit.yaml")
    heir = rule_file("extends: [kit.yaml, throws.yaml]\ndefine: {worth(n): n % 4}", "heir.yaml")
    for result in (playrules.diff(pack), playrules.diff(parent, packs=["fours"]), playrules.diff(heir)):
        assert (result["other"].split()[0], found(result)) == (str(parent), {"define.worth(n)": "play"})
    assert playrules.diff(heir, pack)["changes"] == []
    with pytest.raises(playrules.SetupError, match="Name a second game"):
        playrules.diff(parent)


@pytest.mark.parametrize("wrong", [{"games": 0}, {"seed": -1}, {"options": {"tripled": 1}}, {"players": 9}])
def test_wrong_arguments(diff, wrong):
    with pytest.raises(playrules.SetupError):
        diff(NEVER, **wrong)


def test_the_command_prints_json(diff, tmp_path, capsys):
    diff("dice: {cup: {faces: 1..6}}")
    with pytest.raises(SystemExit) as stop:
        cli._run(["diff", str(tmp_path / "game.yaml"), "--json", "--players", "3", "--games", "5"])
    assert (stop.value.code, json.loads(capsys.readouterr().out)["differs"]) == (0, True)


def test_a_rare_change_is_borne_out_by_a_test_that_needs_it(rule_file):
    rule_file(PARENT, "parent.yaml")
    text = "extends: parent.yaml\ndefine:\n  worth(n): 9 if n == 777 else inherited\n"
    result = playrules.diff(
        rule_file(text + "tests: {sevens: {rolls: 777, moves: throw, expect: P1.score == 9}}"), games=3
    )
    assert (result["differs"], result["changes"][0]["test"]) == (True, "sevens")
    assert "changes play in the test `sevens`" in "".join(as_text(result))
    assert not playrules.diff(rule_file(text), games=3)["differs"]
