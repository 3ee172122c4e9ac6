players: 4
options: {deals: 100, starting_chips: 200, big_blind: 2, ante: 0, blinds_rise_every: 0}
packs: {}
keys:
  /: [name, payoff_range]
  players: [min, max, default]
  deck: [ranks, suits]
  options/deals: [default, range]
  options/starting_chips: [default, range]
  options/big_blind: [default, range]
  options/ante: [default, range]
  options/blinds_rise_every: [default, range]
  zones/hand: [per, seen_by]
  zones/board: [seen_by, layout]
  vars: [button]
  vars/chips: [start, per]
  vars/bet: [start, per]
  vars/staked: [start, per]
  vars/acted: [start, per, display]
  combos/high_card: [size]
  combos/pair: [of_a_kind]
  combos/pair/kickers: [count]
  combos/two_pair: [groups]
  combos/two_pair/kickers: [count]
  combos/three_of_a_kind: [of_a_kind]
  combos/three_of_a_kind/kickers: [count]
  combos/straight: [run, order]
  combos/flush: [size, same_suit]
  combos/full_house: [groups]
  combos/four_of_a_kind: [of_a_kind]
  combos/four_of_a_kind/kickers: [count]
  combos/straight_flush: [run, order, same_suit]
  define: [value(five), best_five(cards), hand_value(p), blind, pot, still_in, can_bet, top_bet(among), settled,
    owed, all_in, high_cards, pocket_pair, made, quality]
  phases/round: [repeat_until, do]
  phases/round/deal: [hand]
  routines/bet_up_to/inputs: [who, total]
  routines/bet_up_to: [do]
  routines/betting/inputs: [opener, opening_bet]
  routines/betting/vars/to_match: [start, display]
  routines/betting/vars/least_raise: [start, display]
  routines/betting/phases/speaking: [turns_from, repeat_until, prompt, do]
  routines/betting/phases/speaking/actions/fold: [when, do]
  routines/betting/phases/speaking/actions/check: [when]
  routines/betting/phases/speaking/actions/call: [when, note, do]
  routines/betting/phases/speaking/actions/raise/must/afford_it: [that]
  routines/betting/phases/speaking/actions/raise/must/have_an_opponent: [that]
  routines/betting/phases/speaking/actions/raise/must/face_a_full_raise: [that]
  routines/betting/phases/speaking/actions/raise/pick: [total]
  routines/betting/phases/speaking/actions/raise: [do]
  routines/betting: [always]
  routines/showdown: [when, do]
  routines/award_a_pot: [discloses, do]
  win/most_chips: [highest, payoff]
  bots/solid/rules/raise: [when]
  bots/solid/rules/raise/pick: [total]
  bots/solid/rules/call: [when]
  bots/solid/rules/give_way: [action]
games:
- players: 4
  seed: 104
  told:
  - 961c1313 P4 raise 158
  - a66abed6 P1 fold
  - 093aeb6c P2 fold
  - 46684d8f P3 call
  - c414fb2d P3 raise 30
  - 49972f5b P4 raise 42
  - 64cbac71 P3 call
  - e2b72a49 P2 raise 138
  - 73385347 P3 fold
  - a66abed6 P1 call
  - ccd00fce P1 raise 10
  - 49511bf3 P2 fold
  - 70405fc8 P3 raise 109
  - 6ea14396 P1 raise 318
  - e6946256 P2 call
  - d8b46653 P3 raise 400
  - f1d36d1b P1 fold
  - d3e79f71 P1 raise 15
  - 91603834 P2 fold
  - bdf9f692 P3 raise 581
  - f1d36d1b P1 call
  - f2f2d666 P2 fold
  - 0829f65b P3 fold
  - a48a743c P3 raise 19
  - 8456c395 P1 raise 37
  - 04096101 P2 call
  - 3ac91233 P3 raise 551
  - f1d36d1b P1 fold
  - e6946256 P2 fold
  - eb0345e0 P1 call
  - 01de7f13 moves 31-80
  - 8ee96708 moves 81-88
  - 'most_chips: winners [''P3''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0, ''P4'': 0}, payoffs {''P1'': -200, ''P2'':
    -200, ''P3'': 600, ''P4'': -200}'
- players: 5
  seed: 105
  told:
  - 961c1313 P4 fold
  - 3afe7db7 P5 call
  - 0e43bd01 P1 raise 170
  - 093aeb6c P2 raise 200
  - 64cbac71 P3 call
  - 2e26a67e P5 fold
  - f1d36d1b P1 fold
  - e5cd5355 P1 fold
  - 37af5bc8 P2 fold
  - 961c1313 P4 fold
  - 37af5bc8 P2 raise 374
  - 6111d212 P4 fold
  - 2e26a67e P5 fold
  - f1d36d1b P1 call
  - abc03cf4 P5 fold
  - a1dc6544 P2 call
  - 32d8809e P4 raise 179
  - a3d37a69 P2 fold
  - 201f6970 P2 fold
  - 97f6ec5a P4 raise 123
  - 2e4a75d2 P5 raise 198
  - 6111d212 P4 fold
  - c09666ae P4 fold
  - b7ad5c5c P5 call
  - db422f46 P2 raise 37
  - 352d7b50 P5 raise 133
  - af8e534d P2 fold
  - acd7f032 P5 call
  - 4e66a89a P2 raise 150
  - 6111d212 P4 fold
  - 346bc91e moves 31-40
  - 'most_chips: winners [''P2''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0, ''P4'': 0, ''P5'': 0}, payoffs {''P1'':
    -200, ''P2'': 800, ''P3'': -200, ''P4'': -200, ''P5'': -200}'
