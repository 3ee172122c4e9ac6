name: A card marked by a routine
players: 3
deck: {ranks: 1..2, suits: standard}
zones:
  hand: {per: player, seen_by: owner}
deal: {hand: 2}
define:
  s(c): position(c.suit, suits)
vars:
  v: {type: card, per: player, seen_by: owner}
phases:
  h:
    do:
      - each p in players - P1: run choose(p)
  q:
    ask: P1
    actions:
      guess:
        pick: {g: 1..4}
        do:
          - if g == (s(P2.v)): set P1.score = 1
routines:
  choose:
    inputs: {who: player}
    ask: who
    actions:
      hide: {secret: true, pick: {c: who.hand}, do: set who.v = c}
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots:
  snoop:
    rules:
      guess:
        when: g == (s(P2.v))
