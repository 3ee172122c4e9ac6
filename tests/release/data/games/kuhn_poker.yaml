players: 2
options: {}
packs: {}
keys:
  /: [name, players, payoff_range]
  deck: [ranks, suits]
  zones/hand: [per, seen_by]
  deal: [hand]
  vars/staked: [start, per]
  define: [opponent, facing_a_bet]
  phases/betting: [turns_from, repeat_until]
  phases/betting/actions/check: [when]
  phases/betting/actions/bet: [when, do]
  phases/betting/actions/fold: [when, do]
  phases/betting/actions/call: [when, do]
  phases/showdown: [do]
  win/fold: [ends_when, winner, payoff]
  win/higher_card: [highest, payoff]
  bots/honest/rules/bet: [when]
  bots/honest/rules/call: [when]
  bots/honest/rules/give_way: [action]
games:
- players: 2
  seed: 102
  told:
  - 9daf88eb P1 check
  - 0b4f0688 P2 check
  - 'higher_card: winners [''P2''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': -1, ''P2'': 1}'
