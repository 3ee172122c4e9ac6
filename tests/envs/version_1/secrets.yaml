name: Secrets
about: Blind picks, sealed and simultaneous choices, dice in hands, and bots that must guess.
players: {min: 2, max: 4, default: 4}
teams: {odds: [P1, P3], evens: [P2, P4]}
deck: {ranks: 1..5, suits: standard, copies: 2}
dice:
  cup: {count: 3, faces: 1..3, per: player, seen_by: owner}
zones:
  hand: {per: player, seen_by: owner}
  vault: {per: team, seen_by: team}
  grid: {seen_by: all}
  heap: {face_up: top}
  stock: {refill: {from: heap, keep: 1}}
deal:
  - {to: hand, count: 4, at_a_time: 3}
  - {to: grid, count: 4, face: down}
vars:
  bid: {start: 0, per: player, seen_by: owner, values: 0..3}
  favourite: {type: card, per: player, seen_by: owner}
  bluffing: {start: false, per: player, seen_by: team}
phases:
  round:
    repeat_until: round.number == 4
    phases:
      sealing:
        ask: players
        actions:
          seal:
            secret: true
            pick: {amount: 0..3, bluff: "[true, false]"}
            do: [set player.bid = amount, set player.bluffing = bluff]
          hide:
            secret: true
            pick: {card: player.hand}
            do: [set player.favourite = card, move card to player.team.vault]
          pinch:
            pick: {card: next(player).hand}
            do: move card to player.hand
      robbing:
        turns_from: highest(p for p in players by p.bid)
        repeat_until: robbing.number == 5
        actions:
          take:
            pick: {victim: players - player, cards: 1..2 of victim.hand}
            do: move cards to player.hand
          flip:
            pick: {card: grid}
            do:
              - if card.face_up: turn card face down
              - else: turn card face up
          peek:
            pick: {card: next(player).hand + grid}
            do: reveal card to player
          borrow:
            pick: {die: next(player).cup}
            do: move die to player.cup
          reroll:
            pick: {dice: 1..2 of player.cup}
            do: roll dice
          dump:
            pick: {card: player.hand + player.team.vault}
            do: [move card to heap, draw up to 2, shuffle grid, set player.score += card.number]
          wait:
bots:
  nosy:
    rules:
      seal: {pick: {amount: "min(3, next(player).bid + 1)"}, when: bluff == next(player).bluffing}
      take: {when: count(player.hand) < 5, highest: sum(c.number for c in victim.hand)}
      reroll: {when: sum(d.face for d in next(player).cup) > 4, lowest: sum(d.face for d in dice)}
      dump: {highest: count(c for c in stock if c.rank == card.rank)}
  honest:
    rules:
      hide: {lowest: card.rank}
      dump: {when: card.number > 2}
win:
  best: {highest: "(player.score, sum(d.face for d in player.cup))", payoff: player.score - player.bid}
