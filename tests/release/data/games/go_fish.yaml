players: 2
options: {book_size: 4, go_again: true, redraw: true}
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
  win/most_books: [ends_when, highest]
games:
- players: 2
  seed: 102
  told:
  - f19bfeb7 P1 ask P2 5
  - f19bfeb7 P1 ask P2 5
  - f19bfeb7 P1 ask P2 6
  - f19bfeb7 P1 ask P2 K
  - f19bfeb7 P1 ask P2 5
  - efb80364 P2 ask P1 A
  - efb80364 P2 ask P1 7
  - f19bfeb7 P1 ask P2 Q
  - 6b44a06c P2 ask P1 4
  - 6b44a06c P2 ask P1 4
  - f19bfeb7 P1 ask P2 5
  - 7e279ef9 P2 ask P1 J
  - 11a4958e P1 ask P2 K
  - 2dbb2f86 P2 ask P1 6
  - 2dbb2f86 P2 ask P1 3
  - 2dbb2f86 P2 ask P1 4
  - 130bc866 P1 ask P2 Q
  - 0fb53206 P2 ask P1 6
  - 09770850 P1 ask P2 2
  - 09770850 P1 ask P2 7
  - 09770850 P1 ask P2 2
  - a8e56dee P2 ask P1 6
  - 0ffef61c P1 ask P2 7
  - 87168468 P2 ask P1 9
  - 9ea46d2d P1 ask P2 7
  - e32d44f7 P2 ask P1 8
  - 9ea46d2d P1 ask P2 Q
  - e32d44f7 P2 ask P1 8
  - e32d44f7 P2 ask P1 J
  - e32d44f7 P2 ask P1 J
  - 2afaa7ea moves 31-60
  - 'most_books: winners [''P2''], scores {''P1'': 6, ''P2'': 7}, payoffs {''P1'': -1, ''P2'': 1}'
- players: 3
  seed: 103
  told:
  - 4bd79f06 P1 ask P2 Q
  - e4d627fe P2 ask P1 9
  - fdf8d89c P3 ask P1 3
  - 6672fa35 P1 ask P2 Q
  - e4d627fe P2 ask P3 4
  - f33b1971 P3 ask P2 A
  - 8295b216 P1 ask P2 A
  - 8295b216 P1 ask P3 A
  - 6672fa35 P1 ask P2 Q
  - c00e810a P2 ask P3 8
  - c00e810a P2 ask P1 3
  - 6cebfe6a P3 ask P2 3
  - 6cebfe6a P3 ask P2 3
  - e2326d91 P1 ask P3 8
  - e2326d91 P1 ask P2 8
  - 2df99e97 P1 ask P2 6
  - 2df99e97 P1 ask P2 5
  - 11359b12 P2 ask P3 7
  - 6cebfe6a P3 ask P1 2
  - 7181c697 P1 ask P2 10
  - c095cfe6 P2 ask P1 7
  - 41fc387f P3 ask P1 Q
  - 41fc387f P3 ask P2 6
  - 6639213e P1 ask P3 6
  - 6639213e P1 ask P3 6
  - e3c14603 P2 ask P3 3
  - e3c14603 P2 ask P3 2
  - e3c14603 P2 ask P1 3
  - 9ee34df1 P3 ask P1 Q
  - 6639213e P1 ask P2 K
  - 47d3994d moves 31-62
  - 'most_books: winners [''P1''], scores {''P1'': 6, ''P2'': 5, ''P3'': 2}, payoffs {''P1'': 1, ''P2'': -1, ''P3'':
    -1}'
