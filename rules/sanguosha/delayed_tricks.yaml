# yaml-language-server: $schema=../../schemas/rules.schema.json
# The tricks that wait in a judgement zone.
part_of: standard_cards.yaml

deck:
  cards:
    # Indulgence (Lebu Sishu): the routine `indulgence`.
    indulgence:
      about: Lay it on another player. Unless their next judgement is a heart, they skip that turn's action phase.
      copies: 6S 6C 6H
      type: delayed
      aim: another
      most_targets: 1
    # Lightning (Shandian): the routine `lightning` and the trigger `lightning_moves_on`.
    lightning:
      about: >-
        Lay it on yourself. On a judgement from 2 to 9 of spades its holder takes 3 thunder damage.
        Otherwise it moves on to the next player who has no Lightning.
      copies: AS QH
      type: delayed
      aim: oneself

define:
  effect: {indulgence: indulgence, lightning: lightning}
  # For the bot.
  harm: {indulgence: 3}
  prize: {indulgence: 6, lightning: 1}

routines:
  indulgence:
    inputs: {target: player}
    do:
      - run spared = judge(target, [hearts])
      - if not spared:
          - say {target} must skip the action phase.
          - set skips_action = true
  lightning:
    inputs: {what: card_use, target: player}
    do:
      - run struck = judge(target, [spades], 2..9, welcome=false)
      - if struck:
          - run damage(none, target, 3, thunder, lightning, what.cards)
          - run clear_away(what)

triggers:
  lightning_moves_on:
    after: resolve_delayed
    when: what.kind == lightning and first(what.cards) in table
    do: run lay_down(what, first((p for p in around(next(target)) if not awaits(p, lightning)), 1))

tests:
  Indulgence skips the action phase, but not the discard:
    given: {opens_at: action, P1.hand: indulgence_6S indulgence_6C, P2.hp: 1}
    stack: slash_7S dodge_2H peach_3H
    moves: use indulgence 6S P2
    illegal: {use indulgence 6C P2: one_of_each_delayed_trick}
    then:
      moves: [done, P1 pass]
      only: [discard 2H, discard 3H]
      expect: [empty(P2.judgement), count(discard) == 2]
  a heart escapes Indulgence:
    given: {opens_at: start, P1.judgement: indulgence}
    stack: dodge_2H
    legal: done
    expect: [to_move == P1, empty(P1.judgement)]
  Lightning that misses is passed on, and strikes the next player:
    given: {opens_at: start, P1.judgement: lightning_AS}
    stack: slash_10S dodge dodge slash_9S
    expect: [P1.hp == 4, AS in P2.judgement]
    then: {moves: [done, P1 pass], expect: [P2.hp == 1, AS in discard]}
  Negated Lightning moves on, past a player who has one:
    given: {opens_at: start, P1.judgement: lightning_AS, P2.judgement: lightning_QH, P4.hand: negate_JS}
    moves: P4 use negate JS
    expect: [AS in P3.judgement, count(discard) == 1]
  the newest delayed trick goes first, and a death by Lightning earns nothing:
    given: {opens_at: action, P2.hp: 3, P2.judgement: lightning_AS indulgence}
    stack: slash_9S
    moves: done
    expect: [not P2.active, count(discard) == 3, empty(P1.hand), to_move == P3]
