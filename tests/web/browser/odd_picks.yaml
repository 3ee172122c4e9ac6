name: Odd picks
about: One of each kind of pick that the bundled games make little use of.
players: 3
deck: {ranks: [A, 2, 3], suits: [stars, moons], copies: 2}

zones:
  hand: {per: player, seen_by: owner}
  shelf: {piles: 2, seen_by: all}
  grid: {seen_by: nobody}
dice:
  cup: {count: 2, faces: [sword, shield, crown]}

deal: {hand: 2, grid: 3}

phases:
  playing:
    turns_from: P1
    repeat_until: playing.number == 3
    actions:
      shelve: {pick: {card: player.hand, place: shelf}, do: move card to place}
      steal: {pick: {victim: players - player, card: victim.hand}, do: move card to player.hand}
      peek: {pick: {card: grid}, do: reveal card}
      duel: {pick: {first_up: players, second_up: players}}
      spin: {pick: {die: cup}, do: roll die}
      guess: {pick: {sure: [true, false], low: 1..3, high: 1..3}}
      wager: {pick: {side: 1..2, chips: 1..50}}

win:
  most_cards: {highest: count(player.hand)}
