# `gone` always holds a card when P1 is asked, though the hand that it came from is empty.
name: The missing card
players: 2
deck: {ranks: 1..2, suits: standard}
zones: {hand: {per: player, seen_by: owner}}
deal: {hand: 1}
vars: {gone: {type: card, seen_by: nobody}}
phases:
  hide:
    do:
      - set gone = top(P2.hand)
      - move P2.hand to out_of_play
  call:
    ask: P1
    actions:
      guess:
        pick: {named: suits}
        do:
          - if named == gone.suit: set P1.score = 1
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots: {snoop: {rules: {guess: {when: named == gone.suit}}}}
