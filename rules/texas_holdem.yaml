# yaml-language-server: $schema=../schemas/rules.schema.json
name: Texas Hold'em
about: >
  No-limit poker. The two players after the button post the blinds, and everyone gets two cards. There are
  four streets of betting: now, and as three, one and one more shared cards come to the board. The best five of
  your seven cards take the pot, unless everyone else folds first. `raise 10` bets 10 in all on this street, and
  must add at least as much as the last raise unless it puts you all in. From each opponent you can win only as
  much as you staked; the rest makes side pots. Whoever takes every chip wins. The button moves to the next
  player with chips, and is never dead; when two are left, it goes where nobody pays the big blind twice running.
  You fold only to a bet, every hand in a showdown is shown, and no cards are burnt, which does not change the odds.
source: Traditional, with the betting rules of the Poker Tournament Directors Association
players: {min: 2, max: 9, default: 4}
deck: standard

options:
  deals:
    default: 1000000
    range: 1..1000000
    about: The most deals to play, after which most chips wins. No game reaches the default
  starting_chips: {default: 200, range: 1..20000, about: Chips that each player starts with}
  big_blind: {default: 2, range: 2..1000, about: The least bet. The small blind is half of it}
  ante: {default: 0, range: 0..1000, about: Chips that everyone puts in before the blinds}
  blinds_rise_every: {default: 0, range: 0..100, about: Deals between rises by the first big blind; 0 for never}

must:
  jokers_are_wild:
    that: all(not empty(combos(first(all_cards, 4) + c)) for c in all_cards if c.rank == none)
    about: A card with no rank fits no hand. Make it `wild` in each entry of `combos`.

zones:
  hand: {per: player, seen_by: owner}
  board: {seen_by: all, layout: fan}

vars:
  button: P1
  chips: {start: starting_chips, per: player}
  bet: {start: 0, per: player}                    # on this street
  staked: {start: 0, per: player}                 # on earlier streets of this deal
  acted: {start: false, per: player, display: false}

# From worst to best.
combos:
  high_card: {size: 5}
  pair: {of_a_kind: 2, kickers: {count: 3}}
  two_pair: {groups: [2, 2], kickers: {count: 1}}
  three_of_a_kind: {of_a_kind: 3, kickers: {count: 2}}
  straight: {run: 5, order: "[A] + pack_ranks"}
  flush: {size: 5, same_suit: true}
  full_house: {groups: [3, 2]}
  four_of_a_kind: {of_a_kind: 4, kickers: {count: 1}}
  straight_flush: {run: 5, order: "[A] + pack_ranks", same_suit: true}
  five_of_a_kind: {of_a_kind: 5}                  # only with more packs, or wild cards

define:
  pack_ranks: first(all_cards).rank..top(ranks)
  cards_dealt: 2
  board_deals: [3, 1, 1]
  value(five): (five.kind, five.strength)
  best_five(cards): highest(five for five in combos(cards) by value(five))
  five_of(p): best_five(p.hand + board)
  hand_value(p): value(five_of(p))
  blind: big_blind * (1 if blinds_rise_every == 0 else 1 + (round.number - 1) // blinds_rise_every)
  pot: sum(p.staked + p.bet for p in players)
  still_in: around(next(button))
  can_bet: p for p in still_in if p.chips > 0
  top_bet(among): highest(p.bet for p in among)
  settled: >
    all(p.acted and p.bet == to_match for p in can_bet) if count(can_bet) > 1
    else all(p.bet == top_bet(players) for p in can_bet)
  owed: to_match - player.bet
  all_in: player.bet + player.chips
  raise_cap: all_in
  # For the bot: 2 for a strong hand, 1 for a playable one.
  high_cards: count(c for c in player.hand if c.rank >= 10)
  pocket_pair: count(distinct(c.rank for c in player.hand)) < count(player.hand)
  made: five_of(player)
  quality: >
    (1 if high_cards >= 2 else 0) + (1 if pocket_pair or any(c.rank == A for c in player.hand) else 0) if empty(board)
    else 0 if made.kind == high_card or not any(c in made.body for c in player.hand)
    else 1 if made.kind == pair and any(c.rank > made.rank for c in board)
    else 2

phases:
  round:
    repeat_until: round.number == deals or count(still_in) == 1
    deal: {hand: cards_dealt}
    do:
      - each p in still_in:
          - set p.staked = min(ante, p.chips)
          - set p.chips -= p.staked
      - let small = button if count(still_in) == 2 else next(button)
      - let big = next(small)
      - say {small} has the small blind of {blind // 2}, and {big} the big blind of {blind}.
      - run bet_up_to(small, blind // 2)
      - run bet_up_to(big, blind)
      - run betting(opener=next(big), opening_bet=blind)
      - each cards in board_deals if count(still_in) > 1:
          - draw cards to board
          - run betting(opener=next(button), opening_bet=0)
      - run showdown
      - while pot > 0: run award_a_pot
      - each p in players: set p.active = p.chips > 0
      - set button = next(big, 2) if count(still_in) == 2 else next(button)

routines:
  bet_up_to:
    inputs: {who: player, total: number}
    do:
      - let amount = min(total - who.bet, who.chips)
      - set who.chips -= amount
      - set who.bet += amount
      - if who.chips == 0: say {who} is all in.
  betting:
    inputs: {opener: player, opening_bet: number}
    vars:
      to_match: {start: opening_bet, display: false}
      least_raise: {start: blind, display: false}
    phases:
      speaking:
        turns_from: opener
        repeat_until: count(still_in) == 1 or settled
        prompt: The pot is {pot}.
        do:
          - if player.chips > 0: ask player
          - set player.acted = true
        actions:
          fold: {about: Give up this deal., when: owed > 0, do: set player.active = false}
          check: {about: Stay in without betting., when: owed == 0}
          call:
            about: Match the bet, or as much of it as you can.
            when: owed > 0
            note: costs {min(owed, player.chips)}
            do: run bet_up_to(player, to_match)
          raise:
            about: Bet or raise, to this total for the street.
            must:
              afford_it: {that: all_in > to_match, about: Calling already takes all your chips.}
              have_an_opponent:
                that: any(p.bet + p.chips > to_match for p in still_in - player)
                about: Nobody has the chips to answer a raise.
              face_a_full_raise:
                that: not player.acted or owed >= least_raise
                about: You have acted, and an all-in for less than a full raise does not reopen the betting.
            pick:
              total: min(to_match + least_raise, all_in)..min(raise_cap, all_in)
            do:
              - set least_raise = max(least_raise, total - to_match)
              - set to_match = total
              - run bet_up_to(player, total)
    always:
      - let leader = highest(p for p in players by p.bet)
      - let uncalled = leader.bet - top_bet(players - leader)
      - if uncalled > 0:
          - say {leader} takes back {uncalled} that nobody called.
          - set leader.bet -= uncalled
          - set leader.chips += uncalled
      - each p in players:
          - set p.staked += p.bet
          - set p.bet = 0
          - set p.acted = false
  showdown:
    when: count(still_in) > 1
    do:
      - each p in still_in:
          - reveal p.hand
          - let five = five_of(p)
          - say {p} has {five.kind}, with {five.cards}.
  award_a_pot:
    about: The main pot first, then each side pot. Odd chips go one each to the first winners after the button.
    discloses: A contested pot is awarded after the hands have been shown.
    do:
      - let takers = p for p in still_in if p.staked > 0
      - let level = lowest(p.staked for p in takers)
      - let prize = sum(min(p.staked, level) for p in players)
      - each p in players: set p.staked -= min(p.staked, level)
      - if count(takers) > 1:
          - let best = highest(hand_value(p) for p in takers)
          - set takers = p for p in takers if hand_value(p) == best
      - each p in takers:
          - let share = prize // count(takers) + (1 if position(p, takers) <= prize % count(takers) else 0)
          - say {p} wins {share}.
          - set p.chips += share

payoff_range: -starting_chips..starting_chips * (count(players) - 1)

win:
  most_chips:
    highest: player.chips
    payoff: player.chips - starting_chips

labels:
  round: hand
  speaking: betting
  staked: in the pot
  pair: a pair
  straight: a straight
  flush: a flush
  full_house: a full house
  straight_flush: a straight flush

presentation:
  story:
    round: say {button} deals hand {round.number}.
    betting:
      - match count(board):
          3: say The flop is {c for c in board}.
          4: say The turn is {top(board)}.
          5: say The river is {top(board)}.
          else:
            - if not empty(board): say The board is {c for c in board}.
    call: say {player} calls {min(owed, player.chips)}.
    raise:
      - if to_match == 0: say {player} bets {total}.
      - else: say {player} raises to {total}.
    showdown:
      - each p in still_in: say {p} shows {c for c in p.hand}.
  titles:
    round: say Hand {round.number}
    speaking:
      - match count(board):
          0: say Pre-flop
          3: say Flop
          4: say Turn
          5: say River
    raise:
      - if to_match == 0: say Bet
      - else: say Raise to
  captions:
    game:
      - if pot > 0: say Pot {pot}
    player:
      - let behind = min(top_bet(players) - player.bet, player.chips)
      - if player == button: say Button
      - if player.bet > 0: say Bet {player.bet}
      - if not player.active and player.chips + player.bet + player.staked == 0: say Out
      - else if not player.active: say Folded
      - else if player.chips == 0 and player.bet + player.staked > 0: say All in
      - else if player == turn and behind > 0: say {behind} to call
    hand:
      - if player.active and count(board) >= 3: say Has {five_of(player).kind}
  quiet: round
  pause: award_a_pot
  hide: [stock, button, bet, staked]

bots:
  solid:
    about: Bets half the pot with a strong hand, calls a fair price with a playable one, and never bluffs.
    rules:
      raise:
        when: quality == 2 and not player.acted
        pick:
          total: min(to_match + max(least_raise, pot // 2), min(raise_cap, all_in))
      call: {when: quality == 2 or owed <= blind or (quality == 1 and owed * 3 <= pot)}
      give_way: {action: [check, fold]}

tests:
  the player after the blinds opens, and the big blind may still raise:
    expect: [P2.bet == 1, P3.bet == 2, to_move == P4]
    then:
      - {moves: [call, call, call], legal: [check, raise 4], illegal: [fold, raise 3]}
      - {moves: check, expect: [count(board) == 3, pot == 8, to_move == P2]}
  with two players the button posts the small blind, and acts first only before the flop:
    players: 2
    expect: [P1.bet == 1, to_move == P1]
    then: {moves: [call, check], expect: to_move == P2}
  a raise adds at least as much as the last:
    moves: raise 10
    legal: [raise 18, raise 200]
    illegal: [raise 17, raise 201]
  a short all-in does not reopen the betting:
    players: 3
    given: {P2.chips: 14}
    moves: [raise 10, raise 14]
    legal: raise 22
    illegal: [raise 21]
    then: {moves: call, only: [fold, call], illegal: {raise 30: face_a_full_raise}}
  two short all-ins that add up to a full raise do:
    given: {P1.chips: 14, P2.chips: 18}
    moves: [raise 10, raise 14, raise 18, call]
    legal: raise 26
  a short big blind must still be called in full:
    given: {P3.chips: 1}
    moves: call
    expect: P4.bet == 2
  folding to the big blind shows no cards, and the button moves on:
    players: 3
    given: {P3.hand: 7C 2D}
    stack: 3C 3D 3H 3S 4C 4D
    moves: [fold, fold]
    expect: [button == P2, P3.chips + P3.bet == 201]
    never_sees: {P1: 7C}
  each all-in wins only what it matched, and an uncalled bet goes back:
    players: 3
    options: {deals: 1}
    given: {P1.hand: QC QD, P2.hand: AC AD, P3.hand: KC KD, P2.chips: 20, P3.chips: 50}
    stack: 2H 5S 7H 9S JH
    moves: [raise 200, call, call]
    expect: "[p.chips for p in players] == [150, 60, 60]"
  the odd chip goes to the first winner after the button:
    players: 3
    options: {deals: 1}
    stack: AS KS QS JS 10S
    given: {P1.hand: 2C 3C, P2.hand: 2D 3D, P3.hand: 2H 3H}
    moves: [raise 200, fold, call]
    expect: "[p.chips for p in players] == [200, 199, 201]"
  nobody pays the big blind twice running when two are left:
    players: 3
    given: {P1.chips: 10, P1.hand: 3C 4D, P2.hand: KC KD, P3.hand: AC AD}
    stack: 2H 5S 7H 9S JH
    moves: [raise 10, fold, call]
    expect: [not P1.active, button == P3, P3.bet == 1, P2.bet == 2]
  the ace is low only in the lowest straight, and only five cards count:
    expect:
      - best_five([AC, 2D, 3H, 4S, 5C]).kind == straight
      - best_five([QC, KD, AH, 2S, 3C]).kind == high_card
      - value(best_five([AC, 2D, 3H, 4S, 5C])) < value(best_five([2D, 3H, 4S, 5C, 6C]))
      - value(best_five([AC, AD, KH, QS, 9C, 8D, 2H])) == value(best_five([AC, AD, KH, QS, 9C, 4D, 3H]))
  the blinds rise:
    players: 2
    options: {blinds_rise_every: 1}
    moves: fold
    expect: [P2.bet == 2, P1.bet == 4]
  the bot raises aces and folds rubbish to a raise:
    given: {P4.hand: AC AD, P1.hand: 7C 2D}
    bot: {solid: raise 4}
    then: {moves: raise 20, bot: {solid: fold}}
