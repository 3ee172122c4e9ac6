players: 3
options: {}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  dice/cup: [count, faces]
  combos/three_alike: [of_a_kind]
  combos/four_alike: [of_a_kind]
  combos/five_alike: [of_a_kind]
  combos/three_and_two: [groups]
  combos/run_of_four: [run]
  combos/run_of_five: [run]
  define: [pips, showing(n), commonest, joker]
  scoring/upper: [once_each, bonus]
  scoring/upper/categories: [ones, twos, threes, fours, fives, sixes]
  scoring/lower: [once_each]
  scoring/lower/categories: [three_of_a_kind, four_of_a_kind, full_house, small_straight, large_straight, yahtzee,
    chance]
  scoring/extras/categories: [yahtzee_bonus]
  phases/play: [turns_from, repeat_until, do]
  phases/play/vars: [rerolls_left]
  phases/play/actions/reroll/pick: [dice]
  phases/play/actions/reroll/must: [two_rerolls_at_most]
  phases/play/actions/reroll: [do]
  phases/play/actions/score: [note, do]
  phases/play/actions/score/pick: [box]
  phases/play/actions/score/must: [fill_each_box_once]
  phases/play/actions/score/must_if_able: [joker_fills_its_own_number, joker_fills_a_lower_box]
  win/highest_total: [highest]
  bots/steady/rules/take_a_fixed_score: [action, when, highest]
  bots/steady/rules/take_a_small_straight: [action, when]
  bots/steady/rules/keep_the_commonest_face: [action, when]
  bots/steady/rules/score: [highest]
games:
- players: 3
  seed: 103
  told:
  - ac2b7fa4 P1 reroll 6
  - ac2b7fa4 P1 reroll 5
  - a8d3013d P1 score fours
  - 406aa52d P2 reroll 4 4 6
  - b296a16f P2 reroll 1 1 3 4
  - ace987a4 P2 score fours
  - 4409b853 P3 score three_of_a_kind
  - 6945c893 P1 reroll 3
  - 8af0b31b P1 score twos
  - 12bfc9a8 P2 reroll 2 2 3 6
  - 74f84c9b P2 reroll 2 4
  - 157d77f3 P2 score three_of_a_kind
  - e780c2ca P3 reroll 2 2 3 3
  - ad6146ee P3 reroll 1 4
  - 15883ade P3 score threes
  - d705b6a9 P1 score chance
  - f43dc9fa P2 reroll 3 6
  - 5de6f390 P2 score twos
  - 583ff66a P3 reroll 1
  - 825dcc95 P3 reroll 1 5 6 6
  - 4fce133a P3 score chance
  - 5d43aedf P1 score ones
  - 0ccb96c3 P2 reroll 4 5
  - 1f85bf45 P2 reroll 1 6 6
  - be6a884b P2 score four_of_a_kind
  - 61d0f35a P3 reroll 2 5 6
  - 38bb73e8 P3 score ones
  - aa3bb7f6 P1 reroll 2 4
  - 46600fdd P1 reroll 5 5
  - 87cf4f13 P1 score full_house
  - ca86fd0b moves 31-80
  - a59284db moves 81-98
  - 'highest_total: winners [''P1''], scores {''P1'': 86, ''P2'': 38, ''P3'': 66}, payoffs {''P1'': 1, ''P2'': -1,
    ''P3'': -1}'
- players: 4
  seed: 104
  told:
  - 5464b936 P1 score ones
  - 823465a9 P2 score yahtzee
  - 7ae8f981 P3 score full_house
  - 5ecc8240 P4 score large_straight
  - fdc1eb1f P1 score four_of_a_kind
  - fd64102d P2 score large_straight
  - da45ab0e P3 reroll 1 2 5
  - 3ff427a5 P3 score twos
  - 66d26bb1 P4 reroll 3 3 5 5
  - b3feafe0 P4 reroll 2 3 5
  - 43f108f1 P4 score fours
  - e116d47e P1 reroll 1 3 6
  - e116d47e P1 reroll 2 3
  - 6828ac2d P1 score sixes
  - af81ac4e P2 reroll 2
  - a0790ffb P2 reroll 2
  - 4ecc149a P2 score threes
  - 8b981838 P3 score ones
  - 05952011 P4 score three_of_a_kind
  - da601f39 P1 reroll 1 2 3
  - 6555691c P1 score twos
  - 79bbd1ba P2 score full_house
  - ffdc94c4 P3 reroll 1 2 3 6
  - cfd28159 P3 reroll 2 2
  - a6c25763 P3 score four_of_a_kind
  - 9572d523 P4 reroll 3 5 5 6
  - 7a748fca P4 reroll 1 4 4
  - e43dafdf P4 score sixes
  - 25a15125 P1 reroll 2 2 5 5
  - 7dca3ad1 P1 reroll 1 4 4 5
  - 7524a519 moves 31-80
  - b9f2267d moves 81-116
  - 'highest_total: winners [''P1'', ''P4''], scores {''P1'': 77, ''P2'': 21, ''P3'': 32, ''P4'': 77}, payoffs {''P1'':
    1, ''P2'': -1, ''P3'': -1, ''P4'': 1}'
