import pytest

import playrules
from small_games import BASE

DEFINITIONS = """
define:
  is_rank(c, r): c.rank == r
  factorial(n): 1 if n == 0 else n * factorial(n - 1)
  forever(n): forever(n + 1)
  points: {A: 11, J..K: 10, 2..3: key.number, else: 0}
  grid: {hearts: {1: 5, 2: 6}, else: {1: 7, else: 8}}
  wild: 8
  backwards(xs): "[] if empty(xs) else backwards(xs - first(xs)) + first(xs)"
records:
  bid: {level: number, suit: suit, cards: list of card}
"""


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "game.yaml"
    path.write_text(BASE + DEFINITIONS)
    return playrules.load(path).start(seed=1, given={"P1.hand": "AS 10H 8D 8C", "table": ""})


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("(-7 // 2, -7 % 2)", [-4, 1]),
        ("not 1 == 2 and (false or true)", True),
        ("5..3", []),
        ("[1, 2, 2, 3] - [2, 3] + 9", [1, 2, 9]),
        ("[3, 1, 2][1]", 3),
        ("2 of [1, 2, 3]", [[1, 2], [1, 3], [2, 3]]),
        ("count(1..2 of players)", 6),
        ("P1.hand", ["8C", "8D", "10H", "AS"]),
        ("top(P1.hand, 2)", ["AS", "10H"]),
        ("(top(table), first(table), highest(table))", [None, None, None]),
        ("c for c in P1.hand if c.rank == 8", ["8C", "8D"]),
        ("c.rank for c in P1.hand if c.rank in 9..A", ["10", "A"]),
        ("highest(c for c in P1.hand by c.rank == wild)", "8C"),
        ("c for c in P1.hand by (c.colour == red, c.rank)", ["8C", "AS", "8D", "10H"]),
        ("a * b for a in 1..3 for b in a..3 if a != b", [2, 3, 6]),
        ("(10H in P1.hand, holder(10♥), 10H.zone == P1.hand)", [True, "P1", True]),
        ("(next(P3), next(P1, 2), next(P1, -1), around(P2))", ["P1", "P3", "P3", ["P2", "P3", "P1"]]),
        ("count(c for c in P1.hand if is_rank(c, 8))", 2),
        ("factorial(20)", 2432902008176640000),
        ("backwards([1, 2, 3])", [3, 2, 1]),
        ("points[c.rank] for c in P1.hand + [QC, 3C]", [0, 0, 0, 11, 10, 3]),
        ("grid[c.suit][2] for c in P1.hand", [8, 8, 6, 8]),
        ("bid(2, suit=hearts)", {"level": 2, "suit": "hearts", "cards": []}),
        ("position(J, ranks)", 10),
        ("(c.number for c in P1.hand, J.number, P1.hand.3)", [[8, 8, 10, 14], 11, "10H"]),
        ("(starting_at(10H, P1.hand), starting_at(2C, P1.hand))", [["10H", "AS"], []]),
        ("(after(J, ranks), after(A, ranks), after(7, 1..3))", ["Q", "2", None]),
        ("distinct(c.rank for c in P1.hand)", ["8", "10", "A"]),
        ("(max(2, 5), min(K, 9), abs(-3), sorted([2, 1]), reversed(1..2))", [5, "9", 3, [1, 2], [2, 1]]),
        ("(any(x > 1 for x in 1..0), all(x > 1 for x in 1..0), count(all_cards))", [False, True, 52]),
    ],
)
def test_values(state, expression, value):
    assert state.evaluate(expression) == value


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("top(table).rank", r"`top\(table\)` is none"),
        ("1 + highest(count(table) for c in table)", "meets `none`"),
        ("1 // count(table)", "divides by zero"),
        ("factorial(21)", "64 bits"),
        ("forever(1)", "limit of 128"),
        ("P1.hand[9]", "no item 9"),
        ("count(1..300000)", "200,000"),
        ("count(26 of all_cards)", "200,000"),
        ("sum(count(1..100000 + a) for a in 1..100)", "5,000,000"),
        ("grid[hearts][count(table)]", "no entry for 0"),
    ],
)
def test_faults_are_located_errors(state, expression, message):
    with pytest.raises(playrules.PlayError, match=message):
        state.evaluate(expression)


@pytest.mark.parametrize(
    ("expression", "code", "message"),
    [
        ("P1.hnad", "unknown-field", "Did you mean `hand`"),
        ("hand", "unknown-name", "player.hand"),
        ("top(table).suit == harts", "unknown-name", "Did you mean `hearts`"),
        ("top(table) == hearts", "wrong-type", "Add `.suit`"),
        ("1 if table else 2", "wrong-type", "not empty"),
        ("sum(c.rank for c in table)", "wrong-type", "list of number"),
        ("max(1..3)", "wrong-arguments", "use `highest`"),
        ("factorial(1, 2)", "wrong-arguments", r"factorial\(n\)"),
        ("points", "wrong-type", "lookup table"),
        ("table[0]", "wrong-value", "count from 1"),
    ],
)
def test_mistakes_are_found_before_running(state, expression, code, message):
    with pytest.raises(playrules.RuleError, match=message) as caught:
        state.evaluate(expression)
    assert caught.value.diagnostics[0].code == code


def test_a_written_card_matches_every_copy(small):
    state = small("deck: {copies: 2}").start(seed=1, given={"P1.hand": "7C 7C"})
    assert state.evaluate("(c == 7C, c == first(P1.hand)) for c in P1.hand") == [[True, True], [True, False]]


def test_an_authors_name_hides_a_built_in_one(small):
    state = small("define:\n  count(x): x + 1\n  ranks: 3").start(seed=1)
    assert state.evaluate("count(ranks)") == 4


def test_a_definition_that_reads_a_field_gives_it_or_names_what_is_none(small):
    state = small("define: {suit_of(card): card.suit}").start(1, given={"P1.hand": "3H"})
    assert state.evaluate("suit_of(top(P1.hand))") == "hearts"
    with pytest.raises(playrules.RuleError, match="`card` is none"):
        state.evaluate("suit_of(top(out_of_play))")
