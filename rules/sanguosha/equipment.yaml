# yaml-language-server: $schema=../../schemas/rules.schema.json
# Weapons, armour and horses.
part_of: standard_cards.yaml

names:
  slot:
    weapon: A weapon sets how far your Slashes reach. Without one your range is 1.
    armour: You may wear one piece of armour.
    plus_horse: Other players count you as 1 further away.
    minus_horse: You count other players as 1 nearer.

deck:
  cards:
    # Crossbow (Zhuge Liannu): the modifier `crossbow`.
    crossbow:
      about: Range 1. You may use any number of Slashes in your action phase.
      copies: AC AD
      range: 1
      type: equipment
      aim: oneself
      slot: weapon
    # Twin Swords (Cixiong Shuanggu Jian): the trigger `twin_swords` and the routine `face_twin_swords`.
    twin_swords:
      about: Range 2. When you Slash the other sex, you may make them discard a hand card or let you draw one.
      copies: 2S
      range: 2
      type: equipment
      aim: oneself
      slot: weapon
    # Blue Steel Sword (Qinggang Jian): the trigger `blue_steel_sword`.
    blue_steel_sword:
      about: Range 2. Your Slashes ignore armour.
      copies: 6S
      range: 2
      type: equipment
      aim: oneself
      slot: weapon
    # Ice Sword (Hanbing Jian): the trigger `ice_sword`.
    ice_sword:
      about: Range 2. Instead of damaging someone with a Slash, you may discard two of their cards, one after the other.
      copies: 2S
      range: 2
      type: equipment
      aim: oneself
      slot: weapon
    # Green Dragon Blade (Qinglong Yanyue Dao): the trigger `green_dragon_blade`.
    green_dragon_blade:
      about: Range 3. Whenever your Slash is dodged, you may use another on the same player.
      copies: 5S
      range: 3
      type: equipment
      aim: oneself
      slot: weapon
    # Serpent Spear (Zhangba Shemao): the modifier `serpent_spear`.
    serpent_spear:
      about: Range 3. You may use or play any two hand cards as a Slash.
      copies: QS
      range: 3
      type: equipment
      aim: oneself
      slot: weapon
    # Stone Axe (Guanshi Fu): the trigger `stone_axe`.
    stone_axe:
      about: Range 3. When your Slash is dodged, you may discard two other cards of yours to make it hit.
      copies: 5D
      range: 3
      type: equipment
      aim: oneself
      slot: weapon
    # Sky Halberd (Fangtian Huaji): the trigger `sky_halberd`.
    sky_halberd:
      about: Range 4. A Slash that is the last card in your hand may have up to three targets.
      copies: QD
      range: 4
      type: equipment
      aim: oneself
      slot: weapon
    # Kirin Bow (Qilin Gong): the trigger `kirin_bow`.
    kirin_bow:
      about: Range 5. When your Slash damages someone, you may discard one of their horses.
      copies: 5H
      range: 5
      type: equipment
      aim: oneself
      slot: weapon
    # Eight Trigrams (Bagua Zhen): the trigger `eight_trigrams`.
    eight_trigrams:
      about: Whenever you need a Dodge, you may make a judgement first. A red card counts as the Dodge.
      copies: 2S 2C
      type: equipment
      aim: oneself
      slot: armour
    # Renwang Shield (Renwang Dun): the trigger `renwang_shield`.
    renwang_shield:
      about: Black Slashes do nothing to you.
      copies: 2C
      type: equipment
      aim: oneself
      slot: armour
    # Shadow Runner (Jueying): the modifier `plus_horse`.
    shadow_runner: {about: A +1 horse., copies: 5S, type: equipment, aim: oneself, slot: plus_horse}
    # Hex Mark (Dilu): the modifier `plus_horse`.
    hex_mark: {about: A +1 horse., copies: 5C, type: equipment, aim: oneself, slot: plus_horse}
    # Yellow Hoof (Zhuahuang Feidian): the modifier `plus_horse`.
    yellow_hoof: {about: A +1 horse., copies: KH, type: equipment, aim: oneself, slot: plus_horse}
    # Red Hare (Chitu): the modifier `minus_horse`.
    red_hare: {about: A -1 horse., copies: 5H, type: equipment, aim: oneself, slot: minus_horse}
    # Ferghana (Dayuan): the modifier `minus_horse`.
    ferghana: {about: A -1 horse., copies: KS, type: equipment, aim: oneself, slot: minus_horse}
    # Violet Steed (Zixing): the modifier `minus_horse`.
    violet_steed: {about: A -1 horse., copies: KD, type: equipment, aim: oneself, slot: minus_horse}

define:
  handling: {equipment: equip}
  equipped(who, slot): c for c in who.equipment if c.slot == slot
  wears(who, kind): any(c.kind == kind for c in who.equipment)
  horses(who): c for c in who.equipment if c.slot in [plus_horse, minus_horse]

routines:
  equip:
    inputs: {user: player, what: card_use}
    do:
      - move equipped(user, what.kind.slot) to discard
      - move what.cards to user.equipment
  face_twin_swords:
    inputs: {user: player, target: player}
    ask: target
    prompt: Discard a hand card, or pass and let {user} draw one.
    actions:
      discard:
        pick: {card: player.hand}
        do: move card to discard
      pass:
        automatic: true
        do: run draw_cards(user, 1)

modifiers:
  weapon_range:
    of: attack_range
    add: sum(c.range - 1 for c in who.equipment if c.slot == weapon and c not in spent)
  plus_horse:
    of: gap
    add: count(c for c in b.equipment if c.slot == plus_horse)
  minus_horse:
    of: gap
    add: -count(c for c in a.equipment if c.slot == minus_horse and c not in spent)
  crossbow:
    of: slashes_freely
    when: any(c.kind == crossbow and c not in spent for c in who.equipment)
    value: true
  serpent_spear:
    of: uses
    when: slash in wanted and wears(who, serpent_spear)
    add: card_use(slash, two) for two in 2 of who.hand

# Where a skill and a piece of equipment are on offer at one moment, a lower priority puts the skill first.
triggers:
  # Without generals nobody has a sex, so this is a plain weapon.
  twin_swords:
    before: lock_on
    priority: -1
    for: user
    when: wears(user, twin_swords) and user.sex != target.sex
    optional: true
    prompt: Make {target} discard a hand card or let you draw one?
    do: run face_twin_swords(user, target)
  blue_steel_sword:
    before: lock_on
    when: wears(user, blue_steel_sword)
    do: set piercing = true
  ice_sword:
    before: damage
    priority: 19
    for: source
    when: cause in slashes and wears(player, ice_sword) and has_cards(target)
    optional: true
    prompt: Discard two of {target}'s cards instead of damaging them?
    do:
      - each _ in 1..2: run seize(player, target, [target.hand, target.equipment], discard)
      - cancel
  green_dragon_blade:
    after: evade
    when: result and wears(user, green_dragon_blade) and not protected(target, slash)
    do:
      - run again = call_for(user, slashes, user, green_dragon_blade, user, at=target)
      - if again != none: run use_card(user, again, [target])
  stone_axe:
    after: evade
    for: user
    when: result and wears(user, stone_axe)
    optional: true
    prompt: Discard two cards to hit {target} despite the Dodge?
    pick:
      cost: 2 of (c for c in own(player) if c.kind != stone_axe or c in player.hand)
    do:
      - move cost to discard
      - set result = false
  sky_halberd:
    before: use_card
    for: user
    when: >-
      what.kind in slashes and wears(user, sky_halberd)
      and count(what.cards) == count(user.hand) and all(c in user.hand for c in what.cards)
    discloses: That the Slash comes from the hand, as everyone is about to see.
    optional: true
    prompt: Aim this Slash at one or two more players?
    pick:
      more: 1..2 of (p for p in living if p not in targets and can_slash(user, p, []))
    do: set targets += more
  kirin_bow:
    before: damage
    priority: 19
    for: source
    when: cause in slashes and wears(player, kirin_bow) and not empty(horses(target))
    optional: true
    prompt: Discard one of {target}'s horses?
    pick: {horse: horses(target)}
    do: move horse to discard
  eight_trigrams:
    before: call_for
    priority: -1
    for: who
    when: dodge in wanted and not piercing and wears(who, eight_trigrams)
    optional: true
    prompt: "{asker}'s {cause} calls for a Dodge. Try for a red judgement first?"
    do:
      - run lucky = judge(who, [hearts, diamonds])
      - if lucky:
          - set result = card_use(dodge, [])
          - cancel
  # Customary: two cards used as one Slash are black only if both are.
  renwang_shield:
    before: strike
    when: wears(target, renwang_shield) and not piercing and distinct(c.colour for c in what.cards) == [black]
    do:
      - say {target}'s Renwang Shield stops the Slash.
      - cancel

bots:
  strategist:
    rules:
      arm_yourself:
        goes_before: use_the_best_card
        action: use
        during: act
        when: what.kind.type == equipment and all(c.range < what.kind.range for c in equipped(player, what.kind.slot))
      press_the_attack: {action: [twin_swords, kirin_bow], when: liking(target) < 0}
      ice_sword: {when: liking(target) > 0 or amount == 1 and target.hp > 2 and count(target.equipment) > 1}
      stone_axe:
        when: liking(target) < 0 and (target.hp < 3 or price(cost) < 9)
        lowest: price(cost)
      sky_halberd: {when: "all(liking(p) < 0 for p in more)", highest: count(more)}
      eight_trigrams: {when: liking(owed_by) > 0}
      hold_back:
        action: pass
        during: [twin_swords, face_twin_swords, kirin_bow, ice_sword, stone_axe, sky_halberd, eight_trigrams]

tests:
  a weapon gives range, and replaces the old one:
    given: {opens_at: action, P1.hand: ice_sword slash_7S, P1.equipment: crossbow_AC red_hare, P3.equipment: hex_mark}
    illegal: {use slash 7S P3: out_of_range}
    then:
      moves: use ice_sword 2S
      legal: use slash 7S P3
      expect: [AC in discard, count(P1.equipment) == 2]
  each weapon has its own range:
    players: 8
    given:
      opens_at: action
      P1.equipment: twin_swords
      P2.equipment: blue_steel_sword
      P3.equipment: ice_sword
      P4.equipment: green_dragon_blade
      P5.equipment: serpent_spear
      P6.equipment: stone_axe
      P7.equipment: sky_halberd
      P8.equipment: kirin_bow
    expect: (attack_range(p, []) for p in players) == [2, 2, 2, 3, 3, 3, 4, 5]
  each +1 horse keeps others off:
    given: {opens_at: action, P2.equipment: shadow_runner, P3.equipment: hex_mark, P4.equipment: yellow_hoof}
    expect: (distance(P1, p, []) for p in others(P1)) == [2, 3, 3, 1]
  each -1 horse brings others nearer:
    given: {opens_at: action, P1.equipment: red_hare, P2.equipment: ferghana, P3.equipment: violet_steed}
    expect: (distance(p, next(p, 2), []) for p in players) == [1, 1, 1, 2, 2]
  horses change distance one way only, and never below 1:
    given: {opens_at: action, P1.equipment: red_hare hex_mark}
    expect:
      - distance(P1, P3, []) == 1 and distance(P1, P2, []) == 1
      - distance(P2, P1, []) == 2 and distance(P3, P1, []) == 3
  the Crossbow lifts the limit on Slashes:
    given: {opens_at: action, P1.hand: slash_7S slash_8S, P1.equipment: crossbow}
    moves: [use slash 7S P2, use slash 8S P2]
    expect: P2.hp == 2
  the Twin Swords cost the other sex a card, or earn one:
    given:
      opens_at: action
      P1.hand: slash_7S
      P1.equipment: twin_swords
      P1.sex: male
      P2.sex: female
      P2.hand: peach_3H
    moves: [use slash 7S P2, twin_swords]
    only: [discard 3H, pass]
    then: {moves: [pass, pass], expect: [count(P1.hand) == 1, P2.hp == 3]}
  a discard to the Twin Swords earns their holder nothing:
    given:
      opens_at: action
      P1.hand: slash_7S
      P1.equipment: twin_swords
      P1.sex: male
      P2.sex: female
      P2.hand: peach_3H
    moves: [use slash 7S P2, twin_swords, discard 3H]
    expect: [empty(P1.hand), empty(P2.hand), P2.hp == 3]
  the Blue Steel Sword ignores a shield:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: blue_steel_sword, P2.equipment: renwang_shield}
    moves: [use slash 7S P2, P2 pass]
    expect: P2.hp == 3
  the Blue Steel Sword ignores Eight Trigrams:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: blue_steel_sword, P2.equipment: eight_trigrams}
    moves: use slash 7S P2
    only: pass
  the Ice Sword trades damage for two cards:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: ice_sword, P2.hand: peach, P2.equipment: hex_mark}
    moves: [use slash 7S P2, P2 pass, ice_sword, take 5C, take P2.hand]
    expect: [P2.hp == 4, not has_cards(P2)]
  the Green Dragon Blade follows a Dodge with another Slash:
    given: {opens_at: action, P1.hand: slash_7S slash_8S, P1.equipment: green_dragon_blade, P2.hand: dodge_2H}
    moves: [use slash 7S P2, play dodge 2H, P1 play slash 8S]
    expect: P2.hp == 3
  the Serpent Spear makes a Slash of two cards, with no colour if they differ:
    given: {opens_at: action, P1.hand: dodge_2H duel_AS, P1.equipment: serpent_spear, P2.equipment: renwang_shield}
    moves: [use slash AS 2H P2, P2 pass]
    expect: [P2.hp == 3, empty(P1.hand)]
  the Stone Axe hits through a Dodge:
    given: {opens_at: action, P1.hand: slash_7S peach_3H, P1.equipment: stone_axe hex_mark, P2.hand: dodge_2H}
    moves: [use slash 7S P2, play dodge 2H]
    only: [stone_axe 3H 5C, pass]
    then: {moves: stone_axe 3H 5C, expect: P2.hp == 3}
  the Sky Halberd spreads a last Slash:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: sky_halberd}
    moves: [use slash 7S P2, sky_halberd P3 P5]
    expect: (p.hp for p in players) == [4, 3, 3, 4, 3]
  the Sky Halberd does nothing with a card left in hand:
    given: {opens_at: action, P1.hand: slash_7S dodge, P1.equipment: sky_halberd}
    moves: use slash 7S P2
    only: done
  the Kirin Bow shoots a horse:
    given: {opens_at: action, P1.hand: slash_7S, P1.equipment: kirin_bow, P3.equipment: hex_mark}
    moves: [use slash 7S P3, P3 pass, kirin_bow 5C]
    expect: [P3.hp == 3, empty(P3.equipment)]
  Eight Trigrams dodges on red, and allows a real Dodge after black:
    given:
      opens_at: action
      P1.hand: slash_7S slash_8S
      P1.equipment: crossbow
      P2.equipment: eight_trigrams
      P2.hand: dodge_2H
    stack: peach_3H slash_9S
    moves: [use slash 7S P2, eight_trigrams, P1 use slash 8S P2, eight_trigrams, P2 play dodge 2H]
    expect: P2.hp == 4
  the Renwang Shield stops black Slashes only:
    given: {opens_at: action, P1.hand: slash_7S slash_JH, P1.equipment: crossbow, P2.equipment: renwang_shield}
    moves: [use slash 7S P2, P1 use slash JH P2, P2 pass]
    expect: P2.hp == 3
