"""Card and dice games from rule files. The names in `__all__` are public; every other module is private."""

from playrules import envs
from playrules._catalogue import Summary, catalogue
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
from playrules._game import Game, State, load
from playrules._moves import Move, NumberRange, Offer
from playrules._saving import SavedGame, restore, save
from playrules._view import View
from playrules.authoring.checking import check
from playrules.authoring.coverage import Coverable
from playrules.authoring.diff.report import diff
from playrules.authoring.dump import as_test
from playrules.authoring.playtest.report import Played
from playrules.authoring.testing import TestResult, TestRun, run_tests
from playrules.authoring.workspace import Workspace
from playrules.bots import Bot
from playrules.learning import train
from playrules.program.model import Option
from playrules.simulation.entry_points import compare, simulate
from playrules.simulation.sweeping import sweep
from playrules.source.finding import bundled_games, rule_files
from playrules.source.validation import schema

__all__ = [
    "AmbiguousMove",
    "Bot",
    "Coverable",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "NumberRange",
    "Offer",
    "Option",
    "PlayError",
    "Played",
    "PlayrulesError",
    "RuleError",
    "SaveError",
    "SavedGame",
    "SetupError",
    "State",
    "Summary",
    "TestResult",
    "TestRun",
    "UnknownMove",
    "View",
    "Workspace",
    "as_test",
    "bundled_games",
    "catalogue",
    "check",
    "compare",
    "diff",
    "envs",
    "load",
    "restore",
    "rule_files",
    "run_tests",
    "save",
    "schema",
    "simulate",
    "sweep",
    "train",
]
