players: 4
options: {most_cards: 10, deals: 33, back_up: true, hook: true, misses_score: true}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits]
  options/most_cards: [default, range]
  options/deals: [default, range]
  options/back_up: [default]
  options/hook: [default]
  options/misses_score: [default]
  zones/hand: [per, seen_by, sort_by]
  zones/upcard: [seen_by]
  zones/trick: [seen_by, layout]
  define: [biggest_hand, last_deal, hand_size, total_bid, suit_led, strength(card), best_card, likely_tricks, wants_more,
    height(card), wins(card)]
  phases/round: [repeat_until]
  phases/round/deal: [hand, upcard]
  phases/round/vars: [dealer, trumps]
  phases/round/vars/bid: [type, start, per]
  phases/round/vars/tricks_won: [start, per]
  phases/round/phases/bidding: [turns_from, repeat_until, prompt]
  phases/round/phases/bidding/actions/bid/pick: [tricks]
  phases/round/phases/bidding/actions/bid/must/somebody_has_to_miss: [when, that]
  phases/round/phases/bidding/actions/bid: [do]
  phases/round/phases/playing: [turns_from, repeat_until, do]
  phases/round/phases/playing/actions/play/pick: [card]
  phases/round/phases/playing/actions/play/must_if_able/follow_suit: [when, that]
  phases/round/phases/playing/actions/play: [do]
  phases/round/phases/counting: [do]
  win/most_points: [highest]
  bots/steady/rules/bid: [lowest]
  bots/steady/rules/win_a_trick: [action, when, highest]
  bots/steady/rules/duck: [action, when, highest]
  bots/steady/rules/play: [lowest]
games:
- players: 4
  seed: 104
  told:
  - 47e76c93 P1 bid 8
  - 72c35a42 P2 bid 9
  - 54b65d3e P3 bid 6
  - eba6c262 P4 bid 1
  - 8e1bf8d4 P1 play 10C
  - daf63fcd P2 play 2C
  - c5a607f9 P3 play KC
  - 90e101c1 P4 play 5C
  - ef9ee6a1 P3 play 7S
  - d1d45f9d P4 play 5S
  - 653b2f59 P1 play AS
  - 90828090 P2 play 2S
  - dc12c233 P1 play 9C
  - 6952e763 P2 play AC
  - d6cef0f3 P3 play QC
  - 233c7aea P4 play 10H
  - 68c9492d P2 play 2D
  - afbce4fc P3 play 8D
  - 6b138aa3 P4 play 4D
  - 547a1bf6 P1 play KD
  - c84acbc7 P1 play KH
  - 1f374f76 P2 play 3H
  - 2fcd6478 P3 play 8H
  - db14b66a P4 play 7H
  - c23518d0 P1 play 6D
  - 6406f9b4 P2 play 7D
  - 844340d2 P3 play 3D
  - 1c90780d P4 play 9D
  - bfd55723 P4 play JD
  - fe8ce2ba P1 play 10D
  - b52e89dc moves 31-80
  - a145b238 moves 81-130
  - 5ac6a48f moves 131-180
  - bbdc4b31 moves 181-230
  - d8dfd843 moves 231-280
  - 40889f76 moves 281-330
  - b7174db6 moves 331-380
  - 00546989 moves 381-430
  - b0eed028 moves 431-480
  - 38b70e17 moves 481-512
  - 'most_points: winners [''P2''], scores {''P1'': 74, ''P2'': 79, ''P3'': 57, ''P4'': 69}, payoffs {''P1'': -1,
    ''P2'': 1, ''P3'': -1, ''P4'': -1}'
- players: 5
  seed: 105
  told:
  - 47e76c93 P1 bid 1
  - 72c35a42 P2 bid 10
  - 54b65d3e P3 bid 6
  - eba6c262 P4 bid 10
  - 4cbd1800 P5 bid 6
  - 4325a0a6 P1 play KC
  - ca812b0b P2 play 7C
  - b9fe4bcd P3 play 5C
  - 6f363d01 P4 play 2C
  - d78c78e3 P5 play 8C
  - 80cb42fb P1 play AS
  - 6562bcaf P2 play 9S
  - fbb86407 P3 play 2S
  - d0c18ad2 P4 play 8S
  - 0440e9c1 P5 play 6S
  - 66c38eb1 P1 play JC
  - 8bcfc905 P2 play QC
  - 65d68fc2 P3 play 9C
  - 75c85820 P4 play 10C
  - 29f6136f P5 play 3C
  - bc11bd95 P2 play 9H
  - 1fd9e8b0 P3 play 3H
  - 7fea5dcf P4 play 7H
  - cf32a9af P5 play 8H
  - bb9460cd P1 play KH
  - 880233a0 P1 play AC
  - 5bcf8a10 P2 play 4C
  - 20b7931a P3 play 3S
  - 7e592808 P4 play 6C
  - abfd4ef2 P5 play 6D
  - 47f58226 moves 31-80
  - efb7689a moves 81-130
  - 028ca8fa moves 131-180
  - 4b9d764c moves 181-230
  - a0033827 moves 231-280
  - 6d1d38bb moves 281-330
  - 4f4bcf66 moves 331-380
  - 18c6fdd3 moves 381-430
  - 8c4c7e7d moves 431-480
  - ae5d6e8f moves 481-530
  - 195dbf10 moves 531-580
  - 58ecbb77 moves 581-630
  - 54c837be moves 631-640
  - 'most_points: winners [''P2''], scores {''P1'': 43, ''P2'': 65, ''P3'': 47, ''P4'': 56, ''P5'': 48}, payoffs
    {''P1'': -1, ''P2'': 1, ''P3'': -1, ''P4'': -1, ''P5'': -1}'
