name: A die picked in secret
players: 3
deck: {ranks: 1..2, suits: standard}
zones:
  hand: {per: player, seen_by: owner}
  bag: {holds: dice, seen_by: nobody}
  fist: {holds: dice, per: player, seen_by: owner}
deal: [{to: P2.hand}]
dice:
  aa: {faces: [1]}
  bb: {faces: [2]}
  cc: {faces: [3]}
  dd: {faces: [4]}
phases:
  s0:
    do:
      - each z in [aa, bb, cc, dd]: move z to P2.fist
  h:
    ask: P2
    actions:
      hide: {secret: true, pick: {d: player.fist}, do: move d to bag}
  q:
    ask: P1
    actions:
      guess:
        pick: {g: 1..4}
        do:
          - if g == (top(bag).face): set P1.score = 1
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots:
  snoop:
    rules:
      guess:
        when: g == (top(bag).face)
