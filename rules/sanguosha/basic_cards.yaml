# yaml-language-server: $schema=../../schemas/rules.schema.json
# Slash, Dodge and Peach: the 53 cards that every game has.
part_of: ../sanguosha.yaml

deck:
  cards:
    # Slash (Sha): the routine `slash_each`.
    slash:
      about: A player in your range takes 1 damage unless they Dodge. You may use one in each action phase.
      copies: 7S 8S 8S 9S 9S 10S 10S 2C 3C 4C 5C 6C 7C 8C 8C 9C 9C 10C 10C JC JC 10H 10H JH 6D 7D 8D 9D 10D KD
      type: basic
      aim: another
      most_targets: 1
      nature: normal
    # Dodge (Shan): the routine `evade`.
    dodge:
      about: Cancels a Slash that is aimed at you.
      copies: 2H 2H KH 2D 2D 3D 4D 5D 6D 7D 8D 9D 10D JD JD
      type: basic
      aim: answer
    # Peach (Tao): the routine `eat_peach`, and `plead` in damage.yaml.
    peach:
      about: Heal 1 in your action phase, or give 1 HP to any player who is dying.
      copies: 3H 4H 6H 7H 8H 9H QH QD
      type: basic
      aim: oneself

records:
  # A Slash on one target: how many Dodges stop it (0 if none can), and whether it ignores armour.
  blow: {target: player, dodges: number, piercing: bool}

phases:
  play:
    vars:
      has_slashed: {start: false, display: false}

define:
  effect: {peach: eat_peach}
  slashes: "[slash]"
  slashes_freely(who, spent): false
  can_slash(a, b, spent): b.active and in_range(a, b, spent) and not protected(b, slash)
  # How many Dodges answer this player's Slash, and how many Slashes answer them in a Duel.
  answers_owed_to(who): 1

routines:
  act:
    actions:
      use:
        must:
          one_slash_a_turn:
            that: not has_slashed or what.kind not in slashes or slashes_freely(player, what.cards)
            about: You have used your Slash for this turn.
          out_of_range:
            that: what.kind not in slashes or in_range(player, first(targets), what.cards)
            about: That player is beyond your attack range.
          not_wounded: {that: what.kind != peach or wounded(player), about: You are at full health.}

  # A Slash has three stages. Each is finished for every target before the next begins.
  slash_each:
    inputs: {user: player, what: card_use, targets: list of player, bonus: number}
    do:
      - let settled as list of player = []
      - each p in living if p in targets:
          - run victim = take_aim(user, p)
          - set settled += victim
      - let blows as list of blow = []
      - each p in settled by position(p, living):
          - run next_blow = lock_on(user, p)
          - set blows += next_blow
      - each b in blows if b.target.active: run strike(user, what, b.target, bonus, b.dodges, b.piercing)
  # First, triggers may change the target.
  take_aim:
    inputs: {user: player, target: player}
    result: {type: player}
    do: return target
  # Second, they may act on the target that is settled.
  lock_on:
    inputs: {user: player, target: player, dodgeable: {default: true}, piercing: {default: false}}
    result: {type: blow}
    do: return blow(target, answers_owed_to(user) if dodgeable else 0, piercing)
  # Third come armour, which is a trigger `before` this, the Dodge and the damage.
  strike:
    inputs: {user: player, what: card_use, target: player, bonus: number, dodges: number, piercing: bool}
    do:
      - if dodges > 0:
          - run dodged = evade(user, what.kind, target, dodges, piercing)
          - if dodged: return
      - run damage(user, target, 1 + bonus, what.kind.nature, what.kind, what.cards, piercing)
  evade:
    inputs: {user: player, cause: kind, target: player, dodges: number, piercing: bool}
    result: false
    do: run result = demand(target, [dodge], user, cause, dodges, piercing)

  eat_peach:
    inputs:
      target: player
      bonus: number
      # `take_effect` passes these too, and without packs no other effect takes them.
      user: {type: player, default: none}
      what: {type: card_use, default: none}
    do: run heal(target, 1 + bonus)

tests:
  a Slash hurts a neighbour, once a turn:
    given: {opens_at: action, P1.hand: slash_7S slash_8S}
    illegal: {use slash 7S P3: out_of_range, use slash 7S P1: not_yourself}
    then:
      moves: use slash 7S P2
      expect: [P2.hp == 3, 7S in discard]
      illegal: {use slash 8S P5: one_slash_a_turn}
  a Dodge cancels a Slash, and has no other use:
    given: {opens_at: action, P1.hand: slash_7S dodge_KH, P2.hand: dodge_2H}
    illegal: {use dodge KH: only_in_answer}
    then:
      moves: [use slash 7S P2, P2 play dodge 2H]
      expect: [P2.hp == 4, count(discard) == 2]
  a Peach heals only the wounded:
    given: {opens_at: action, P1.hp: 3, P1.hand: peach_3H peach_4H}
    moves: use peach 3H
    expect: P1.hp == 4
    illegal: {use peach 4H: not_wounded}
