# yaml-language-server: $schema=../../schemas/rules.schema.json
# The generals of Wu.
part_of: generals.yaml

decks:
  generals:
    cards:
      # Sun Quan: Balance (Zhiheng) and Rescue (Jiuyuan).
      sun_quan:
        about: Wu, a man, 4 HP.
        kingdom: wu
        sex: male
        hp: 4
        skills: [balance, rescue]
        leader: true
      # Gan Ning: Ambush (Qixi).
      gan_ning:
        about: Wu, a man, 4 HP.
        kingdom: wu
        sex: male
        hp: 4
        skills: [ambush]
      # Lü Meng: Restraint (Keji).
      lu_meng:
        about: Wu, a man, 4 HP.
        kingdom: wu
        sex: male
        hp: 4
        skills: [restraint]
      # Huang Gai: Self-Injury (Kurou).
      huang_gai:
        about: Wu, a man, 4 HP.
        kingdom: wu
        sex: male
        hp: 4
        skills: [self_injury]
      # Zhou Yu: Bearing (Yingzi) and Sow Discord (Fanjian).
      zhou_yu:
        about: Wu, a man, 3 HP.
        kingdom: wu
        sex: male
        hp: 3
        skills: [bearing, sow_discord]
      # Da Qiao: Allure (Guose) and Deflect (Liuli).
      da_qiao:
        about: Wu, a woman, 3 HP.
        kingdom: wu
        sex: female
        hp: 3
        skills: [allure, deflect]
      # Lu Xun: Modesty (Qianxun) and Linked Camps (Lianying).
      lu_xun:
        about: Wu, a man, 3 HP.
        kingdom: wu
        sex: male
        hp: 3
        skills: [modesty, linked_camps]
      # Sun Shangxiang: Marriage (Jieyin) and Warrior Lady (Xiaoji).
      sun_shangxiang:
        about: Wu, a woman, 3 HP.
        kingdom: wu
        sex: female
        hp: 3
        skills: [marriage, warrior_lady]

phases:
  play:
    vars:
      restrained: {start: true, display: false}

routines:
  act:
    actions:
      # Sun Quan
      balance:
        about: Once in your action phase, discard any of your cards, one at a time, and then draw as many.
        when: ready(balance)
        pick: {card: own(player)}
        do:
          - set skills_used += balance
          - move card to discard
          - run weigh_the_rest
      # Huang Gai
      self_injury:
        about: In your action phase, as often as you like, lose 1 HP and then draw two cards.
        when: self_injury in player.skills
        do:
          - say {player} loses 1 HP, and has {player.hp - 1}.
          - run lose_hp(player, 1, killer=none)
          - if player.active: run draw_cards(player, 2)
      # Zhou Yu
      sow_discord:
        about: >-
          Once in your action phase, have another player name a suit, then take one of your hand cards blind and
          show it. They keep it, and take 1 damage from you if they named the wrong suit.
        when: ready(sow_discord) and not empty(player.hand)
        pick: {target: others(player)}
        do:
          - set skills_used += sow_discord
          - run face_discord(player, target)
      # Sun Shangxiang
      marriage:
        about: Once in your action phase, discard two hand cards. A wounded man and you each heal 1.
        when: ready(marriage)
        pick:
          cost: 2 of player.hand
          groom: p for p in others(player) if p.sex == male and wounded(p)
        do:
          - set skills_used += marriage
          - move cost to discard
          - run heal(player)
          - run heal(groom)
  # Sun Quan
  weigh_the_rest:
    inputs: {discarded: {default: 1}}
    prompt: Discard another card, or pass to draw {discarded}.
    do:
      - while true: ask player
    actions:
      balance:
        pick: {card: own(player)}
        do:
          - move card to discard
          - set discarded += 1
      pass:
        automatic: true
        do:
          - run draw_cards(player, discarded)
          - return
  # Zhou Yu
  face_discord:
    inputs: {user: player, target: player}
    ask: target
    prompt: Name a suit, and take a card from {user}. If it is of another suit, you take 1 damage.
    discloses: The card taken is shown to everyone.
    actions:
      guess:
        pick: {named: suits, card: user.hand}
        do:
          - reveal card
          - move card to player.hand
          - if card.suit != named: run damage(user, target)
  # Sun Shangxiang
  offer_warrior_lady:
    prompt: Draw two cards?
    actions:
      warrior_lady: {do: "run draw_cards(player, 2)"}
      pass:

triggers:
  # Sun Quan
  rescue:
    about: As the Lord, you heal 2 from a Peach that another Wu player uses on you.
    before: take_effect
    when: what.kind == peach and target == the_lord and rescue in target.skills and user in subjects(wu)
    do: set bonus += 1

  # Lü Meng
  restraint:
    about: You may skip your discard phase if you have neither used nor played a Slash this turn.
    before: discard_phase
    when: restraint in player.skills and restrained
    optional: true
    prompt: Keep all your cards?
    do: cancel
  a_slash_breaks_restraint:
    after: spend
    when: user == turn and restraint in user.skills and what.kind in slashes
    do: set restrained = false

  # Zhou Yu
  bearing:
    about: You may draw one more card in your draw phase.
    before: draw_phase
    when: bearing in player.skills
    optional: true
    prompt: Draw an extra card?
    do: set to_draw += 1

  # Da Qiao
  deflect:
    about: When a Slash is aimed at you, you may discard a card to pass it to someone in your range, but not its user.
    before: take_aim
    for: target
    when: deflect in player.skills and has_cards(player)
    optional: true
    prompt: Discard a card to pass {user}'s Slash to someone else?
    pick: {card: own(player), other: others(player)}
    must:
      not_its_user: {that: other != user, about: A Slash cannot be sent back to its user.}
      out_of_range: {that: "can_slash(player, other, [card])", about: You could not Slash that player.}
    do:
      - move card to discard
      - set target = other

  # Lu Xun
  linked_camps:
    about: Whenever you lose your last hand card, you may draw one.
    leaves: hand
    when: linked_camps in player.skills and empty(player.hand)
    optional: true
    prompt: Draw a card?
    do: run draw_cards(player, 1)

  # Sun Shangxiang
  warrior_lady:
    about: You may draw two cards for each card that leaves your equipment.
    leaves: equipment
    when: warrior_lady in player.skills
    do:
      - each _ in cards: run offer_warrior_lady

modifiers:
  # Gan Ning
  ambush:
    about: You may use any black card of yours, equipment included, as a Dismantle.
    of: uses
    when: ambush in who.skills and dismantle in wanted
    add: card_use(dismantle, [c]) for c in own(who) if c.colour == black
  # Da Qiao
  allure:
    about: You may use any diamond of yours, equipment included, as an Indulgence.
    of: uses
    when: allure in who.skills and indulgence in wanted
    add: card_use(indulgence, [c]) for c in own(who) if c.suit == diamonds
  # Lu Xun
  modesty:
    about: You cannot be the target of a Snatch or an Indulgence.
    of: protected
    when: modesty in who.skills and kind in [snatch, indulgence]
    value: true

bots:
  strategist:
    rules:
      self_injury: {goes_before: done, when: player.hp > 2 and count(player.hand) < player.hp}
      sow_discord: {goes_before: done, when: liking(target) < 0, lowest: target.hp}
      marriage:
        goes_before: done
        when: liking(groom) > 0 and (wounded(player) or price(cost) < 10)
        lowest: price(cost)
      balance: {goes_before: done, when: "card in player.hand and prize[card.kind] < 5"}
      take_what_wu_offers: {action: [restraint, bearing, linked_camps, warrior_lady]}
      deflect: {when: liking(other) <= 0, lowest: "(liking(other), prize[card.kind])"}
      let_wu_rest: {action: pass, during: [deflect, weigh_the_rest]}

tests:
  # Sun Quan
  Balance trades cards, once a turn:
    given: {opens_at: action, P1.general: sun_quan, P1.hand: dodge_2H dodge_KH, P1.equipment: hex_mark}
    stack: peach peach
    moves: [balance 2H, balance 5C, pass]
    expect: [count(P1.hand) == 3, count(discard) == 2]
    only: done
  Rescue doubles a Peach from Wu:
    given:
      opens_at: action
      P1.general: sun_quan
      P1.hp: 1
      P2.hand: slash_7S
      P5.general: gan_ning
      P5.hand: peach_3H
    moves: [done, use slash 7S P1, P2 pass, P5 use peach 3H]
    expect: P1.hp == 2

  # Gan Ning
  Ambush dismantles with a black card:
    given: {opens_at: action, P1.general: gan_ning, P1.hand: slash_7S, P3.judgement: lightning_AS}
    moves: [use dismantle 7S P3, take AS]
    expect: empty(P3.judgement)
  Ambush offers a real Dismantle only once:
    given: {opens_at: action, P1.general: gan_ning, P1.hand: dismantle_3S, P3.hand: dodge}
    only: [use dismantle 3S P3, done]

  # Lü Meng
  Restraint skips the discard:
    given: {opens_at: action, P1.general: lu_meng, P1.hp: 1, P1.hand: dodge dodge}
    moves: [done, restraint]
    expect: [count(P1.hand) == 2, turn == P2]
  a Slash breaks Restraint:
    given: {opens_at: action, P1.general: lu_meng, P1.hp: 1, P1.hand: slash_7S dodge_2H dodge_KH}
    moves: [use slash 7S P2, done]
    only: [discard 2H, discard KH]

  # Huang Gai
  Self-Injury trades a hit point for two cards:
    given: {opens_at: action, P1.general: huang_gai}
    moves: [self_injury, self_injury]
    expect: [P1.hp == 2, count(P1.hand) == 4]
  Self-Injury can kill, and then nobody draws:
    given: {opens_at: action, P2.general: huang_gai, P2.hp: 1}
    moves: [done, self_injury, P2 pass]
    expect: [not P2.active, empty(P2.hand), to_move == P3, count(P3.hand) == 2]

  # Zhou Yu
  Bearing draws three:
    given: {opens_at: start, P1.general: zhou_yu}
    moves: bearing
    expect: count(P1.hand) == 3
  Sow Discord hurts on a wrong guess:
    given: {opens_at: action, P1.general: zhou_yu, P1.hand: dodge_2H}
    moves: [sow_discord P3, guess spades P1.hand]
    expect: [P3.hp == 3, 2H in P3.hand]
    sees: {P5: 2H}
  Sow Discord is harmless on a right guess:
    given: {opens_at: action, P1.general: zhou_yu, P1.hand: dodge_2H dodge_KH}
    moves: [sow_discord P3, guess hearts P1.hand]
    expect: [P3.hp == 4, count(P3.hand) == 1]
    only: done

  # Da Qiao
  Allure makes an Indulgence of a diamond, until it leaves the zone:
    given: {opens_at: action, P1.general: da_qiao, P1.hand: dodge_2D}
    stack: slash_7S
    moves: use indulgence 2D P2
    expect: awaits(P2, indulgence)
    then: {moves: done, expect: [turn == P3, all(c.laid_as == none for c in discard)]}
  Deflect passes a Slash on:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: da_qiao, P2.hand: peach_3H}
    moves: use slash 7S P2
    only: [deflect 3H P3, pass]
    illegal: {deflect 3H P1: not_its_user, deflect 3H P4: out_of_range}
    then: {moves: deflect 3H P3, expect: [P2.hp == 4, P3.hp == 3, empty(P2.hand)]}
  a Deflected Slash meets its new target's armour:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: da_qiao, P2.hand: peach_3H, P3.equipment: renwang_shield}
    moves: [use slash 7S P2, deflect 3H P3]
    expect: [P2.hp == 4, P3.hp == 4, to_move == P1]
  Deflect comes before any target of a Sky Halberd is hit:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: sky_halberd, P3.general: da_qiao, P3.hand: peach_3H}
    moves: [use slash 7S P2, sky_halberd P3]
    expect: [to_move == P3, P2.hp == 4]
    then: {moves: deflect 3H P2, expect: [P2.hp == 2, P3.hp == 4]}

  # Lu Xun
  Modesty keeps off Snatch and Indulgence:
    given: {opens_at: action, P1.hand: snatch_3S indulgence_6S, P2.general: lu_xun, P2.hand: dodge}
    illegal: {use snatch 3S P2: target_is_protected, use indulgence 6S P2: target_is_protected}
  Linked Camps replaces the last card:
    given: {opens_at: action, P1.general: lu_xun, P1.hand: slash_7S}
    moves: [use slash 7S P2, linked_camps]
    expect: count(P1.hand) == 1

  # Sun Shangxiang
  Marriage heals her and a wounded man:
    given:
      opens_at: action
      P1.general: sun_shangxiang
      P1.hp: 2
      P1.hand: dodge_2H dodge_KH
      P2.general: lu_bu
      P2.hp: 2
      P3.general: da_qiao
      P3.hp: 2
    only: [marriage 2H KH P2, done]
    then: {moves: marriage 2H KH P2, expect: [P1.hp == 3, P2.hp == 3]}
  Warrior Lady draws for replaced equipment:
    given: {opens_at: action, P1.general: sun_shangxiang, P1.hand: kirin_bow, P1.equipment: crossbow}
    moves: [use kirin_bow 5H, warrior_lady]
    expect: count(P1.hand) == 2
  Warrior Lady is a choice for each card:
    given:
      opens_at: action
      P1.general: sun_shangxiang
      P1.hand: slash_7S
      P1.equipment: stone_axe hex_mark red_hare
      P2.hand: dodge_2H
    moves: [use slash 7S P2, play dodge 2H, stone_axe 5C 5H, warrior_lady, P1 pass]
    expect: [count(P1.hand) == 2, P2.hp == 3]
