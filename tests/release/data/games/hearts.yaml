players: 4
options: {game_ends_at: 100, deals: 100, pass_cards: true, safe_first_trick: true, queen_breaks_hearts: false, jack_of_diamonds: false}
packs: {}
keys:
  /: [name, players]
  deck: [ranks, suits]
  options/game_ends_at: [default, range]
  options/deals: [default, range]
  options/pass_cards: [default]
  options/safe_first_trick: [default]
  options/queen_breaks_hearts: [default]
  options/jack_of_diamonds: [default]
  zones/hand: [per, seen_by, sort_by]
  zones/trick: [seen_by, layout]
  zones/taken: [per, seen_by, display]
  define: [points(card), suit_led, best_card, receiver, danger(card), ducks(card)]
  define/seats_to_the_left: ['1', '2', '3']
  phases/round: [repeat_until]
  phases/round/deal: [hand]
  phases/round/vars: [hearts_broken]
  phases/round/vars/penalty: [start, per]
  phases/round/phases/passing: [when, ask, prompt]
  phases/round/phases/passing/actions/pass/pick: [cards]
  phases/round/phases/passing/actions/pass: [do]
  phases/round/phases/tricks: [turns_from, repeat_until, do]
  phases/round/phases/tricks/actions/play/pick: [card]
  phases/round/phases/tricks/actions/play/must_if_able: [open_with_the_two_of_clubs]
  phases/round/phases/tricks/actions/play/must_if_able/follow_suit: [when, that]
  phases/round/phases/tricks/actions/play/must_if_able/no_points_on_the_first_trick: [when, that]
  phases/round/phases/tricks/actions/play/must_if_able/no_heart_lead_until_broken: [when, that]
  phases/round/phases/tricks/actions/play: [do]
  phases/round/phases/counting: [do]
  win/fewest_points: [lowest]
  bots/cautious/rules/pass_the_danger: [action, highest]
  bots/cautious/rules/lead_low: [action, when, lowest]
  bots/cautious/rules/drop_the_queen: [action, when]
  bots/cautious/rules/duck: [action, when, highest]
  bots/cautious/rules/win_high_when_last: [action, when, highest]
  bots/cautious/rules/hope_to_be_overtaken: [action, lowest]
games:
- players: 4
  seed: 104
  told:
  - 2bdc2d1f P1 pass 3C 10C QS
  - c4ce495c P2 pass 2C QH AD
  - 30966404 P3 pass 3D 7S AH
  - bee071fa P4 pass 6S 8S JD
  - b5cd4621 P3 play 2C
  - 81b09e44 P4 play 5C
  - f1ba4151 P1 play 9C
  - 43194a21 P2 play 10C
  - 2c9f2092 P2 play 2S
  - ddafbf4c P3 play 9H
  - 8628ce4f P4 play KS
  - cebdc735 P1 play 8S
  - 53bf8a6b P4 play 7H
  - 16c4a45b P1 play JH
  - 69a214a5 P2 play 3H
  - 9e78b508 P3 play QH
  - 776b4edb P3 play 2H
  - acd28a17 P4 play AH
  - a8c7e26f P1 play KH
  - e02b6409 P2 play 7D
  - 4d9b89f2 P4 play 10H
  - 22a0a2b8 P1 play JD
  - e5b55b48 P2 play 6C
  - 003e2943 P3 play 4H
  - a847da05 P4 play 7S
  - b39b8510 P1 play 9S
  - 53c1c8ac P2 play 3S
  - 3eb150b8 P3 play 7C
  - 9368524a P1 play KD
  - 10fc54cd P2 play QD
  - 35307a28 moves 31-80
  - f11d0457 moves 81-130
  - ecf6dad2 moves 131-180
  - 244cb653 moves 181-230
  - a2b3e34e moves 231-280
  - 975ffda5 moves 281-330
  - 655ae75b moves 331-380
  - 5b0a22de moves 381-430
  - 7a8b8d1b moves 431-440
  - 'fewest_points: winners [''P2''], scores {''P1'': 40, ''P2'': 14, ''P3'': 111, ''P4'': 43}, payoffs {''P1'':
    -1, ''P2'': 1, ''P3'': -1, ''P4'': -1}'
