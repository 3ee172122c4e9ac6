# A bag of two kinds of dice, shuffled unseen. Chance: 50%.
name: Dice bag
players: 2
dice:
  low: {faces: 1..3}
  high: {faces: 4..6}
zones:
  bag: {seen_by: nobody}
phases:
  fill:
    do:
      - move low to bag
      - move high to bag
      - shuffle bag
  call:
    ask: P1
    actions:
      guess:
        pick: {big: "[true, false]"}
        do:
          - roll bag
          - if big == (top(bag).face > 3): set P1.score = 1
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots: {snoop: {rules: {guess: {when: big == (top(bag).face > 3)}}}}
