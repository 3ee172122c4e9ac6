players: 4
options: {target: 10, deals: 200, stick_the_dealer: false, lone_defender: false}
packs: {}
keys:
  /: [name, players]
  teams: [north_south, east_west]
  deck: [ranks, suits]
  options/target: [default, range]
  options/deals: [default, range]
  options/stick_the_dealer: [default]
  options/lone_defender: [default]
  zones/hand: [per, seen_by, sort_by]
  zones/upcard: [seen_by]
  zones/trick: [seen_by, layout]
  define:
  - partner
  - makers
  - defenders
  - alone(side)
  - bower(card, suit)
  - suit_of(card)
  - suit_led
  - strength(card)
  - best_card
  - value(card, suit)
  - hand_value(suit)
  - keeping(card)
  phases/round: [repeat_until]
  phases/round/deal: [hand, upcard]
  phases/round/vars: [dealer]
  phases/round/vars/offered: [start, display]
  phases/round/vars/trumps: [type]
  phases/round/vars/maker: [type]
  phases/round/vars/tricks_won: [start, per]
  phases/round/phases/ordering: [turns_from, repeat_until, prompt]
  phases/round/phases/ordering/actions/order_up: [do]
  phases/round/phases/ordering/actions: [pass]
  phases/round/phases/calling: [when, turns_from, repeat_until, prompt]
  phases/round/phases/calling/actions/call/pick: [suit]
  phases/round/phases/calling/actions/call/must/another_suit: [that]
  phases/round/phases/calling/actions/call: [do]
  phases/round/phases/calling/actions/pass/must/dealer_is_stuck: [when, that]
  phases/round/phases/declaring: [do, prompt]
  phases/round/phases/declaring/actions: [together]
  phases/round/phases/declaring/actions/alone: [do]
  phases/round/phases/picking_up: [when, do]
  phases/round/phases/picking_up/actions/discard/pick: [card]
  phases/round/phases/picking_up/actions/discard: [do]
  phases/round/phases/tricks: [turns_from, repeat_until, do]
  phases/round/phases/tricks/actions/play/pick: [card]
  phases/round/phases/tricks/actions/play/must_if_able/follow_suit: [when, that]
  phases/round/phases/tricks/actions/play: [do]
  phases/round/phases/counting: [do]
  win/most_points: [highest]
  bots/steady/rules/order_up: [when]
  bots/steady/rules/call: [when, highest]
  bots/steady/rules: [pass, together]
  bots/steady/rules/call_when_stuck: [action, highest]
  bots/steady/rules/alone: [when]
  bots/steady/rules/discard: [lowest]
  bots/steady/rules/lead_high: [action, when, highest]
  bots/steady/rules/win_cheaply: [action, when, lowest]
  bots/steady/rules/play: [lowest]
games:
- players: 4
  seed: 104
  told:
  - 6db25f70 P1 pass
  - 8e6f3cdd P2 order_up
  - c9e1f55f P2 alone
  - baacfa7a P1 play JS
  - 9b27d96a P2 play QS
  - 25ccaee7 P3 play KS
  - 1e8abdbd P3 play KC
  - 5903d244 P1 play AC
  - 847119c7 P2 play 9C
  - 16d56acb P1 play QH
  - e41fe707 P2 play KH
  - 1d47afae P3 play AH
  - 1ca570d2 P3 play AS
  - fef40651 P1 play 10S
  - c66a90ad P2 play JC
  - d6cef0f3 P3 play QC
  - 9641b3f2 P1 play KD
  - eabc3d0e P2 play 10D
  - 8e6f3cdd P2 order_up
  - c9e1f55f P2 together
  - 5d66ff4d P1 discard AD
  - ef6d78b9 P2 play KC
  - 9af0b7c5 P3 play JH
  - 3e0552f6 P4 play 9C
  - 82702d21 P1 play JC
  - 04fc7d72 P3 play 9H
  - 5066da26 P4 play 9S
  - f2a731c5 P1 play JD
  - cd3f64c0 P2 play AC
  - 8521494d P1 play QH
  - 04d66717 moves 31-80
  - b43516d0 moves 81-124
  - 'most_points: winners [''P1'', ''P3''], scores {''P1'': 10, ''P2'': 2, ''P3'': 10, ''P4'': 2}, payoffs {''P1'':
    1, ''P2'': -1, ''P3'': 1, ''P4'': -1}'
