# The `if` is never taken, and P1 sees nothing of P2's top card. P1 chooses alike whichever card that is.
name: Think of a Number
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
deal: {hand: 2, table: 2}
define:
  worth_of(card): 1 if card.suit == spades else 2
routines:
  seek:
    inputs: {hidden: number}
    ask: P1
    actions:
      name:
        pick: {named: 1..2}
        do:
          - if named == hidden: set P1.score += 1
phases:
  hiding:
    ask: P2
    actions:
      hide:
        do:
          - let n = worth_of(top(player.hand))
          - if P1.score > 5: set n = 1
          - run seek(n)
win:
  found: {highest: player.score}
bots: {snoop: {rules: {name: {when: named == hidden}}}}
