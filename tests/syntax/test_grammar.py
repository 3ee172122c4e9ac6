import pytest
from lark import Lark

from playrules import RuleError
from playrules.source.tree import loose_scalar
from playrules.syntax import parser, tree


def test_the_grammar_has_no_conflicts():
    assert Lark(parser.grammar_text(), parser="lalr", lexer="basic", start=parser.START_RULES, strict=True)


def test_a_keyword_ends_at_a_word_boundary():
    with pytest.raises(RuleError, match="`orb` cannot come here"):
        parser.parse_expression(loose_scalar("a orb", "x"))


def test_a_verb_is_a_keyword_only_at_the_start_of_a_step():
    step = parser.parse_step(loose_scalar("set player.score += draw.face", "x"))
    assert (step.verb, step.parts[0].name.text, step.parts[2].subject.text) == ("set", "score", "draw")


def test_a_quoted_word_is_a_name():
    assert isinstance(parser.parse_expression(loose_scalar("'+2'", "x")), tree.Name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1", "Use `==`"),
        ("1 < a < 3", "do not chain"),
        ("a / 2", "Use `//`"),
        ("a ≥ 2", "greater-than or equal to"),
        ("f(a", r"Expected .*`\)`"),
        ("a if b", "Expected `else`"),
        ("9" * 30, "64 bits"),
        ("(" * 200 + "1" + ")" * 200, "limit of 100"),
        ("1 + " * 600 + "1", "2,000 characters"),
    ],
)
def test_refusals_say_what_to_do(text, message):
    with pytest.raises(RuleError, match=message):
        parser.parse_expression(loose_scalar(text, "x"))
