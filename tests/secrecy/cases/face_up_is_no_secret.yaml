# P2's cards are face up when P1 picks among them, so P1's moves give nothing away.
name: Dummy
players: 2
deck: standard
zones: {hand: {per: player, seen_by: owner}, trick: {seen_by: all}}
deal: {hand: 2}
phases:
  play:
    do:
      - turn P2.hand face up
      - each p in players: run play_from(p)
routines:
  play_from:
    inputs: {seat: player}
    ask: P1
    actions:
      play: {pick: {card: seat.hand}, must_if_able: {follow: card.suit == spades}, do: move card to trick}
win: {took: {winner: top(trick).moved_by == player}}
