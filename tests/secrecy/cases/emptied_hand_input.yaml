name: The missing suit
players: 2
deck: {ranks: 1..2, suits: standard}
zones: {hand: {per: player, seen_by: owner}}
deal: {hand: 2}
phases:
  hide:
    do:
      - let numbers = c.number for c in P2.hand
      - move P2.hand to out_of_play
      - run call(numbers)
routines:
  call:
    inputs: {xs: list of number}
    ask: P1
    actions:
      guess:
        pick: {n: 1..2}
        do:
          - if n == xs[2]: set P1.score = 1
      take_five: {do: set P1.score = 5}
win:
  found: {highest: player.score}
bots: {snoop: {rules: {guess: {when: "n == xs[2]"}}}}
