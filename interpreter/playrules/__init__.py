"""Card and dice games from rule files. The names in `__all__` are public; every module is private."""

from playrules._catalogue import Summary, catalogue
from playrules._checking import check
from playrules._errors import (
    AmbiguousMove,
    Diagnostic,
    IllegalMove,
    PlayError,
    PlayrulesError,
    RuleError,
    SaveError,
    SetupError,
    UnknownMove,
)
from playrules._game import Game, load
from playrules._moves import Move, NumberRange, Offer
from playrules._saving import SavedGame, restore, save
from playrules._state import State, View
from playrules._testing import TestResult, run_tests
from playrules.bots import Bot
from playrules.program.model import Option
from playrules.simulation import simulate
from playrules.source.loader import bundled_games, rule_files
from playrules.source.validation import schema

__all__ = [
    "AmbiguousMove",
    "Bot",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "NumberRange",
    "Offer",
    "Option",
    "PlayError",
    "PlayrulesError",
    "RuleError",
    "SaveError",
    "SavedGame",
    "SetupError",
    "State",
    "Summary",
    "TestResult",
    "UnknownMove",
    "View",
    "bundled_games",
    "catalogue",
    "check",
    "load",
    "restore",
    "rule_files",
    "run_tests",
    "save",
    "schema",
    "simulate",
]
