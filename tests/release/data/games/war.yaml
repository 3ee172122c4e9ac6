players: 2
options: {buried: 3, when_short: last_card, pickup: shuffled, max_battles: 10000}
packs: {}
keys:
  /: [name, players]
  deck: [ranks, suits]
  options/buried: [default, range]
  options/when_short: [default, values]
  options/pickup: [default, values]
  options/max_battles: [default, range]
  zones/pile: [per, seen_by, layout]
  zones/front: [per, seen_by, layout]
  zones/spoils: [seen_by, display]
  deal: [pile]
  vars: [wars]
  define: [tied, can_fight(p)]
  phases/battle: [repeat_until, do]
  phases/battle/actions/flip: [do]
  win/all_the_cards: [ends_when, winner]
  win/stalemate: [tie]
games:
- players: 2
  seed: 102
  told:
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 7cfbca8b P1 flip
  - c0330fb8 P2 flip
  - 71acb23b moves 31-80
  - 71acb23b moves 81-130
  - 71acb23b moves 131-180
  - 71acb23b moves 181-230
  - 71acb23b moves 231-280
  - 71acb23b moves 281-330
  - 71acb23b moves 331-380
  - 6c0ec341 moves 381-408
  - 'all_the_cards: winners [''P1''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': 1, ''P2'': -1}'
