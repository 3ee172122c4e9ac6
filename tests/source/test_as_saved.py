"""However a file is typed or saved, it gives the same game or a message that names the cause."""

import codecs
import json
import unicodedata

import pytest
import yaml

import playrules
from playrules_runner.common.reporting import github_annotation, render
from small_games import BASE, variant

CLEAN = BASE.replace("Small", "Café") + "define:\n  début: 1 + 2\n"
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "trailing tabs": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "wider indents": lambda text: text.replace("  ", "    ").encode(),
    "spaces round colons": lambda text: text.replace(":", " : ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "a %YAML header": lambda text: f"%YAML 1.2\n---\n{text}".encode(),
    "a Markdown fence": lambda text: f"```yaml\n{text}```\n".encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "one tab among spaces": lambda text: text.replace("  table", "\ttable").encode(),
    "a tab for each four spaces": lambda text: text.replace("    ", "\t").encode(),
    "curly quotes": lambda text: text.replace("1 + 2", "“1 + 2”").replace("Café", "‘Café’").encode(),
    "tags": lambda text: text.replace("Café", "!!str Café").replace(": 3", ": !!int 3").encode(),
    "document marks": lambda text: f"---\n{text}...\n".encode(),
}


def refusal(path):
    with pytest.raises(playrules.RuleError) as caught:
        playrules.load(path)
    return "\n".join(render(found) + github_annotation(found) for found in caught.value.diagnostics)


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_resaved_file_is_the_same_game_alone_and_as_a_parent(saving, rule_file):
    clean = playrules.load(rule_file(CLEAN)).resolved_text()
    path = rule_file("", "my games/纸牌 game.yaml")
    path.write_bytes(SAVINGS[saving](CLEAN))
    assert playrules.load(path).resolved_text() == clean
    child = rule_file("extends: my games\\纸牌 game.yaml", "child.yaml")
    assert playrules.load(child).start(seed=1).evaluate("début") == 3


@pytest.mark.parametrize(
    ("text", "expression", "value"),
    [
        ("names: {switch: [on, no, off]}", "[on, no, off]", ["on", "no", "off"]),
        ("define: {on: 1, no: 2, off: 3}", "on + no + off", 6),
        ("options: {a: {default: yes}, b: {default: True}}", "a and b", True),
        ("deck: {ranks: [010, 3:2, +2, K]}", "ranks", ["10", "3:2", "+2", "K"]),
        ("deck: {cards: {a: {cost: 3}, b: {cost: –1}}}", "sum(c.cost for c in all_cards)", 2),
        ("define: {点数: 4, очки: 点数 + 1}", "очки", 5),
    ],
)
def test_values_stay_as_typed(small, text, expression, value):
    assert small(text).start(seed=1).evaluate(expression) == value


@pytest.mark.parametrize(
    ("text", "about"),
    [
        (r'about: "a\tb\r\nc \ud83d\udc69"', "a b\nc 👩"),
        ("about: !!str null", "null"),
        ("about: “Quoth – the raven”", "“Quoth – the raven”"),
        ("about: “Trumps: hearts”", "Trumps: hearts"),
    ],
)
def test_prose_is_read_as_meant(small, text, about):
    assert small(text).about == about


def test_json_indented_with_tabs_is_the_same_game(rule_file):
    as_json = playrules.load(rule_file(json.dumps(yaml.safe_load(CLEAN), indent="\t")))
    assert yaml.safe_load(as_json.resolved_text()) == yaml.safe_load(
        playrules.load(rule_file(CLEAN)).resolved_text()
    )


def test_a_word_processors_bullets_and_dashes_are_understood(small):
    steps = ["“say Score: 3”", "set P1.score = 5 – 2", "assert 2H.suit == ‘hearts’", "ask P1"]
    state = small("phases:\n  waiting:\n    do:" + "".join(f"\n      – {step}" for step in steps)).start(1)
    assert "Score: 3" in str(state.log("P1"))
    assert state.evaluate("P1.score") == 3


def test_a_question_mark_may_stand_inside_brackets(small):
    assert "Wait? Or not?" in small("phases: {waiting: {prompt: Wait? Or not?}}").resolved_text()


def test_merge_keys_merge_with_yamls_precedence(small):
    game = small("""
        vars:
          a: &a {start: 1, per: player}
          b: &b {start: 2}
          c: {start: 3, <<: *a}
          d: {<<: [*b, *a]}
        deck: {cards: {imp: &imp {copies: 2, cost: 1}, ogre: {<<: *imp, cost: 4}}}
        phases:
          early: {goes_before: waiting, actions: &usual {wait: , rest: {about: Rest.}}}
          waiting: {actions: {<<: *usual}}
    """)
    state = game.start(seed=1)
    assert state.evaluate("[P1.a, b, P1.c, P1.d, sum(c.cost for c in all_cards)]") == [1, 2, 3, 2, 10]
    state.apply("rest")
    assert [str(move) for move in state.legal_moves()] == ["wait", "rest"]


@pytest.mark.parametrize("key", ["<<", '"<<"'])
def test_an_action_may_still_be_called_as_the_merge_key(small, rule_file, key):
    game = small(f"phases: {{waiting: {{actions: {{{key}: {{do: set player.score = 1}}}}}}}}")
    for each in (game, playrules.load(rule_file(game.resolved_text()))):
        assert [str(move) for move in each.start(seed=1).legal_moves()] == ["wait", "<<"]


def test_a_quoted_remove_survives_being_resolved(small, rule_file):
    assert playrules.load(rule_file(small('about: "remove"').resolved_text())).about == "remove"


@pytest.mark.parametrize("name", ["PIG", "ｐｉｇ"])
def test_a_bundled_parent_is_found_however_its_name_is_typed(game_from, name):
    assert game_from(f"extends: {name}").name == "Pig"


def test_a_bad_date_is_text(small):
    assert small("about: 2024-13-45").about == "2024-13-45"


def test_a_colon_in_say_is_understood(small):
    game = small("phases:\n  waiting:\n    do:\n      - say Score: 3\n      - ask P1")
    assert "Score: 3" in str(game.start(seed=1).log("P1"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("about: a\nabout: b", "line 2 and line 3"),
        ("define: {x: max(1, 2) > 1}", "a line of its own"),
        ("define:\n  x: 1 == #hand", "comment"),
        ("define:\n  x: [1, 3, 2][0]", "in quotes"),
        ("define:\n  x:\n    1: 2\n\ty: 3", "5:1: error[yaml-tab]"),
        ("define:\n\tx: 1\n\ty: 1 + nothing", "4:9: error[unknown-name]"),
        ("define:\n  x: !!str 1 + nothing", "3:16: error[unknown-name]"),
        ("define:\n  x: ! true", "write `not`"),
        ("define:\n  x: 1 + “hearts", "never closed"),
        ('about: "\\ud83d"', "U+D83D"),
        ("```yaml\nabout: x\n```", "code fence"),
        ("// exported\nabout: x", "starts with `#`"),
        ("phases:\n  waiting:\n    prompt: You have {{1}}", "one pair of braces"),
        ("about: !!bool x", "2:8: error[yaml-tag]"),
        pytest.param("define:\n  x: " + "9" * 5000, "3:6: error[limit]", id="long number"),
        pytest.param(
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 6}]\n" for n in range(9)),
            "limit of 100,000 nodes",
            id="nested aliases",
        ),
        ("about: &a [*a]", "limit of 64"),
        ("zones: {table: {about: Big, round}}", "a comma ends a value"),
        ("zones: {table: {row:2}}", "a space after the `:`"),
        ("name:", "2:1: error[missing-key]: A game needs `name`, and it is empty."),
        ("PLAYERS: 2", "Did you mean `players`?"),
        ("define:\n  x: count(Table)", "Did you mean `table`?"),
    ],
)
def test_a_refusal_names_the_cause(rule_file, text, words):
    assert words in refusal(variant(rule_file, text))


@pytest.mark.parametrize("key", ["extends", "include", "part_of", "pack_for"])
@pytest.mark.parametrize("name", ["notes.txt", "notes.yaml", "link.yaml"])
@pytest.mark.parametrize("text", ["private_words: [", "name: x\nprivate_words: 1", "private_words"])
def test_other_files_are_never_echoed(rule_file, tmp_path, key, name, text):
    rule_file(text, "notes.yaml")
    (tmp_path / "link.yaml").symlink_to(rule_file(text, "notes.txt"))
    assert "private_words" not in refusal(rule_file(f"{BASE}{key}: {name}"))


@pytest.mark.parametrize("text", ["private_words: [", "name: x\nprivate_words: 1"])
def test_a_file_given_as_a_pack_is_not_echoed(rule_file, text):
    with pytest.raises(playrules.RuleError) as caught:
        playrules.load(rule_file(BASE), packs=[str(rule_file(text, "notes.yaml"))])
    assert [(found.code, found.source_line) for found in caught.value.diagnostics] == [
        ("not-a-rule-file", "")
    ]


@pytest.mark.parametrize("text", ["about: \x1b[2J", 'about: "\\e[2J"', "x: 1 # \u202e", "about: a\x9bb"])
def test_control_characters_are_never_printed(rule_file, text):
    said = refusal(rule_file(BASE + text, "red\x1b[31m.yaml"))
    assert said.replace("\n", "").isprintable()
