players: 4
options: {deals: 20, draw_limit: 3, reshuffle: true, queens_skip: false, aces_reverse: false, twos_draw: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits, copies]
  options/deals: [default, range]
  options/draw_limit: [default, range]
  options/reshuffle: [default]
  options/queens_skip: [default]
  options/aces_reverse: [default]
  options/twos_draw: [default]
  zones/hand: [per, seen_by, sort_by]
  zones/discard: [face_up]
  zones/stock/refill: [from, keep, when]
  define/points: [A, '8', J..K, else]
  define: [penalty(who), fits(card), cards_to_draw, may_draw]
  phases/round: [turns_from, repeat_until, do]
  phases/round/deal: [hand, discard]
  phases/round/vars/suit_to_follow: [type]
  phases/round/vars/owed: [start, display]
  phases/round/vars/plays: [start, display]
  phases/round/vars/stuck: [start, display]
  phases/round/phases/playing: [turns_from, repeat_until, prompt, do]
  phases/round/phases/playing/vars/drawn: [start, display]
  phases/round/phases/playing/actions/play/pick: [card]
  phases/round/phases/playing/actions/play/pick/suit: [from, when]
  phases/round/phases/playing/actions/play/must/answer_the_two: [when, that]
  phases/round/phases/playing/actions/play/must/match: [that]
  phases/round/phases/playing/actions/play: [do]
  phases/round/phases/playing/actions/draw: [when, do]
  phases/round/phases/playing/actions/draw/must/nothing_to_draw: [that]
  phases/round/phases/playing/actions/draw/must/drawn_enough: [that]
  phases/round/phases/playing/actions/take: [when, do]
  phases/round/phases/playing/actions/pass: [when, automatic, do]
  phases/round/phases/playing/actions/pass/must/play_if_you_can: [that]
  phases/round/phases/playing/actions/pass/must/draw_first: [that]
  phases/round/phases/counting: [do]
  win/most_points: [highest]
  bots/steady/rules/keep_to_a_long_suit: [action, when, highest]
  bots/steady/rules/name_the_longest_suit: [action, highest]
games:
- players: 4
  seed: 104
  told:
  - ee3c29fe P1 draw
  - ee3c29fe P1 play 10D
  - ec7e2465 P2 play 7D
  - 9e424b77 P3 draw
  - f3dcb092 P3 draw
  - ab804eaf P3 draw
  - 89a7018a P3 play 9D
  - 8db12ebd P4 play 4D
  - a1058aaa P1 play KD
  - 301e6183 P2 play QD
  - 19697ef6 P3 draw
  - 19697ef6 P3 draw
  - de1c1b7d P3 draw
  - bfe1d292 P3 play 3D
  - 2f780af5 P4 draw
  - 2f780af5 P4 draw
  - 6fc114e2 P4 play 3S
  - f0370e00 P1 draw
  - f0370e00 P1 draw
  - 71c156c3 P1 play 5S
  - d36d0e3b P2 draw
  - 6ff3be6e P2 play 10S
  - f3dcb092 P3 draw
  - 794f7a8a P3 draw
  - 630d34f2 P3 play 7S
  - 6eef5ced P4 play 4S
  - f0370e00 P1 draw
  - f0370e00 P1 draw
  - 09aab236 P1 play 9S
  - 58a47a12 P2 draw
  - 43356d73 moves 31-80
  - 9d5ca41c moves 81-130
  - bd0cdea7 moves 131-180
  - deb5b10d moves 181-230
  - 1e575bd5 moves 231-280
  - b3ade510 moves 281-330
  - 662f420f moves 331-380
  - b6092caa moves 381-430
  - 00ecce3e moves 431-480
  - b6850f04 moves 481-530
  - 43046e2d moves 531-580
  - c130e87f moves 581-630
  - f64b5bf9 moves 631-680
  - 7dd39461 moves 681-730
  - 78146d80 moves 731-780
  - d8586dfc moves 781-830
  - d4a8c247 moves 831-853
  - 'most_points: winners [''P2''], scores {''P1'': 0, ''P2'': 236, ''P3'': 0, ''P4'': 82}, payoffs {''P1'': -1,
    ''P2'': 1, ''P3'': -1, ''P4'': -1}'
- players: 5
  seed: 105
  told:
  - f2f800d1 P1 draw
  - f2f800d1 P1 draw
  - f2f800d1 P1 draw
  - c8beabe1 P1 play KH
  - 29b93db8 P2 draw
  - 39508193 P2 play 2H
  - 046b7ede P3 play AH
  - 3b5d3652 P4 play 7H
  - 6ce00cc5 P5 draw
  - 6ce00cc5 P5 draw
  - 6ce00cc5 P5 draw
  - de3ecae2 P5 play 7S
  - caef5509 P1 play 5S
  - 28ea8942 P2 play 8H diamonds
  - 1aa66592 P3 play 8D hearts
  - 2f780af5 P4 draw
  - 2f780af5 P4 draw
  - 2f780af5 P4 draw
  - aba6abc8 P4 pass
  - 43d4842e P5 draw
  - 8d772a36 P5 play 9H
  - 09aab236 P1 play 9S
  - 4b1c09a2 P2 play QS
  - 9e424b77 P3 draw
  - 9e424b77 P3 draw
  - afd76171 P3 play 8S diamonds
  - 625b5b19 P4 play 10D
  - fdeaa942 P5 play 10S
  - f498bd9e P1 play AS
  - e72884d5 P2 draw
  - f4e5fd7c moves 31-80
  - 020a6f8e moves 81-130
  - 95590a7b moves 131-180
  - 0b6431a8 moves 181-230
  - 4a8f50bc moves 231-280
  - 6c8aed2a moves 281-330
  - 08b24c22 moves 331-380
  - 550e5e6c moves 381-430
  - 72445b01 moves 431-480
  - 56ddb3c8 moves 481-530
  - b8ec2592 moves 531-580
  - 2e23f0db moves 581-630
  - 8490e554 moves 631-680
  - c8b5de02 moves 681-730
  - 44e70d83 moves 731-780
  - 726ab7ea moves 781-830
  - 7126ef7a moves 831-880
  - 5187f673 moves 881-930
  - 112889df moves 931-980
  - bbcdf4c6 moves 981-1030
  - e9a2098f moves 1031-1080
  - 'most_points: winners [''P2''], scores {''P1'': 0, ''P2'': 316, ''P3'': 81, ''P4'': 0, ''P5'': 164}, payoffs
    {''P1'': -1, ''P2'': 1, ''P3'': -1, ''P4'': -1, ''P5'': -1}'
