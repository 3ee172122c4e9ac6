name: Small
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
deal: {hand: 5}
phases:
  waiting:
    actions: {wait: }
win:
  done: {highest: player.scroe}
