# yaml-language-server: $schema=../../schemas/rules.schema.json
# A bot that plays to its role. It knows its own cards and what everyone has seen, and nothing else.
# Each pack tells it about the pack's own cards and skills.
part_of: ../sanguosha.yaml

vars:
  # Public evidence: above 0 for a player who has acted for the Lord's side, and below for one who has acted against it.
  loyalty: {start: 0, per: player, display: false}

define:
  # How much a card hurts its target, how early in a turn to use it, and how much it is worth keeping.
  harm: {slash: 2, peach: -3, else: 0}
  haste: {slash: 1, peach: 9, else: 5}
  prize: {slash: 3, dodge: 6, peach: 9, else: 4}
  harm_to(who, kind): harm[kind]
  price(cards): sum(prize[c.kind] for c in cards)
  is_spare(card): prize[card.kind] < 6 or count(player.hand) > player.hp
  is_affordable(what): all(c.kind == what.kind or (c in player.hand and is_spare(c)) for c in what.cards)

  standing(who): 2 if who == the_lord else 1 if who.loyalty > 0 else -1 if who.loyalty < 0 else 0
  alive(role): count(r for r in roles_alive if r == role)
  is_chief_suspect(who): all(who.loyalty <= p.loyalty for p in others(player) if p != the_lord)

  # How the bot feels about a player, from -3 to 3.
  liking(who): >-
    3 if who == player else rebel_liking(who) if role_of(player) == rebel
    else renegade_liking(who) if role_of(player) == renegade else loyal_liking(who)
  rebel_liking(who): >-
    -3 if who == the_lord else -1 if alive(rebel) == 1 else -2 * standing(who) if who.loyalty != 0
    else -1 if count(p for p in others(player) if p.loyalty < 0) >= alive(rebel) - 1 else 0
  loyal_liking(who): >-
    3 if who == the_lord
    else -2 if who.loyalty < 0 or alive(loyalist) == (0 if player == the_lord else 1) and who.loyalty == 0
    else -1 if is_chief_suspect(who) and (who.loyalty == 0 and alive(rebel) > 1 and who.hp > 2 or alive(rebel) == 0)
    else -1 if alive(loyalist) == 0 or is_chief_suspect(who) and play.number > 4 * count(players)
    else standing(who)
  # The Renegade keeps the Lord alive until last, and wears down whichever side is stronger.
  renegade_liking(who): >-
    -3 if count(living) == 2 else (2 if who.hp < 3 else 1) if who == the_lord
    else -2 if alive(rebel) == 0 or (who.loyalty < 0) == rebels_lead else 0
  rebels_lead: >-
    the_lord.hp < 3
    or sum(p.hp for p in others(player) if p.loyalty < 0) >= sum(p.hp for p in others(player) if p.loyalty >= 0)

  gain(kind, targets): sum(-harm_to(p, kind) * liking(p) for p in targets_of(kind, targets))

routines:
  take_note:
    inputs: {who: player, target: player, hurt: number}
    when: who != target
    do: set who.loyalty = max(-9, min(9, who.loyalty - hurt * standing(target)))

triggers:
  deeds_are_noted:
    before: use_card
    when: what.kind.most_targets > 0 or what.kind == peach
    do:
      - each p in targets: run take_note(user, p, harm_to(p, what.kind))

bots:
  strategist:
    about: Plays to its role, and tells friend from foe by who has helped or harmed the Lord.
    rules:
      use_the_best_card:
        action: use
        during: act
        when: gain(what.kind, targets) > 0 and is_affordable(what)
        highest: (haste[what.kind], gain(what.kind, targets), -sum(p.hp for p in targets), -price(what.cards))
      done:
      answer_for_self_or_friend:
        action: play
        when: liking(owed_by) > 0 and (at == none or liking(at) < 0)
        lowest: price(reply.cards)
      save_a_friend:
        action: use
        during: plead
        when: liking(victim) > 0
        lowest: price(remedy.cards)
      otherwise_decline: {action: pass, during: [call_for, plead]}
      keep_the_best:
        action: discard
        during: discard_phase
        lowest: prize[card.kind] - count(c for c in player.hand if c.kind == card.kind)
      free_a_friend: {action: take, when: liking(victim) > 0 and card.zone == victim.judgement}
      disarm: {action: take, when: card.zone == victim.equipment}
      rob: {action: take, when: card.zone == victim.hand}

tests:
  a Rebel attacks the Lord, and that is remembered:
    given: {opens_at: action, P2.hand: slash_7S}
    stack: dodge dodge
    moves: done
    bot: {strategist: use slash 7S P1}
    then: {moves: use slash 7S P1, expect: P2.loyalty < 0}
  the Lord strikes at a known enemy:
    given: {opens_at: action, P1.hand: slash_7S, P2.loyalty: 2, P5.loyalty: -2}
    bot: {strategist: use slash 7S P5}
  a Loyalist saves the Lord, and a Rebel does not:
    given: {opens_at: action, P1.hp: 1, P2.hand: slash_7S peach_3H, P5.hand: peach_4H}
    stack: dodge dodge
    moves: [done, use slash 7S P1]
    bot: {strategist: pass}
    then: {moves: P2 pass, bot: {strategist: use peach 4H}}
