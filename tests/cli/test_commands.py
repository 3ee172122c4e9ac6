import json

import pytest

from running import run


def test_bots_play_when_input_is_not_a_terminal(tmp_path):
    done = run("go_fish", "--seed", "1", cwd=tmp_path)
    assert done.returncode == 0
    assert "Game over: most books." in done.stdout
    assert done.stdout == run("play", "go_fish", "--seed", "1").stdout


def test_list_and_show():
    assert "go_fish_pairs" in run("list").stdout
    assert "book_size=2" in run("show", "go_fish_pairs").stdout
    assert "first_out:" in run("show", "go_fish_pairs", "--resolved").stdout


def test_a_misspelt_command_is_corrected():
    done = run("simulat", "pig")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Did you mean `simulate`?" in done.stderr


def test_coverage_of_a_variant_with_no_rules_of_its_own(tmp_path):
    run("new", "mine", "--from", "war", cwd=tmp_path)
    assert "Nothing to cover" in run("test", "mine.yaml", "--coverage", cwd=tmp_path).stdout


def test_help_and_version():
    explained = run("help", "test").stdout
    assert "--coverage" in explained and "[OPTIONS] PATH" in explained and "[str]" not in explained
    assert "PATH  Rule files, folders or bundled games.  [required]" in explained
    assert run("--version").stdout.startswith("playrules 0.")


def test_schema():
    assert json.loads(run("schema").stdout)["$schema"].endswith("2020-12/schema")


def test_simulate_prints_the_fixed_json():
    done = run("simulate", "go_fish_pairs", "-n", "5", "--json", "--measure", "left=count(stock)")
    summary = json.loads(done.stdout)
    assert set(summary) >= {"games", "engine", "seconds", "decisions", "tie_rate", "seats", "measures"}
    assert set(summary["seats"]["P1"]) == {"win_rate", "payoff", "score"}
    assert set(summary["measures"]["left"]) == {"mean", "se"}


@pytest.mark.sweep
def test_a_faulty_file_or_failed_test_exits_with_1(rule_file):
    faulty = rule_file("extends: war\ndeal: {pyle: 26}")
    (found,) = json.loads(run("check", faulty, "--format", "json").stdout)["diagnostics"]
    assert (found["line"], found["column"], found["code"]) == (2, 8, "unknown-name")
    failing = run("test", rule_file("extends: war\ntests: {wrong: {expect: count(P1.pile) == 2}}", "b.yaml"))
    assert "`count(P1.pile)` is 26" in failing.stdout
    assert [run(faulty).returncode, run("check", faulty).returncode, failing.returncode] == [1, 1, 1]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("war --players 3", "exactly 2 players"),
        ("war --set burried=2", "Did you mean `buried`"),
        ("war --set buried=99", "0 to 10"),
        ("war --seats genius", "no bot `genius`"),
        ("war --pack extra", "no pack `extra`"),
        ("war --seed -1", "A seed is"),
        ("simulate war --measure x", "NAME=EXPRESSION"),
        ("simulate war --measure x=battle.nmber", "In the measure `x`"),
        ("war --nonsense", "No such option"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, message):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
