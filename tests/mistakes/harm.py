"""Judges what a mistake does, by playing the game with it and without it."""

import difflib
import json
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import playrules
from mistakes.planting import digest, untested, write
from mistakes.playing import Setup, follow, play, rules_of, setups
from playrules import _limits

HARMS = REFUSED, FAULTS, HANGS, LOSES_A_RULE, PLAYS = "refused", "faults", "hangs", "loses a rule", "plays"

# Decisions in the default set-up, in each of the others, and on the native engine.
_USUAL, _OTHER, _NATIVE = 1_000, 120, 150_000
# Play is counted in decisions, so that a verdict is the same on any machine. These games' cost far more.
_COST = {"Klondike": 8, "Texas Hold'em": 3, "Farkle": 3, "Yahtzee": 2, "Scopa": 1.5}
# A game hangs if it is unfinished at _HORIZON times the original's length. More play may find longer
# originals, so _MARGIN is what has to be left then.
_HORIZON, _MARGIN, _LEAST_HORIZON = 30, 12, 12_000
# It also hangs if it asks one question this often running, and the original a fiftieth as often.
_STUCK = 1_000
# A rule is reached readily if it is reached this often, in more than one game.
_READILY = 10


class Verdict(NamedTuple):
    harm: str
    detail: str = ""


class _Harm(Exception):
    pass


class Original:
    """The game without the mistake. All that is asked of it is kept, since many mistakes share it."""

    def __init__(self, files, effort=1.0, native=True):
        self.files, self.native, self._folder = files, native, tempfile.TemporaryDirectory()
        self.path = write(files, Path(self._folder.name))
        self.game, self.record, self.summary = cache(self._game), cache(self._record), cache(self._summary)
        self.effort = effort / _COST.get(self.game(Setup()).name, 1)

    def _game(self, setup):
        return setup.load(self.path)

    def _record(self, setup, bot, decisions):
        horizon = _LEAST_HORIZON if setup == Setup() else 0
        return play(self.game(setup), bot, decisions, horizon)

    def _summary(self, bot):
        game = self.game(Setup())
        length = playrules.simulate(game, 50, seats=bot, engine="native")["decisions"]["mean"]
        return playrules.simulate(game, int(_NATIVE * self.effort / (length + 5)), seats=bot, engine="native")


class _Trial:
    """Each stage raises `_Harm` if it finds any."""

    def __init__(self, original, files, path):
        self.original, self.files, self.path = original, files, path
        self.games, self.reached, self.records = {}, set(), {}
        self.hits, self.in_games = Counter(), Counter()
        self.spare = 5 * _USUAL * original.effort  # decisions left for seeing long games through

    def load(self):
        try:
            tried = setups(playrules.load(self.path))
        except playrules.RuleError as error:
            raise _Harm(REFUSED, _first_line(error)) from None
        for setup in tried:
            try:
                self.games[setup] = setup.load(self.path)
            except playrules.RuleError as error:
                if _is_sound(self.original.game, setup) or _is_new(self.original, setup):
                    raise _Harm(REFUSED, f"{setup}: {_first_line(error)}") from None

    def sweep(self):
        """Every set-up at random, and with the file's bots in the default and the mixed ones."""
        for setup, game in self.games.items():
            decisions = int((_OTHER if any(setup) else _USUAL) * self.original.effort)
            for bot in ("random", *(game.bots if setup.is_mixed or not any(setup) else ())):
                if _is_new(self.original, setup):
                    usual_length = 0 if setup.is_mixed else self._usual(bot).longest
                    self._play(setup, bot, int(_USUAL * self.original.effort), usual_length)
                elif _is_sound(self.original.record, setup, bot, decisions):
                    usual = self.records[setup, bot] = self.original.record(setup, bot, decisions)
                    self.hits += usual.hits
                    self.in_games += usual.games
                    self._play(setup, bot, decisions, usual.longest if self.spare > 0 else 0)

    def _usual(self, bot):
        return self.original.record(Setup(), bot, int(_USUAL * self.original.effort))

    def _play(self, setup, bot, decisions, usual_length=0, first_seed=0):
        horizon = usual_length and max(int(_LEAST_HORIZON * self.original.effort), _HORIZON * usual_length)
        patience = _STUCK if horizon and 50 * self._usual(bot).streak <= _STUCK else None
        try:
            record = play(self.games[setup], bot, decisions, horizon, first_seed, patience)
        except playrules.PlayError as error:
            raise _Harm(FAULTS, f"{setup}, {bot}: {_first_line(error)}") from None
        self.reached |= record.hits.keys()
        self.spare -= max(0, record.longest - decisions, record.unfinished - decisions)
        if record.streak == patience:
            raise _Harm(HANGS, f"{setup}, {bot}: one question is asked {patience} times running")
        if horizon and record.unfinished >= horizon:
            known = Setup() if _is_new(self.original, setup) else setup
            usual = self.original.record(known, bot, horizon // 6)
            if (longest := max(usual.longest, usual.unfinished)) * _MARGIN <= horizon:
                raise _Harm(HANGS, f"{setup}, {bot}: {horizon} decisions, where {longest} are enough")

    def simulate(self):
        """Far more of the default set-up, for rare faults, endings and actions."""
        game, usual_game = self.games[Setup()], self.original.game(Setup())
        summaries = {bot: self.original.summary(bot) for bot in ("random", *game.bots)}
        longest = max(usual["histograms"]["decisions"]["max"] for usual in summaries.values())
        horizon = max(_LEAST_HORIZON, _MARGIN * longest)
        for bot, usual in summaries.items():
            try:
                with patch.object(_limits, "DECISIONS", horizon):
                    summary = playrules.simulate(game, usual["games"], seats=bot, engine="native")
            except playrules.PlayError as error:
                harm = HANGS if "decisions. Can it end" in str(error) else FAULTS
                raise _Harm(harm, f"{Setup()}, {bot}, natively: {_first_line(error)}") from None
            self.reached |= _counts(game, summary).keys()
            for rule, count in _counts(usual_game, usual).items():
                if count >= max(_READILY, usual["games"] // 100):
                    self.hits[rule] += count
                    self.in_games[rule] += count

    def look_for_rules(self):
        """A rule that seems lost gets much more play, in the set-ups that suit it best."""
        written = {rule for game in self.games.values() for rule in rules_of(game).values()}
        was = _line_finder(self.original.files, self.files)
        tried = set()
        for rule in sorted(written):
            old = rule._replace(line=was(rule.file, rule.line))
            if self.hits[old] < _READILY or self.in_games[old] < 2:
                continue
            for key in sorted(self.records, key=lambda key: -self.records[key].hits[old])[:3]:
                if rule not in self.reached and key not in tried:
                    tried.add(key)
                    self._play(*key, int(4 * _USUAL * self.original.effort), first_seed=1_000)
                    setup, bot = key
                    if bot != "random":  # A rule is not lost just because a changed bot stays away from it.
                        decisions = int(2 * _USUAL * self.original.effort)
                        self.reached |= follow(self.games[setup], self.original.game(setup), bot, decisions)
            if rule not in self.reached:
                what = " ".join(filter(None, (rule.kind, rule.name)))
                raise _Harm(LOSES_A_RULE, f"the {what} at {rule.file}:{rule.line}")


def _first_line(error):
    return str(error).split("\n")[0].rpartition("]: ")[2]


def _is_sound(function, *arguments):
    try:
        function(*arguments)
    except playrules.RuleError:
        return False
    return True


def _is_new(original, setup):
    """Whether only the mistake offers this set-up."""
    usual = original.game(Setup())
    ranges = {name: option.range for name, option in usual.options.items()}
    outside = [
        n not in ranges or (ranges[n] and not ranges[n][0] <= v <= ranges[n][1]) for n, v in setup.options
    ]
    return any(outside) or setup.players not in (None, *usual.player_counts)


def _counts(game, summary):
    """How often each ending and action came up. Actions that share a name cannot be told apart here."""
    rules = set(rules_of(game).values())
    namesakes = Counter(rule[:2] for rule in rules)
    means = {
        r: summary.get(f"{r.kind}s", {}).get(r.name, {}).get("mean") for r in rules if namesakes[r[:2]] == 1
    }
    return {rule: round(mean * summary["games"]) for rule, mean in means.items() if mean}


def _line_finder(before, after):
    """Gives the line that a line of the changed files used to be, even if it was edited or moved."""
    moved = {}
    for name in (name for name in after if after[name] != before[name]):
        old, new = ([line.strip() for line in files[name].split("\n")] for files in (before, after))
        changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        lifted = {old[i]: i for tag, a, b, *_ in changes if tag != "equal" for i in range(a, b)}
        for tag, a, b, c, d in changes:
            for j in range(c, d):
                level = a + j - c if b - a == d - c else -1
                moved[Path(name).name, j + 1] = 1 + (level if tag == "equal" else lifted.get(new[j], level))
    return lambda file, line: moved.get((file, line), line)


def judge(original, files, misread=False):
    with tempfile.TemporaryDirectory() as folder:
        trial = _Trial(original, files, write(files, Path(folder)))
        try:
            trial.load()
            if misread:
                return Verdict(LOSES_A_RULE, "the text is misread")
            trial.sweep()
            if original.native:
                trial.simulate()
            trial.look_for_rules()
        except _Harm as harm:
            return Verdict(*harm.args)
    return Verdict(PLAYS)


@cache
def _original(game):
    return Original(untested(game))


def verdict_on(mistake, folder):
    """`folder` keeps the verdicts, by the text judged. Empty it after changing the judge."""
    kept = folder / f"{digest(mistake.files, mistake.misread)[:24]}.json"
    if not kept.exists():
        verdict = judge(_original(mistake.game), mistake.files, mistake.misread)
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(verdict), "utf-8")
    return Verdict(*json.loads(kept.read_text("utf-8")))
