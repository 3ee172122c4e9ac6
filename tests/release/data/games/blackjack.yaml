players: 1
options: {rounds: 10, bankroll: 1000, min_bet: 10, max_bet: 100000, decks: 6, fresh_shoe: false, dealer_hits_soft_17: false,
  double_after_split: true, late_surrender: false, natural_pays_percent: 150}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits, copies]
  options/rounds: [default, range]
  options/bankroll: [default, range]
  options/min_bet: [default, range]
  options/max_bet: [default, range]
  options/decks: [default, range]
  options/fresh_shoe: [default]
  options/dealer_hits_soft_17: [default]
  options/double_after_split: [default]
  options/late_surrender: [default]
  options/natural_pays_percent: [default, range]
  zones/stock: [seen_by, refill]
  zones/discard: [seen_by]
  zones/dealer: [seen_by]
  zones/hole: [seen_by]
  zones/hand: [per, piles, seen_by]
  vars/chips: [start, per]
  vars/bet: [start, per]
  vars/insurance: [start, per]
  define/pips: [A, J..K, else]
  define: [hard_total(cards), soft(cards), total(cards), has_split(p), natural(hand), pair(hand), upcard, dealer_natural,
    dealer_draws, in_play, winnings(hand)]
  phases/round: [repeat_until, do]
  phases/round/phases/betting: [do]
  phases/round/phases/betting/actions/bet/pick: [amount]
  phases/round/phases/betting/actions/bet: [do]
  phases/round/phases/dealing: [do]
  phases/round/phases/insuring: [when, prompt, discloses, do]
  phases/round/phases/insuring/actions/insure/must: [afford_it]
  phases/round/phases/insuring/actions/insure: [do]
  phases/round/phases/insuring/actions: [decline]
  phases/round/phases/playing: [discloses, when, do]
  phases/round/phases/dealers_turn: [do]
  phases/round/phases/settling: [discloses, do]
  routines/stake/inputs: [hand, amount]
  routines/stake: [do]
  routines/pay/inputs: [who, staked, won]
  routines/pay: [do]
  routines/play_hand/inputs: [hand]
  routines/play_hand: [prompt, repeat_until, do]
  routines/play_hand/actions/hit: [do]
  routines/play_hand/actions/stand: [do]
  routines/play_hand/actions/double/must: [have_just_two_cards, not_after_a_split, afford_it]
  routines/play_hand/actions/double: [do]
  routines/play_hand/actions/split/must: [have_just_two_equal_cards, four_hands_at_most, afford_it]
  routines/play_hand/actions/split: [do]
  routines/play_hand/actions/surrender: [when, do]
  routines/play_hand/actions/surrender/must: [not_after_another_move]
  win/last_round: [winner, payoff]
  bots/basic/rules/bet/pick: [amount]
  bots/basic/rules: [decline, hit]
  bots/basic/rules/surrender: [when]
  bots/basic/rules/split: [when]
  bots/basic/rules/double_hard: [action, when]
  bots/basic/rules/double_soft: [action, when]
  bots/basic/rules/stand: [when]
games:
- players: 1
  seed: 101
  told:
  - 35093951 P1 bet 732
  - 5f2309a8 P1 stand
  - 0072dd75 P1 bet 759
  - 24dbab2a P1 stand
  - 37e0b8e7 P1 bet 463
  - 24dbab2a P1 double
  - a5f41320 P1 bet 1296
  - 24dbab2a P1 stand
  - 4aa6bcff P1 bet 73
  - 24dbab2a P1 hit
  - a025a8dd P1 bet 105
  - 24dbab2a P1 double
  - c20e44cf P1 bet 35
  - 24dbab2a P1 hit
  - fd9021f5 P1 bet 325
  - 24dbab2a P1 stand
  - fd9021f5 P1 bet 1475
  - 5f2309a8 P1 stand
  - 12c1fd67 P1 bet 116
  - 24dbab2a P1 stand
  - 'last_round: winners [], scores {''P1'': -556}, payoffs {''P1'': -556}'
- players: 2
  seed: 102
  told:
  - 35093951 P1 bet 748
  - 99f725c8 P2 bet 663
  - 5f2309a8 P1 stand
  - 1f10abad P2 stand
  - febd3095 P1 bet 183
  - ffd57096 P2 bet 95
  - 5f2309a8 P1 hit
  - 5f2309a8 P1 hit
  - fbee4a2a P2 double
  - d69df78b P1 bet 23
  - bccad873 P2 bet 84
  - 24dbab2a P1 stand
  - 1f10abad P2 hit
  - 00c16c15 P1 bet 14
  - 4d3e6b9c P2 bet 28
  - 24dbab2a P1 stand
  - fbee4a2a P2 double
  - 0c4eb7dc P1 bet 26
  - 4d1c97b9 P2 bet 58
  - 5f2309a8 P1 hit
  - fbee4a2a P2 hit
  - 079b0eaa P2 bet 26
  - fbee4a2a P2 hit
  - 1f10abad P2 stand
  - 6576a47a P2 bet 30
  - 1f10abad P2 hit
  - 'last_round: winners [], scores {''P1'': -994, ''P2'': -995}, payoffs {''P1'': -994, ''P2'': -995}'
