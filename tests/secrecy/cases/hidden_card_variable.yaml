# P1 cannot see which of ten cards P2 chose, so no bot finds it more than about one time in ten.
name: Guess my card
players: 2
deck: standard
zones:
  table: {seen_by: all}
deal: {table: 10}
vars:
  chosen: {type: card, per: player, seen_by: owner}
phases:
  hide:
    ask: P2
    actions:
      choose: {secret: true, pick: {card: table}, do: set player.chosen = card}
  seek:
    ask: P1
    actions:
      guess:
        pick: {card: table}
        do:
          - if card == P2.chosen: set player.score = 1
win:
  found: {winner: (P1.score == 1) == (player == P1)}
