# Slash, Dodge and Peach: the 53 cards that every game has.
part_of: ../sanguosha.yaml

deck:
  cards:
    slash:
      about: A player in your range takes 1 damage unless they Dodge. You may use one in each action phase.
      copies: 7S 8S 8S 9S 9S 10S 10S 2C 3C 4C 5C 6C 7C 8C 8C 9C 9C 10C 10C JC JC 10H 10H JH 6D 7D 8D 9D 10D KD
      type: basic
      aim: another
      most_targets: 1
      nature: normal
    dodge:
      about: Cancels a Slash that is aimed at you.
      copies: 2H 2H KH 2D 2D 3D 4D 5D 6D 7D 8D 9D 10D JD JD
      type: basic
      aim: answer
    peach:
      about: Heal 1 in your action phase, or give 1 HP to any player who is dying.
      copies: 3H 4H 6H 7H 8H 9H QH QD
      type: basic
      aim: oneself

phases:
  play:
    vars:
      has_slashed: {start: false, display: false}

define:
  effect: {slash: strike, peach: eat_peach}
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

  # Triggers `before` it go by priority: 30 to change the target, 20 once it is settled, 10 for armour.
  strike:
    inputs:
      user: player
      what: card_use
      target: player
      bonus: int
      dodgeable: {default: true}
      piercing: {default: false}
    do:
      - if dodgeable:
          - run dodged = evade(user, what.kind, target, piercing)
          - if dodged: return
      - run damage(user, target, 1 + bonus, what.kind.nature, what.kind, what.cards, piercing)
  evade:
    inputs: {user: player, cause: kind, target: player, piercing: bool}
    result: false
    do: run result = demand(target, [dodge], user, cause, answers_owed_to(user), piercing)

  eat_peach:
    inputs: {target: player, bonus: int}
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
