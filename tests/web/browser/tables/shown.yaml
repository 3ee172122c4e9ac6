name: Shown
players: 2
deck:
  ranks: [7, 8]
  suits: standard
  cards:
    blade: {copies: 7S 7S 7S 7S 7S 7S}
zones:
  hand: {per: player, seen_by: owner}
  judge: {seen_by: all}
  discard: {seen_by: nobody}
deal: {hand: 2, judge: 1}
phases:
  play:
    do:
      - reveal first(P2.hand)
      - ask P1
      - move judge to discard
      - ask P1
    actions:
      wait: {}
      rest: {}
win:
  done: {highest: player.score}
labels: {blade: Long Blade}
