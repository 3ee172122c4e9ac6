# yaml-language-server: $schema=../schemas/rules.schema.json
name: Durak
about: >
  Podkidnoy durak, or "fool with throwing in". Do not be the last to hold cards. Each player gets six of a deck that
  runs from 6 to ace. A card is turned up for trumps, and is the last to be drawn; with six players it is the dealer's
  last card. Whoever has the lowest trump attacks the player on their left, with any card. The defender beats it with a
  higher card of its suit or, unless it is a trump, with any trump. The others may then throw in a card of any rank on
  the table, up to six attacks in all, and no more than the defender had cards. A defender who beats them all discards
  them and attacks next. One who gives up takes every card, and the next player attacks. Then all draw back up to six,
  the attacker first and the defender last. Once the stock is gone, a player with no cards is out, and the last one left
  is the durak. If nobody is left, it is a tie.

  The rest is ours. There is one deal, with no partnerships, and everyone but the durak wins it. The last seat deals.
  The lowest trump is not shown, and P1 starts if nobody has one. Cards are thrown in at set moments: after each card is
  beaten, and just before the defender picks up. The attacker has the first chance each time, and then the others from
  the defender's left. With `swap_the_six`, you can swap only when it is your move.
source: >
  Wikipedia's "Durak", read in a copy. The limit of six attacks, the trump for six players, the tie and `swap_the_six`
  are from quotations of pagat.com/beating/podkidnoy_durak.html. Throwing in after the defender gives up is from
  durak.app/en/rules; Wikipedia has the bout end at once
players: {min: 2, max: 6}

options:
  six_at_most: {default: true, about: A bout has at most six attacks. Otherwise only the defender's hand limits it}
  parting_throws: {default: true, about: Cards may still be thrown in once the defender has given up}
  neighbours_only: {default: false, about: Only the players on either side of the defender may attack}
  swap_the_six:
    default: false
    about: Whoever is dealt or draws the 6 of trumps may swap it for the card turned up, until that is drawn

deck:
  ranks: [6, 7, 8, 9, 10, J, Q, K, A]
  suits: standard

zones:
  hand: {per: player, seen_by: owner, sort_by: suit}
  turnup: {seen_by: all, row: 1}
  discard: {seen_by: nobody, row: 1}
  attacks: {seen_by: all, layout: fan, row: 2}
  defences: {seen_by: all, layout: fan, row: 2}

deal:
  hand: hand_size
  turnup: min(1, count(all_cards) - hand_size * count(players))

vars:
  trumps: {type: suit}
  six_changed_hands: {start: false, display: false}

define:
  hand_size: 6
  dealer: top(players)
  beats(card, other): card.rank > other.rank if card.suit == other.suit else card.suit == trumps
  attackers: p for p in around(attacker) if p != defender
  throwers: p for p in attackers if not neighbours_only or p == attacker or p == next(defender)
  trump_six(cards): first(c for c in cards if c.suit == trumps and c.rank == first(ranks))
  room_left: count(attacks) < limit
  # For the bot.
  cost(card): (card.suit == trumps, card.rank)
  copies(card): count(c for c in player.hand if c.rank == card.rank and c.suit != trumps)
  nothing_to_draw: empty(turnup)

routines:
  throwing_in:
    about: Asks the attackers in turn until one adds a card. Once the defender has given up, each may add several.
    prompt: "{defender} has {count(defender.hand)} in hand. Throw in a card of a rank on the table, or pass."
    do:
      - each p in throwers if room_left and not empty(p.hand):
          - set passed = false
          - while room_left and not passed and not empty(p.hand):
              - ask p
              - if not gave_up and count(attacks) > count(defences): return
    actions:
      throw:
        about: Add a card to the attack.
        pick: {card: player.hand}
        must:
          match_a_rank:
            that: any(c.rank == card.rank for c in attacks + defences)
            about: Throw in only a rank that is already on the table.
        do: move card to attacks
      swap: &swap
        about: Give the 6 of trumps for the card turned up. It is still your move.
        when: swap_the_six and not empty(turnup) and trump_six(player.hand) != none
        must:
          be_its_first_holder: {that: not six_changed_hands, about: You picked that 6 up from another player.}
        do:
          - let six = trump_six(player.hand)
          - move turnup to player.hand
          - move six to turnup
      pass:
        about: Add nothing for now.
        automatic: true
        do: set passed = true

phases:
  opening:
    discloses: The player with the lowest trump says so.
    do:
      - let shown = top(dealer.hand) if empty(turnup) else top(turnup)
      - if empty(turnup): reveal shown
      - set trumps = shown.suit
      - say Trumps are {trumps}.
      - let least = lowest(c for p in players for c in p.hand if c.suit == trumps)
      - if least != none: next_turn holder(least)
  bout:
    turns_from: turn
    vars:
      attacker: player
      defender: next(player)
      limit: min(count(defender.hand), 6) if six_at_most else count(defender.hand)
      gave_up: false
      passed: {start: false, display: false}
    phases:
      attacking:
        repeat_until: not empty(attacks)
        prompt: Attack {defender} with any card.
        actions:
          attack:
            about: Open the bout with any card.
            pick: {card: player.hand}
            do: move card to attacks
          swap: *swap
      defending:
        repeat_until: gave_up or count(defences) == count(attacks)
        prompt: Beat {top(attacks)}, or take the cards on the table. Trumps are {trumps}.
        do:
          - ask defender
          - if count(defences) == count(attacks) or (gave_up and parting_throws): run throwing_in
        actions:
          beat:
            about: Beat the last attacking card.
            pick: {card: player.hand}
            must:
              higher_or_a_trump:
                that: beats(card, top(attacks))
                about: It takes a higher card of the same suit, or a trump on a card of another suit.
            do: move card to defences
          take:
            about: Give up, take every card on the table, and miss your turn to attack.
            do: set gave_up = true
          swap: *swap
      clearing:
        do:
          - if gave_up:
              - say {defender} picks up.
              - if trump_six(attacks) != none: set six_changed_hands = true
              - move attacks + defences to defender.hand
          - else:
              - say {defender} beats off the attack.
              - move attacks + defences to discard
          - each p in attackers + defender:
              - if count(p.hand) < hand_size: draw up to hand_size - count(p.hand) to p.hand
              - if count(p.hand) < hand_size: move turnup to p.hand
              - if empty(p.hand):
                  - say {p} is out.
                  - set p.active = false
          - if any(p.active for p in players): next_turn defender if defender.active and not gave_up else next(defender)

win:
  nobody_left:
    ends_when: not any(p.active for p in players)
    tie: true
  one_fool:
    ends_when: count(p for p in players if p.active) == 1
    winner: not player.active

labels:
  turnup: trump card
  attacks: attack
  defences: defence
  throw: throw in
  take: pick up
  swap: swap the six
  one_fool: only the durak has cards
  nobody_left: nobody has cards

presentation:
  story:
    attack: say {player} attacks {defender} with {card}.
    beat: say {player} beats {top(attacks)} with {card}.
    take: say {player} gives up the defence.
    swap: say {player} swaps {trump_six(player.hand)} for {top(turnup)}.
  results:
    clearing:
      - let left = p for p in players if p.active
      - if count(left) == 1: say {first(left)} is the durak.
  titles:
    bout: say Bout {bout.number}
    defending: []
    throwing_in: say Throwing in
  captions:
    attacks:
      - if count(attacks) > count(defences) and not gave_up: "say To beat: {top(attacks)}"
      - if gave_up: say To be picked up
      - say {count(attacks)} of at most {limit}
  quiet: [clearing, swap]
  hide: [limit, gave_up]

bots:
  steady:
    about: >
      Attacks and defends with its cheapest cards. It throws in no king or ace while the stock lasts, and a trump only
      to go out. If the same cards keep going round, it attacks at random.
    rules:
      swap:
      break_a_cycle: {action: attack, when: bout.number > 100}
      attack: {lowest: "(card.suit == trumps, card.number - 2 * copies(card))"}
      beat: {lowest: cost(card)}
      take:
      throw:
        when: card.suit != trumps and (card.rank <= Q or nothing_to_draw) or count(player.hand) == 1 and nothing_to_draw
        lowest: cost(card)
      pass:

tests:
  the lowest trump attacks the player on the left, with any card:
    players: 3
    given: {turnup: 6S, P1.hand: 9S 6H, P2.hand: 7S AD, P3.hand: 8S 6C}
    expect: [trumps == spades, attacker == P2, defender == P3]
    only: [attack 7S, attack AD]
  with six players the dealer's last card is shown for trumps:
    players: 6
    given: {P6.hand: 9H 6C 7C 8C 9C 10C}
    expect: [trumps == hearts, empty(stock), empty(turnup), count(P6.hand) == 6]
    sees: {P1: 9H}
    never_sees: {P1: 10C}
  a card is beaten by a higher one of its suit, or by any trump:
    given: {turnup: AS, P1.hand: 6S 9H, P2.hand: 8H 10H AD 7S}
    moves: attack 9H
    only: [beat 10H, beat 7S, take]
    illegal: {beat AD: higher_or_a_trump}
  a trump is beaten only by a higher trump:
    given: {turnup: AS, P1.hand: 6S 9S, P2.hand: AH 7S 10S}
    moves: attack 9S
    only: [beat 10S, take]
  the rank of an attack or of a defence may be thrown in:
    given: {turnup: AS, P1.hand: 6S 9H 9C 10D KC, P2.hand: 10H 7C 8C}
    moves: [attack 9H, beat 10H]
    only: [throw 9C, throw 10D, pass]
    illegal: {throw KC: match_a_rank}
  the attacker has the first chance after every card, and then the others from the defender's left:
    players: 4
    given: {turnup: AS, P1.hand: 6S 9H QD, P2.hand: 10H QC KD, P3.hand: 7C, P4.hand: 9C 8D}
    moves: [attack 9H, beat 10H, P1 pass, P3 pass, P4 throw 9C, P2 beat QC]
    expect: to_move == P1
    only: [throw QD, pass]
  there are no more attacks than the defender had cards, and a defender who beats them attacks next:
    players: 3
    given: {turnup: AS, P1.hand: 6S 9H 9C 9D, P2.hand: 10H 10C, P3.hand: 7C}
    moves: [attack 9H, beat 10H, throw 9C, beat 10C]
    expect: [count(discard) == 4, attacker == P2, defender == P3, count(P2.hand) == 6]
  there are at most six attacks, counting those thrown to a defender who has given up:
    given: {turnup: AS, P1.hand: 6S 6H 6C 6D 7C 7D 7S, P2.hand: 7H 8H 9H 10H JH QH KH AH}
    moves: [attack 6H, beat 7H, throw 6C, take, throw 6D, throw 6S, throw 7C, throw 7D]
    expect: [count(P2.hand) == 14, 7S in P1.hand, bout.number == 2, attacker == P1]
  a defender who gives up takes the beaten cards too, and misses a turn:
    players: 3
    options: {parting_throws: false}
    given: {turnup: AS, P1.hand: 6S 9H 9C 9D, P2.hand: 10H 7D 8D, P3.hand: 7C}
    moves: [attack 9H, beat 10H, throw 9C, take]
    expect: [9H in P2.hand, 10H in P2.hand, 9C in P2.hand, attacker == P3, defender == P1]
  the attacker draws first and the defender last, and the turnup is the last card:
    players: 3
    given: {stock: KC, turnup: AS, P1.hand: 6S 9H 6C 7C 8C JC, P2.hand: 10H 7D, P3.hand: 6D}
    moves: [attack 9H, beat 10H, pass, pass]
    expect: [KC in P1.hand, AS in P3.hand, count(P2.hand) == 1, trumps == spades]
  a defender who goes out passes the attack on:
    players: 3
    given: {stock: KC, turnup: AS, P1.hand: 6S 9H, P2.hand: 10H, P3.hand: 6D}
    moves: [attack 9H, beat 10H]
    expect: [not P2.active, attacker == P3, defender == P1]
  the last to hold cards is the durak, but beating the last card with your last is a tie:
    given: {stock: KC, turnup: AS, P1.hand: 6S, P2.hand: 7S 8S 9S}
    moves: [attack 6S, beat 7S, attack 8S, beat AS, pass, attack KC]
    expect: not over
    then: {moves: beat 9S, expect: [ending == nobody_left, P1.payoff == 0]}
  the others win when one player is left with cards:
    given: {stock: KC, turnup: AS, P1.hand: 6S, P2.hand: 7S 8S 9S}
    moves: [attack 6S, beat 7S, attack 8S, beat AS, pass, attack KC, take]
    expect: [ending == one_fool, "winners == [P1]"]
  the attack can be left to the defender's neighbours:
    players: 4
    options: {neighbours_only: true}
    given: {turnup: AS, P1.hand: 6S 9H, P2.hand: 10H QC, P3.hand: 7C, P4.hand: 9C}
    moves: [attack 9H, beat 10H, P1 pass, P3 pass]
    expect: attacker == P2
  the attacker may swap the 6 of trumps, and still attacks:
    options: {swap_the_six: true}
    given: {turnup: AS, P1.hand: 6S 9H, P2.hand: 7S KH}
    moves: swap
    expect: [top(turnup) == 6S, to_move == P1]
    only: [attack 9H, attack AS]
  a swap may bring a rank to throw in:
    options: {swap_the_six: true}
    given: {turnup: KS, P1.hand: 6S 9H, P2.hand: 7S KH}
    moves: [attack 9H, beat KH, P1 swap]
    only: [throw KS, pass]
  the defender may swap before beating a card:
    options: {swap_the_six: true}
    given: {stock: 6S 6C 7C 8C 9C 10C JC QC KC AC 6D 7D, turnup: AS, P1.hand: 7S 9H KS, P2.hand: 10H 8D}
    moves: [attack 9H, beat 10H, pass, attack 8D, P1 swap]
    expect: to_move == P1
    only: [beat 7S, beat KS, beat AS, take]
  a 6 of trumps that was picked up from an attack cannot be swapped:
    options: {swap_the_six: true}
    given: {turnup: AS, P1.hand: 6S 9H, P2.hand: 7H KH}
    moves: [attack 6S, take, pass, attack 9H]
    illegal: {swap: be_its_first_holder}
  the bot keeps its trumps:
    given: {turnup: AS, P1.hand: 6S 9H, P2.hand: 7S KH QH}
    bot: {steady: attack 9H}
    then: {moves: attack 9H, bot: {steady: beat QH}}
