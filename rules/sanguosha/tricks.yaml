# yaml-language-server: $schema=../../schemas/rules.schema.json
# The instant tricks.
part_of: standard_cards.yaml

deck:
  cards:
    # Negate (Wuxie Keji): the trigger `negate` and the routine `negation`.
    negate:
      about: Cancels a trick's effect on one player, just before it happens. A Negate can itself be Negated.
      copies: JS QC KC QD
      type: trick
      aim: answer
    # Dismantle (Guohe Chaiqiao): the routine `dismantle`.
    dismantle:
      about: Discard a card from another player's hand, equipment or judgement zone.
      copies: 3S 4S QS 3C 4C QH
      type: trick
      aim: another
      most_targets: 1
    # Snatch (Shunshou Qianyang): the routine `snatch`.
    snatch:
      about: Take a card from the hand, equipment or judgement zone of a player at distance 1.
      copies: 3S 4S JS 3D 4D
      type: trick
      aim: another
      most_targets: 1
      within: 1
    # Duel (Juedou): the routine `duel`.
    duel:
      about: Another player and you play Slashes in turn, they first. The first to stop takes 1 damage from the other.
      copies: AS AC AD
      type: trick
      aim: another
      most_targets: 1
    # Borrowed Knife (Jiedao Sharen): the trigger `name_victim` and the routine `borrowed_knife`.
    borrowed_knife:
      about: Choose a player with a weapon, then someone whom they could Slash. They do so, or give you the weapon.
      copies: QC KC
      type: trick
      aim: another
      most_targets: 1
    # Something from Nothing (Wuzhong Shengyou): the routine `something_from_nothing`.
    something_from_nothing:
      about: Draw two cards.
      copies: 7H 8H 9H JH
      type: trick
      aim: oneself
    # Barbarian Invasion (Nanman Ruqin): the routine `barbarian_invasion`.
    barbarian_invasion:
      about: Each other player plays a Slash or takes 1 damage from you.
      copies: 7S KS 7C
      type: trick
      aim: everyone_else
    # Arrow Volley (Wanjian Qifa): the routine `arrow_volley`.
    arrow_volley:
      about: Each other player plays a Dodge or takes 1 damage from you.
      copies: AH
      type: trick
      aim: everyone_else
    # Peach Garden (Taoyuan Jieyi): `eat_peach` in basic_cards.yaml, and the trigger `peach_garden_skips_the_unwounded`.
    peach_garden:
      about: Every wounded player heals 1.
      copies: AH
      type: trick
      aim: everyone
    # Harvest (Wugu Fengdeng): the routine `harvest` and the `harvest_` triggers.
    harvest:
      about: Turn up a card for each living player. Each takes one, starting with you.
      copies: 3H 4H
      type: trick
      aim: everyone

zones:
  granary: {seen_by: all, about: The cards on offer in a Harvest.}

vars:
  knife_victim: {type: player, display: false}

define:
  effect:
    dismantle: dismantle
    snatch: snatch
    duel: duel
    borrowed_knife: borrowed_knife
    something_from_nothing: something_from_nothing
    barbarian_invasion: barbarian_invasion
    arrow_volley: arrow_volley
    peach_garden: eat_peach
    harvest: harvest
  # 0 is no limit.
  distance_limit(who, kind): kind.within
  zones_of(who): "[who.hand, who.equipment, who.judgement]"

  # For the bot.
  harm:
    dismantle: 2
    snatch: 3
    duel: 2
    borrowed_knife: 1
    something_from_nothing: -3
    barbarian_invasion: 2
    arrow_volley: 2
    peach_garden: -2
    harvest: -1
  haste: {something_from_nothing: 8, snatch: 7, dismantle: 6, duel: 2}
  prize: {negate: 5, something_from_nothing: 8, snatch: 7}

routines:
  act:
    actions:
      use:
        must:
          too_far:
            that: >-
              what.kind.within == 0 or distance_limit(player, what.kind) == 0
              or distance(player, first(targets), what.cards) <= distance_limit(player, what.kind)
            about: That player is too far away. Weapons do not help with this card.
          nothing_to_take:
            that: what.kind not in [dismantle, snatch] or not all(empty(z) for z in zones_of(first(targets)))
            about: That player has no cards.
          no_knife_to_borrow:
            that: >-
              what.kind != borrowed_knife or not empty(equipped(first(targets), weapon))
              and any(can_slash(first(targets), p, []) for p in living)
            about: That player needs a weapon, and someone to Slash with it.

  # Whether the trick ends up cancelled. Each Negate starts a new round of asking, in seat order.
  negation:
    inputs: {trick: kind, target: player, negates: {default: 0}}
    result: false
    prompt: "{trick} on {target} (Negates so far: {negates}). Add a Negate, or pass."
    do:
      - each p in living if has_cards(p): ask p
      - return negates % 2 == 1
    actions:
      use:
        pick: {reply: "uses(player, [negate])"}
        do:
          - run spend(player, reply)
          - run cancelled = negation(trick, target, negates + 1)
          - run clear_away(reply)
          - return cancelled
      pass: {automatic: true}

  dismantle:
    inputs: {user: player, target: player}
    do: run seize(user, target, zones_of(target), discard)
  snatch:
    inputs: {user: player, target: player}
    do: run seize(user, target, zones_of(target), user.hand)
  duel:
    inputs: {user: player, what: card_use, target: player}
    do:
      - let defender = target
      - let attacker = user
      - while true:
          - run parried = demand(defender, slashes, attacker, duel, answers_owed_to(attacker))
          - if not parried:
              - run damage(attacker, defender, cause=duel, cards=what.cards)
              - return
          - set attacker = defender
          - set defender = user if attacker == target else target
  borrowed_knife:
    inputs: {user: player, target: player}
    do:
      - if can_slash(target, knife_victim, []):
          - run reply = call_for(target, slashes, user, borrowed_knife, target, at=knife_victim, needs_range=true)
          - if reply != none:
              - run use_card(target, reply, [knife_victim])
              - return
      - move equipped(target, weapon) to user.hand
  something_from_nothing:
    inputs: {target: player}
    do: run draw_cards(target, 2)
  barbarian_invasion:
    inputs: {user: player, what: card_use, target: player}
    do:
      - run safe = demand(target, slashes, user, what.kind)
      - if not safe: run damage(user, target, cause=what.kind, cards=what.cards)
  arrow_volley:
    inputs: {user: player, what: card_use, target: player}
    do:
      - run safe = demand(target, [dodge], user, what.kind)
      - if not safe: run damage(user, target, cause=what.kind, cards=what.cards)
  harvest:
    inputs: {target: player}
    ask: target
    prompt: Take a card from the Harvest.
    actions:
      reap:
        automatic: true
        pick: {card: granary}
        do: move card to player.hand

triggers:
  negate:
    before: take_effect
    when: what.kind.type != basic and negatable
    do:
      - run cancelled = negation(what.kind, target)
      - if cancelled:
          - say The {what.kind} on {target} is Negated.
          - cancel
  # The victim is named with the target, while the card is still in hand.
  name_victim:
    before: use_card
    for: user
    when: what.kind == borrowed_knife
    prompt: Whom must {first(targets)} Slash?
    pick:
      victim: p for p in living if can_slash(first(targets), p, [])
    do: set knife_victim = victim
  peach_garden_skips_the_unwounded:
    before: take_effect
    priority: 10
    when: what.kind == peach_garden and not wounded(target)
    do: cancel
  harvest_is_laid_out:
    before: resolve
    when: what.kind == harvest
    do: run take_from_stock(count(targets), granary)
  harvest_is_cleared:
    after: resolve
    when: what.kind == harvest
    do: move granary to discard

  # For the bot.
  negates_are_noted:
    before: negation
    when: negates > 0
    do: run take_note(player, target, harm_to(target, trick) * (-1 if negates % 2 == 1 else 1))

modifiers:
  # For the bot.
  taking_a_delayed_trick_helps:
    of: harm_to
    when: kind in [dismantle, snatch] and any(harm[delayed_kind(c)] > 0 for c in who.judgement)
    value: -value
  the_unwounded_gain_nothing:
    of: harm_to
    when: kind == peach_garden and not wounded(who)
    value: 0

bots:
  strategist:
    rules:
      negate_what_hurts_our_side:
        action: use
        during: negation
        when: harm_to(target, trick) * liking(target) * (-1 if negates % 2 == 1 else 1) >= 4
      let_it_stand: {action: pass, during: negation}
      reap: {highest: "prize[card.kind]"}
      name_victim: {lowest: "(liking(victim), victim.hp)"}

tests:
  two Negates let the trick through:
    given: {opens_at: action, P1.hand: duel_AS negate_JS, P2.hand: negate_QC}
    moves: [use duel AS P2, P1 pass, P2 use negate QC, P1 use negate JS]
    expect: P2.hp == 3
  three Negates deep cancel it:
    given: {opens_at: action, P1.hand: duel_AS negate_JS, P2.hand: negate_QC, P4.hand: negate_KC}
    moves: [use duel AS P2, P1 pass, P2 use negate QC, P1 use negate JS, P4 use negate KC]
    expect: [P2.hp == 4, to_move == P1, count(discard) == 4, empty(table)]
  Dismantle discards a card from any zone, blind from the hand:
    players: 3
    given: {opens_at: action, P1.hand: dismantle_3S, P2.hand: dodge_2H peach_3H, P2.equipment: crossbow_AC}
    illegal: {use dismantle 3S P3: nothing_to_take}
    then:
      - {moves: [use dismantle 3S P2, P2 pass], only: [take AC, take P2.hand]}
      - {moves: take P2.hand, expect: [count(P2.hand) == 1, count(discard) == 2]}
  Snatch takes a card at distance 1, whatever the weapon:
    given:
      opens_at: action
      P1.hand: snatch_3S
      P1.equipment: kirin_bow
      P2.judgement: lightning_AS
      P3.judgement: indulgence
    illegal: {use snatch 3S P3: too_far}
    then: {moves: [use snatch 3S P2, P1 pass, take AS], expect: [AS in P1.hand, empty(P2.judgement)]}
  a Duel hurts the first who plays no Slash:
    given: {opens_at: action, P1.hand: duel_AS slash_7S, P3.hand: slash_8S slash_9S}
    moves: [use duel AS P3, pass, pass, P3 play slash 8S, P1 play slash 7S, P3 play slash 9S]
    expect: [P1.hp == 3, P3.hp == 4, not has_slashed]
  a Borrowed Knife makes its target Slash:
    given: {opens_at: action, P1.hand: borrowed_knife_QC, P2.hand: slash_7S, P2.equipment: crossbow_AC}
    illegal: {use borrowed_knife QC P3: no_knife_to_borrow}
    then:
      - {moves: use borrowed_knife QC P2, only: [name_victim P1, name_victim P3]}
      - {moves: [name_victim P3, P2 pass, P2 play slash 7S], expect: [P3.hp == 3, AC in P2.equipment]}
  a Borrowed Knife that is refused takes the weapon:
    given: {opens_at: action, P1.hand: borrowed_knife_QC, P2.equipment: crossbow_AC}
    moves: [use borrowed_knife QC P2, name_victim P3, P2 pass, P2 pass]
    expect: [P3.hp == 4, AC in P1.hand]
  Something from Nothing draws two:
    given: {opens_at: action, P1.hand: something_from_nothing_7H}
    moves: use something_from_nothing 7H
    expect: count(P1.hand) == 2
  a Barbarian Invasion calls for Slashes:
    players: 3
    given: {opens_at: action, P1.hand: barbarian_invasion_KS, P2.hand: slash_7S}
    moves: [use barbarian_invasion KS, P2 pass, P2 play slash 7S]
    expect: (p.hp for p in players) == [4, 4, 3]
  an Invasion goes on after a death in the middle of it:
    given: {opens_at: action, P1.hand: barbarian_invasion_KS, P4.hp: 1}
    moves: use barbarian_invasion KS
    expect: ["(p.hp for p in players) == [4, 3, 3, 0, 3]", not P4.active, to_move == P1, KS in discard]
  an Arrow Volley calls for Dodges:
    players: 3
    given: {opens_at: action, P1.hand: arrow_volley, P2.hand: dodge_2H}
    moves: [use arrow_volley AH, P2 pass, P2 play dodge 2H]
    expect: (p.hp for p in players) == [4, 4, 3]
  a Peach Garden passes over the unwounded:
    players: 3
    given: {opens_at: action, P1.hand: peach_garden, P2.hp: 2, P3.hand: negate_JS}
    moves: [use peach_garden AH, P3 pass]
    expect: ["(p.hp for p in players) == [4, 3, 4]", to_move == P1, "harm_to(P1, peach_garden) == 0"]
  a Negated player takes nothing from a Harvest:
    players: 2
    given: {opens_at: action, P1.hand: harvest_3H negate_JS}
    stack: slash_7S dodge_2H
    moves: [use harvest 3H, P1 pass]
    only: [reap 2H, reap 7S]
    then:
      moves: [reap 7S, P1 use negate JS, P1 pass]
      expect: [7S in P1.hand, empty(P2.hand), 2H in discard, empty(granary)]
  a player who dies in their own turn loses the rest of it:
    given: {opens_at: action, P2.hp: 1, P2.hand: duel_AS, P3.hand: slash_7S}
    stack: dodge dodge
    moves: [done, use duel AS P3, P2 pass, P3 pass, P3 play slash 7S, P2 pass, P2 pass]
    expect: [not P2.active, empty(P2.hand), empty(table), to_move == P3, count(P3.hand) == 5]
  the bot shields its Lord, and that is remembered:
    given: {opens_at: action, P2.hand: duel_AS, P5.hand: negate_JS}
    moves: [done, use duel AS P1, P2 pass]
    bot: {strategist: use negate JS}
    then: {moves: use negate JS, expect: P5.loyalty > 0}
  the bot rids a friend of an Indulgence:
    given: {opens_at: action, P1.hand: dismantle_3S, P5.loyalty: 3, P5.judgement: indulgence}
    bot: {strategist: use dismantle 3S P5}
