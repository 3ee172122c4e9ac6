"""What loads with another meaning than was meant gets a warning on its line, and its look-alikes get none."""

import pytest

import playrules
from playrules._facade import inner
from playrules.authoring import lint
from playrules.source.finding import bundled_games
from playrules.source.spelling import is_slip
from small_games import BASE, variant

POT = "vars: {pot: 0}\n"
READS = "define: {x: count(c for c in table if c.attack > 0 and c.realm == wei and taunt in c.marks)}\n"


def steps(*lines):
    return POT + "phases:\n  late:\n    do:\n" + "".join(f"      {line}\n" for line in lines)


def action(*lines):
    return POT + "phases:\n  waiting:\n    actions:\n      go:\n" + "".join(f"        {n}\n" for n in lines)


def cards(*lines):
    known = "    imp: {attack: 1, realm: wei, marks: [taunt, swift]}\n"
    return f"{READS}deck:\n  cards:\n{known}" + "".join(f"    {line}\n" for line in lines)


def trigger(keys):
    return f"triggers:\n  toll: {{before: waiting, {keys}}}"


# The text, something on the line that is pointed at, and some words of the warning.
SLIPS = [
    (steps("- say You are player #1 today"), "#1", '`"say You are player #1 today"`'),
    (steps("- say Round # {pot}"), "#", "for a comment"),
    (steps("- say Rank: you are #1"), "#1", "whole step in quotes"),
    (steps("- set pot = 1 #2"), "#2", "An expression has no `#`"),
    (action("note: Take card #{pot}"), "#", "for a comment"),
    (action("about: Shows the # of cards"), "#", "for a comment"),
    ("name: Game #2", "#2", '`"Game #2"`'),
    ("about: #1 in the charts", "#1", '`"#1 in the charts"`'),
    (cards("ogre:", "  tint: #ff0000"), "#ff", '`"#ff0000"`'),
    (steps("- say Well played.", "  - set pot += 1"), "- set", "more of the `say`"),
    (steps("- say Well played", "  - end late"), "- end", "more of the `say`"),
    (steps("- say One", "  - say Two"), "Two", "more of the `say`"),
    (steps("- say Score: high", "    - draw 1 to table"), "- draw", "This step"),
    (steps("say Well played.", "shuffle table"), "shuffle", "a `- ` of its own"),
    (steps("- say Well played; set pot = 1"), "set", "a `- ` of its own"),
    (action("do: |", "  say Well played", "  set pot += 1"), "set", "more of the `say`"),
    (action("about: >", "  Go on.", "  when: pot > 0"), "when", "Line it up with `about`"),
    (action("note: |", "  Go on.", "  do:", "    - set pot = 1"), "do:", "Line it up with `note`"),
    (action("about: Go on.", "  - set pot = 1"), "- set", "more of the `about`"),
    ("phases:\n  waiting:\n    prompt: >\n      Well?\n      turns_from: P1", "turns", "with `prompt`"),
    ("about: >\n  A game.\n  payoff_range: -1..1", "payoff", "with `about`"),
    (cards("ogre:", "  about: >", "    Big.", "    attack: 4"), "attack: 4", "with `about`"),
    ("names:\n  role:\n    - spy\n      - guard", "guard", "This item"),
    ("names: {role: [spy guard]}", "spy", "`[spy, guard]`"),
    ("names: {role: {spy: Hides, then wins.}}", "then", '`spy: "Hides, then wins."`'),
    (cards("ogre: {about: Big, green}"), "green", '`about: "Big, green"`'),
    (cards("ogre: {about: Big, with attack: 4}"), "with", "the comma ends `about`"),
    (cards("ogre: {marks: taunt, swift}"), "ogre", "`marks: [taunt, swift]`"),
    (cards("ogre:", "  marks: taunt, swift"), "marks: taunt", "`[taunt, swift]`"),
    (cards("ogre: {attack: 1,000}"), "ogre", "`attack: 1000`"),
    ("options: {stake: {default: 1, values: [1,000, 5]}}", "stake", "`1000`"),
    (cards("ogre: {attack:4}"), "ogre", "`attack: 4`"),
    (cards("ogre: {attack 4}"), "ogre", "`attack: 4`"),
    (cards("ogre: {copies=4}"), "ogre", "`copies: 4`"),
    (cards("ogre: {atack: 4}"), "ogre", "Did you mean `attack`?"),
    (cards("ogre: {Attack: 4}"), "ogre", "Did you mean `attack`?"),
    (cards("ogre: {mark: [taunt]}"), "ogre", "Did you mean `marks`?"),
    *(
        (cards(f"ogre: {{{key}: 4}}"), "ogre", "`copies`?")
        for key in ("count", "qty", "copy", "Copies", "copeis")
    ),
    (cards("ogre: {rnak: K}"), "ogre", "`rank`?"),
    (cards("ogre: {suite: hearts}"), "ogre", "`suit`?"),
    (cards("ogre: {description: Big}"), "ogre", "`about`?"),
    (cards("ogre: {realm: wie}"), "ogre", "Did you mean `wei`?"),
    (cards("ogre: {marks: [tuant]}"), "ogre", "Did you mean `taunt`?"),
    (cards("ogre: {rank: k}"), "ogre", "Did you mean `K`?"),
    (cards("ogre: {letter: O}"), "ogre", "Only a suit"),
    (cards("ogre: {copies: 2H 3H, rank: K}"), "ogre", "`copies` lists the cards"),
    (cards("ogre:", "  without: 2H"), "without", "as far as `cards`"),
    (cards("ogre:", "  alike: rank"), "alike", "as far as `cards`"),
    (cards("ogre:", "  copies: 2", "  troll:"), "troll", "no value"),
    (cards("ogre:", "copies:"), "copies", "indent it under `ogre`"),
    (cards("deal: {hand: 3}"), "deal", "line it up with `deck`"),
    (cards("ogre: {attack: 1, cost: –1}"), "ogre", "plain `-`"),
    (cards("Imp: {attack: 2}"), "Imp", "only by case"),
    ("deck: {ranks: {1: {copies: 3}, 2: }}", "1", "`copies: {1: 3}`"),
    ("deck: {ranks: {1: {letter: A}, 2: }}", "1", "nothing on a rank"),
    ("deck: {suits: {red: {rank: K}}}", "red", "nothing on a suit"),
    ("deck: {suits: {red: {initial: X}}}", "red", "`letter`?"),
    ("deck: {zone: P1.hand}", "P1", "`for: P1`"),
    ("decks: {more: {zone: tabel, cards: {imp: }}}", "tabel", "Did you mean `table`?"),
    ("decks: {more: {zone: box, copies: 4, cards: {imp: }}}", "more", "only for its `ranks`"),
    (action("must:", "  rich: pot > 0", "  when: pot < 5"), "when", "line it up with `must`"),
    (action("must:", "  that: pot > 0"), "that", "a name of your own"),
    (action("must:", "  rich: pot > 0", "  automatic: true"), "automatic", "name of a condition"),
    (action("pick:", "  card: table", "  from: player.hand"), "from", "name of a pick"),
    ("phases:\n  waiting:\n    actions:\n      go:\n      do:", "do:", "indent it under `go`"),
    ("phases:\n  waiting:\n    vars:\n      n: 0\n      turns_from: P1", "turns", "line it up with `vars`"),
    ("vars:\n  chips: {start: 0}\n  per: player", "per", "indent it under `chips`"),
    ("define:\n  x: 1\n  deal: {hand: 3}", "deal", "line it up with `define`"),
    ("tests:\n  one: {moves: wait, expect: over}\n  then: {expect: over}", "then", "name of a test"),
    ("scoring:\n  all:\n    categories:\n      ones:\n      points: 1", "points", "under `ones`"),
    ("bots:\n  b:\n    rules:\n      wait:\n      when: {action: wait}", "when", "name of a rule"),
    (action("do:"), "do:", "nothing after it"),
    (action("must:", "do: set pot = 1"), "must", "nothing after it"),
    (action("secret: true"), "secret", "only picks"),
    (action("must_if_able: {rich: pot > 0}"), "must", "Use `must`"),
    ("options: {n: {default: 1, range: 1..3, values: [1, 2]}}", "range", "Keep one"),
    ("phases: {late: {prompt: Well, do: shuffle table}}", "prompt", "has no `actions`"),
    ("zones: {stock: {refill: {keep: 1}}}", "keep", "add `from`"),
    (trigger("note: Ouch"), "note", "asks nobody"),
    (trigger("secret: true"), "secret", "only picks"),
    (trigger("after: [waiting, waiting]"), "after", "fires twice"),
    ("names: {role: [spy, guard, spy]}", "spy", "listed twice"),
    ("names: {role: [red_spy, redspy]}", "spy", "only by case or `_`"),
    ("zones: {bin: {seen_by: all}, Bin: {seen_by: all}}", "Bin", "only by case"),
    ("phases: {waiting: {actions: {<<: {do: shuffle table}}}}", "<<", '`"<<"`'),
    (steps("- say You have $pot."), "say", "`{pot}`"),
    (steps("- say You have player.score points"), "say", "`{player.score}`"),
    (steps("- say You have {pot}}"), "say", "has no `{`"),
    (action("about: Take {pot} chips."), "about", "fill in values"),
    ("tests: {one: {expect: “not over”}}", "one", '`"not over"`'),
    ("name: “Pig”", "name", '`"Pig"`'),
    (steps("- let pot = pot + 1"), "let", "`set pot = ...`"),
    (steps("- let score = 1", "- say {player.score}"), "let", "`set player.score = ...`"),
    (steps("- let n = 0", "- if pot > 0: let n = 1", "- say {n}"), "n = 1", "`set n = ...`"),
    ("routines: {r: {result: false, do: let result = true}}", "let", "`set result = ...`"),
    (steps("- end late", "- set pot = 1"), "set", "never runs"),
    (steps("- if pot > 0: end late", "- else: end this late", "- set pot = 1"), "set", "every branch"),
    ("routines:\n  r:\n    do:\n      - return\n      - shuffle table", "shuffle", "never runs"),
    (trigger("do: [cancel, shuffle table]"), "cancel", "never runs"),
    (steps("- if pot > 0: end late", "- else:", "- set pot = 1"), "else", "no steps"),
    (steps("- match pot:", "    1:", "    2: end late"), "1:", "no steps"),
    ("zones:\n  hnad: {seen_by: all}", "hnad", "change `hand`?"),
    ("phases:\n  wait: {when: true}", "wait", "`actions` of `waiting`"),
    (
        "deal: {hand: 2, table: 1}\nphases: {first: {goes_before: waiting, deal: {hand: 3}}}",
        "hand: 2",
        "undone at once",
    ),
    ("phases:\n  late:\n  actions:", "actions", "indent it under `late`"),
    ("names: {role: {about: Who is who, spy: Hides}}", "about", "one of the names"),
    ("decks: {more: {zone: box, suits: [red], cards: {imp: }}}", "more", "no card has these suits"),
    (cards("ogre:", "  title: Agent #7 of Doom"), "#7", "for a comment"),
    (cards("ogre: {do: shuffle table}"), "ogre", "`run card.do`"),
    (cards("elf: {realm: shu}", "ogre: {realm: suh}"), "ogre", "`shu`?"),
    ("players: {max: 4}", "players", "add `min: 3`"),
    ("zones:\n  stock:\n  table: {display: false}\nphases:\n  waiting:", "waiting", "empties `waiting`"),
]
SOUND = [
    steps(
        "- say Hello  #1 of many", "- say Hello # greet them", "- say Done. #greeting", '- "say You are #1"'
    ),
    steps("- set pot = 2 #two chips", "- draw 2 to table #2 cards", "- say Take it #TODO reword"),
    steps("- say Now you may", "  draw a card or", "  roll again.", "- say It costs ${pot}, or $5."),
    steps("- say Ada scores", "  - and how!", "- say See example.com"),
    steps("- let pot = 3", "- say Worth: {pot}", "- let n = 1"),
    steps("- if pot > 0: end late", "- else if pot < 0: end late", "- set pot = 1"),
    steps("- if pot > 0: set pot = 0", "- else: end late", "- set pot = 1"),
    steps("- match pot:", "    1:", "    else: end late"),
    action("about: |", "  You may:", "  - roll again", "  - draw a card", "  note: this is rare", "do: ~"),
    action("do:", "  # - set pot = 1"),
    "about: |\n  On a turn:\n  - draw 1\n  players: two or more may play.\nvars:\ntriggers:",
    "phases:\n  deal: {actions: {ask: , pick: , deal: , note: }}\n  actions: {actions: {go: }}",
    "vars: {start: 0, type: 1, row: 2}\ndefine: {x: start + type + row}",
    cards("ogre: {image: art/ogre.png, name: Ogre, text: “Fee fi fo”, about: “Fee fi fo”}"),
    cards(
        "ogre: {copies: 2, count: 3}",
        "elf: {wood: 1}",
        "orc: {food: 1, wool: 2}",
        "ent: {gold1: 1, gold2: 1}",
    ),
    cards("ogre: {realm: wu}", "elf: {realm: shu, marks: [swift, swift]}", "orc: {rank: K, number: 13}"),
    cards("ogre: {attack: 1, attacks: 2}"),
    "decks:\n  a: {zone: a, cards: {imp: {cost: 1}}}\n  b: {zone: b, cards: {imp: {copies: 2, cost: 1}}}",
    "names: {role: {spy: Hides, guard}, tile: [1_12, 11_2], city: [New York, Rome]}",
    trigger("optional: true, note: Ouch, prompt: Pay"),
    "phases: {waiting: {actions: {bait: }}}\nplayers: {min: 2, max: 4}",
]


def warnings(path):
    ruleset = inner(playrules.load(path))
    return [*lint.slips([ruleset]), *ruleset.rules.warnings]


@pytest.mark.parametrize(("text", "marked", "words"), SLIPS, ids=[f"{n}-{s[1]}" for n, s in enumerate(SLIPS)])
def test_a_slip_gets_one_warning_on_its_line(rule_file, text, marked, words):
    (found,) = warnings(variant(rule_file, text))
    assert words in found.message
    assert marked in found.source_line


@pytest.mark.parametrize("text", SOUND, ids=range(len(SOUND)))
def test_what_only_looks_like_a_slip_gets_none(rule_file, text):
    assert warnings(variant(rule_file, text)) == []


def test_a_card_that_two_decks_describe_is_pointed_at_in_both(rule_file):
    text = "decks:\n  a: {zone: a, cards: {imp: {cost: 1}}}\n  b: {zone: b, cards: {imp: {copies: 2}}}"
    found = warnings(variant(rule_file, text))
    assert [(each.line, "`cost` is lost" in each.message) for each in found] == [(3, True), (4, True)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("vars: {chips: 5}", "`chips: {start: 5}`"),
        ("vars: {pot: {type: number}}", "add `start: 7`"),
        ("phases: {waiting: {actions: {pay: {when: pot > 0}}}}", "The parent's is in `late`"),
        ("deck: {cards: {gobiln: {copies: 2}}}", "`goblin`?"),
    ],
)
def test_an_override_that_misses_or_wipes_is_warned_of(rule_file, text, words):
    parent = """
        extends: base.yaml
        vars: {pot: 7, chips: {start: 1, display: false}}
        deck: {cards: {goblin: {cost: 1}}}
        phases: {late: {actions: {pay: {do: set pot = chips}}}}
    """
    rule_file(BASE, "base.yaml")
    rule_file(parent, "parent.yaml")
    (found,) = {each.line: each for each in warnings(rule_file(f"extends: parent.yaml\n{text}"))}.values()
    assert words in found.message


def test_a_change_to_an_action_with_a_namesake_is_no_slip(rule_file):
    rule_file(
        BASE.replace("phases:", "phases:\n  early: {actions: {wait: {do: shuffle table}}}"), "base.yaml"
    )
    assert warnings(rule_file("extends: base.yaml\nphases: {waiting: {actions: {wait: {when: true}}}}")) == []


def test_an_editor_is_told_of_a_slip_but_not_of_the_parents(rule_file):
    parent = variant(rule_file, "name: Game #2")
    child = rule_file("extends: game.yaml", "child.yaml")
    workspace = playrules.Workspace({str(path): path.read_text() for path in (parent, child)})
    assert [found.code for found in workspace.diagnostics(str(parent))] == ["misread"]
    assert workspace.diagnostics(str(child)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("name", bundled_games())
def test_the_bundled_games_have_no_slips(name):
    assert warnings(name) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("fold", "hold"), ("male", "female"), ("even", "seven"), ("bid_a", "bid_b"), ("r1", "r2")],
)
def test_different_words_are_not_slips(one, other):
    assert not is_slip(one, other)
