name: A code of three cards
players: 3
deck: {ranks: 1..2, suits: standard}
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
deal: {table: 4}
vars:
  code: {type: list of card, seen_by: nobody}
phases:
  h:
    ask: P2
    repeat_until: h.number == 3
    actions:
      hide: {secret: true, pick: {c: table}, do: set code += c}
  q:
    ask: P1
    actions:
      guess:
        pick: {g: 1..4}
        do:
          - if g == (position(code[3], table)): set P1.score = 1
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots:
  snoop:
    rules:
      guess:
        when: g == (position(code[3], table))
