players: 1
options: {rounds: 10, bankroll: 1000, min_bet: 10, max_bet: 100000, decks: 1, fresh_shoe: true, dealer_hits_soft_17: false}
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
  zones/stock: [seen_by, refill]
  zones/discard: [seen_by]
  zones/dealer: [seen_by]
  zones/hand: [per, piles, seen_by]
  vars/chips: [start, per]
  vars/bet: [start, per]
  define/pips: [A, J..K, else]
  define: [hard_total(cards), soft(cards), total(cards), has_split(p), dealer_draws, in_play, winnings(hand)]
  phases/round: [repeat_until, do]
  phases/round/phases/betting: [do]
  phases/round/phases/betting/actions/bet/pick: [amount]
  phases/round/phases/betting/actions/bet: [do]
  phases/round/phases/dealing: [do]
  phases/round/phases/playing: [do]
  phases/round/phases/dealers_turn: [do, when]
  phases/round/phases/settling: [do]
  routines/stake/inputs: [hand, amount]
  routines/stake: [do]
  routines/pay/inputs: [who, staked, won]
  routines/pay: [do]
  routines/play_hand/inputs: [hand]
  routines/play_hand: [prompt, repeat_until, do]
  routines/play_hand/actions/hit: [do]
  routines/play_hand/actions/stand: [do]
  routines/play_hand/actions/double/must: [afford_it]
  routines/play_hand/actions/double: [do]
  win/last_round: [winner, payoff]
games:
- players: 1
  seed: 101
  told:
  - 35093951 P1 bet 732
  - 5f2309a8 P1 stand
  - 0072dd75 P1 bet 759
  - 24dbab2a P1 stand
  - 0da07c52 P1 bet 127
  - 24dbab2a P1 double
  - 7bf05b1a P1 bet 18
  - 24dbab2a P1 stand
  - b3b57817 P1 bet 461
  - 5f2309a8 P1 hit
  - b61aa166 P1 bet 220
  - 5f2309a8 P1 stand
  - efafed1e P1 bet 112
  - 24dbab2a P1 hit
  - 24dbab2a P1 hit
  - de520ba5 P1 bet 77
  - 24dbab2a P1 stand
  - 0339309f P1 bet 25
  - 24dbab2a P1 double
  - c8973563 P1 bet 197
  - 5f2309a8 P1 stand
  - 'last_round: winners [], scores {''P1'': -428}, payoffs {''P1'': -428}'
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
  - fbee4a2a P2 stand
  - d69df78b P1 bet 27
  - c4df2007 P2 bet 203
  - 24dbab2a P1 double
  - fbee4a2a P2 stand
  - 757c8ba0 P1 bet 106
  - 955c33aa P2 bet 50
  - 5f2309a8 P1 hit
  - fbee4a2a P2 stand
  - d40b299e P1 bet 13
  - 0fd49fd6 P2 bet 157
  - 5f2309a8 P1 hit
  - 5f2309a8 P1 hit
  - 5f2309a8 P1 hit
  - 1f10abad P2 hit
  - 9e2f2db9 P2 bet 208
  - 1f10abad P2 stand
  - f3fed5f1 P2 bet 312
  - 1f10abad P2 hit
  - 1f10abad P2 stand
  - 9f333f86 P2 bet 281
  - fbee4a2a P2 stand
  - c35a6f9b P2 bet 560
  - 7dca0f2a moves 31-33
  - 'last_round: winners [], scores {''P1'': -996, ''P2'': -996}, payoffs {''P1'': -996, ''P2'': -996}'
