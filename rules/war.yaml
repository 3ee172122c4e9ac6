# yaml-language-server: $schema=../schemas/rules.schema.json
name: War
about: >
  Both players flip their top card, and the higher rank takes both. Aces are high and suits do not count.
  On a tie each buries some cards face down and flips again, and the winner takes the lot.
  Take every card to win. If both run out of cards together in a war, the game is a tie.
source: Traditional
players: 2
deck: standard

options:
  buried: {default: 3, range: 0..10, about: Cards laid face down in a war}
  when_short:
    about: With too few cards for a war, keep the last card to flip, or lose at once
    default: last_card
    values: [last_card, lose]
  pickup: {default: shuffled, values: [shuffled, winner_first], about: Order of the cards won}
  max_battles: {default: 10000, range: 1..100000, about: The game is a tie after this many battles}

zones:
  pile: {per: player, seen_by: nobody, layout: pile}
  front: {per: player, seen_by: all, layout: fan}
  spoils: {seen_by: nobody, display: false}

deal: {pile: 26}

vars:
  wars: 0

define:
  tied: top(P1.front).rank == top(P2.front).rank
  can_fight(p): count(p.pile) > (buried if when_short == lose else 0)

phases:
  battle:
    repeat_until: battle.number == max_battles
    actions:
      flip:
        about: Turn over your top card.
        do: draw 1 from player.pile to player.front
    do:
      - ask players
      - while tied and all(can_fight(p) for p in players):
          - say War!
          - set wars += 1
          - each p in players: draw min(buried, count(p.pile) - 1) from p.pile to p.front face down
          - ask players
      - if tied and count(P1.pile) == count(P2.pile): end battle
      - let taker = highest(p for p in players by (top(p.front).rank, count(p.pile)))
      - if tied: move next(taker).pile to next(taker).front face down
      - move taker.front + next(taker).front to spoils
      - if pickup == shuffled: shuffle spoils
      - move spoils to bottom of taker.pile
      - say {taker} wins the battle, and has {count(taker.pile)} cards.

win:
  all_the_cards:
    ends_when: count(p for p in players if empty(p.pile)) == 1
    winner: not empty(player.pile)
  stalemate: {tie: true}

tests:
  the higher card takes both:
    options: {pickup: winner_first}
    given: {P1.pile: KH 2C, P2.pile: AS 3C}
    moves: [flip, flip]
    expect: ["P2.pile == [KH, AS, 3C]", "P1.pile == [2C]"]
  suits never break a tie:
    given: {P1.pile: AH 2C 3C 4C 9C 5C, P2.pile: AS 2D 3D 4D 8D 5D}
    moves: [flip, flip]
    expect: [wars == 1, count(P1.front) == 4]
    never_sees: {P1: [2C, 2D], P2: [2C, 2D]}
    then:
      moves: [flip, flip]
      expect: [count(P1.pile) == 11, battle.number == 2]
  a short player keeps one card to flip:
    given: {P1.pile: 7H 2C KC, P2.pile: 7S 2D 3D 4D 8D 5D}
    moves: [flip, flip, flip, flip]
    expect: count(P1.pile) == 8
  a player with no card for a war loses:
    given: {P1.pile: 7H, P2.pile: 7S 2D}
    moves: [flip, flip]
    expect: ["winners == [P2]", count(P2.pile) == 3]
  a short player may lose at once:
    options: {when_short: lose}
    given: {P1.pile: 7H 2C 3C AC, P2.pile: 7S 2D 3D 4D 8D}
    moves: [flip, flip]
    expect: ["winners == [P2]", count(P2.pile) == 9]
  both out of cards on a tie is a tied game:
    given: {P1.pile: 7H, P2.pile: 7S}
    moves: [flip, flip]
    expect: [ending == stalemate, count(P1.front + P2.front) == 2]
  a game that goes on too long is a tie:
    options: {max_battles: 1}
    given: {P1.pile: KH 2C, P2.pile: AS 3C}
    moves: [flip, flip]
    expect: [ending == stalemate, P1.payoff == 0]
