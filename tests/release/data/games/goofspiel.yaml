players: 2
options: {suit_length: 13, carry_over: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits, alike]
  options/suit_length: [default, range]
  options/carry_over: [default]
  zones/hand: [per, seen_by, sort_by]
  zones/bid: [per, seen_by, display]
  zones/prizes: [seen_by]
  zones/on_offer: [seen_by]
  zones/won: [per, seen_by]
  define: [whole_suit(suit), at_stake, last_bid(who), top_bidders]
  define/suit_of_seat: ['1', '2', '3']
  phases/setting_out: [do]
  phases/auction: [repeat_until, do, prompt]
  phases/auction/actions/bid: [automatic, do]
  phases/auction/actions/bid/pick: [card]
  win/most_points: [highest]
  bots/shrewd/rules/bid_a_little_over: [action, when]
  bots/shrewd/rules/bid_high_for_a_big_prize: [action, when, highest]
  bots/shrewd/rules/bid: [lowest]
games:
- players: 2
  seed: 102
  told:
  - 354a7307 P1 bid 4
  - 803d5457 P2 bid 10
  - bd049ddd P1 bid 5
  - 6ce0859a P2 bid K
  - e49cde10 P1 bid K
  - ff4ab273 P2 bid Q
  - 00074a21 P1 bid J
  - e16c26e4 P2 bid A
  - 4cb5c4b5 P1 bid 8
  - 65d5cb4d P2 bid 6
  - 0a412824 P1 bid 7
  - 24698768 P2 bid 8
  - 825978dd P1 bid Q
  - afd2ca78 P2 bid 9
  - a1f5d215 P1 bid A
  - 89129840 P2 bid 3
  - 0283dd7c P1 bid 9
  - 18acf69d P2 bid 5
  - a38694a3 P1 bid 6
  - 074384f9 P2 bid 7
  - fa143f7e P1 bid 2
  - d93c9c7e P2 bid J
  - 6e30a693 P1 bid 3
  - e78cf525 P2 bid 4
  - 5f06f609 P1 bid 10
  - 09f16584 P2 bid 2
  - 'most_points: winners [''P1''], scores {''P1'': 50, ''P2'': 41}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - f36444e5 P1 bid K
  - 22e85b14 P2 bid Q
  - c6c72a94 P3 bid 4
  - a8afff09 P1 bid J
  - e038cd57 P2 bid 7
  - 0332f64a P3 bid 2
  - 82a8095f P1 bid 6
  - 57794dde P2 bid K
  - 1fb1c237 P3 bid 9
  - 961a5583 P1 bid 5
  - 4ace6ef4 P2 bid J
  - 133ccbc5 P3 bid 8
  - 42444c25 P1 bid 10
  - 3b6aea23 P2 bid 3
  - fccdf426 P3 bid 10
  - 046f0c53 P1 bid Q
  - 32deb88d P2 bid 9
  - 38ae58d1 P3 bid Q
  - e42a499e P1 bid A
  - e9a2842e P2 bid A
  - e469463e P3 bid 5
  - a6bb3086 P1 bid 2
  - 4609fe7c P2 bid 4
  - d6490e4e P3 bid 6
  - 01a4466b P1 bid 9
  - eeb1facd P2 bid 5
  - 63dd14ca P3 bid K
  - 637a464d P1 bid 4
  - 9c2578ff P2 bid 6
  - bd1d3d49 P3 bid 3
  - bcc2657e moves 31-39
  - 'most_points: winners [''P3''], scores {''P1'': 20, ''P2'': 17, ''P3'': 42}, payoffs {''P1'': -1, ''P2'': -1,
    ''P3'': 1}'
