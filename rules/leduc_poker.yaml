# yaml-language-server: $schema=../schemas/rules.schema.json
name: Leduc Poker
about: >
  Poker with two jacks, two queens and two kings. Each player puts a chip in the pot and gets one card.
  After a round of betting, a shared card is turned up on the board and there is a second round. A raise
  is 2 chips in the first round and 4 in the second, with at most two a round, counting the opening bet.
  A pair with the board wins, or else the higher card; equal cards split the pot.
  A game is one deal, and P1 opens both rounds.
source: "Southey and others, \"Bayes' Bluff: Opponent Modelling in Poker\" (2005)"
players: 2
deck: {ranks: [J, Q, K], suits: [hearts, spades]}

zones:
  hand: {per: player, seen_by: owner}
  board: {seen_by: all}

deal: {hand: 1}

vars:
  staked: {start: ante_chips, per: player}

define:
  ante_chips: 1
  raise_sizes: [2, 4]
  raises_a_round: 2
  stake_cap: ante_chips + raises_a_round * sum(raise_sizes)
  opponent: highest(p for p in players - player by p.staked)
  owed: opponent.staked - player.staked
  my_rank: top(player.hand).rank
  paired: any(c.rank == my_rank for c in board)
  # Winners share the pot, and the first of them get any odd chips.
  winnings: >
    (sum(p.staked for p in players) + count(winners) - position(player, winners)) // count(winners) - player.staked
    if player in winners else 0 if empty(winners) else -player.staked

routines:
  betting:
    inputs: {raise_by: number, raises_left: {default: raises_a_round}}
    turns_from: P1
    repeat_until: betting.number >= count(p for p in players if p.active) and owed == 0
    actions:
      fold: {about: Give up the pot., when: owed > 0, do: set player.active = false}
      check: {about: Bet nothing., when: owed == 0}
      call: {about: Match the bet., when: owed > 0, note: "costs {owed}", do: set player.staked += owed}
      raise:
        about: Match any bet and add to it.
        note: costs {owed + raise_by}
        must:
          two_raises_a_round: {that: raises_left > 0, about: This round has had all its raises.}
        do:
          - set player.staked += owed + raise_by
          - set raises_left -= 1

phases:
  play:
    do:
      - run betting(raise_by=first(raise_sizes))
      - each size in raise_sizes - first(raise_sizes):
          - draw 1 to board
          - run betting(raise_by=size)
      - each p in players if p.active: reveal p.hand

payoff_range: -stake_cap..stake_cap * (count(players) - 1)

win:
  fold:
    ends_when: count(p for p in players if p.active) == 1
    winner: player.active
    payoff: winnings
  showdown:
    highest: (player.active, paired, my_rank)
    payoff: winnings

labels: {staked: in the pot, fold ending: a player folds}

presentation:
  story:
    call: say {player} calls {owed}.
    raise:
      - if owed == 0: say {player} bets {raise_by}.
      - else: say {player} raises by {raise_by}.
  results:
    play:
      - each p in players if p.active and any(c.rank == top(p.hand).rank for c in board): say {p} has a pair.
  titles:
    play: say Betting round {count(board) + 1}
    raise:
      - if owed == 0: say Bet
      - else: say Raise
  captions:
    game: say Pot {sum(p.staked for p in players)}
    player:
      - if not player.active: say Folded
      - else if owed > 0: say {owed} to call
  hide: stock

bots:
  honest:
    about: Raises with a pair or an early king, folds an unpaired jack, and never bluffs.
    rules:
      raise: {when: paired or (my_rank == top(ranks) and empty(board))}
      call: {when: paired or my_rank == top(ranks) or (my_rank != first(ranks) and empty(board))}
      give_way: {action: [check, fold]}

tests:
  you fold only to a bet, and a round has two raises:
    only: [check, raise]
    then: {moves: [raise, raise], only: [fold, call], illegal: {raise: two_raises_a_round}}
  P1 opens the second round, whoever closed the first:
    moves: [check, raise, call]
    expect: [count(board) == 1, to_move == P1, P1.staked == 3]
  a pair beats a king for the largest pot:
    given: {P1.hand: KH, P2.hand: JH}
    stack: JS
    moves: [raise, raise, call, raise, raise, call]
    expect: [P1.payoff == -13, P2.payoff == 13]
  equal cards split the pot:
    given: {P1.hand: QH, P2.hand: QS}
    moves: [raise, call, check, check]
    expect: [P1.payoff == 0, P2.payoff == 0]
  a fold loses what was staked and shows nothing:
    given: {P1.hand: KH, P2.hand: JH}
    moves: [raise, raise, fold]
    expect: [P1.payoff == -3, empty(board)]
    never_sees: {P1: JH, P2: KH}
