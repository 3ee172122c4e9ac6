"""Players that are programs. Each uses only what its seat can see."""

from playrules._errors import SetupError, valid_choices
from playrules._forgetting import forget_held_secrets
from playrules._game import Game
from playrules._moves import Move
from playrules._state import State
from playrules.bots.engine_names import check_engine
from playrules.bots.search.halving import Search, playouts_in
from playrules.bots.strategy import favourites
from playrules.engine.knowledge.sampling import sample
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import checked_seed, derive
from playrules.engine.state.core import Choice

# Streams 0 to 3 of a seed are the game's own generator.
_BOT_STREAM = 4


class Bot:
    """`random`, `search`, `search:PLAYOUTS`, or one of the rule file's own bots.

    Its move depends only on its seed, on what its seat knows, and for `search` on the engine.
    """

    def __init__(
        self, game: Game, name: str = "random", *, seed: int | None = None, engine: str = "auto"
    ) -> None:
        check_engine(engine)
        self.name = name
        self._strategy = game._program.strategies.get(name)
        self._search: Search | None = None
        if str(name).partition(":")[0] == "search":
            self._search = Search(playouts_in(name), engine)
        elif self._strategy is None and name != "random":
            known = ["random", "search", *game.bots]
            raise SetupError(f"{game.name} has no bot `{name}`.{valid_choices(name, known)}")
        guesses = self._strategy is not None and name in game._checked.bots_that_guess
        self._needs_memory = guesses or self._search is not None
        self._seed = derive(checked_seed(seed), _BOT_STREAM)

    def choose(self, state: State, seat: str | None = None) -> Move:
        speller = state._speller(state._seat_or_mover(seat))
        return Move(speller, self._choose(state, speller.menu))

    def _choose(self, state: State, menu: Menu) -> Choice:
        lot = derive(self._seed, state._core.decisions)
        if self._search and len(menu) > 1:
            return self._search.choose(state.game._checked.holding(menu.seat), menu, state._recorded(), lot)
        if self._strategy is None or len(menu) == 1:
            return menu[lot * len(menu) >> 64]
        if self._strategy is not menu.program.strategies.get(self.name):
            raise SetupError("This bot was made for another game.")
        seen = menu
        if self._needs_memory:
            # Its rules may read hidden cards, so it is shown a guess at them instead.
            checked, history, seat = state.game._checked, state._recorded(), menu.seat
            world = sample(menu.program, menu.core, history.memory(seat), seat, lot)
            if self.name in checked.bots_that_forget:
                forget_held_secrets(checked.holding(seat), menu.evaluator, world, history, seat, lot)
            seen = Menu(menu.evaluator, world, menu.seat)
        liked = favourites(self._strategy, seen)
        if not liked:
            return menu[lot * len(menu) >> 64]
        choice = liked[lot * len(liked) >> 64]
        return choice if seen is menu else menu.counterpart(seen, choice) or menu[lot * len(menu) >> 64]
