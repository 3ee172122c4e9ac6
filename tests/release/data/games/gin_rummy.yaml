players: 2
options: {target: 100, deals: 20, knock_at: 10, oklahoma: false, gin_bonus: 25, undercut_bonus: 25, with_big_gin: false}
packs: {}
keys:
  /: [name, players]
  options/target: [default, range]
  options/deals: [default, range]
  options/knock_at: [default, range]
  options/oklahoma: [default]
  options/gin_bonus: [default, range]
  options/undercut_bonus: [default, range]
  options/with_big_gin: [default]
  deck: [ranks, suits]
  zones/hand: [per, seen_by, sort_by]
  zones/discard: [face_up]
  zones/melds: [piles, seen_by]
  zones/answer: [seen_by]
  vars: [dealer]
  vars/deals_won: [start, per]
  combos/set: [of_a_kind]
  combos/run: [run, same_suit]
  define:
  - pips(cards)
  - deadwood(cards, piles)
  - groups(cards, piles)
  - lay_offs(cards, pile)
  - laid
  - unmelded(cards)
  - first_offer
  - made(who)
  scoring/each_deal/categories: [difference, gin, big_gin, undercut]
  scoring/at_the_end/categories: [game, boxes]
  phases/round: [repeat_until]
  phases/round/deal: [hand, discard]
  phases/round/vars: [limit]
  phases/round/vars/passes: [start, display]
  phases/round/vars/upcards_taken: [start, display]
  phases/round/phases/play: [turns_from]
  phases/round/phases/play/vars/taken: [type, display]
  phases/round/phases/play/phases/drawing/actions/take: [note, do]
  phases/round/phases/play/phases/drawing/actions/take/must/too_late: [when, that]
  phases/round/phases/play/phases/drawing/actions/draw/must/take_or_pass: [that]
  phases/round/phases/play/phases/drawing/actions/draw: [do]
  phases/round/phases/play/phases/drawing/actions/pass: [when, do]
  phases/round/phases/play/phases/discarding/actions/discard/pick: [card]
  phases/round/phases/play/phases/discarding/actions/discard/must/keep_the_upcard: [that]
  phases/round/phases/play/phases/discarding/actions/discard: [note, do]
  phases/round/phases/play/phases/discarding/actions/knock/pick: [card]
  phases/round/phases/play/phases/discarding/actions/knock/must/get_closer: [that]
  phases/round/phases/play/phases/discarding/actions/knock/must/keep_the_upcard: [that]
  phases/round/phases/play/phases/discarding/actions/knock/must/low_deadwood: [that]
  phases/round/phases/play/phases/discarding/actions/knock: [note, do]
  phases/round/phases/play/phases/discarding/actions/big_gin: [when, do]
  phases/settling: [when, do]
  routines/lay_down: [repeat_until, prompt]
  routines/lay_down/actions/meld/pick: [cards]
  routines/lay_down/actions/meld/must/low_deadwood: [that]
  routines/lay_down/actions/meld: [note, do]
  routines/lay_down/actions/stop: [when, do]
  routines/showdown/inputs: [bonus]
  routines/showdown: [do]
  win/most_points: [highest]
  bots/steady/rules: [big_gin, draw, pass]
  bots/steady/rules/knock: [lowest]
  bots/steady/rules/take: [when]
  bots/steady/rules/discard: [lowest]
  bots/steady/rules/meld: [lowest]
games:
- players: 2
  seed: 102
  told:
  - a55cae46 P1 take
  - f298435c P1 discard QD
  - 8d6ee644 P2 draw
  - e3392da3 P2 discard KS
  - c12867cd P1 take
  - 0631ffaa P1 discard KC
  - 8d6ee644 P2 take
  - e9a1ef4a P2 discard 2D
  - c12867cd P1 draw
  - 2e55edb1 P1 discard KS
  - 8d6ee644 P2 take
  - 6da990e4 P2 discard 5S
  - c12867cd P1 take
  - 928bd10c P1 discard AD
  - 8d6ee644 P2 take
  - 71cd6b10 P2 discard KC
  - c12867cd P1 draw
  - a8d2f4f8 P1 discard 4S
  - 8d6ee644 P2 take
  - ac53964f P2 discard AD
  - c12867cd P1 take
  - 5ebb5e2c P1 discard 2S
  - 8d6ee644 P2 take
  - 3db54e83 P2 discard 4H
  - c12867cd P1 take
  - a81102eb P1 discard 9H
  - 8d6ee644 P2 draw
  - d395164f P2 discard 10C
  - c12867cd P1 take
  - 4e1e25d2 P1 discard 9D
  - 63e47473 moves 31-80
  - 15287145 moves 81-130
  - 8e481e2d moves 131-180
  - ef8291bc moves 181-230
  - e97cf3a8 moves 231-280
  - 108800b9 moves 281-330
  - 441fd810 moves 331-380
  - 4ab5e69f moves 381-430
  - fa009bf2 moves 431-480
  - d02603c4 moves 481-530
  - 4dd5c30a moves 531-580
  - bb2726d8 moves 581-630
  - bcf0ac02 moves 631-680
  - b1ea5959 moves 681-730
  - ee348f4a moves 731-780
  - 5b12b913 moves 781-830
  - ec710a08 moves 831-880
  - f115f9ad moves 881-930
  - 09864449 moves 931-980
  - dae51e9d moves 981-1030
  - 8ba32837 moves 1031-1080
  - 0b725bfb moves 1081-1130
  - acaeffdc moves 1131-1180
  - f465743c moves 1181-1230
  - f4141ad9 moves 1231-1280
  - c0965db2 moves 1281-1330
  - 96f4ab13 moves 1331-1380
  - 664ae09b moves 1381-1430
  - f1c8f308 moves 1431-1480
  - 234678c7 moves 1481-1530
  - 363cbe31 moves 1531-1580
  - 55af39b8 moves 1581-1630
  - 2acb0f7a moves 1631-1680
  - 8c9f3807 moves 1681-1730
  - b6879d0d moves 1731-1780
  - 23eb63f8 moves 1781-1830
  - 438b30ba moves 1831-1880
  - 0fb03b6e moves 1881-1930
  - 5d119e12 moves 1931-1980
  - dbb69328 moves 1981-2030
  - add107e7 moves 2031-2080
  - bf061261 moves 2081-2130
  - d661080c moves 2131-2180
  - 45d31465 moves 2181-2230
  - ab0584b6 moves 2231-2280
  - fca0052e moves 2281-2313
  - 'most_points: winners [''P1'', ''P2''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': 0, ''P2'': 0}'
