"""The one table of built-in functions, names and steps. The checker, the manual and editors read it."""

from typing import NamedTuple


class Builtin(NamedTuple):
    """One way to call a function. In `parameters` and `result`, T is any one type."""

    name: str
    parameters: tuple[str, ...]
    result: str
    operation: str
    about: str

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


def _function(usage: str, result: str, about: str, operation: str = "") -> Builtin:
    name, _, parameters = usage.rstrip(")").partition("(")
    return Builtin(name, tuple(parameters.split(", ")), result, operation or name, about)


FUNCTIONS = (
    _function("count(list of T)", "number", "How many items there are."),
    _function("empty(list of T)", "bool", "Whether there are no items."),
    _function("sum(list of number)", "number", "The total; 0 for no items."),
    _function("any(list of bool)", "bool", "Whether at least one is true."),
    _function("all(list of bool)", "bool", "Whether none is false."),
    _function("highest(list of T)", "T", "The greatest item, or the first with the greatest `by` key."),
    _function("lowest(list of T)", "T", "The least item, or the first with the least `by` key."),
    _function("max(T, T)", "T", "The greater of the two."),
    _function("min(T, T)", "T", "The lesser of the two."),
    _function("abs(number)", "number", "The number without its sign."),
    _function("first(list of T)", "T", "The first item: a zone's oldest, or bottom, card."),
    _function("first(list of T, number)", "list of T", "Up to that many items from the start.", "first_few"),
    _function("top(list of T)", "T", "The last item: a zone's newest card."),
    _function("top(list of T, number)", "list of T", "Up to that many from the top, top first.", "top_few"),
    _function("sorted(list of T)", "list of T", "The items from least to greatest."),
    _function("reversed(list of T)", "list of T", "The items from last to first."),
    _function("distinct(list of T)", "list of T", "The items without repeats."),
    _function("position(T, list of T)", "number", "Where the item first stands, from 1; 0 if it is absent."),
    _function(
        "after(T, list of T)",
        "T",
        "The item that follows this one, going round from last to first; `none` if it is absent.",
    ),
    _function(
        "starting_at(T, list of T)",
        "list of T",
        "That item and all after it: a card and those on it. Empty if it is absent.",
    ),
    _function("next(player)", "player", "The next active player in the direction of play."),
    _function("next(player, number)", "player", "The active player that many places on; back if negative."),
    _function("around(player)", "list of player", "The active players in turn order, from this one."),
    _function("holder(card)", "player", "The player whose zone the card is in, or `none`."),
    _function("unscored(player)", "list of category", "The `once_each` categories still to be filled."),
    _function("worth(category)", "number", "What `player` would get for that category now."),
    _function("combos(pieces)", "list of combo", "Every combo that these cards or dice can make."),
    _function(
        "combos(pieces, kinds)", "list of combo", "Those of one kind or a list of kinds; takes `length=`."
    ),
    _function("has(pieces, kinds)", "bool", "Whether they contain such a combo; takes `length=`."),
)

NAMES = {
    "player": "Whoever is acting or being judged.",
    "turn": "Whose turn it is.",
    "players": "Every player, active or not, in seat order.",
    "teams": "Every team, in a game that has teams.",
    "direction": "1, or -1 when play goes the other way round. Change it with `set`.",
    "ranks": "The ranks, low to high.",
    "suits": "The suits.",
    "kinds": "The names under `cards`.",
    "all_cards": "Every card in the game, in deck order.",
    "stock": "Where a deck starts, unless it names another zone.",
    "out_of_play": "A zone that nobody sees, for cards that have left the game.",
    "to_move": "Who is being asked, or `none`. For tests and measures.",
    "over": "Whether the game has ended. For tests and measures.",
    "winners": "Who has won. For `payoff`, tests and measures.",
    "ending": "The entry of `win` that ended the game, or `none`. For tests and measures.",
    "true": "Yes.",
    "false": "No.",
    "none": "No value: no card, no player.",
}

STEPS = {
    "move CARDS to ZONE": "Moves cards, dice or whole zones. Also `to bottom of`, `face up`, `face down`.",
    "draw N from ZONE to ZONE": "Moves the top N cards, refilling first. Too few is an error, unless "
    "`draw up to N`. It takes `to bottom of`, `face up` and `face down`. "
    "Without `from` it draws from `stock`; without `to`, to `player.hand`.",
    "deal N to ZONES": (
        "Deals N to each, one at a time. Also `deal up to N from ZONE to ZONES`, `face up`, `face down`."
    ),
    "turn CARDS face up": "Turns cards over where they lie. Also `face down`.",
    "shuffle ZONE": "Puts a zone in random order.",
    "gather": "Returns every card to where its deck starts, unshuffled. `gather ZONE` returns one deck.",
    "roll DICE": "Gives each die a random face.",
    "reveal CARDS to PLAYERS": "Shows cards or dice, to everyone when `to` is left out.",
    "set NAME = VALUE": "Changes a variable, a `let` name or an input. Also `+=`, `-=`, `*=`.",
    "let NAME = VALUE": "Names a value until the end of its block. `let NAME as TYPE = none` gives the type.",
    "score CATEGORY": "Scores a category, or each of a group, for `player`. Also `for PLAYER` and `worth N`.",
    "say TEXT": "Tells everyone. `{expression}` puts a value in the text.",
    "ask PLAYERS": "Offers the actions of this phase or routine. Several choose at once, unless `in order`.",
    "run ROUTINE(INPUTS)": "Runs a routine. `run NAME = ROUTINE(...)` keeps its result.",
    "return VALUE": "Leaves the enclosing routine, with that result if one is given.",
    "next_turn PLAYER": "Says who has the next turn. It takes effect when the pass ends.",
    "end turn": "Ends the current pass of the nearest phase that takes turns.",
    "end PHASE": "Leaves that phase, whatever passes it had left. `end this PHASE` ends only this pass.",
    "cancel": "In a `before` trigger, stops the routine or phase from happening.",
    "check_win": "Tests `win` now, instead of waiting for the end of the pass.",
    "assert CONDITION": "Stops with an error unless the condition holds.",
    "if CONDITION:": "Runs its steps when the condition holds. `else if CONDITION:` and `else:` may follow.",
    "each NAME in LIST:": "Runs its steps for each item. Also `if CONDITION` and `by KEY`, as in a list.",
    "while CONDITION:": "Runs its steps for as long as the condition holds.",
    "match VALUE:": "Runs the steps under the first key that equals or contains the value, or under `else`.",
}
