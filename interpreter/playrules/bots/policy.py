"""Chooses a move from a menu: at random, by a rule file's bot, or by search. `Bot` is the public face."""

from playrules._errors import SetupError, valid_choices
from playrules._playthrough import Playthrough
from playrules._ruleset import Ruleset
from playrules.bots.search.halving import Search, playouts_in
from playrules.bots.strategy import favourites
from playrules.engine.knowledge.redraw import Guess
from playrules.engine.knowledge.sampling import sample
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import checked_seed, derive
from playrules.engine.state.core import Choice

# Streams 0 to 3 of a seed are the game's own generator.
_BOT_STREAM = 4
_ENGINES = ("auto", "interpreter", "native")


def check_engine(engine: str) -> None:
    if engine not in _ENGINES:
        raise SetupError(f"There is no engine `{engine}`.{valid_choices(str(engine), _ENGINES)}")


class Policy:
    def __init__(self, ruleset: Ruleset, name: str, seed: int | None, engine: str = "auto") -> None:
        check_engine(engine)
        self.name = name
        self._strategy = ruleset.program.strategies.get(name)
        self._search: Search | None = None
        if str(name).partition(":")[0] == "search":
            self._search = Search(playouts_in(name), engine)
        elif self._strategy is None and name != "random":
            known = ["random", "search", *ruleset.program.strategies]
            raise SetupError(f"{ruleset.program.name} has no bot `{name}`.{valid_choices(name, known)}")
        guesses = self._strategy is not None and name in ruleset.evaluator.secrets.guessing_bots
        self.needs_memory = guesses or self._search is not None
        self._seed = derive(checked_seed(seed), _BOT_STREAM)

    def choose(self, play: Playthrough, menu: Menu) -> Choice:
        lot = derive(self._seed, play.core.decisions)
        if self._search and len(menu) > 1:
            return self._search.choose(menu, play.history, lot)
        if self._strategy is None or len(menu) == 1:
            return menu[lot * len(menu) >> 64]
        if self._strategy is not menu.program.strategies.get(self.name):
            raise SetupError("This bot was made for another game.")
        seen = menu
        if self.needs_memory:
            # Its rules may read hidden cards, so it is shown a guess at them instead.
            secrets, memory = menu.evaluator.secrets, play.history.memory(menu.seat)
            if self.name in secrets.interpreted_bots:
                world = Guess(menu.evaluator, menu.core, memory, menu.seat, lot).world
            else:
                world = sample(menu.program, menu.core, memory, menu.seat, lot)
            seen = Menu(menu.evaluator, world, menu.seat)
        liked = favourites(self._strategy, seen)
        choice = liked[lot * len(liked) >> 64] if liked else None
        if choice and seen is not menu:
            choice = menu.counterpart(seen, choice)
        return choice or menu[lot * len(menu) >> 64]
