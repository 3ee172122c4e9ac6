# yaml-language-server: $schema=../../schemas/rules.schema.json
# The generals of Wei.
part_of: generals.yaml

decks:
  generals:
    cards:
      # Cao Cao: Villain (Jianxiong) and Escort (Hujia).
      cao_cao:
        about: Wei, a man, 4 HP.
        kingdom: wei
        sex: male
        hp: 4
        skills: [villain, escort]
        leader: true
      # Sima Yi: Retaliate (Fankui) and Dark Talent (Guicai).
      sima_yi:
        about: Wei, a man, 3 HP.
        kingdom: wei
        sex: male
        hp: 3
        skills: [retaliate, dark_talent]
      # Xiahou Dun: Unyielding (Ganglie).
      xiahou_dun:
        about: Wei, a man, 4 HP.
        kingdom: wei
        sex: male
        hp: 4
        skills: [unyielding]
      # Zhang Liao: Raid (Tuxi).
      zhang_liao:
        about: Wei, a man, 4 HP.
        kingdom: wei
        sex: male
        hp: 4
        skills: [raid]
      # Xu Chu: Bare Chest (Luoyi).
      xu_chu:
        about: Wei, a man, 4 HP.
        kingdom: wei
        sex: male
        hp: 4
        skills: [bare_chest]
      # Guo Jia: Heaven's Envy (Tiandu) and Legacy (Yiji).
      guo_jia:
        about: Wei, a man, 3 HP.
        kingdom: wei
        sex: male
        hp: 3
        skills: [heavens_envy, legacy]
      # Zhen Ji: Beauty (Qingguo) and River Goddess (Luoshen).
      zhen_ji:
        about: Wei, a woman, 3 HP.
        kingdom: wei
        sex: female
        hp: 3
        skills: [beauty, river_goddess]

phases:
  play:
    vars:
      bare_chested: {start: false, display: false}

triggers:
  # Cao Cao
  villain:
    about: After you take damage, you may take the card that dealt it, if it is still on the table.
    after: damage
    for: target
    when: villain in player.skills and any(c in table for c in cards)
    discloses: Only that the card, which everyone saw used, is still on the table.
    optional: true
    prompt: Take the card that hurt you?
    do: move (c for c in cards if c in table) to player.hand
  escort:
    about: As the Lord, when you need a Dodge, you may ask the other Wei players in turn to play it for you.
    before: call_for
    for: who
    when: who == the_lord and dodge in wanted and escort in who.skills and not empty(subjects(wei))
    optional: true
    prompt: "{asker}'s {cause} calls for a Dodge. Ask Wei for one?"
    do:
      - run result = rally(wei, wanted, asker, cause, none)
      - if result != none: cancel

  # Sima Yi
  retaliate:
    about: After you take damage, you may take a card from the hand or equipment of whoever dealt it.
    after: damage
    for: target
    when: retaliate in player.skills and source != none and has_cards(source)
    optional: true
    prompt: Take one of {source}'s cards?
    do: run seize(player, source, [source.hand, source.equipment], player.hand)
  dark_talent:
    about: Before anyone's judgement counts, you may replace its card with one from your hand.
    before: weigh_verdict
    for: players
    when: dark_talent in player.skills and not empty(player.hand)
    optional: true
    prompt: "{who}'s judgement looks for {omen_suits}, and is {top(verdict)}. Replace it?"
    pick: {card: player.hand}
    do:
      - move verdict to discard
      - move card to verdict

  # Xiahou Dun
  # Simplified: with no living source to strike back at, the judgement is not offered.
  unyielding:
    about: >-
      After a living player damages you, you may make a judgement. Unless it is a heart, they discard two hand
      cards or take 1 damage from you.
    after: damage
    for: target
    when: unyielding in player.skills and source != none and source.active
    optional: true
    prompt: Strike back at {source}?
    do:
      - run angry = judge(player, suits - hearts)
      - if angry: run face_unyielding(source, player)

  # Zhang Liao
  raid:
    about: Instead of drawing in your draw phase, you may take a hand card from each of one or two other players.
    before: draw_phase
    when: raid in player.skills
    optional: true
    prompt: Take a hand card from one or two players, instead of drawing?
    pick:
      victims: 1..2 of (p for p in others(player) if not empty(p.hand))
    do:
      - each p in victims: run seize(player, p, [p.hand], player.hand)
      - cancel

  # Xu Chu
  bare_chest:
    about: You may draw one card fewer in your draw phase. If so, your Slashes and Duels deal 1 more damage this turn.
    before: draw_phase
    when: bare_chest in player.skills
    optional: true
    prompt: Draw one card fewer, to hit harder this turn?
    do:
      - set to_draw -= 1
      - set bare_chested = true
  bare_chest_hits_harder:
    before: damage
    priority: 20
    when: bare_chested and source == turn and turn.active and (cause in slashes or cause == duel)
    do: set amount += 1

  # Guo Jia
  heavens_envy:
    about: Once your judgement has counted, you may take its card.
    after: judge
    for: who
    when: heavens_envy in player.skills and not empty(verdict)
    optional: true
    prompt: Take {top(verdict)}?
    do: move verdict to player.hand
  legacy:
    about: For each point of damage that you take, you may look at the top two cards and give each to any player.
    after: damage
    for: target
    when: legacy in player.skills
    do:
      - each _ in 1..amount: run offer_legacy

  # Zhen Ji
  river_goddess:
    about: At the start of your turn you may make judgements, keeping each black card, until one is red or you stop.
    after: start_phase
    when: river_goddess in player.skills
    do: run court_the_river

modifiers:
  # Zhen Ji
  beauty:
    about: You may use or play a black hand card as a Dodge.
    of: uses
    when: beauty in who.skills and dodge in wanted
    add: card_use(dodge, [c]) for c in who.hand if c.colour == black

routines:
  # Xiahou Dun
  face_unyielding:
    inputs: {who: player, avenger: player}
    ask: who
    prompt: Discard two hand cards, or pass and take 1 damage from {avenger}.
    actions:
      discard:
        pick: {cost: 2 of player.hand}
        do: move cost to discard
      pass:
        automatic: true
        do: run damage(avenger, who)
  # Guo Jia
  offer_legacy:
    prompt: Look at the top two cards, and share them out?
    actions:
      legacy: {do: run bequeath()}
      pass:
  bequeath:
    prompt: Give each card to any player, yourself included.
    do:
      - run take_from_stock(2, player.glimpse)
      - while not empty(player.glimpse): ask player
    actions:
      give:
        pick: {card: player.glimpse, heir: living}
        do: move card to heir.hand
  # Zhen Ji
  court_the_river:
    prompt: Make a judgement, and keep the card if it is black?
    do:
      - while true: ask player
    actions:
      river_goddess:
        do:
          - run kept = judge(player, [spades, clubs], keeps_omen=true)
          - if not kept: return
      pass: {do: return}

bots:
  strategist:
    rules:
      take_what_wei_offers: {action: [villain, escort, heavens_envy, legacy, river_goddess]}
      strike_back: {action: [retaliate, unyielding], when: liking(source) <= 0}
      dark_talent:
        when: >-
          liking(who) != 0 and is_omen(card, omen_suits, omen_ranks) != is_omen(top(verdict), omen_suits, omen_ranks)
          and (is_omen(card, omen_suits, omen_ranks) == welcome) == (liking(who) > 0)
        lowest: prize[card.kind]
      raid:
        when: count(victims) == 2 and all(liking(p) <= 0 for p in victims)
        lowest: sum(liking(p) for p in victims)
      bare_chest:
        when: >-
          any(c.kind in slashes for c in player.hand)
          and any(liking(p) < 0 and can_slash(player, p, []) for p in living)
      appease: {action: discard, during: face_unyielding, when: player.hp < 3 or price(cost) < 9, lowest: price(cost)}
      give: {highest: "(liking(heir), heir == player)"}
      let_wei_rest: {action: pass, during: [retaliate, unyielding, dark_talent, raid, bare_chest, face_unyielding]}

tests:
  # Cao Cao
  Villain takes the card that dealt the damage:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: cao_cao}
    moves: [use slash 7S P2, villain]
    expect: [P2.hp == 3, 7S in P2.hand]
  a card that was seen to enter a hand is still taken blind:
    given: {opens_at: action, P1.hand: slash_7S dismantle_3S, P2.general: cao_cao, P2.hand: peach_3H}
    moves: [use slash 7S P2, P2 pass, villain, use dismantle 3S P2, P2 pass]
    only: take P2.hand
  Escort has Wei dodge for the Lord:
    given:
      opens_at: action
      P1.general: cao_cao
      P2.hand: slash_7S
      P3.hand: dodge_KH
      P4.general: xu_chu
      P4.hand: dodge_2H
    moves: [done, use slash 7S P1, escort, P4 play dodge 2H]
    expect: [P1.hp == 4, empty(P4.hand), to_move == P2]
  Escort is offered before Eight Trigrams:
    given: {opens_at: action, P1.general: cao_cao, P1.equipment: eight_trigrams, P2.hand: slash_7S, P4.general: xu_chu}
    moves: [done, use slash 7S P1]
    only: [escort, pass]
    then: {moves: pass, only: [eight_trigrams, pass]}
  Escort is only for the Lord:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: cao_cao, P4.general: xu_chu}
    moves: use slash 7S P2
    only: [villain, pass]

  # Sima Yi
  Retaliate takes a card from the source:
    given: {opens_at: action, P1.hand: slash_7S peach_3H, P2.general: sima_yi}
    moves: [use slash 7S P2, retaliate, take P1.hand]
    expect: 3H in P2.hand
  Lightning is passed on, and Dark Talent then makes it strike:
    given: {opens_at: start, P1.judgement: lightning_AS, P3.general: sima_yi, P3.hand: slash_9S}
    stack: peach_3H dodge dodge peach_4H
    moves: [P3 pass, P3 pass, P1 done, P3 pass, P1 pass, P3 dark_talent 9S]
    expect: [P1.hp == 4, P2.hp == 1, 4H in discard, 9S in discard, AS in discard]

  # Xiahou Dun
  Unyielding makes the source discard or suffer:
    given: {opens_at: action, P1.hand: slash_7S dodge_2H peach_3H, P2.general: xiahou_dun}
    stack: slash_8S
    moves: [use slash 7S P2, unyielding]
    only: [discard 2H 3H, pass]
    then: {moves: pass, expect: P1.hp == 3}
  two discards satisfy Unyielding:
    given: {opens_at: action, P1.hand: slash_7S dodge_2H peach_3H, P2.general: xiahou_dun}
    stack: slash_8S
    moves: [use slash 7S P2, unyielding, discard 2H 3H]
    expect: [P1.hp == 4, empty(P1.hand)]
  Unyielding fails on a heart:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: xiahou_dun}
    stack: peach_3H
    moves: [use slash 7S P2, unyielding]
    only: done
  an Invasion outlives its user, and then has no source:
    given: {opens_at: action, P2.hp: 1, P2.hand: barbarian_invasion_KS, P3.general: xiahou_dun, P4.general: sima_yi}
    stack: dodge dodge slash_8S
    moves: [done, use barbarian_invasion KS, P2 pass, P3 unyielding, P2 pass, P2 pass, pass, pass, pass]
    expect: [not P2.active, "(p.hp for p in players) == [3, 0, 3, 3, 3]", turn == P3, empty(table)]

  # Zhang Liao
  Raid takes cards instead of drawing:
    given: {opens_at: start, P1.general: zhang_liao, P2.hand: dodge_2H, P3.hand: peach_3H}
    moves: [raid P2 P3, take P2.hand, take P3.hand]
    expect: [count(P1.hand) == 2, 2H in P1.hand, 3H in P1.hand]

  # Xu Chu
  Bare Chest draws one and hits for two:
    given: {opens_at: start, P1.general: xu_chu}
    stack: slash_7S
    moves: [bare_chest, use slash 7S P2]
    expect: [P2.hp == 2, empty(P1.hand)]
  Bare Chest ends when he dies in the middle of a Slash:
    given: {opens_at: action, P2.general: xu_chu, P2.hp: 1, P2.equipment: sky_halberd, P3.general: xiahou_dun}
    stack: slash_7S slash_8S
    moves: [done, bare_chest, use slash 7S P3, sky_halberd P4, unyielding, P2 pass, P2 pass]
    expect: [not P2.active, P3.hp == 2, P4.hp == 3]

  # Guo Jia
  Heaven's Envy keeps the judgement card:
    given: {opens_at: start, P1.general: guo_jia, P1.judgement: indulgence}
    stack: peach_3H
    moves: heavens_envy
    expect: [3H in P1.hand, not skips_action]
  Legacy shares out two cards, unseen by the rest:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: guo_jia}
    stack: dodge_2H peach_3H
    moves: [use slash 7S P2, legacy, give 2H P2, give 3H P3]
    expect: [2H in P2.hand, 3H in P3.hand]
    never_sees: {P1: [2H, 3H], P3: 2H}
  Legacy is a choice for each point of damage:
    given: {opens_at: start, P1.general: xu_chu, P2.general: guo_jia}
    stack: slash_7S dodge_2H peach_3H
    moves: [bare_chest, use slash 7S P2, legacy, give 2H P2, give 3H P2]
    only: [legacy, pass]
    then: {moves: pass, expect: [count(P2.hand) == 2, to_move == P1]}

  # Zhen Ji
  Beauty dodges with a black card:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: zhen_ji, P2.hand: slash_8S peach_3H}
    moves: use slash 7S P2
    only: [play dodge 8S, pass]
  River Goddess keeps black cards until a red one:
    given: {opens_at: start, P1.general: zhen_ji}
    stack: slash_7S slash_2C peach_3H
    moves: [river_goddess, river_goddess, river_goddess]
    expect: [count(P1.hand) == 4, 3H in discard]
    legal: done
  River Goddess may stop after a black card:
    given: {opens_at: start, P1.general: zhen_ji}
    stack: slash_7S
    moves: [river_goddess, pass]
    expect: count(P1.hand) == 3
    legal: done
