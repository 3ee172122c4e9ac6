"""Damaged rule files and random expressions get diagnostics, never a traceback."""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playrules
from playrules.source.finding import bundled_folder
from playrules.source.tree import loose_scalar
from playrules.syntax import parser

FILES = sorted(
    str(Path(path).relative_to(bundled_folder()))
    for path in playrules.rule_files(bundled_folder())
    if Path(path).parent.name != "kits"  # A kit cannot be loaded by itself.
)
# A name that is read: a field, a function, or the first argument of a call.
USE = re.compile(r"(?<=\w[.(])[a-z_]{4,}\b(?!\.ya?ml)|\b[a-z_]{4,}(?=\()(?!\([\w, ]*\):)")


def drop(line, _):
    return ""


def shift(line, rng):
    return rng.choice([" " + line, "  " + line, line[1:], line[2:]])


def swap_type(line, rng):
    return (
        line.partition(": ")[0] + ": " + rng.choice(["3", "true", "[]", "{a: 1}", "stock", "none", "[[1]]"])
    )


class Copy:
    """A copy of the bundled files, with one of them to change."""

    def __init__(self, folder, name):
        self.path = folder / name
        self.lines = (bundled_folder() / name).read_text(encoding="utf-8").split("\n")
        # A slip in wording or a test leaves the game as it was.
        ends = [
            n for n, line in enumerate(self.lines) if line.startswith(("labels:", "presentation:", "tests:"))
        ]
        end = min(ends, default=len(self.lines))
        self.rules = [n for n in range(end) if self.lines[n].strip()[:1] not in ("", "#")]

    def errors_with(self, number, line):
        lines = [*self.lines[:number], line, *self.lines[number + 1 :]]
        self.path.write_text("\n".join(lines), encoding="utf-8")
        try:
            game = playrules.load(self.path)
            state, bot = game.start(seed=1), playrules.Bot(game, seed=1)
            for _ in range(20):
                if not state.over:
                    state.apply(bot.choose(state))
        except playrules.RuleError as error:
            assert str(error)
            return error.diagnostics
        finally:
            self.path.write_text("\n".join(self.lines), encoding="utf-8")
        return []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(bundled_folder(), tmp_path_factory.mktemp("mutants") / "rules")


def sample(most):
    """A small one leaves out the largest game, which is slow to load."""
    files = FILES if most >= len(FILES) else [name for name in FILES if not name.startswith("sanguosha")]
    return random.Random(0).sample(files, min(most, len(files)))


@pytest.mark.parametrize(("files", "each"), [(4, 1), pytest.param(len(FILES), 1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mutate", [drop, shift, swap_type])
def test_a_damaged_file_plays_or_gets_a_located_error(folder, mutate, files, each):
    for name in sample(files):
        copy, rng = Copy(folder, name), random.Random(name + mutate.__name__)
        for number in rng.choices(copy.rules, k=each) if copy.rules else ():
            for found in copy.errors_with(number, mutate(copy.lines[number], rng)):
                assert 1 <= found.line <= Path(found.file).read_text(encoding="utf-8").count("\n") + 1
                assert not re.search(
                    r"is not of type|Unexpected token|while (parsing|scanning)", found.message
                )


@pytest.mark.parametrize(("files", "each"), [(3, 2), pytest.param(len(FILES), 2, marks=pytest.mark.slow)])
def test_a_misspelt_name_is_pointed_at(folder, files, each):
    hits, misses = 0, []
    for name in sample(files):
        copy, rng = Copy(folder, name), random.Random(name)
        uses = [(n, use) for n in copy.rules for use in USE.finditer(copy.lines[n].partition(" #")[0])]
        for number, use in rng.sample(uses, min(each, len(uses))):
            line, middle = copy.lines[number], (use.start() + use.end()) // 2
            found = copy.errors_with(number, f"{line[:middle]}q{line[middle:]}")[:1]
            word = f"{line[use.start() : middle]}q{line[middle : use.end()]}"
            if any((Path(f.file), f.line) == (copy.path, number + 1) or word in f.message for f in found):
                hits += 1
            else:
                misses.append((name, number + 1, word, found))
    print(f"{hits} pointed at; missed: {misses}")
    assert hits >= 0.95 * (hits + len(misses)) > 0, misses


ATOMS = [
    "0",
    "1",
    "7",
    "99999999999",
    "true",
    "none",
    "P1",
    "player",
    "players",
    "stock",
    "player.hand",
    "ranks",
    "hearts",
    "K",
    "7C",
    "[]",
    "book",
    "x",
    "turn",
]
OPERATORS = ["+", "-", "*", "//", "%", "==", "!=", "<", ">=", "in", "and", "or", "of", ".."]
FUNCTIONS = [
    "count",
    "sum",
    "min",
    "max",
    "any",
    "all",
    "first",
    "last",
    "top",
    "empty",
    "has",
    "combos",
    "abs",
]
FIELDS = ["rank", "suit", "score", "hand", "zone", "cards"]
WORDS = [
    "move",
    "to",
    "draw",
    "from",
    "up",
    "set",
    "let",
    "=",
    "(",
    ")",
    "[",
    "]",
    ",",
    ".",
    "for",
    "if",
    "else",
    "by",
    "not",
    "each",
    "{",
    "}",
    "'",
    "#",
    "é",
]


def compound(inner):
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from(FUNCTIONS), st.lists(inner, max_size=2).map(", ".join)),
        st.builds("({}).{}".format, inner, st.sampled_from(FIELDS)),
        *(
            st.builds(form.format, inner, inner)
            for form in ("[{}, {}]", "({}, {})", "({})[{}]", "({} for x in {})", "(x for x in {} by {})")
        ),
        st.builds("({} if {} else {})".format, inner, inner, inner),
    )


@pytest.fixture(scope="module")
def state():
    return playrules.load("go_fish").start(seed=1)


@given(st.lists(st.recursive(st.sampled_from(ATOMS), compound, max_leaves=5), min_size=8, max_size=8))
def test_any_expression_is_evaluated_or_refused_and_changes_nothing(state, expressions):
    before = state.view("P1")
    for expression in expressions:
        with suppress(playrules.RuleError):
            state.evaluate(expression)
    assert state.view("P1") == before


@given(st.lists(st.sampled_from(ATOMS + OPERATORS + WORDS), max_size=8).map(" ".join) | st.text(max_size=20))
def test_any_text_is_parsed_or_refused_at_a_place_in_it(text):
    for parse in (parser.parse_expression, parser.parse_step, parser.parse_header, parser.parse_template):
        try:
            parse(loose_scalar(text, "text"))
        except playrules.RuleError as error:
            assert 1 <= error.diagnostics[0].column <= len(text) + 1
