# P1 cannot see whether a potion is poisoned, so it has the same moves after either choice.
name: Cursed
players: 2
deck: {cards: {potion: {copies: 4}}}
zones:
  hand: {per: player, seen_by: owner}
deal: {hand: 2}
vars:
  poison: {start: false, per: card, seen_by: nobody}
phases:
  curse:
    ask: P2
    actions:
      choose:
        secret: true
        pick: {really: "[true, false]"}
        do: set top(P1.hand).poison = really
  play:
    ask: P1
    actions:
      drink:
        pick: {card: player.hand}
        do:
          - if card.poison: set player.score -= 1
      pass:
win:
  w: {highest: player.score}
