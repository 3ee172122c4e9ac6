# yaml-language-server: $schema=../../schemas/rules.schema.json
# The generals of Shu.
part_of: generals.yaml

decks:
  generals:
    cards:
      # Liu Bei: Benevolence (Rende) and Rouse (Jijiang).
      liu_bei:
        about: Shu, a man, 4 HP.
        kingdom: shu
        sex: male
        hp: 4
        skills: [benevolence, rouse]
        leader: true
      # Guan Yu: War Saint (Wusheng).
      guan_yu:
        about: Shu, a man, 4 HP.
        kingdom: shu
        sex: male
        hp: 4
        skills: [war_saint]
      # Zhang Fei: Roar (Paoxiao).
      zhang_fei:
        about: Shu, a man, 4 HP.
        kingdom: shu
        sex: male
        hp: 4
        skills: [roar]
      # Zhuge Liang: Stargaze (Guanxing) and Empty Fort (Kongcheng).
      zhuge_liang:
        about: Shu, a man, 3 HP.
        kingdom: shu
        sex: male
        hp: 3
        skills: [stargaze, empty_fort]
      # Zhao Yun: Dragon Heart (Longdan).
      zhao_yun:
        about: Shu, a man, 4 HP.
        kingdom: shu
        sex: male
        hp: 4
        skills: [dragon_heart]
      # Ma Chao: Horsemanship (Mashu) and Iron Cavalry (Tieqi).
      ma_chao:
        about: Shu, a man, 4 HP.
        kingdom: shu
        sex: male
        hp: 4
        skills: [horsemanship, iron_cavalry]
      # Huang Yueying: Wisdom (Jizhi) and Genius (Qicai).
      huang_yueying:
        about: Shu, a woman, 3 HP.
        kingdom: shu
        sex: female
        hp: 3
        skills: [wisdom, genius]

phases:
  play:
    vars:
      gifts: {start: 0, display: false}

routines:
  act:
    actions:
      # Liu Bei
      benevolence:
        about: In your action phase you may give away hand cards, one at a time. The second in a turn heals you 1.
        when: benevolence in player.skills
        pick: {card: player.hand, friend: others(player)}
        do:
          - move card to friend.hand
          - set gifts += 1
          - if gifts == 2: run heal(player)
      rouse:
        about: >-
          As the Lord, when you want to use a Slash or need to play one, you may ask the other Shu players in turn
          to supply it. If all refuse to attack, you cannot ask again that turn.
        when: player == the_lord and ready(rouse) and not empty(subjects(shu))
        pick: {target: others(player)}
        must:
          one_slash_a_turn:
            that: not has_slashed or slashes_freely(player, [])
            about: You have used your Slash for this turn.
          out_of_range: {that: "can_slash(player, target, [])", about: You could not Slash that player.}
        do:
          - run supplied = rally(shu, slashes, player, slash, target)
          - if supplied == none: set skills_used += rouse
          - else:
              - set has_slashed = true
              - run use_card(player, supplied, [target])
  # Zhuge Liang
  arrange_the_stars:
    prompt: Put each card back. The last one that you put on top is the next to be drawn.
    do:
      - run take_from_stock(min(5, count(living)), player.glimpse)
      - while not empty(player.glimpse): ask player
    actions:
      top:
        pick: {card: player.glimpse}
        do: move card to stock
      bottom:
        pick: {card: player.glimpse}
        do: move card to bottom of stock

triggers:
  # Liu Bei
  rouse:
    before: call_for
    for: who
    when: who == the_lord and slash in wanted and rouse in who.skills and not empty(subjects(shu))
    optional: true
    prompt: "{asker}'s {cause} calls for a Slash. Ask Shu for one?"
    do:
      - run result = rally(shu, wanted, asker, cause, at)
      - if result != none: cancel

  # Zhuge Liang
  stargaze:
    about: >-
      At the start of your turn you may look at the top cards, one for each living player but at most five,
      and put each on the top or the bottom of the draw pile, in any order.
    after: start_phase
    when: stargaze in player.skills
    optional: true
    prompt: Look at the top of the draw pile, and rearrange it?
    do: run arrange_the_stars

  # Ma Chao
  iron_cavalry:
    about: When you Slash someone, you may make a judgement. If it is red, they cannot Dodge.
    before: lock_on
    for: user
    when: iron_cavalry in player.skills
    optional: true
    prompt: Try for a red judgement, so that {target} cannot Dodge?
    do:
      - run charged = judge(player, [hearts, diamonds])
      - if charged: set dodgeable = false

  # Huang Yueying
  wisdom:
    about: Whenever you use an instant trick, you may draw a card before it takes effect.
    after: spend
    for: user
    when: wisdom in player.skills and what.kind.type == trick
    optional: true
    prompt: Draw a card?
    do: run draw_cards(player, 1)

modifiers:
  # Guan Yu
  war_saint:
    about: You may use or play any red card of yours, equipment included, as a Slash.
    of: uses
    when: war_saint in who.skills and slash in wanted
    add: card_use(slash, [c]) for c in own(who) if c.colour == red
  # Zhang Fei
  roar:
    about: You may use any number of Slashes in your action phase.
    of: slashes_freely
    when: roar in who.skills
    value: true
  # Zhuge Liang
  empty_fort:
    about: While your hand is empty, you cannot be chosen as the target of a Slash or a Duel.
    of: protected
    when: empty_fort in who.skills and empty(who.hand) and (kind in slashes or kind == duel)
    value: true
  # Zhao Yun
  dragon_heart:
    about: You may use or play a Slash as a Dodge, and a Dodge as a Slash.
    of: uses
    when: dragon_heart in who.skills
    add: >-
      (card_use(dodge, [c]) for c in who.hand if dodge in wanted and c.kind in slashes)
      + (card_use(slash, [c]) for c in who.hand if slash in wanted and c.kind == dodge)
  # Ma Chao
  horsemanship:
    about: You count other players as 1 nearer.
    of: gap
    when: horsemanship in a.skills
    add: -1
  # Huang Yueying
  genius:
    about: Your tricks have no limit of distance.
    of: distance_limit
    when: genius in who.skills
    value: 0

bots:
  strategist:
    rules:
      call_to_arms: {goes_before: done, action: rouse, during: act, when: liking(target) < 0, lowest: target.hp}
      benevolence:
        goes_before: done
        when: >-
          liking(friend) >= 0 and wounded(player) and gifts < 2 and gifts + count(player.hand) >= 2
          or liking(friend) > 0 and count(player.hand) > player.hp
        highest: (liking(friend), -prize[card.kind])
      call_for_help: {action: rouse, during: rouse, when: at == none or liking(at) < 0}
      hold_shu_back: {action: pass, during: rouse}
      take_what_shu_offers: {action: [stargaze, iron_cavalry, wisdom]}
      bury_the_worst: {action: bottom, when: count(player.glimpse) > 2, lowest: "prize[card.kind]"}
      top: {lowest: "prize[card.kind]"}

tests:
  # Liu Bei
  Benevolence heals once, on the second gift:
    given: {opens_at: action, P1.general: liu_bei, P1.hp: 2, P1.hand: slash_7S dodge_2H peach_3H}
    moves: benevolence 7S P2
    expect: [P1.hp == 2, 7S in P2.hand]
    never_sees: {P3: 7S}
    then: {moves: [benevolence 2H P3, benevolence 3H P3], expect: P1.hp == 3}
  Rouse has Shu supply the Lord's Slash:
    given: {opens_at: action, P1.general: liu_bei, P3.general: zhang_fei, P3.hand: slash_7S slash_8S}
    moves: [rouse P2, P3 play slash 7S]
    expect: P2.hp == 3
    illegal: {rouse P2: one_slash_a_turn}
  a refused Rouse cannot be repeated:
    given: {opens_at: action, P1.general: liu_bei, P3.general: zhang_fei, P3.hand: slash_7S}
    moves: [rouse P2, P3 pass]
    only: done
  Rouse answers a Duel:
    given: {opens_at: action, P1.general: liu_bei, P2.hand: duel_AS, P3.general: zhang_fei, P3.hand: slash_7S}
    moves: [done, use duel AS P1, P2 pass, P3 pass, P1 rouse, P3 play slash 7S, P2 pass]
    expect: [P1.hp == 4, P2.hp == 3]

  # Guan Yu
  War Saint slashes with a red card, and a spent weapon gives no range:
    given: {opens_at: action, P1.general: guan_yu, P1.hand: dodge_2H negate_JS, P1.equipment: kirin_bow}
    legal: [use slash 2H P3, use slash 5H P2]
    illegal: [use slash 5H P3, use slash JS P2]
  War Saint offers a red Slash only once:
    given: {opens_at: action, P1.general: guan_yu, P1.hand: slash_JH}
    only: [use slash JH P2, use slash JH P5, done]

  # Zhang Fei
  Roar lifts the limit on Slashes:
    given: {opens_at: action, P1.general: zhang_fei, P1.hand: slash_7S slash_8S}
    moves: [use slash 7S P2, use slash 8S P2]
    expect: P2.hp == 2

  # Zhuge Liang
  Stargaze arranges the draw pile in secret:
    players: 3
    given: {opens_at: start, P1.general: zhuge_liang, stock: slash_7S dodge_2H peach_3H slash_8S slash_9S}
    moves: [stargaze, bottom 7S, bottom 2H, top 3H]
    expect: [3H in P1.hand, 8S in P1.hand, first(stock) == 2H]
    never_sees: {P2: [7S, 2H, 3H]}
  Empty Fort keeps off Slashes and Duels:
    given: {opens_at: action, P1.hand: slash_7S duel_AS, P2.general: zhuge_liang}
    illegal: {use slash 7S P2: target_is_protected, use duel AS P2: target_is_protected}
  Empty Fort foils a Knife borrowed against oneself with the last card:
    players: 2
    given: {opens_at: action, P1.general: zhuge_liang, P1.hand: borrowed_knife_QC, P2.equipment: crossbow_AC}
    moves: [pass, use borrowed_knife QC P2, name_victim P1, P2 pass]
    expect: [AC in P1.hand, P1.hp == 4]

  # Zhao Yun
  Dragon Heart slashes with a Dodge:
    given: {opens_at: action, P1.general: zhao_yun, P1.hand: dodge_2H}
    moves: use slash 2H P2
    expect: P2.hp == 3
  Dragon Heart dodges with a Slash:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: zhao_yun, P2.hand: slash_8S}
    moves: [use slash 7S P2, play dodge 8S]
    expect: P2.hp == 4

  # Ma Chao
  Horsemanship brings others nearer:
    given: {opens_at: action, P1.general: ma_chao}
    expect: ["distance(P1, P3, []) == 1", "distance(P3, P1, []) == 2"]
  Iron Cavalry allows no Dodge after red:
    given: {opens_at: action, P1.general: ma_chao, P1.hand: slash_7S, P2.hand: dodge_2H}
    stack: peach_3H
    moves: [use slash 7S P2, iron_cavalry]
    expect: [P2.hp == 3, to_move == P1]
  Iron Cavalry judges for every target before any is hit:
    given:
      opens_at: action
      P1.general: ma_chao
      P1.hand: slash_7S
      P1.equipment: sky_halberd
      P2.hand: dodge_2H
      P3.hand: dodge_KH
    stack: slash_8S peach_3H
    moves: [use slash 7S P2, sky_halberd P3, iron_cavalry, iron_cavalry, P2 play dodge 2H]
    expect: [P2.hp == 4, P3.hp == 3, to_move == P1]
  Iron Cavalry is offered before the Twin Swords:
    given: {opens_at: action, P1.general: ma_chao, P1.hand: slash_7S, P1.equipment: twin_swords, P2.general: zhen_ji}
    moves: use slash 7S P2
    only: [iron_cavalry, pass]
    then: {moves: pass, only: [twin_swords, pass]}

  # Huang Yueying
  Wisdom draws for a trick, a Negate included:
    given: {opens_at: action, P1.general: huang_yueying, P1.hand: duel_AS negate_JS}
    moves: [use duel AS P2, wisdom, use negate JS, wisdom, pass]
    expect: [count(P1.hand) == 2, P2.hp == 4]
  Wisdom draws only after a Borrowed Knife's victim is named:
    given: {opens_at: action, P1.general: huang_yueying, P1.hand: borrowed_knife_QC, P2.equipment: crossbow_AC}
    moves: [use borrowed_knife QC P2, name_victim P3]
    only: [wisdom, pass]
  Genius snatches from afar:
    given: {opens_at: action, P1.general: huang_yueying, P1.hand: snatch_3S, P3.hand: dodge}
    legal: use snatch 3S P3
