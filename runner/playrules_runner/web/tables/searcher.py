"""A process that runs the search bot: a line of JSON in for each question, and a line out for the answer."""

import json
import os
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any

import playrules
from playrules_runner.web.rules import game_from

_KEPT_STATES = 32
_states: dict[str, playrules.State] = {}


def _state(question: dict[str, Any]) -> playrules.State:
    moves = [(seat, text) for seat, text in question["moves"]]
    state = _states.pop(question["table"], None)
    if state is None or state.played != moves[: len(state.played)]:
        state = game_from(question["rules"]).start(question["seed"])
    for seat, text in moves[len(state.played) :]:
        state.apply(text, seat)
    _states[question["table"]] = state
    if len(_states) > _KEPT_STATES:
        del _states[next(iter(_states))]
    return state


def _answer(question: dict[str, Any]) -> str | None:
    try:
        state = _state(question)
        bot = playrules.Bot(state.game, question["bot"], seed=question["bot_seed"])
        return str(bot.choose(state, question["seat"]))
    except playrules.PlayrulesError:
        return None


def _listen(questions: SimpleQueue[str]) -> None:
    for line in sys.stdin:
        questions.put(line)
    # The server has gone, perhaps in the middle of a long search.
    os._exit(0)


def main() -> None:
    # Ctrl-C is for the server to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    questions: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    while True:
        print(json.dumps(_answer(json.loads(questions.get()))), flush=True)


if __name__ == "__main__":
    main()
