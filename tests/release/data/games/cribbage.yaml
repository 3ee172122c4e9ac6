players: 2
options: {target: 121, deals: 100, skunks: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  options/target: [default, range]
  options/deals: [default, range]
  options/skunks: [default]
  deck: [ranks, suits]
  zones/hand: [per, seen_by]
  zones/crib: [seen_by]
  zones/starter: [seen_by]
  zones/pile: [seen_by]
  zones/played: [per, seen_by]
  combos/pair: [of_a_kind]
  combos/sequence: [run]
  define:
  - pips(cards)
  - still_in(who)
  - alike(cards)
  - pair_made(cards)
  - run_made(cards)
  - fifteen_points(cards)
  - pair_points(cards)
  - run_points(cards)
  - one_suit(cards)
  - flush_points(four, cut, is_crib)
  - nob_points(four, cut)
  - pegged(who)
  - stake(who)
  scoring/the_cut/categories: [his_heels]
  scoring/the_play/categories: [fifteen, pairing, run, thirty_one]
  scoring/the_go/categories: [last_card]
  scoring/the_show/categories: [fifteens, pairs, runs, flush, his_nob]
  routines/count_hand/inputs: [who, four]
  routines/count_hand: [do]
  phases/round: [turns_from, repeat_until]
  phases/round/deal: [hand, crib]
  phases/round/vars: [dealer]
  phases/round/vars/said_go: [start, per, display]
  phases/round/phases/discarding: [ask, prompt]
  phases/round/phases/discarding/actions/discard/pick: [cards]
  phases/round/phases/discarding/actions/discard: [do]
  phases/round/phases/cutting: [do]
  phases/round/phases/pegging: [turns_from, repeat_until, prompt, do]
  phases/round/phases/pegging/actions/play/pick: [card]
  phases/round/phases/pegging/actions/play/must/stay_within_31: [that]
  phases/round/phases/pegging/actions/play: [note, do]
  phases/round/phases/pegging/actions/go: [automatic, do]
  phases/round/phases/pegging/actions/go/must/play_if_you_can: [that]
  phases/round/phases/showing: [do]
  win/pegged_out: [ends_when, highest, payoff]
  win/after_the_last_deal: [highest]
  bots/steady/rules/discard: [highest]
  bots/steady/rules/play: [highest]
games:
- players: 2
  seed: 102
  told:
  - f16f4ea6 P1 discard AD 5H
  - 7a43dd0b P2 discard 6H KS
  - ab6dd9bb P2 play KD
  - d3622154 P1 play QD
  - 22f4854d P2 play QS
  - de7e95aa P1 go
  - cc02c632 P2 go
  - 7436f957 P1 play 4D
  - f2312995 P2 play 6S
  - 547c7257 P1 play JS
  - 7f58dbea P2 play 2D
  - 2a9d9726 P1 play 2S
  - 6c993d4d P1 discard 5D 8S
  - e515f258 P2 discard 5H 7D
  - aab82c97 P1 play AS
  - b588716a P2 play 9S
  - 9ed9f0d6 P1 play KS
  - 4f667d5a P2 play AD
  - ee187fe4 P1 play 8H
  - cc02c632 P2 go
  - de7e95aa P1 go
  - 55e4e10e P2 play JH
  - fef40651 P1 play 10S
  - 9b27d96a P2 play QS
  - 32073511 P1 discard AS 8S
  - c5f45550 P2 discard 7H JH
  - 62cb23fd P2 play 4D
  - b59aec79 P1 play AD
  - fe1b57b3 P2 play 5D
  - 581281e4 P1 play 6S
  - af3a141a moves 31-80
  - 01d3eb7a moves 81-130
  - 0f51c95a moves 131-143
  - 'pegged_out: winners [''P1''], scores {''P1'': 122, ''P2'': 80}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - b54beb0e P1 discard 9D
  - c4f72b99 P2 discard 8H
  - e127195d P3 discard KC
  - c0d90074 P2 play 6H
  - 6f984f90 P3 play JH
  - 287b7b3f P1 play 10H
  - a9c32da9 P2 play 3C
  - 1632df59 P3 play 2D
  - 0d813c21 P1 play JD
  - 07329049 P2 play AH
  - 581f0c16 P3 play KS
  - e8d8de9d P1 play JS
  - 6690a280 P2 play 7S
  - ff9c631f P3 play 7H
  - d1ccf867 P1 play 5C
  - fb2a39ea P1 discard 4D
  - 558ebf56 P2 discard 9H
  - 098cbcf1 P3 discard JS
  - ae2e0096 P3 play 2D
  - d9c446d7 P1 play 7D
  - b3d100a4 P2 play QS
  - 44853b9d P3 play 7C
  - 98eab495 P1 play 5C
  - 196e5c6f P2 play QC
  - 61ffabc9 P3 play JD
  - 61098106 P1 play 8D
  - cc02c632 P2 go
  - a3ae13a8 P3 go
  - 6eb62d45 P1 play AH
  - c66a90ad P2 play JC
  - 15cbf81a moves 31-80
  - a82fd9b3 moves 81-130
  - f68dc876 moves 131-180
  - 3ffda5d4 moves 181-190
  - 'pegged_out: winners [''P1''], scores {''P1'': 121, ''P2'': 96, ''P3'': 82}, payoffs {''P1'': 2, ''P2'': -1,
    ''P3'': -1}'
