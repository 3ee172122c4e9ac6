players: 3
options: {}
packs: {}
keys:
  /: [name, players]
  deck: [ranks, suits, alike]
  deck/cards/black_joker: [rank]
  deck/cards/red_joker: [rank]
  zones/hand: [per, seen_by]
  zones/kitty: [seen_by]
  zones/played: [seen_by]
  deal: [hand, kitty]
  vars: [stake]
  vars/landlord: [type]
  vars/to_beat: [type]
  vars/played_by: [type]
  vars/passes: [start, display]
  vars/plays: [start, per, display]
  combos/single: [of_a_kind]
  combos/pair: [of_a_kind]
  combos/trio: [of_a_kind]
  combos/trio_single: [of_a_kind]
  combos/trio_single/kickers: [of_a_kind]
  combos/trio_pair: [of_a_kind]
  combos/trio_pair/kickers: [of_a_kind]
  combos/straight: [run, ranks]
  combos/pair_chain: [run, of_a_kind, ranks]
  combos/airplane: [run, of_a_kind, ranks]
  combos/airplane_singles: [run, of_a_kind, ranks, where]
  combos/airplane_singles/kickers: [of_a_kind, count, most_of_one_rank]
  combos/airplane_pairs: [run, of_a_kind, ranks]
  combos/airplane_pairs/kickers: [of_a_kind, count]
  combos/four_singles: [of_a_kind, where]
  combos/four_singles/kickers: [of_a_kind, count, most_of_one_rank]
  combos/four_pairs: [of_a_kind]
  combos/four_pairs/kickers: [of_a_kind, count]
  combos/bomb: [of_a_kind]
  combos/rocket: [cards]
  define/power: [bomb, rocket, else]
  define: [must_outrank(combo), spring, hand_strength, opponents, danger, broken(combo), height(combo)]
  define/control: [A, '2', BJ, RJ, else]
  phases/bidding: [turns_from, repeat_until, prompt]
  phases/bidding/actions/bid/pick: [points]
  phases/bidding/actions/bid/must/outbid: [that]
  phases/bidding/actions/bid: [do]
  phases/bidding/actions/pass: [do]
  phases/taking_the_kitty: [do]
  phases/playing: [turns_from]
  phases/playing/actions/play/pick: [combo]
  phases/playing/actions/play: [note, do]
  phases/playing/actions/play/must/match_the_kind: [when, that]
  phases/playing/actions/play/must/match_the_length: [when, that]
  phases/playing/actions/play/must/play_higher: [when, that]
  phases/playing/actions/pass: [automatic, do]
  phases/playing/actions/pass/must/lead_something: [that]
  win/nobody_bids: [ends_when, tie]
  win/first_out: [ends_when, winner, payoff]
  bots/steady/rules/bid_what_the_hand_is_worth: [action, when, highest]
  bots/steady/rules/stay_a_peasant: [action, during]
  bots/steady/rules/go_out: [action, when]
  bots/steady/rules/lead_what_a_short_hand_cannot_follow: [action, when, lowest]
  bots/steady/rules/lead_low_and_long: [action, when, lowest]
  bots/steady/rules/let_the_partner_lead: [action, when]
  bots/steady/rules/block_a_short_hand: [action, when, highest]
  bots/steady/rules/beat_it_cheaply: [action, when, lowest]
  bots/steady/rules/bomb_near_the_end: [action, when, lowest]
  bots/steady/rules: [pass]
games:
- players: 3
  seed: 103
  told:
  - 21aead81 P1 pass
  - 48dc6a28 P2 bid 3
  - a3a549e8 P2 play 3 3 3 K
  - 3602e501 P3 pass
  - 09aed398 P1 play K 2 2 2
  - aca55021 P2 pass
  - 3602e501 P3 pass
  - 8d07d709 P1 play BJ
  - aca55021 P2 play 10 10 10 10
  - 3602e501 P3 pass
  - eddd29de P1 pass
  - d84c3208 P2 play Q
  - e3a6a3fe P3 play 2
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 6a6a52e9 P3 play 6
  - 804a0e91 P1 play 9
  - 18da52ea P2 play J
  - 48c215a2 P3 play Q
  - cbe438ed P1 play A
  - 8bb87b2c P2 pass
  - 064394bf P3 play RJ
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - ee76c20a P3 play 4
  - 804a0e91 P1 play 9
  - 18da52ea P2 play J
  - 2af57f02 P3 play K
  - cbe438ed P1 pass
  - c0fbf372 P2 pass
  - ad5c4b3b moves 31-71
  - 'first_out: winners [''P1'', ''P3''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0}, payoffs {''P1'': 6, ''P2'':
    -12, ''P3'': 6}'
