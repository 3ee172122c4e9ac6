# yaml-language-server: $schema=../../schemas/rules.schema.json
# The generals of Qun.
part_of: generals.yaml

decks:
  generals:
    cards:
      # Hua Tuo: Green Satchel (Qingnang) and First Aid (Jijiu).
      hua_tuo:
        about: Qun, a man, 3 HP.
        kingdom: qun
        sex: male
        hp: 3
        skills: [green_satchel, first_aid]
      # Lü Bu: Unrivalled (Wushuang).
      lu_bu:
        about: Qun, a man, 4 HP.
        kingdom: qun
        sex: male
        hp: 4
        skills: [unrivalled]
      # Diao Chan: Estrange (Lijian) and Eclipse (Biyue).
      diao_chan:
        about: Qun, a woman, 3 HP.
        kingdom: qun
        sex: female
        hp: 3
        skills: [estrange, eclipse]

routines:
  act:
    actions:
      # Hua Tuo
      green_satchel:
        about: Once in your action phase, discard a hand card to heal any wounded player 1.
        when: ready(green_satchel)
        pick:
          card: player.hand
          patient: p for p in living if wounded(p)
        do:
          - set skills_used += green_satchel
          - move card to discard
          - run heal(patient)
      # Diao Chan
      estrange:
        about: >-
          Once in your action phase, discard a card and name two men. The first counts as using a Duel on the
          second, and it cannot be Negated.
        when: ready(estrange)
        pick:
          card: own(player)
          challenger: p for p in others(player) if p.sex == male
          rival: p for p in others(player) if p.sex == male and p != challenger
        must:
          target_is_protected: {that: "not protected(rival, duel)", about: A skill keeps that player out of Duels.}
        do:
          - set skills_used += estrange
          - move card to discard
          - run take_effect(challenger, card_use(duel, []), rival, negatable=false)

triggers:
  # Diao Chan
  eclipse:
    about: You may draw a card at the end of your turn.
    after: end_phase
    when: eclipse in player.skills
    optional: true
    prompt: Draw a card?
    do: run draw_cards(player, 1)

modifiers:
  # Hua Tuo
  first_aid:
    about: Outside your turn, you may use any red card of yours, equipment included, as a Peach.
    of: uses
    when: first_aid in who.skills and peach in wanted and who != turn
    add: card_use(peach, [c]) for c in own(who) if c.colour == red
  # Lü Bu
  unrivalled:
    about: It takes two Dodges to stop your Slash, and two Slashes each time to answer you in a Duel.
    of: answers_owed_to
    when: unrivalled in who.skills
    value: 2

bots:
  strategist:
    rules:
      green_satchel:
        goes_before: done
        when: liking(patient) > 0
        highest: (liking(patient), -patient.hp, -prize[card.kind])
      estrange:
        goes_before: done
        when: liking(rival) < 0 and liking(challenger) < 3
        lowest: (liking(rival) + liking(challenger), prize[card.kind])
      eclipse:

tests:
  # Hua Tuo
  Green Satchel heals anyone, once a turn:
    given: {opens_at: action, P1.general: hua_tuo, P1.hand: dodge_2H dodge_KH, P3.hp: 2}
    moves: green_satchel 2H P3
    expect: P3.hp == 3
    only: done
  First Aid makes a Peach of a red card, outside his turn:
    given: {opens_at: action, P1.hand: slash_7S, P2.hp: 1, P3.general: hua_tuo, P3.hand: dodge_2H}
    moves: [use slash 7S P2, P3 use peach 2H]
    expect: [P2.active, P2.hp == 1]
  First Aid does nothing in his own turn:
    given: {opens_at: action, P1.general: hua_tuo, P1.hp: 2, P1.hand: dodge_2H}
    illegal: use peach 2H

  # Lü Bu
  Unrivalled needs two Dodges:
    given: {opens_at: action, P1.general: lu_bu, P1.hand: slash_7S, P2.hand: dodge_2H}
    moves: [use slash 7S P2, play dodge 2H]
    expect: P2.hp == 3
  Unrivalled is settled with the targets, and so outlasts his death:
    given:
      opens_at: action
      P2.general: lu_bu
      P2.hp: 1
      P2.equipment: sky_halberd
      P3.general: xiahou_dun
      P4.hand: dodge_2H
    stack: slash_7S red_hare slash_8S
    moves: [done, use red_hare 5H, use slash 7S P3, sky_halberd P4, unyielding, P2 pass, P2 pass, P4 pass]
    expect: not P2.active
    then: {moves: P4 play dodge 2H, expect: P4.hp == 3}
  Unrivalled needs two Slashes in a Duel:
    given: {opens_at: action, P1.general: lu_bu, P1.hand: duel_AS, P2.hand: slash_7S}
    moves: [use duel AS P2, P2 pass, play slash 7S]
    expect: [P1.hp == 4, P2.hp == 3]

  # Diao Chan
  Estrange starts a Duel that nobody can Negate:
    given:
      opens_at: action
      P1.general: diao_chan
      P1.hand: dodge_2H
      P2.general: xu_chu
      P3.general: gan_ning
      P4.hand: negate
    only: [estrange 2H P2 P3, estrange 2H P3 P2, done]
    then: {moves: estrange 2H P2 P3, expect: [P3.hp == 3, to_move == P1]}
  Eclipse draws at the end of the turn:
    given: {opens_at: action, P1.general: diao_chan}
    moves: [done, eclipse]
    expect: count(P1.hand) == 1
