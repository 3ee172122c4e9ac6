name: Patterns
about: Every shape of combo as a pick, with wild cards and copies, over a deck of any size.
players: {min: 2, max: 3}
options:
  packs_in_deck: {default: 2, range: 1..5}
deck:
  ranks: [2, 3, 4, 5, 6, 7, J, Q, A]
  suits: standard
  copies: packs_in_deck
  cards: {joker: {copies: 3}, shield: {copies: 3S 4H}}
zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all}
  stock: {refill: table}
deal: {hand: 8}
vars:
  last: {type: combo}
  roving: {start: "2", type: rank}
combos:
  set: {of_a_kind: 2..4, wild: card.kind == joker or card.rank == roving}
  house: {groups: [3, 2], wild: card.kind == joker}
  two_pair: {groups: [2, 2], kickers: {count: 1}}
  wings: {run: 2..3, of_a_kind: 2, kickers: {count: length, most_of_one_rank: 2}, ranks: 3..Q}
  trailer: {of_a_kind: 2, kickers: {count: 1, of_a_kind: 2}, where: first(body).suit != top(kickers).suit}
  sequence: {run: 3..5, same_suit: true, order: "[A] + ranks", wild: card.kind == joker}
  marriage: {cards: [J, Q], same_suit: true, wild: card.kind == joker}
  flush: {size: 3..4, same_suit: true, where: length + player.score % 2 == 4}
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 12
    actions:
      meld:
        pick: {laid: combos(player.hand)}
        must_if_able:
          beat: {when: last != none, that: "(laid.kind, laid.strength) > (last.kind, last.strength)"}
        do:
          - move laid.kickers + laid.body to table
          - set last = laid
          - set roving = laid.rank
          - set player.score += sum(laid.strength) + laid.length
          - draw up to count(laid)
      show:
        when: has(player.hand, [set, sequence])
        pick: {size: 1..3, shown: "combos(player.hand, [set, sequence], length=size)"}
        do: reveal shown
      swap:
        pick: {cards: 0..1 of player.hand}
        do: [move cards to bottom of stock, draw count(cards)]
bots:
  greedy:
    rules:
      meld: {highest: "(count(laid), laid.strength)"}
win:
  best: {highest: player.score}
