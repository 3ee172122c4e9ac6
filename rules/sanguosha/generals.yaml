# yaml-language-server: $schema=../../schemas/rules.schema.json
pack_for: ../sanguosha.yaml
packs: [standard_cards]
about: The 25 generals of the standard edition, and their 40 skills.
# A general is a card in this deck. Each of its `skills` is a trigger, a modifier or an action of the same name.
include: [wei.yaml, shu.yaml, wu.yaml, qun.yaml]

decks:
  generals: {zone: general_pile}

names:
  kingdom: [wei, shu, wu, qun]

zones:
  general: {per: player, seen_by: all}
  candidates: {per: player, seen_by: owner}
  glimpse: {per: player, seen_by: owner, about: Cards from the draw pile that a skill lets you look at.}
  general_pile: {seen_by: nobody, display: false}

vars:
  skills: {type: list of skills, per: player, display: false}
  kingdom: {type: kingdom, per: player, display: false}

define:
  generals_each: 3
  subjects(kingdom): p for p in others(the_lord) if p.kingdom == kingdom
  # For a skill that may be used once in each action phase.
  ready(skill): skill in player.skills and skill not in skills_used

phases:
  choose_generals:
    goes_before: deal_hands
    when: opens_at == none
    discloses: The Lord chooses in the open.
    prompt: Choose your general.
    do:
      - move sorted(c for c in general_pile if c.leader) to the_lord.candidates
      - draw 2 from general_pile to the_lord.candidates
      - reveal the_lord.candidates
      - ask the_lord
      - shuffle general_pile
      - let share = min(generals_each, count(general_pile) // count(others(the_lord)))
      - each p in others(the_lord): draw share from general_pile to p.candidates
      - ask others(the_lord)
    actions:
      choose:
        pick: {card: player.candidates}
        do:
          - move card to player.general
          - move player.candidates to general_pile
          - set player.max_hp = card.hp
  take_command:
    about: The generals are turned up, and each player has their general's skills.
    goes_before: deal_hands
    do:
      - each p in players if not empty(p.general):
          - set p.skills = top(p.general).skills
          - set p.kingdom = top(p.general).kingdom
          - set p.sex = top(p.general).sex
  play:
    vars:
      skills_used: {type: list of skills, display: false}

routines:
  # The Lord asks a kingdom's players in turn for a card, which then counts as the Lord's own.
  rally:
    inputs: {realm: kingdom, wanted: list of kind, asker: player, cause: kind, at: player}
    result: {type: card_use}
    do:
      - each p in subjects(realm) if result == none:
          - run result = call_for(p, wanted, asker, cause, owed_by=the_lord, at=at)

triggers:
  the_dead_have_no_skills:
    before: death
    do: set victim.skills = []

labels:
  wei: Wei
  cao_cao: Cao Cao
  villain: Villain
  escort: Escort
  sima_yi: Sima Yi
  retaliate: Retaliate
  dark_talent: Dark Talent
  xiahou_dun: Xiahou Dun
  unyielding: Unyielding
  zhang_liao: Zhang Liao
  raid: Raid
  xu_chu: Xu Chu
  bare_chest: Bare Chest
  guo_jia: Guo Jia
  heavens_envy: Heaven's Envy
  legacy: Legacy
  zhen_ji: Zhen Ji
  beauty: Beauty
  river_goddess: River Goddess
  shu: Shu
  liu_bei: Liu Bei
  benevolence: Benevolence
  rouse: Rouse
  guan_yu: Guan Yu
  war_saint: War Saint
  zhang_fei: Zhang Fei
  roar: Roar
  zhuge_liang: Zhuge Liang
  stargaze: Stargaze
  empty_fort: Empty Fort
  zhao_yun: Zhao Yun
  dragon_heart: Dragon Heart
  ma_chao: Ma Chao
  horsemanship: Horsemanship
  iron_cavalry: Iron Cavalry
  huang_yueying: Huang Yueying
  wisdom: Wisdom
  genius: Genius
  wu: Wu
  sun_quan: Sun Quan
  balance: Balance
  rescue: Rescue
  gan_ning: Gan Ning
  ambush: Ambush
  lu_meng: Lü Meng
  restraint: Restraint
  huang_gai: Huang Gai
  self_injury: Self-Injury
  zhou_yu: Zhou Yu
  bearing: Bearing
  sow_discord: Sow Discord
  da_qiao: Da Qiao
  allure: Allure
  deflect: Deflect
  lu_xun: Lu Xun
  modesty: Modesty
  linked_camps: Linked Camps
  sun_shangxiang: Sun Shangxiang
  marriage: Marriage
  warrior_lady: Warrior Lady
  qun: Qun
  hua_tuo: Hua Tuo
  green_satchel: Green Satchel
  first_aid: First Aid
  lu_bu: Lü Bu
  unrivalled: Unrivalled
  diao_chan: Diao Chan
  estrange: Estrange
  eclipse: Eclipse
  candidates: generals on offer
  glimpse: cards seen
  heir: player
  friend: player
  other: player
  named: suit

presentation:
  story:
    choose: say {player} chooses {card}.
    villain: say {player} uses Villain, and takes {c for c in cards if c in table}.
    escort: say {player} uses Escort, and asks Wei for a Dodge.
    retaliate: say {player} uses Retaliate.
    dark_talent: say {player} uses Dark Talent, and swaps {who}'s judgement of {top(verdict)} for {card}.
    unyielding: say {player} uses Unyielding against {source}.
    raid: say {player} uses Raid instead of drawing.
    bare_chest: say {player} uses Bare Chest, to draw less and hit harder.
    heavens_envy: say {player} uses Heaven's Envy, and keeps {top(verdict)}.
    legacy: say {player} uses Legacy, and looks at two cards.
    give:
      - if heir == player: say {player} keeps {card}.
      - else: say {player} gives {card} to {heir}.
    river_goddess: say {player} uses River Goddess.
    benevolence: say {player} uses Benevolence, and gives {card} to {friend}.
    rouse: say {player} uses Rouse, and asks Shu for a Slash.
    act.rouse: say {player} uses Rouse, and asks Shu to Slash {target}.
    stargaze: say {player} uses Stargaze, and looks at the top of the draw pile.
    top: say {player} puts {card} on top.
    bottom: say {player} puts {card} at the bottom.
    iron_cavalry: say {player} uses Iron Cavalry.
    wisdom: say {player} uses Wisdom.
    balance: say {player} discards {card}.
    act.balance: say {player} uses Balance, and discards {card}.
    self_injury: say {player} uses Self-Injury.
    sow_discord: say {player} uses Sow Discord on {target}.
    guess: say {player} names {named}, and takes {card} from {user}.
    marriage: say {player} uses Marriage with {groom}, and discards {cost}.
    rescue: say {target}'s Rescue makes the Peach heal 1 more.
    restraint: say {player} uses Restraint, and keeps every card.
    bearing: say {player} uses Bearing.
    deflect: say {player} uses Deflect, discards {card}, and passes the Slash to {other}.
    linked_camps: say {player} uses Linked Camps.
    warrior_lady: say {player} uses Warrior Lady.
    green_satchel:
      - if patient == player: say {player} uses Green Satchel, and discards {card}.
      - else: say {player} uses Green Satchel on {patient}, and discards {card}.
    estrange: say {player} uses Estrange, discards {card}, and sets {challenger} to Duel {rival}.
    eclipse: say {player} uses Eclipse.
  results:
    iron_cavalry:
      - if not dodgeable: say {target} cannot Dodge.
  titles:
    choose_generals: say Choosing generals
    top: say Put on top
    bottom: say Put at the bottom
  quiet: [choose_generals, choose, dark_talent, bequeath, arrange_the_stars, offer_legacy.pass, offer_warrior_lady.pass,
          court_the_river.pass]
  card_face: [skills]

bots:
  strategist:
    rules:
      choose: {highest: card.hp + count(card.skills)}

tests:
  the Lord chooses first, from the three leaders and two more:
    expect: [to_move == the_lord, count(the_lord.candidates) == 5]
    legal: [choose cao_cao, choose liu_bei, choose sun_quan]
    then:
      moves: choose liu_bei
      expect:
        - all(count(p.candidates) == 3 and empty(p.hand) for p in others(the_lord))
        - count(general_pile) == 12
  there are 25 generals with 40 skills:
    expect:
      - (count(c for c in all_cards if c.kingdom == k) for k in [wei, shu, wu, qun]) == [7, 7, 8, 3]
      - count(distinct(s for c in all_cards for s in c.skills)) == 40
      - count(c for c in all_cards if c.sex == female) == 5 and count(c for c in all_cards if c.hp == 4) == 14
  the dead use no skills:
    given: {opens_at: action, P1.hand: slash_7S, P2.general: guo_jia, P2.hp: 1}
    moves: use slash 7S P2
    expect: [not P2.active, to_move == P1]
