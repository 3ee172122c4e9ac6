players: 3
options: {target: 10000, opening: 500, three_ones: 1000, doubling: false, three_pairs_worth: 1500, must_roll_hot_dice: false,
  penalty: 0}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  options/target: [default, range]
  options/opening: [default, range]
  options/three_ones: [default, values]
  options/doubling: [default]
  options/three_pairs_worth: [default, range]
  options/must_roll_hot_dice: [default]
  options/penalty: [default, values]
  dice/cup: [count]
  zones/kept: [seen_by]
  vars/farkles_in_a_row: [start, per, display]
  vars/finisher: [type, display]
  combos/single: [of_a_kind, ranks]
  combos/triplet: [of_a_kind]
  combos/big_set: [of_a_kind]
  combos/straight: [run]
  combos/three_pairs: [groups, where]
  combos/four_and_pair: [groups, where]
  combos/two_triplets: [groups]
  define: [triplet_points(face), points(combo), totals(dice), value(dice)]
  define/doubled: ['4', '5', '6']
  define/fixed_points: [straight, two_triplets, else]
  phases/play: [turns_from, repeat_until, do, prompt]
  phases/play/vars: [at_stake]
  phases/play/actions: [roll]
  phases/play/actions/bank/must/get_on_the_board: [when, that]
  phases/play/actions/bank/must/roll_hot_dice: [when, that]
  phases/play/actions/bank: [do]
  routines/throw/vars/scoring_faces: [type, display]
  routines/throw: [do, prompt]
  routines/throw/actions/keep/pick: [dice]
  routines/throw/actions/keep/must/every_die_scores: [that]
  routines/throw/actions/keep: [note, do]
  win/highest_score: [highest]
  bots/steady/rules/keep_all: [action, when]
  bots/steady/rules/keep_the_best: [action, highest]
  bots/steady/rules/catch_up: [action, when]
  bots/steady/rules/bank: [when]
  bots/steady/rules: [roll]
games:
- players: 3
  seed: 103
  told:
  - b18914d7 P1 keep 5
  - d6005a9b P1 roll
  - 9e1cddd6 P1 keep 1
  - d6005a9b P1 roll
  - 9e1cddd6 P1 keep 1
  - d6005a9b P1 roll
  - eca0a48e P1 keep 5
  - d6005a9b P1 roll
  - 895a6779 P1 keep 1
  - d6005a9b P1 roll
  - 895a6779 P1 keep 1
  - 40b0886a P1 bank
  - 75fb73f8 P2 keep 6 6 6
  - f6fc4e71 P2 roll
  - 9dffcee1 P2 keep 5
  - f6fc4e71 P2 bank
  - ce4ebd60 P3 keep 2 2 2
  - 390f3aca P3 roll
  - 0eb88c2d P3 keep 1
  - 390f3aca P3 roll
  - a92c9d14 P3 keep 1
  - 390f3aca P3 roll
  - 895a6779 P1 keep 1
  - 40b0886a P1 roll
  - 9dffcee1 P2 keep 5
  - f6fc4e71 P2 bank
  - c78afc9d P3 keep 1 6 6 6 6
  - 73277156 P3 bank
  - 992c248d P1 keep 1 1 5
  - 40b0886a P1 bank
  - 34819358 moves 31-80
  - d15fe8e8 moves 81-130
  - fc7e5f9f moves 131-180
  - 2d9944fa moves 181-230
  - b6ba01d7 moves 231-280
  - d5df227a moves 281-330
  - d6cea951 moves 331-342
  - 'highest_score: winners [''P2''], scores {''P1'': 7000, ''P2'': 10200, ''P3'': 6000}, payoffs {''P1'': -1, ''P2'':
    1, ''P3'': -1}'
- players: 4
  seed: 104
  told:
  - f03b7711 P1 keep 5
  - d6005a9b P1 roll
  - 7a015dc2 P1 keep 6 6 6
  - 40b0886a P1 bank
  - 13666e5d P2 keep 5 5
  - cebd7c03 P2 roll
  - 1349a03f P3 keep 5
  - 390f3aca P3 roll
  - 3a600499 P3 keep 1 1
  - 390f3aca P3 roll
  - a92c9d14 P3 keep 1
  - 390f3aca P3 roll
  - a92c9d14 P3 keep 1
  - 390f3aca P3 roll
  - 835a9574 P4 keep 5
  - 9c945775 P4 roll
  - 1b837048 P4 keep 1
  - 9c945775 P4 roll
  - 3e73efd9 P4 keep 1
  - 9c945775 P4 roll
  - a7e2105c P4 keep 1
  - 9c945775 P4 roll
  - 9e1cddd6 P1 keep 1
  - 40b0886a P1 roll
  - b18914d7 P1 keep 1
  - 40b0886a P1 roll
  - b5fb4532 P1 keep 1
  - 40b0886a P1 roll
  - eca0a48e P1 keep 5
  - 40b0886a P1 bank
  - ca08e4a8 moves 31-80
  - 870e19ee moves 81-130
  - 6512c366 moves 131-180
  - 5ec0bff3 moves 181-230
  - 47184f70 moves 231-280
  - 8f23d57c moves 281-330
  - 126554d8 moves 331-342
  - 'highest_score: winners [''P4''], scores {''P1'': 7900, ''P2'': 6350, ''P3'': 6100, ''P4'': 10100}, payoffs
    {''P1'': -1, ''P2'': -1, ''P3'': -1, ''P4'': 1}'
