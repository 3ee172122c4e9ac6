players: 2
options: {dice_each: 5, wild: ones, spot_on: false, deals: 100}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  options/dice_each: [default, range]
  options/wild: [default, values]
  options/spot_on: [default]
  options/deals: [default, range]
  dice/cup: [count, per, seen_by]
  records/claim: [quantity, face]
  vars/opener: [start, display]
  define/wild_face: [ones, sixes, nothing]
  define:
  - matching(cups, face)
  - all_dice
  - dice_in_play
  - found
  - chances(face)
  - expected(face)
  routines/lift_the_cups: [do]
  routines/lose_a_die: [discloses, do]
  routines/lose_a_die/inputs: [who]
  phases/round: [repeat_until, do]
  phases/round/vars/last_bid: [type]
  phases/round/vars/bidder: [type]
  phases/round/phases/bidding: [turns_from, prompt]
  phases/round/phases/bidding/actions/bid/pick: [quantity, face]
  phases/round/phases/bidding/actions/bid/must/bid_higher: [when, that]
  phases/round/phases/bidding/actions/bid: [do]
  phases/round/phases/bidding/actions/liar: [when, do]
  phases/round/phases/bidding/actions/exact: [when, do]
  win/most_dice: [highest]
  bots/counter/rules/liar: [when]
  bots/counter/rules/bid: [when, highest]
  bots/counter/rules/nothing_safe_to_bid: [action]
games:
- players: 2
  seed: 102
  told:
  - 9170285d P1 bid 6 3
  - 7916a051 P2 bid 9 2
  - 1e97c49c P1 bid 9 3
  - 5b18e3e3 P2 bid 10 1
  - e12855ed P1 bid 10 4
  - 737b5c7e P2 liar
  - 5d887fb2 P1 bid 6 5
  - 839d5074 P2 bid 6 6
  - 548a860c P1 bid 7 2
  - 93254b6a P2 bid 8 1
  - 65417a02 P1 bid 9 4
  - b13f16e8 P2 bid 9 6
  - 7f2c6fc6 P1 liar
  - 32448735 P2 bid 4 3
  - 0e9f4ce5 P1 bid 6 4
  - 63da5513 P2 bid 7 6
  - e861d5b4 P1 bid 8 3
  - 1137c9f8 P2 liar
  - b21a96a7 P1 bid 2 1
  - ddd68dac P2 bid 6 4
  - b7dc55cf P1 bid 7 2
  - 4f22fe72 P2 bid 7 5
  - d0e84f90 P1 bid 7 6
  - 68145687 P2 liar
  - 5b9a4582 P1 bid 2 5
  - 03523126 P2 bid 4 6
  - 90e477aa P1 bid 6 4
  - 813b95dd P2 bid 6 5
  - 573d1d50 P1 bid 6 6
  - 68145687 P2 liar
  - b44155bd moves 31-38
  - 'most_dice: winners [''P2''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': -1, ''P2'': 1}'
- players: 3
  seed: 103
  told:
  - 7fa778dd P1 bid 4 4
  - 5ada8abe P2 bid 7 4
  - 2da39d77 P3 bid 15 2
  - b60eec51 P1 liar
  - 2432f6e8 P3 bid 2 1
  - de344455 P1 bid 11 3
  - 536f9921 P2 bid 12 3
  - 6564278a P3 bid 14 3
  - 1355e1a3 P1 bid 14 4
  - 7beeb63a P2 bid 14 6
  - 978edb1d P3 liar
  - 7342c9f7 P2 bid 10 6
  - 6d41044d P3 bid 12 4
  - 8cf4e685 P1 bid 13 1
  - 06b264ae P2 bid 13 4
  - 7936b34d P3 bid 13 6
  - 7f2c6fc6 P1 liar
  - 08792619 P3 bid 2 1
  - 1eaf041d P1 bid 8 6
  - 742f2e81 P2 bid 9 6
  - 3e80869f P3 bid 10 1
  - 4de184e4 P1 bid 10 2
  - 041b2779 P2 bid 11 3
  - 87a359d1 P3 bid 12 2
  - 84d62af9 P1 liar
  - 6f1353c4 P3 bid 9 2
  - 8e9dcb27 P1 bid 10 3
  - cc464146 P2 liar
  - 9170285d P1 bid 1 2
  - 34dfb310 P2 bid 9 4
  - 575b4195 moves 31-63
  - 'most_dice: winners [''P2''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0}, payoffs {''P1'': -1, ''P2'': 1, ''P3'':
    -1}'
