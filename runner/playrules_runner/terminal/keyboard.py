"""Reads what a person types: with editing and completion in a terminal, and a line at a time from a pipe."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completion


def next_words(typed: str, phrases: Iterable[str]) -> list[str]:
    """The words that could finish the one being typed."""
    *done, last = typed.lower().lstrip().split(" ")
    candidates = (phrase.split() for phrase in phrases if phrase.lower().startswith(" ".join([*done, last])))
    return list(dict.fromkeys(words[len(done)] for words in candidates if len(words) > len(done)))


class Keyboard:
    def __init__(self) -> None:
        self.is_live = sys.stdin.isatty()
        self._edits = self.is_live and sys.stdout.isatty() and os.environ.get("TERM", "") != "dumb"
        # One history for each seat, so that the up arrow never recalls another player's secret.
        self._prompts: dict[str, PromptSession[str]] = {}

    def read(self, prompt: str, seat: str = "", phrases: Iterable[str] = ()) -> str:
        """Raises EOFError or KeyboardInterrupt when the person leaves."""
        if self._edits:
            return self._edit(prompt, seat, phrases)
        print(prompt, end="", flush=True)
        line = sys.stdin.readline()
        if not self.is_live or not line:
            print("".join(filter(str.isprintable, line)))
        if not line:
            raise EOFError
        return line.strip().lstrip("\ufeff")

    def _edit(self, prompt: str, seat: str, phrases: Iterable[str]) -> str:
        from prompt_toolkit import PromptSession, completion, document, output, shortcuts

        listed: list[str] = []

        class Words(completion.Completer):
            def get_completions(
                self, typed: document.Document, _: completion.CompleteEvent
            ) -> Iterator["Completion"]:
                listed.extend(phrases)  # An iterator, so that moves are spelt only if Tab is pressed.
                for word in next_words(typed.text_before_cursor, listed):
                    yield completion.Completion(word, -len(typed.text_before_cursor.split(" ")[-1]))

        phrases = iter(phrases)
        if seat not in self._prompts:
            terminal = output.create_output()
            # Asking where the cursor is stalls on terminals that never answer.
            setattr(terminal, "enable_cpr", False)  # noqa: B010
            style = shortcuts.CompleteStyle.READLINE_LIKE
            self._prompts[seat] = PromptSession(
                output=terminal, complete_style=style, complete_while_typing=False
            )
        return self._prompts[seat].prompt(prompt, completer=Words()).strip()
