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
    prompt: Choose your general. Look each one up to see their skills.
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
