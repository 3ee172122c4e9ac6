# Whoever holds the 1 lays a card; the log does not say who. Chance: 33%.
name: Who did it
players: 4
deck: {ranks: 1..3, suits: [red]}
decks: {markers: {zone: box, cards: {knife: {copies: 1}}}}
zones: {hand: {per: player, seen_by: owner}, table: {seen_by: all}}
deal: [{to: "[P2.hand, P3.hand, P4.hand]"}]
phases:
  night: {do: say Night falls.}
  day:
    ask: P1
    actions:
      guess:
        pick: {who: players - P1}
        do:
          - if who == top(table).moved_by: set P1.score = 1
triggers:
  murder: {after: night, for: holder(1R), do: draw 1 from box to table}
win:
  found: {winner: (P1.score == 1) == (player == P1)}
bots: {snoop: {rules: {guess: {when: who == top(table).moved_by}}}}
