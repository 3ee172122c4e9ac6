# yaml-language-server: $schema=../schemas/rules.schema.json
name: Sanguosha
about: >-
  Legends of the Three Kingdoms. The Lord and the hidden Loyalists must outlive the Rebels and the Renegade.
  The Rebels want the Lord dead, and the Renegade wants to be the last one standing. On your turn draw two
  cards, use as many as you like (but one Slash), and discard down to your hit points. Look up any card,
  general or skill to see what it does.
source: The standard edition's role mode, as FreeKill plays it. Comments mark the rulings that are only customary.
players: {min: 2, max: 8, default: 5}

# This file has the roles, the set-up, the turn and the endings.
include:
  - sanguosha/using_cards.yaml
  - sanguosha/damage.yaml
  - sanguosha/basic_cards.yaml
  - sanguosha/wording.yaml
  - sanguosha/bot.yaml
packs: [standard_cards, generals]

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suits: standard

decks:
  roles:
    zone: role_pile
    cards:
      lord:
        about: Known to all. Wins, with the Loyalists, once every Rebel and the Renegade are dead.
      rebel:
        about: Wins when the Lord dies, unless only the Renegade is left. Whoever kills a Rebel draws three cards.
        copies: 1 if count(players) < 5 else 2 if count(players) == 5 else count(players) // 2
      renegade:
        about: Wins alone, by being the only one alive when the Lord dies.
        copies: 0 if count(players) == 2 else 1
      loyalist:
        about: Wins with the Lord, even if dead. A Lord who kills one discards all hand cards and equipment.
        copies: 0 if count(players) < 4 else max(1, (count(players) - 3) // 2)

zones:
  role: {per: player, seen_by: owner, layout: column, row: 1}
  hand: {per: player, seen_by: owner}
  equipment: {per: player, seen_by: all}
  judgement: {per: player, seen_by: all, about: Delayed tricks wait here for their holder's next turn.}
  table: {seen_by: all, about: Cards lie here while they are being resolved.}
  verdict: {seen_by: all, about: The card turned up for a judgement.}
  discard: {seen_by: all, layout: pile}
  stock: {refill: discard}
  role_pile: {seen_by: nobody, display: false}

names:
  sex: [male, female]
  scene: [start, action]

vars:
  hp: {start: 4, per: player, about: Hit points. They are also how many cards you may keep at the end of your turn.}
  max_hp: {start: 4, per: player}
  sex: {type: sex, per: player, display: false}
  the_lord: {type: player}
  roles_alive: {type: list of kind}
  out_of_cards: {start: false, display: false}
  # For tests. `given: {opens_at: action}` skips the set-up and opens in P1's action phase, and `start` at the top
  # of P1's turn. Everyone has 4 HP and only the cards given. Roles run: Lord, Rebels, Renegade, Loyalists.
  # Skills of the start phase are offered either way.
  opens_at: {type: scene, display: false}

define:
  living: around(turn)
  others(who): living - who
  role_of(who): first(who.role).kind
  opening_cards(who): 4
  most_cards_kept(who): who.hp

phases:
  deal_roles:
    about: Deal each player a role, face down. The Lord turns theirs up.
    discloses: The Lord's role is public, and so is the mix of roles.
    do:
      - each p in players:
          - if opens_at == none: draw 1 from role_pile to p.role
          - else: move lowest(role_pile) to p.role
      - set roles_alive = sorted(role_of(p) for p in living)
      - set the_lord = first(p for p in players if role_of(p) == lord)
      - turn the_lord.role face up
      - next_turn the_lord

  deal_hands:
    about: Everyone starts at full HP, and draws four cards. With five or more players the Lord has 1 more HP.
    when: opens_at == none
    do:
      - if count(players) >= 5: set the_lord.max_hp += 1
      - each p in living:
          - set p.hp = p.max_hp
          - run draw_cards(p, opening_cards(p))

  # A player who dies in their own turn loses the rest of it, but a card in mid-resolution is finished first.
  play:
    turns_from: the_lord
    vars:
      to_draw: {start: 2, display: false}
      skips_draw: {start: opens_at == action and play.number == 1, display: false}
      skips_action: {start: false, display: false}
    phases:
      start_phase:
        about: Some skills act now.
        do: say It is {player}'s turn.
      judgement_phase:
        about: The delayed tricks in front of you take effect, newest first.
        do:
          - each c in reversed(player.judgement) if c in player.judgement:
              - run resolve_delayed(card_use(delayed_kind(c), [c]), player)
      draw_phase:
        about: Draw two cards.
        when: player.active and not skips_draw
        do: run draw_cards(player, to_draw)
      action_phase:
        about: Use as many cards and skills as you like, but only one Slash.
        when: player.active and not skips_action
        do: run act
      discard_phase:
        about: Discard until you hold no more cards than you have HP.
        when: player.active and count(player.hand) > most_cards_kept(player)
        prompt: Discard down to {most_cards_kept(player)}, a card at a time.
        do:
          - while count(player.hand) > most_cards_kept(player): ask player
        actions:
          discard:
            pick: {card: player.hand}
            do: move card to discard
      end_phase:
        about: Some skills act now.
        when: player.active

routines:
  draw_cards:
    inputs: {who: player, how_many: number}
    do: run take_from_stock(how_many, who.hand)
  take_from_stock:
    inputs: {how_many: number, place: zone}
    do:
      - if count(stock) + count(discard) < how_many:
          - set out_of_cards = true
          - check_win
      - draw how_many to place

win:
  renegade_stands_alone:
    ends_when: roles_alive == [renegade]
    winner: role_of(player) == renegade and player.active
  lord_is_dead:
    ends_when: not the_lord.active
    winner: role_of(player) == rebel
  rebellion_is_crushed:
    ends_when: rebel not in roles_alive and renegade not in roles_alive
    winner: role_of(player) in [lord, loyalist]
  no_cards_to_draw:
    about: The draw pile and the discards together cannot supply a draw.
    ends_when: out_of_cards
    tie: true

tests:
  the Lord of five has an extra hit point and starts:
    without_packs: generals
    expect:
      - to_move == the_lord and role_of(the_lord) == lord and count(the_lord.hand) == 6
      - the_lord.hp == 5 and the_lord.max_hp == 5
      - all(p.hp == 4 and count(p.hand) == 4 for p in others(the_lord))
      - roles_alive == [lord, rebel, rebel, renegade, loyalist]
  the Lord of four has no extra hit point:
    players: 4
    without_packs: generals
    expect: [the_lord.hp == 4, "roles_alive == [lord, rebel, renegade, loyalist]"]
  six players have three Rebels:
    players: 6
    expect: roles_alive == [lord, rebel, rebel, rebel, renegade, loyalist]
  seven players have two Loyalists:
    players: 7
    expect: roles_alive == [lord, rebel, rebel, rebel, renegade, loyalist, loyalist]
  eight players have four Rebels:
    players: 8
    expect: roles_alive == [lord, rebel, rebel, rebel, rebel, renegade, loyalist, loyalist]
  only the Lord's role is shown:
    given: {opens_at: action}
    sees: {P2: [lord, rebel]}
    never_sees: {P2: [renegade, loyalist]}
  a turn draws two and discards down to hit points:
    given: {opens_at: start, P1.hp: 1}
    stack: slash_7S dodge_2H
    moves: done
    only: [discard 7S, discard 2H]
    then: {moves: discard 7S, expect: [count(P1.hand) == 1, turn == P2]}
  the discards refill the draw pile:
    given: {opens_at: start, stock: slash_7S, discard: dodge_2H peach_3H}
    expect: [count(P1.hand) == 2, count(stock) == 1, empty(discard)]
  the draw pile running out is a tie:
    given: {opens_at: start, stock: slash_7S}
    expect: [over, ending == no_cards_to_draw, empty(winners)]
