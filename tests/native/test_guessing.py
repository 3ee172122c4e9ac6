"""A bot that reads hidden things is shown the same guess by both engines."""

from collections import Counter
from pathlib import Path

import pytest

import playrules
from playrules._facade import inner
from support.engines import check_same_game, compiled, needs_compiler, slow

pytestmark = needs_compiler

OWN = Path(__file__).parent / "games"
SAMPLE = ["go_fish", "liars_dice", OWN / "clues.yaml", OWN / "secrets.yaml"]
REST = [name for name in [*playrules.bundled_games(), *sorted(OWN.glob("*.yaml"))] if name not in SAMPLE]


def fingerprint(program):
    """An expression that almost any change to the cards or dice changes."""
    terms = []
    if program.card_count:
        terms.append("sum(position(c, c.zone) * position(c, all_cards) * count(c.zone) for c in all_cards)")
    if program.face_type.kind == "int":
        cups = [zone.name for zone in program.zones if zone.piece.kind == "die" and not zone.number]
        terms += [f"sum(d.face * position(d, {cup}) for d in {cup})" for cup in cups]
    return " + ".join(terms) or "0"


def with_a_snoop(name, rule_file):
    base = playrules.load(name)
    uses = Counter(offer.action.name for offer in inner(base).checked.flow.offers)
    rules = [
        f"      r{number}: {{action: {action}, when: mark // {number + 1} % 3 == 0}}"
        for number, action in enumerate(action for action, count in uses.items() if count == 1)
    ]
    lines = [
        f"extends: {name}",
        "define:",
        f"  mark: {fingerprint(inner(base).program)}",
        "bots:",
        "  snoop:",
        "    rules:",
    ]
    short = {option: 2 for option in ("deals", "rounds", "hands") if option in base.options}
    return playrules.load(rule_file("\n".join([*lines, *rules]) + "\n"), options=short)


@pytest.mark.sweep
@pytest.mark.parametrize("name", [*SAMPLE, *map(slow, REST)], ids=lambda name: Path(name).stem)
def test_the_same_guess(name, rule_file):
    game = with_a_snoop(name, rule_file)
    if not (inner(game).program.card_count or inner(game).program.has_private_zones):
        pytest.skip("nothing is hidden")
    assert "snoop" in inner(game).evaluator.secrets.guessing_bots
    seats = ["random" if seat == 2 else "snoop" for seat in range(len(game.seats))]
    assert check_same_game(game, compiled(game), seats, 1)
