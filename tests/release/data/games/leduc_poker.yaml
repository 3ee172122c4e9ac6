players: 2
options: {}
packs: {}
keys:
  /: [name, players, payoff_range]
  deck: [ranks, suits]
  zones/hand: [per, seen_by]
  zones/board: [seen_by]
  deal: [hand]
  vars/staked: [start, per]
  define: [opponent, owed, my_rank, paired, winnings]
  routines/betting/inputs: [raise_by]
  routines/betting/inputs/raises_left: [default]
  routines/betting: [turns_from, repeat_until]
  routines/betting/actions/fold: [when, do]
  routines/betting/actions/check: [when]
  routines/betting/actions/call: [when, note, do]
  routines/betting/actions/raise: [note, do]
  routines/betting/actions/raise/must/two_raises_a_round: [that]
  phases/play: [do]
  win/fold: [ends_when, winner, payoff]
  win/showdown: [highest, payoff]
  bots/honest/rules/raise: [when]
  bots/honest/rules/call: [when]
  bots/honest/rules/give_way: [action]
games:
- players: 2
  seed: 102
  told:
  - a7599fe5 P1 check
  - c92a5f8d P2 check
  - a7599fe5 P1 raise
  - e51808ec P2 raise
  - f1d36d1b P1 fold
  - 'fold: winners [''P2''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': -5, ''P2'': 5}'
