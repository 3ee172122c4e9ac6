# yaml-language-server: $schema=../schemas/rules.schema.json
name: Old Maid
about: >
  One queen is taken out and the rest of the pack is dealt. Everyone throws out their pairs, face down. Starting with
  the dealer, offer your hand face down to the player on your left. They take a card, throw out any pair that it
  makes, and offer their own hand in turn. With no cards left you are safe, and the next player who has some makes
  the offer. Whoever is left with the odd queen loses.

  The rest is ours. The last seat deals. Pairs go down by themselves, so nobody can lose by throwing out a false one.
  Chance decides which card is taken. Everyone but the loser wins.
source: >
  Bicycle's "Old Maid", read in copies. Going out is from pagat.com's, in a copy, and the options and the limit of 12
  players from Wikipedia's "Old maid (card game)"
players: {min: 2, max: 12, default: 4}

deck:
  ranks: standard
  suits: standard
  without: "[QC] if odd_card == queen else []"
  cards:
    joker: {copies: 1 if odd_card == added_joker else 0}

options:
  odd_card:
    about: Take out the queen of clubs, add a joker, or take out a card that nobody sees
    default: queen
    values: [queen, added_joker, unknown]
  match_colours: {default: false, about: A pair is two red cards or two black cards of a rank}
  show_pairs: {default: false, about: Pairs are thrown out face up}

zones:
  hand: {per: player, seen_by: owner}
  pairs: {seen_by: nobody, layout: pile}

deal:
  - {to: out_of_play, count: 1 if odd_card == unknown else 0}
  - {to: hand, count: all}

combos:
  pair: {of_a_kind: 2, where: not match_colours or first(cards).colour == top(cards).colour}

define:
  dealer: top(players)

routines:
  throw_out_pairs:
    inputs: {who: player}
    do:
      - while has(who.hand, pair):
          - if show_pairs: move first(combos(who.hand, pair)) to pairs face up
          - else: move first(combos(who.hand, pair)) to pairs
      - if empty(who.hand):
          - say {who} has no cards left, and is safe.
          - set who.active = false

phases:
  opening:
    do:
      - each p in players: run throw_out_pairs(p)
  offering:
    turns_from: dealer
    ask: next(turn)
    prompt: "{turn} offers you their hand, face down."
    actions:
      take:
        about: Take a card without seeing it.
        pick: {card: turn.hand}
        do:
          - move card to player.hand
          - each p in [turn, player]: run throw_out_pairs(p)

win:
  not_the_old_maid:
    # Not "one player is left": a bot's guess at the face-down pairs may leave several odd cards in play.
    ends_when: not has([c for p in players for c in p.hand], pair)
    winner: empty(player.hand)

labels: {not_the_old_maid: only the Old Maid is left}

presentation:
  story:
    take:
      - if has(player.hand + card, pair): say {player} takes {card} from {turn}, and throws out a pair.
      - else: say {player} takes {card} from {turn}.
  results:
    opening:
      - each p in players:
          - let thrown = c for c in pairs if c.came_from == p.hand
          - if not empty(thrown): say {p} throws out {thrown}.
    offering:
      - let left = p for p in players if p.active
      - if count(left) == 1: say {first(left)} is the Old Maid.
  titles:
    offering: say {next(turn)}'s turn to take a card from {turn}
  quiet: throw_out_pairs

tests:
  the whole pack is dealt, less a queen:
    expect:
      - count(all_cards) == 51
      - count(c for c in all_cards if c.rank == Q) == 3
      - count(pairs) + sum(count(p.hand) for p in players) == 51
  three of a rank leave one, and four leave none:
    given: {P1.hand: 7C 7D 7H 9C 9D 9H 9S 2C}
    expect: "sorted(c.rank for c in P1.hand) == [2, 7]"
  the dealer offers first, to the left, and the taker offers next:
    players: 3
    given: {P1.hand: 2C 3C, P2.hand: 2D 5C, P3.hand: 6C 7C}
    expect: to_move == P1
    only: take P3.hand
    then: {moves: take P3.hand, expect: [count(P1.hand) == 3, to_move == P2], only: take P1.hand}
  nobody else sees the card taken:
    players: 3
    given: {P1.hand: 2C 3C, P2.hand: 2D 3D, P3.hand: QS}
    moves: take P3.hand
    sees: {P1: QS}
    never_sees: {P2: QS}
  a card that makes a pair goes down with it:
    players: 3
    given: {P1.hand: 2C 3C 4D, P2.hand: 4C 5C, P3.hand: 2H 3H}
    moves: take P3.hand
    expect: [count(P1.hand) == 2, count(pairs) == 2]
  giving up your last card makes you safe:
    players: 3
    given: {P1.hand: 2C, P2.hand: 2D 3D, P3.hand: QS}
    moves: take P3.hand
    expect: [not P3.active, not over, to_move == P2]
  when the taker goes out, the next player offers without taking:
    given: {P1.hand: 2C, P2.hand: 4C QS, P3.hand: 4D 5D, P4.hand: 2H}
    moves: take P4.hand
    expect: to_move == P3
    only: take P2.hand
  a dealer who was dealt only pairs leaves the offer to the next player:
    players: 3
    given: {P1.hand: 2C QS, P2.hand: 2D, P3.hand: 5C 5D}
    expect: to_move == P2
    only: take P1.hand
  two queens are a pair, and the third loses:
    players: 3
    given: {P1.hand: QH, P2.hand: QS, P3.hand: QD}
    moves: take P3.hand
    expect: ["winners == [P1, P3]", P2.payoff == -1]
  the deal alone can settle it:
    players: 2
    given: {P1.hand: 5C 5D, P2.hand: QS}
    expect: "winners == [P1]"
  a joker can be the odd card:
    players: 2
    options: {odd_card: added_joker}
    given: {P1.hand: QC joker, P2.hand: QS}
    moves: take P2.hand
    expect: [count(all_cards) == 53, "winners == [P2]"]
  the odd card can be unknown:
    options: {odd_card: unknown}
    expect: [count(all_cards) == 52, count(out_of_play) == 1]
  colours can be made to match:
    options: {match_colours: true}
    given: {P1.hand: 7C 7D 7H 9C 9H}
    expect: "sorted(P1.hand) == [7C, 9C, 9H]"
  pairs go down unseen:
    players: 3
    given: {P1.hand: 2C 3C 9C 9D, P2.hand: 3D QS, P3.hand: 2H}
    moves: take P3.hand
    expect: count(pairs) == 4
    never_sees: {P2: [9C, 9D, 2C, 2H], P3: [9C, 9D, 2C]}
  pairs can be shown:
    players: 3
    options: {show_pairs: true}
    given: {P1.hand: 2C 3C 9C 9D, P2.hand: 3D QS, P3.hand: 2H}
    moves: take P3.hand
    sees: {P2: [9C, 9D, 2C, 2H]}
