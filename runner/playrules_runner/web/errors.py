"""Refused requests, and faults worded for the host or, without their details, for a guest."""

import logging
import sys
from pathlib import Path

import playrules
from playrules_runner.common.reporting import report

log = logging.getLogger("playrules.serve")


class Refusal(Exception):
    """Its text is fit for any guest to read."""

    def __init__(self, message: str, status: int = 400, *, stale: bool = False) -> None:
        super().__init__(message)
        self.status, self.stale = status, stale


def tell_host(error: Exception) -> None:
    if isinstance(error, playrules.RuleError) and error.diagnostics:
        report(error.diagnostics, sys.stderr)
    else:
        log.error("%s", error, exc_info=None if isinstance(error, playrules.PlayrulesError) else error)


def fault_text(error: Exception, *, in_full: bool) -> str:
    """A diagnostic can name a path or a hidden card, so most people are told only that there is one."""
    if not isinstance(error, playrules.RuleError):
        return "Something went wrong on the server. The host's terminal says what."
    if in_full and error.diagnostics:
        first = error.diagnostics[0]
        return f"{Path(first.file).name}, line {first.line}: {first.message}"
    return "A rule of this game is faulty. The host's terminal says where."
