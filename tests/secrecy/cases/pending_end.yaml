# P1 is asked in `always` whether or not the round has been ended. Chance: 50%.
name: Pending end
players: 2
deck: {ranks: [1], suits: standard}
vars: {said: false, went_on: false}
phases:
  round:
    phases:
      peek:
        do:
          - if top(stock).colour == red: end round
        always: run call
      carry_on: {do: set went_on = true}
  settle:
    do:
      - if said == went_on: set P1.score = 1
routines:
  call:
    ask: P1
    actions:
      guess: {pick: {black_card: "[true, false]"}, do: set said = black_card}
win:
  found: {winner: (P1.score == 1) == (player == P1)}
