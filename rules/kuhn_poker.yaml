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
  staked: {start: ante_chips, per: player}

define:
  ante_chips: 1
  bet_chips: 1
  opponent: highest(p for p in players - player by p.staked)
  facing_a_bet: player.staked < opponent.staked
  # Winners share the pot, and the first of them get any odd chips.
  pot_share: >
    (sum(p.staked for p in players) + count(winners) - position(player, winners)) // count(winners)
    if player in winners else 0

phases:
  betting:
    turns_from: P1
    repeat_until: betting.number >= count(players) and not facing_a_bet
    actions:
      check: {about: Bet nothing., when: not facing_a_bet}
      bet: {about: Stake one more chip., when: not facing_a_bet, do: set player.staked += bet_chips}
      fold: {about: Give up the pot., when: facing_a_bet, do: set player.active = false}
      call: {about: Match the bet and show cards., when: facing_a_bet, do: set player.staked = opponent.staked}
  showdown:
    do:
      - each p in players if p.active: reveal p.hand

payoff_range: -(ante_chips + bet_chips)..(ante_chips + bet_chips) * (count(players) - 1)

win:
  fold:
    ends_when: count(p for p in players if p.active) == 1
    winner: player.active
    payoff: pot_share - player.staked
  higher_card:
    highest: (player.active, top(player.hand).rank)
    payoff: pot_share - player.staked

labels: {staked: in the pot, fold ending: a player folds, higher_card: the higher card takes the pot}

presentation:
  story:
    bet: say {player} bets {bet_chips}.
  captions:
    game: say Pot {sum(p.staked for p in players)}
    player:
      - if not player.active: say Folded
      - else if facing_a_bet: say {opponent.staked - player.staked} to call
  hide: stock

bots:
  honest:
    about: Bets the king, calls with the king or queen, and never bluffs.
    rules:
      bet: {when: top(player.hand).rank == top(ranks)}
      call: {when: top(player.hand).rank != first(ranks)}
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
