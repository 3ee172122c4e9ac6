AmbiguousMove:
  bases: [BaseException, Exception, IllegalMove, PlayrulesError, ValueError]
AmbiguousMove():
  positional_or_keyword: [message, rule=None]
AmbiguousMove.rule: {}
Bot:
  bases: []
Bot():
  positional_or_keyword: [game, name='random']
  keyword_only: [seed=None, engine='auto']
Bot.choose():
  positional_or_keyword: [state, seat=None]
Bot.name: {}
Coverable:
  bases: [tuple]
Coverable():
  positional_or_keyword: [kind, name, file, line, reached]
Coverable.file: {}
Coverable.kind: {}
Coverable.line: {}
Coverable.name: {}
Coverable.reached: {}
Diagnostic:
  bases: []
Diagnostic():
  positional_or_keyword: [file, line, column, severity, code, message, source_line='', length=1, notes=()]
Diagnostic.code: {}
Diagnostic.column: {}
Diagnostic.file: {}
Diagnostic.length: {}
Diagnostic.line: {}
Diagnostic.message: {}
Diagnostic.notes: {}
Diagnostic.noting():
  var_positional: ['...']
Diagnostic.severity: {}
Diagnostic.source_line: {}
Diagnostic.to_dict(): {}
Game:
  bases: []
Game.about: {}
Game.actions: {}
Game.bots: {}
Game.cards: {}
Game.glossary: {}
Game.name: {}
Game.options: {}
Game.packs: {}
Game.player_counts: {}
Game.resolved_text(): {}
Game.seats: {}
Game.source: {}
Game.start():
  positional_or_keyword: [seed=None]
  keyword_only: [given=None, stack='', rolls=(), trace=None]
IllegalMove:
  bases: [BaseException, Exception, PlayrulesError, ValueError]
IllegalMove():
  positional_or_keyword: [message, rule=None]
IllegalMove.rule: {}
Move:
  bases: []
Move.action: {}
Move.automatic: {}
Move.label: {}
Move.note: {}
Move.parts: {}
Move.picks: {}
Move.seat: {}
NumberRange:
  bases: [tuple]
NumberRange():
  positional_or_keyword: [start, low, high]
NumberRange.high: {}
NumberRange.low: {}
NumberRange.start: {}
Offer:
  bases: [tuple]
Offer():
  positional_or_keyword: [action, about, picks, moves, ranges]
Offer.about: {}
Offer.action: {}
Offer.moves: {}
Offer.picks: {}
Offer.ranges: {}
Option:
  bases: [tuple]
Option():
  positional_or_keyword: [name, about, default, value, range, values]
Option.about: {}
Option.allowed: {}
Option.default: {}
Option.name: {}
Option.range: {}
Option.value: {}
Option.values: {}
PlayError:
  bases: [BaseException, Exception, PlayrulesError, RuleError]
PlayError():
  var_positional: ['...']
PlayrulesError:
  bases: [BaseException, Exception]
RuleError:
  bases: [BaseException, Exception, PlayrulesError]
RuleError():
  var_positional: ['...']
RuleError.diagnostics: {}
SaveError:
  bases: [BaseException, Exception, PlayrulesError]
SaveError():
  positional_or_keyword: [message]
SavedGame:
  bases: [tuple]
SavedGame():
  positional_or_keyword: [state, seats]
SavedGame.seats: {}
SavedGame.state: {}
SetupError:
  bases: [BaseException, Exception, PlayrulesError, RuleError, ValueError]
SetupError():
  positional_or_keyword: [message]
SetupError.diagnostics: {}
State:
  bases: []
State.apply():
  positional_or_keyword: [move, seat=None]
State.clone(): {}
State.ending: {}
State.evaluate():
  positional_or_keyword: [expression]
State.events():
  positional_or_keyword: [seat, start=0]
State.game: {}
State.legal_moves():
  positional_or_keyword: [seat=None]
State.log():
  positional_or_keyword: [seat]
State.offers():
  positional_or_keyword: [seat=None]
State.over: {}
State.payoffs: {}
State.played: {}
State.read_move():
  positional_or_keyword: [text, seat=None]
State.rewound():
  positional_or_keyword: [moves]
State.sample():
  positional_or_keyword: [seat, seed=None]
State.scores: {}
State.seed: {}
State.to_move: {}
State.view():
  positional_or_keyword: [seat]
State.waiting: {}
State.winners: {}
Summary:
  bases: [tuple]
Summary():
  positional_or_keyword: [name, about, player_counts]
Summary.about: {}
Summary.name: {}
Summary.player_counts: {}
TestResult:
  bases: []
TestResult():
  positional_or_keyword: [name, file, line, failures=(), table=()]
TestResult.failures: {}
TestResult.file: {}
TestResult.line: {}
TestResult.name: {}
TestResult.passed: {}
TestResult.table: {}
TestRun:
  bases: [tuple]
TestRun():
  positional_or_keyword: [results, coverage, errors]
TestRun.coverage: {}
TestRun.errors: {}
TestRun.results: {}
UnknownMove:
  bases: [BaseException, Exception, IllegalMove, PlayrulesError, ValueError]
UnknownMove():
  positional_or_keyword: [message, rule=None]
UnknownMove.rule: {}
View:
  bases: []
View.to_dict(): {}
Workspace:
  bases: []
Workspace():
  positional_or_keyword: [unsaved]
  keyword_only: [confined=False]
Workspace.completions():
  positional_or_keyword: [path, line, column]
Workspace.diagnostics():
  positional_or_keyword: [path]
Workspace.files():
  positional_or_keyword: [game]
Workspace.load():
  positional_or_keyword: [game]
  keyword_only: [players=None, options=None, packs=(), without_packs=()]
Workspace.meanings():
  positional_or_keyword: [path, line, column]
Workspace.run_tests():
  positional_or_keyword: [game]
as_test():
  positional_or_keyword:
  - state
  - name='the game so far'
bundled_games(): {}
catalogue(): {}
check():
  var_positional: ['...']
  keyword_only: [games=None]
compare():
  positional_or_keyword: [variants, games]
  keyword_only: [seats='random', measures=None, by=(), skill=None, skill_games=None, seed=0, engine='auto', jobs=1,
    cluster=None, progress=None, partial=False]
envs: {}
load():
  positional_or_keyword: [game]
  keyword_only: [players=None, options=None, packs=(), without_packs=()]
restore():
  positional_or_keyword: [path]
rule_files():
  positional_or_keyword: [path]
run_tests():
  var_positional: ['...']
  keyword_only: [named='', trace=None]
save():
  positional_or_keyword: [state, path]
  keyword_only: [seats=()]
schema():
  positional_or_keyword: [name='rules']
simulate():
  positional_or_keyword: [game, games]
  keyword_only: [seats='random', measures=None, by=(), skill=None, skill_games=None, seed=0, engine='auto', jobs=1,
    cluster=None, progress=None, partial=False]
envs.openspiel_game():
  positional_or_keyword: [game]
  keyword_only: [zero_sum=False]
envs.pettingzoo_env():
  positional_or_keyword: [game]
  keyword_only: [render_mode=None]
