import random
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import playrules
from playrules._facade import inner
from playrules.authoring.testing import Suite
from playrules.source.loader import load_rules
from playrules.source.merge import Merger
from playrules.source.reader import read_text
from playrules.source.tree import Mapping
from support.playing import begun

EXPANSION = ("military_struggle",)
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


@cache
def game(players=5, packs=()):
    return playrules.load("sanguosha", players=players, packs=packs)


def playing_cards(packs=()):
    return (
        game(packs=packs).start(seed=1).evaluate("(c, c.kind, c.type) for c in all_cards if c.suit != none")
    )


def test_the_standard_deck_is_two_french_decks_and_four_more():
    twice = Counter([rank + suit for rank in RANKS for suit in "CDHS"] * 2)
    assert Counter(text for text, _, _ in playing_cards()) == twice + Counter(["QD", "QH", "2S", "2C"])
    kinds, types = (Counter(card[part] for card in playing_cards()) for part in (1, 2))
    assert [kinds[kind] for kind in ("slash", "dodge", "peach", "negate")] == [30, 15, 8, 4]
    assert types == {"basic": 53, "trick": 31, "delayed": 5, "equipment": 19}


def test_the_expansion_is_one_more_french_deck():
    added = Counter(map(tuple, playing_cards(EXPANSION))) - Counter(map(tuple, playing_cards()))
    assert sorted(text for text, _, _ in added.elements()) == sorted(r + s for r in RANKS for s in "CDHS")
    assert Counter(type_ for _, _, type_ in added.elements()) == {
        "basic": 32,
        "trick": 12,
        "delayed": 2,
        "equipment": 6,
    }


def generals():
    return {card["kind"]: card["attributes"] for card in game().cards if "skills" in card["attributes"]}


def test_the_generals():
    every = generals().values()
    assert Counter(general["kingdom"] for general in every) == {"wei": 7, "shu": 7, "wu": 8, "qun": 3}
    assert Counter(general["hp"] for general in every) == {4: 14, 3: 11}
    assert sum(general["sex"] == "female" for general in every) == 5
    assert len({skill for general in every for skill in general["skills"]}) == 40


def test_every_card_and_skill_can_be_looked_up():
    whole = game(packs=EXPANSION)
    names = {card["kind"] for card in whole.cards} | {
        skill for each in generals().values() for skill in each["skills"]
    }
    assert names - set(whole.glossary) == set()


def check_random_games(seeds):
    for seed in seeds:
        played = game(2 + seed % 7, EXPANSION * (seed // 7 % 2))
        state, bot = begun(played, seed, recording=False), playrules.Bot(played, seed=seed)
        while not state.over:
            state.apply(bot.choose(state))
            if inner(state).core.decisions % 50 == 0 or state.over:
                held = sorted(card for zone in inner(state).core.zones for card in zone)
                assert held == list(range(inner(played).program.card_count)), seed
            if state.to_move and inner(state).core.frames[-1].block.name == "act":
                # Between uses, nothing is left in mid-air.
                assert (
                    state.evaluate("count(table + verdict) + sum(count(p.glimpse) for p in players)") == 0
                ), seed


@pytest.mark.sweep
def test_random_games_end_with_no_card_lost():
    check_random_games((0, 3, 8, 13))


@pytest.mark.slow
@pytest.mark.parametrize("start", range(0, 5000, 500))
def test_5000_random_games(start):
    check_random_games(range(start, start + 500))


def removals():
    """YAML that takes away one effect or skill, by the path of the entry that it changes."""
    tree = load_rules("sanguosha", EXPANSION).tree
    paths = [(section, key.text) for section in ("triggers", "modifiers") for key, _ in tree.mapping(section)]
    effects = [routine.text for _, routine in tree.mapping("define").mapping("effect")]
    paths += [("routines", name) for name in dict.fromkeys([*effects, "equip", "strike"]) if name != "none"]
    actions = tree.mapping("routines").mapping("act").mapping("actions")
    paths += [("routines", "act", "actions", key.text) for key, _ in actions if key.text != "done"]
    found = {"/".join(path): (path, "when: false") for path in paths}
    for name, general in generals().items():
        for skill in general["skills"]:
            others = [other for other in general["skills"] if other != skill]
            # A general with no copies keeps the skill's name known.
            change = f"{name}: {{skills: [{', '.join(others)}]}}, spare: {{copies: 0, skills: [{skill}]}}"
            found[f"{name}/{skill}"] = (("decks", "generals", "cards"), change)
    for card in game(packs=EXPANSION).cards:
        attributes, path = card["attributes"], ("deck", "cards", card["kind"])
        if attributes.get("range", 1) > 1:
            found[f"{card['kind']}/range"] = (path, "range: 1")
        elif "horse" in attributes.get("slot", ""):
            found[f"{card['kind']}/slot"] = (path, "slot: armour")
    return found


@cache
def rules_with(packs, without):
    return load_rules("sanguosha", packs, without)


def entry_at(tree, path):
    for name in path:
        tree = tree.entries[name][1] if isinstance(tree, Mapping) and name in tree.entries else None
    return tree


class Mutant(Suite):
    def __init__(self, path, change, packs):
        text = "".join(f"{{{name}: " for name in path) + f"{{{change}}}" + "}" * len(path)
        self.path, self.change, self.packs = path, read_text(text, "mutant"), packs
        super().__init__("sanguosha", self.rules_for((), ()))

    def rules_for(self, packs, without):
        rules = rules_with(packs or self.packs, without)
        if entry_at(rules.tree, self.path) is None:
            return rules
        return replace(rules, tree=Merger().merge(rules.tree, self.change, adding=False))


def first_failure(path, change, word=""):
    """Tries first the tests of the files that mention the word."""
    files = rules_with(EXPANSION, ()).own_files
    mutant = cache(lambda packs: Mutant(path, change, packs))
    for file in sorted(files, key=lambda file: (-Path(file).read_text(encoding="utf-8").count(word), file)):
        for result in mutant(EXPANSION * (EXPANSION[0] in file)).results(file):
            if not result.passed:
                return result.failures[0]
    return None


def check_removal(name):
    failure = first_failure(
        *REMOVALS[name], word=name.removesuffix("/range").removesuffix("/slot").split("/")[-1]
    )
    assert failure, f"Every test still passes without {name}."
    # A mutant that does not even load would prove nothing.
    assert failure.code in ("test-failed", "run-time", "dead-end", "assertion"), failure


REMOVALS = removals()


@pytest.mark.sweep
@pytest.mark.parametrize("name", random.Random(1).sample(sorted(REMOVALS), 3))
def test_removing_an_effect_fails_a_test(name):
    check_removal(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", REMOVALS)
def test_removing_each_effect_and_skill_fails_a_test(name):
    check_removal(name)


@pytest.mark.slow
def test_a_change_that_removes_nothing_fails_no_test():
    assert first_failure(("vars", "hp"), "start: 4") is None
