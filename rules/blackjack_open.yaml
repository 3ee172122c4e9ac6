# yaml-language-server: $schema=../schemas/rules.schema.json
extends: blackjack
name: Open Blackjack
about: >
  Bet, then get closer to 21 than the dealer without going over. Each round uses a fresh deck, and every
  card is face up. The dealer has one card until you are done, then draws to 17. You may double at any
  time: the bet doubles, one card comes and you play on. A win pays even money, and two dealt aces pay
  2 to 1 at once. There are no naturals, splits or insurance.
source: A simplified house game

options:
  decks: {default: 1}
  fresh_shoe: {default: true}
  double_after_split: remove
  late_surrender: remove
  natural_pays_percent: remove

zones:
  hole: remove
  hand: {piles: 1}

vars:
  insurance: remove

define:
  has_split(p): false
  natural(hand): remove
  pair(hand): remove
  upcard: remove
  dealer_natural: remove
  winnings(hand): >
    -hand.bet if total(hand) > 21
    else hand.bet if total(dealer) > 21 or total(hand) > total(dealer)
    else 0 if total(hand) == total(dealer)
    else -hand.bet

phases:
  round:
    phases:
      dealing:
        do:
          - each p in around(P1): draw 1 to p.hand[1]
          - draw 1 to dealer
          - each p in around(P1): draw 1 to p.hand[1]
          - each hand in in_play if hard_total(hand) == 2:
              - say {hand.owner} has two aces.
              - run pay(hand.owner, hand.bet, 2 * hand.bet)
              - set hand.bet = 0
      insuring: remove
      playing: {discloses: remove, when: remove}
      settling: {discloses: remove}
      dealers_turn:
        when: any(total(hand) <= 21 for hand in in_play)
        do:
          - while dealer_draws: draw 1 to dealer
          - say The dealer has {total(dealer)}.

routines:
  play_hand:
    actions:
      double:
        about: Double your bet, take a card and play on.
        must: {have_just_two_cards: remove, not_after_a_split: remove}
        do:
          - run stake(hand, hand.bet)
          - draw 1 to hand
      split: remove
      surrender: remove

presentation:
  story:
    settling:
      - if total(dealer) > 21: say The dealer busts.
    pay:
      - if won > 0: say {who} wins {won}.
      - else if won < 0: say {who} loses {-won}.
  results:
    dealing:
      - each hand in in_play: say {hand.owner} is dealt {c for c in hand}, for {total(hand)}.
      - say The dealer shows {first(dealer)}.
  captions:
    hand:
      - if zone.bet == 0: say Two aces
      - else if total(zone) > 21: say Bust with {total(zone)}
      - else if soft(zone) and total(zone) < 21: say Soft {total(zone)}
      - else: say Total {total(zone)}
      - if zone.bet > 0 and count(dealer) > 1:
          - let won = winnings(zone)
          - if won > 0: say Wins {won}
          - else if won < 0: say Loses {-won}
          - else: say Push
  quiet: [dealing, pay]
  # The dealer has no turn when every hand is bust.
  pause: [dealers_turn, hit, double]

bots: remove

# A stack is dealt in this order: the player, the dealer, the player.
tests:
  the dealer has one card until the player is done:
    stack: 10C 6D 9C 5D 6H
    moves: [bet 10]
    expect: count(dealer) == 1
    only: [hit, stand, double]
    then: {moves: [stand], expect: P1.score == 10}
  a double can come at any time, and play goes on:
    stack: 2C 10D 3C 4C 5C 6C 9D
    moves: [bet 10, hit, double, double, stand]
    expect: P1.score == 40
  two dealt aces pay 2 to 1 at once:
    stack: AC 10D AD
    moves: [bet 10]
    expect: [P1.chips == 1020, round.number == 2]
  an ace and a king pay even money:
    stack: AC 10D KC 9D
    moves: [bet 10]
    expect: P1.score == 10
  a tie returns the bet:
    stack: 10C 10D 9C 9D
    moves: [bet 10, stand]
    expect: P1.chips == 1000
