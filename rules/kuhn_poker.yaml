# yaml-language-server: $schema=../schemas/rules.schema.json
name: Kuhn Poker
about: >
  Poker with three cards: a jack, a queen and a king. Each player puts a chip in the pot and gets one
  card. Check, or bet one more chip; facing a bet, call or fold. After a call or two checks, the higher
  card takes the pot. A game is one deal, and P1 speaks first.
source: Harold W. Kuhn, "A Simplified Two-Person Poker" (1950)
players: 2
deck: {ranks: [J, Q, K], suits: [spades]}

zones:
  hand: {per: player, seen_by: owner}

deal: {hand: 1}

vars:
  staked: {start: 1, per: player}

define:
  opponent: first(players - player)
  facing_a_bet: player.staked < opponent.staked

phases:
  betting:
    turns_from: P1
    repeat_until: betting.number >= 2 and not facing_a_bet
    actions:
      check: {about: Bet nothing., when: not facing_a_bet}
      bet: {about: Stake one more chip., when: not facing_a_bet, do: set player.staked += 1}
      fold: {about: Give up the pot., when: facing_a_bet, do: set player.active = false}
      call: {about: Match the bet and show cards., when: facing_a_bet, do: set player.staked += 1}
  showdown:
    do:
      - each p in players: reveal p.hand

payoff_range: -2..2

win:
  fold:
    ends_when: any(not p.active for p in players)
    winner: player.active
    payoff: 1 if player.active else -1
  higher_card:
    highest: top(player.hand).rank
    payoff: player.staked if player in winners else -player.staked

bots:
  honest:
    about: Bets the king, calls with the king or queen, and never bluffs.
    rules:
      bet: {when: top(player.hand).rank == K}
      call: {when: top(player.hand).rank != J}
      give_way: {action: [check, fold]}

tests:
  two checks show the cards for one chip:
    given: {P1.hand: Q, P2.hand: J}
    moves: [check, check]
    expect: [P1.payoff == 1, P2.payoff == -1]
    sees: {P1: JS}
  a bet after a check must be answered, and cannot be raised:
    given: {P1.hand: Q, P2.hand: K}
    moves: [check, bet]
    only: [fold, call]
    then: {moves: call, expect: P2.payoff == 2}
  a bluff wins unseen:
    given: {P1.hand: J, P2.hand: K}
    moves: [bet, fold]
    expect: P1.payoff == 1
    never_sees: {P1: KS, P2: JS}
  the bot bets a king and folds a jack:
    given: {P1.hand: K, P2.hand: J}
    bot: {honest: bet}
    then: {moves: bet, bot: {honest: fold}}
