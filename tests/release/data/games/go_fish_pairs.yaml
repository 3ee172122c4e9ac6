players: 2
options: {book_size: 2, go_again: false, redraw: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits]
  options/book_size: [default, values]
  options/go_again: [default]
  options/redraw: [default]
  zones/hand: [per, seen_by]
  zones/books: [per, seen_by]
  deal: [hand]
  combos/book: [of_a_kind]
  routines/tidy_hand/inputs: [who]
  routines/tidy_hand: [do]
  phases/opening: [do]
  phases/fishing: [turns_from]
  phases/fishing/actions/ask: [discloses, do]
  phases/fishing/actions/ask/pick: [other, rank]
  phases/fishing/actions/ask/must: [ask_someone_with_cards, hold_that_rank]
  win/first_out: [ends_when, lowest]
games:
- players: 2
  seed: 102
  told:
  - 3a1df8a1 P1 ask P2 6
  - 0e3468bd P2 ask P1 K
  - 7cfac5ff P1 ask P2 2
  - cb555b3a P2 ask P1 5
  - 1d609d41 P1 ask P2 2
  - 9b29446b P2 ask P1 A
  - 37e0b50c P1 ask P2 4
  - 9b29446b P2 ask P1 5
  - 1d609d41 P1 ask P2 Q
  - a9210b4d P2 ask P1 5
  - 4fb443f9 P1 ask P2 Q
  - be787542 P2 ask P1 J
  - 1d609d41 P1 ask P2 2
  - be787542 P2 ask P1 3
  - 9e65bdbd P1 ask P2 Q
  - 8fe17937 P2 ask P1 5
  - 71c2c0b6 P1 ask P2 Q
  - b4f58cd7 P2 ask P1 6
  - e77b7ba2 P1 ask P2 8
  - 3ee1f109 P2 ask P1 6
  - 65204c07 P1 ask P2 9
  - b4f58cd7 P2 ask P1 6
  - 02bbae36 P1 ask P2 5
  - b8507abb P2 ask P1 6
  - 71c2c0b6 P1 ask P2 8
  - 0a46e8f2 P2 ask P1 J
  - 9e65bdbd P1 ask P2 Q
  - 'first_out: winners [''P1''], scores {''P1'': 10, ''P2'': 5}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - 77d58d1a P1 ask P2 8
  - 92bc4b7b P2 ask P3 4
  - 83f145f9 P3 ask P2 10
  - c200033d P1 ask P3 J
  - a73ac564 P2 ask P3 3
  - 3e6928ca P3 ask P2 Q
  - 41f53ed2 P1 ask P3 A
  - e670b580 P2 ask P1 A
  - adbe3d99 P3 ask P1 2
  - 9da982f9 P1 ask P3 J
  - ede28d86 P2 ask P1 4
  - 01b80c1f P3 ask P2 Q
  - fe4ae070 P1 ask P3 10
  - 01eb1d29 P2 ask P1 2
  - 7df09bab P3 ask P1 Q
  - 4b85d6eb P1 ask P2 J
  - f7199014 P2 ask P1 10
  - fb9054c8 P3 ask P2 J
  - 46a8f339 P1 ask P2 6
  - 548c1b5a P2 ask P1 10
  - da8d2210 P3 ask P2 3
  - 328804b5 P1 ask P2 9
  - 724933bf P2 ask P1 10
  - fb9054c8 P3 ask P1 2
  - 0218aee6 P1 ask P2 9
  - e0b68180 P2 ask P3 K
  - d2c86069 P3 ask P1 2
  - 42f91d95 P1 ask P2 9
  - b72b79ab P2 ask P1 J
  - 1f4265bc P3 ask P1 J
  - 1e96de31 moves 31-37
  - 'first_out: winners [''P1''], scores {''P1'': 9, ''P2'': 7, ''P3'': 7}, payoffs {''P1'': 1, ''P2'': -1, ''P3'':
    -1}'
