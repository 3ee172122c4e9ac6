"""The kinds of mistake that authors make. Each yields every edit that would make it in one file."""

import re
from itertools import pairwise

from mistakes.outline import Edit

KINDS = {}

_COMPARISON = r"(?<= )(?:[<>]=?|[=!]=)(?= )"


def kind(function):
    KINDS[function.__name__] = function
    return function


def _misspelt(word):
    middle = len(word) // 2
    swapped = word[: middle - 1] + word[middle] + word[middle - 1] + word[middle + 1 :]
    plural = word[:-1] if word.endswith("s") else word + "s"
    return sorted({word[:middle] + word[middle + 1 :], swapped, plural} - {word})


def _renamed(entry):
    name = entry.key.partition("(")[0]
    return [Edit(entry.start, entry.start + len(name), typo, misread=True) for typo in _misspelt(name)]


def _confused(file, families):
    """Each use of a name, replaced by another of its family."""
    others = {name: [o for o in family if o != name] for family in families for name in family}
    return file.swaps(r"\b\w+\b", others)


def _zone_families(file):
    zones = file.names("zones") + file.names("dice")
    shapes = {
        zone.key: (zone.get("per") and zone.get("per").value, bool(zone.get("piles"))) for zone in zones
    }
    if file.root.get("deck"):
        shapes["stock"] = (None, False)
    return {shape: [name for name in shapes if shapes[name] == shape] for shape in shapes.values()}


def _card_fields(file):
    """Expressions that read the top of a zone, which may be empty."""
    zones = _zone_families(file)
    piles = zones.get((None, False), []) + [f"player.{name}" for name in zones.get(("player", False), [])]
    piles += [f"player.{name}[1]" for name in zones.get(("player", True), [])]
    return [
        f"top({pile}).{'face' if file.root.get('dice') else 'number'}" for pile in piles if pile != "stock"
    ]


# Conditions


@kind
def comparison_turned_round(file):
    """`<` for `>`, or `==` for `!=`."""
    return file.swaps(
        _COMPARISON, {"<": [">"], ">": ["<"], "<=": [">="], ">=": ["<="], "==": ["!="], "!=": ["=="]}
    )


@kind
def comparison_off_by_one(file):
    """`<` for `<=`, or `==` where the value may step past the mark."""
    return file.swaps(_COMPARISON, {"<": ["<="], ">": [">="], "<=": ["<"], ">=": [">", "=="]})


@kind
def and_for_or(file):
    """`and` for `or`, `all` for `any`, or the other way."""
    others = {"and": ["or"], "or": ["and"], "any": ["all"], "all": ["any"]}
    return file.swaps(r"\b(?:and|or)\b|\b(?:any|all)(?=\()", others)


@kind
def dropped_not(file):
    """A `not` is left out."""
    return file.swaps(r"\bnot ", {"not ": [""]})


# Guards


@kind
def dropped_when(file):
    """An action, a condition, a phase or a trigger has no `when`."""
    return [file.dropped(entry) for entry in file.logic if entry.key == "when"]


@kind
def dropped_must(file):
    """An action lacks one of its conditions."""
    return [file.dropped(entry) for entry in file.names("must")]


@kind
def dropped_if(file):
    """Steps run without the `if` that should guard them."""
    for step in file.steps:
        block = step.children[0] if step.children else None
        if block and block.key.startswith("if ") and block.value:
            yield Edit(block.start, block.value_start, "")
        elif block and block.key.startswith("if "):
            inner = file.column(step) - file.column(block.children[0])
            yield Edit(*file.lines_of(step), "".join(file.shifted(e, inner).text for e in block.children))
        elif block and block.key.startswith("each ") and " if " in block.key:
            yield Edit(block.start + block.key.rindex(" if "), block.start + len(block.key), "")


@kind
def shortage_forgotten(file):
    """No `up to`, no `refill`, or `must` for `must_if_able`: the cards needed are taken to be there."""
    yield from file.swaps(r"\bup to ", {"up to ": [""]})
    yield from (file.dropped(entry) for entry in file.entries if entry.key == "refill")
    for entry in file.logic:
        if entry.key == "must_if_able" and not entry.parent.get("must"):
            yield Edit(entry.start, entry.start + len(entry.key), "must")


# Things left out


def _dropped_steps(file, verbs):
    for entry in file.logic:
        if entry.among_steps and re.match(rf"(?:{verbs})\b", entry.value):
            yield file.dropped(entry)


@kind
def dropped_set(file):
    """A counter is never raised, or a flag never set."""
    return _dropped_steps(file, "set")


@kind
def dropped_move(file):
    """Cards are not moved or drawn, or dice not rolled."""
    return _dropped_steps(file, "move|draw|deal|roll|gather")


@kind
def dropped_end(file):
    """`end turn`, or another step that hands play on, is forgotten."""
    return _dropped_steps(file, "end|next_turn|return|cancel|check_win")


@kind
def dropped_pass(file):
    """There is no action for a player who can, or wants to, do nothing else."""
    ways_out = {"pass", "end", "stand", "hold", "fold", "check", "resign", "done", "stop", "decline", "liar"}
    # Where a bot names the action, its author has not forgotten it.
    ways_out -= set(re.findall(r"(\w+)[:,}\]]", file.text.partition("\nbots:")[2]))
    actions = [each for each in file.names("actions") if len(each.parent.children) > 1]
    return [file.dropped(action) for action in actions if action.key in ways_out]


@kind
def dropped_row(file):
    """A lookup table or a `match` lacks its `else`, or its last row."""
    for entry in file.logic:
        is_table = entry.under("define") or entry.key.startswith("match ")
        if is_table and len(entry.children) > 1 and entry.children[-1].key != "-":
            yield file.dropped(entry.children[-1])


@kind
def dropped_ending(file):
    """One way for the game or a phase to end is left out."""
    yield from (file.dropped(entry) for entry in file.names("win") if len(entry.parent.children) > 1)
    for entry in file.logic:
        if entry.key in ("repeat_until", "ends_when"):
            yield file.dropped(entry)
            kept, _, lost = entry.value.rpartition(" or ")
            if kept and lost.count("(") == lost.count(")") and kept[0] != '"':
                yield Edit(entry.value_start, entry.end, kept)


# The wrong thing


@kind
def slipped_digit(file):
    """A number is one out, or has a digit too many or too few."""
    for found in file.find(r"(?<![\w.])\d+\b|(?<=\.\.)\d+\b"):
        number = int(found[0])
        slips = {number + 1, abs(number - 1)} | ({number * 10, number // 10} if number > 9 else set())
        yield from (Edit(*found.span(), str(slip)) for slip in sorted(slips))


@kind
def wrong_zone(file):
    """One zone is named for another of the same shape."""
    return _confused(file, _zone_families(file).values())


@kind
def wrong_variable(file):
    """One variable is named for another of the same type."""
    families = {("player", "number"): ["score"]}
    for variable in file.names("vars"):
        written = {child.key: child.value for child in variable.children}
        start = written.get("start", variable.value)
        guess = "number" if start.isdigit() else "bool" if start in ("true", "false") else variable.key
        families.setdefault((written.get("per"), written.get("type", guess)), []).append(variable.key)
    return _confused(file, families.values())


@kind
def wrong_player(file):
    """`player` is written for the loop's `p` or another player, or `next` is forgotten."""
    for found in file.find(r"\b(?:p|who|other|taker|target|dealer(?=\.))(?=\.|\))|\bnext\((\w+)\)"):
        yield Edit(*found.span(), found[1] or "player")


@kind
def let_for_set(file):
    """`let` makes a new name, and the variable keeps its value."""
    for step in file.logic:
        if step.among_steps and (found := re.match(r"set (\w+) ([-+]?)= ", step.value)):
            name, sign = found.groups()
            scope_end = step.parent.end if step.key == "-" else step.end
            unread = not re.search(rf"\b{name}\b", file.text[step.end : scope_end])
            text = f"let {name} = " + (f"{name} {sign} " if sign else "")
            yield Edit(step.value_start, step.value_start + found.end(), text, misread=unread)


@kind
def wrong_event(file):
    """A trigger has `before` for `after`, `enters` for `leaves`, or the other way."""
    others = {"before": "after", "after": "before", "enters": "leaves", "leaves": "enters"}
    for event in (event for trigger in file.names("triggers") for event in trigger.children):
        if event.key in others:
            yield Edit(event.start, event.start + len(event.key), others[event.key])


# Order and layout


def _neighbours(file):
    return [
        pair for steps in dict.fromkeys(s.parent for s in file.steps) for pair in pairwise(steps.children)
    ]


@kind
def steps_swapped(file):
    """Two steps are in the wrong order."""
    for first, second in _neighbours(file):
        if not any(file.text.startswith(("say ", "let ", "else"), step.start) for step in (first, second)):
            (start, middle), (resume, end) = file.lines_of(first), file.lines_of(second)
            yield Edit(start, end, file.text[resume:end] + file.text[middle:resume] + file.text[start:middle])


@kind
def step_misindented(file):
    """A step falls into the block above it, or the last of a block falls out."""
    for first, second in _neighbours(file):
        inner = first.children[0].children if first.children else []
        if inner and inner[0] in file.steps and not file.text.startswith("else", second.start):
            columns = file.column(inner[0]) - file.column(first)
            yield file.shifted(second, columns)
            yield from [file.shifted(inner[-1], -columns)] if len(inner) > 1 else []


@kind
def say_swallows_a_step(file):
    """The step after a `say` is indented too far, and becomes part of the sentence."""
    for first, second in _neighbours(file):
        if first.value.startswith("say ") and second.value:
            yield file.shifted(second, 2)._replace(misread=True)


@kind
def hash_in_a_sentence(file):
    """A `#` in a message starts a comment."""
    for entry in file.entries:
        is_sentence = entry.key in ("prompt", "note") or (entry.among_steps and entry.value[:4] == "say ")
        if is_sentence and entry.value[:1].isalpha() and not entry.parent.flow:
            yield Edit(entry.end, entry.end, " See rule #2.", misread=True)
            for found in re.finditer(r"(?<= )\{(p|player|who|taker)\}", entry.value):
                start, end = (entry.value_start + offset for offset in found.span())
                yield Edit(start, end, f"Player #{{{found[1]}.number}}", misread=True)


# Spelling


@kind
def misspelt_name(file):
    """A name in an expression, or a key of the language, has a slip of the fingers."""
    for found in file.find(r"\b[a-z_]{5,}\b"):
        yield Edit(*found.span(), _misspelt(found[0])[0])
    for entry in file.logic:
        if entry.key in ("repeat_until", "turns_from", "ends_when", "actions", "prompt"):
            yield from _renamed(entry)


@kind
def misspelt_attribute(file):
    """One card has its own spelling of an attribute that the others share."""
    groups = [group for group in file.names("cards") if group.path[0] in ("deck", "decks")]
    attributes = [each for group in groups for each in group.children]
    keys = [each.key for each in attributes]
    for each in attributes:
        if each.key not in ("about", "copies", "rank", "suit") and keys.count(each.key) > 1:
            yield from _renamed(each)


@kind
def misspelt_override(file):
    """A variant adds an entry where it means to replace its parent's."""
    inherited = {entry.path for entry in file.parent.entries} if file.parent else set()
    for section in ("options", "define", "zones", "phases", "routines", "actions"):
        for entry in file.names(section):
            yield from _renamed(entry) if entry.path in inherited and entry.value != "remove" else []


# What only a table or a bot works out


@kind
def text_reads_a_top_card(file):
    """A prompt, note or message shows the top of a zone that may be empty."""
    fields = _card_fields(file)
    for entry in file.entries:
        for field in () if entry.parent.flow else fields:
            if entry.key == "actions" and not entry.parent.get("prompt"):
                yield file.added(entry, f"prompt: The last one was {{{field}}}.")
            elif entry.key == "do" and entry.parent.under("actions") and not entry.parent.get("note"):
                yield file.added(entry, f"note: after {{{field}}}")
            elif entry.key == "prompt" or (entry.among_steps and entry.value.startswith("say ")):
                end = entry.end - entry.value.endswith('"')
                yield Edit(end, end, f" The last one was {{{field}}}.")


@kind
def bot_rule_unguarded(file):
    """A bot's rule divides by what may be 0, or reads the top of what may be empty."""
    counters = [each.key for each in file.names("vars") if each.value == "0"]
    tests = [f"100 // {number} > 2" for number in ("player.score", *counters)]
    tests += [f"{field} > 2" for field in _card_fields(file)]
    for when in (e for e in file.entries if e.path[0] == "bots" and e.key == "when"):
        end = when.end - when.value.endswith('"')
        yield from (
            Edit(end, end, f" and {test}") for test in tests if not (when.parent.flow and "[" in test)
        )
        yield from [file.dropped(when)] if re.search(r"empty|none", when.value) else []


# Promises that the rules do not keep


@kind
def wider_player_range(file):
    """`players` allows more, or fewer, than the rules were written for."""
    if (players := file.root.get("players")) and players.value:
        seats = int(players.value)
        for low, high in ((seats, seats + 1), (seats, seats + 2), (max(seats - 1, 1), seats)):
            text = f"{{min: {low}, max: {high}, default: {seats}}}"
            yield from [Edit(players.value_start, players.end, text)] if low < high else []
    elif players:
        for bound, change in ((players.get("min"), -1), (players.get("max"), 1), (players.get("max"), 4)):
            if (seats := int(bound.value) + change) > 0:
                yield Edit(bound.value_start, bound.end, str(seats))


@kind
def wider_option_range(file):
    """An option's `range` starts lower, or ends higher, than the rules can bear."""
    for entry in file.entries:
        if entry.path[0] == "options" and entry.key == "range":
            low, high = map(int, entry.value.split(".."))
            wider = [f"{low}..{2 * high}"] * (high < 20) + [f"0..{high}"] * (low > 0)
            yield from (Edit(entry.value_start, entry.end, text) for text in wider)


@kind
def narrow_payoff_range(file):
    """`payoff_range` leaves out the losers, or the biggest win."""
    if stated := file.root.get("payoff_range"):
        low, high = stated.value.split("..")
        for text in (f"0..{high}", f"{low}..{int(high) - 1 if high.isdigit() else low.lstrip('-')}"):
            yield Edit(stated.value_start, stated.end, text)
    elif win := file.root.get("win"):
        yield file.added(win, f"payoff_range: {'-100..100' if 'payoff:' in file.text else '0..1'}")
