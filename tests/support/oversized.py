"""Rule files that pass a limit, and large ones that stay within them all."""

import playrules
from small_games import BASE

HEAD = "extends: base.yaml\n"


def write(folder, text):
    (folder / "base.yaml").write_text(BASE, encoding="utf-8")
    if "link0.yaml" in text:
        for n in range(40):
            (folder / f"link{n}.yaml").write_text(f"extends: link{n + 1}.yaml\n", encoding="utf-8")
    (folder / "game.yaml").write_text(text, encoding="utf-8")
    return folder / "game.yaml"


def lines(pattern, count):
    return "".join(pattern.replace("@", str(n)).replace("^", str(n + 1)) + "\n" for n in range(count))


def steps(*written, above=""):
    listed = "".join(f"      - {step}\n" for step in written)
    return f"{HEAD}{above}phases:\n  waiting:\n    do:\n{listed}      - ask P1\n"


def action(body):
    return f"{HEAD}phases:\n  waiting:\n    actions:\n      wait: {body}\n"


# By name: the file, and words from its refusal.
OVER = {
    "bytes": (HEAD + "#" * 1_000_000, "limit of 1 MB"),
    "nesting": (HEAD + "about: " + "[" * 5000 + "]" * 5000, "limit of 64 levels"),
    "nodes": (HEAD + "about: [" + "1," * 100_001 + "]", "limit of 100,000 nodes"),
    "aliases": (HEAD + "x0: &a0 [1]\n" + lines("x^: &a^ [*a@, *a@, *a@, *a@]", 14), "limit of 100,000 nodes"),
    "files": ("extends: link0.yaml\n", "limit of 32 files"),
    "expression length": (steps("assert " + "1 + " * 600 + "1"), "limit of 2,000 characters"),
    "expression depth": (steps("assert " + "not " * 200 + "true"), "limit of 100 levels"),
    "number": (steps("assert 1 < " + "9" * 30), "limit of 64 bits"),
    "seats": (HEAD + "players: 17", "limit of 16"),
    "cards": (HEAD + "deck: {copies: 20}", "limit of 1,024 cards"),
    "ranks": (HEAD + "deck: {ranks: 1..190000}", "limit of 1,024"),
    "piles": (HEAD + "zones:\n" + lines("  pile@: {per: player, seen_by: all}", 400), "limit of 1,024 piles"),
    "dice": (HEAD + "dice:\n  cup: {count: 65, faces: 1..6}", "limit of 64"),
    "faces": (HEAD + "dice:\n  cup: {count: 1, faces: 1..2000}", "limit of 1,024"),
    "range": (steps("assert count(1..999999999999) > 0"), "limit of 200,000 items"),
    "subsets": (steps("let all_hands = 20 of stock"), "limit of 200,000 items"),
    "moves": (action("{pick: {a: stock, b: stock, c: stock, d: stock}}"), "limit of 200,000"),
    "kept list": (
        steps("set kept = 1..2000", above="vars:\n  kept: {type: list of number}\n"),
        "limit of 1,024 items",
    ),
    "steps": (steps("while true: set P1.score = 0"), "limit of 100,000 steps"),
    "iterations": (
        steps("assert sum(sum(a + b + P1.score for a in 1..9999) for b in 1..9999) > 0"),
        "limit of 5,000,000 loop iterations",
    ),
    "routines": (steps("run again", above="routines:\n  again: {do: run again}\n"), "limit of 128"),
    "definitions": (
        steps("assert d0 > 0", above="define:\n" + lines("  d@: d^ + 1", 200) + "  d200: 1\n"),
        "limit of 128",
    ),
    "doubling tuples": (
        steps("assert t40 == t40", above="define:\n  t0: P1.score\n" + lines("  t^: (t@, t@)", 40)),
        "limit of 1,024",
    ),
    "doubling calls": (
        steps("assert d60 > 0", above="define:\n  d0: P1.score\n" + lines("  d^: d@ + d@", 60)),
        "limit of 5,000,000",
    ),
    "variables": (
        HEAD + "deck: {copies: 19}\nvars:\n" + lines("  v@: {per: card, start: 0}", 1_100),
        "limit of 1,000,000 values",
    ),
    "decisions": (HEAD + "phases:\n  waiting: {repeat_until: P1.score > 0}", "limit of 1,000,000 decisions"),
}

PADDING = "_with_a_long_name"

# By name: a file with this many entries, and how many fit in nearly 1 MB.
LARGE = {
    "defines": (lambda n: HEAD + "define:\n" + lines(f"  d@{PADDING}: count(table) + @", n), 20_000),
    "routines": (
        lambda n: (
            HEAD
            + "routines:\n"
            + lines(f"  r@{PADDING}:\n    do: run r^{PADDING}", n)
            + f"  r{n}{PADDING}: {{do: shuffle stock}}\n"
        ),
        15_500,
    ),
    "triggers": (
        lambda n: (
            HEAD + "triggers:\n" + lines(f"  t@{PADDING}:\n    after: waiting\n    do: set P1.score += @", n)
        ),
        13_000,
    ),
    "cards": (
        lambda n: (
            HEAD
            + "deck:\n  cards:\n"
            + lines("    c@:\n" + "\n".join(f"      a{k}{PADDING}: v@" for k in range(33)), n)
        ),
        900,
    ),
    "names": (lambda n: HEAD + "names:\n  word:\n" + lines(f"    - w@{PADDING}", n), 32_000),
    "misspelt names": (lambda n: HEAD + "define:\n" + lines(f"  d@{PADDING}: e@{PADDING}", n), 19_000),
}


def refusal(path):
    """What loading and playing the file is refused with."""
    try:
        state = playrules.load(path).start(seed=1)
        while not state.over:
            state.apply(state.legal_moves()[0])
    except playrules.RuleError as error:
        return str(error)
    return ""
