"""A game as a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from playrules._errors import IllegalMove, SetupError, valid_choices
from playrules._facade import inner, public
from playrules._game import Game, State
from playrules._limits import LARGEST_INT
from playrules.engine.state.chance import checked_seed, derive
from playrules.envs._tensors import Encoder
from playrules.envs._text import described
from playrules.envs._tokens import Spelling, Vocabulary

_RENDER_MODES = ["ansi", "human"]
# Streams 0 to 4 of a seed are the game's and its bots'.
_NEXT_GAME_STREAM = 5


@public
class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "playrules_v1",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            advice = valid_choices(str(render_mode), _RENDER_MODES)
            raise SetupError(f"There is no render mode `{render_mode}`.{advice}")
        self.render_mode, self._game = render_mode, game
        self._vocabulary = Vocabulary(inner(game).program)
        self.tokens = list(self._vocabulary.names)
        self._encoder = Encoder(inner(game).program, len(self.tokens))
        self.features = dict(self._encoder.features)
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seats))]
        self.action_spaces = {agent: spaces.Discrete(len(self.tokens)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._state: State | None = None
        self._spelling: Spelling | None = None
        self._next_seed: int | None = None

    def _new_observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(-float(LARGEST_INT), float(LARGEST_INT), (self._encoder.size,), np.float32)
        return spaces.Dict(observation=numbers, action_mask=spaces.Box(0, 1, (len(self.tokens),), np.int8))

    def __reduce__(self) -> tuple[Any, ...]:
        """Like PettingZoo's own environments, a copy has the same settings and must be reset."""
        return Environment, (self._game, self.render_mode)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def game_state(self) -> State:
        if self._state is None:
            raise SetupError("Call `reset` before using the environment.")
        return self._state

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed = checked_seed(self._next_seed if seed is None else seed)
        luck = {key: value for key, value in (options or {}).items() if key in ("given", "stack", "rolls")}
        self._state, self._next_seed = self._game.start(seed, **luck), derive(seed, _NEXT_GAME_STREAM)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def _go_on(self) -> None:
        state = self.game_state
        if state.over:
            self._spelling = None
            self.rewards = dict(zip(self.agents, map(float, state.payoffs.values()), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            seat = inner(state).core.waiting[0]
            self._spelling = self._vocabulary.spelt(inner(state).speller(seat).menu)
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        play = inner(self.game_state)
        if self._spelling is None:
            if action is not None or not self.agents:
                raise IllegalMove("The game is over. Each agent takes one last step, with the action None.")
            self._was_dead_step(action)
            return
        if action is None or not hasattr(action, "__index__"):
            raise IllegalMove(f"An action is a whole number, not {type(action).__name__}.")
        outcome = self._spelling.then(int(action))
        if isinstance(outcome, Spelling):
            self._spelling = outcome
        else:
            play.play(play.core.waiting[0], outcome)
            self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        view = inner(self.game_state).viewer(self.possible_agents.index(agent)).view()
        own = self._spelling if agent == self.agent_selection else None
        mask = np.zeros(len(self.tokens), np.int8)
        mask[own.allowed if own else []] = 1
        return {"observation": self._encoder.encode(view, own.said if own else ()), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        state = self.game_state
        text = described(state.view(state.to_move).to_dict())
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._state = self._spelling = None
