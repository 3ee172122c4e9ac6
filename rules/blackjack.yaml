# yaml-language-server: $schema=../schemas/rules.schema.json
name: Blackjack
about: >
  Bet, then get closer to 21 than the dealer without going over. Face cards count 10, and an ace 1 or 11.
  A natural (21 in two cards) pays 3 to 2, rounded down. You may double on any two cards, and split equal
  values into as many as four hands; split aces get one card each. The dealer offers insurance on an ace,
  peeks under an ace or a ten, and draws to 17. A sitting lasts 10 rounds, and your score is the chips that
  you have won.
source: Common American casino rules
players: {min: 1, max: 7, default: 1}
deck: {ranks: standard, suits: standard, copies: decks}

options:
  rounds: {default: 10, range: 1..100000, about: Rounds to play}
  bankroll: {default: 1000, range: 1..1000000000, about: Chips that each player starts with}
  min_bet: {default: 10, range: 1..100000, about: A player who cannot afford this sits out}
  max_bet: {default: 100000, range: 1..100000, about: The table's limit}
  decks: {default: 6, range: 1..8, about: Decks in the shoe}
  fresh_shoe: {default: false, about: Shuffle every round instead of after three quarters of the shoe}
  dealer_hits_soft_17: {default: false, about: The dealer draws to a 17 that counts an ace as 11}
  double_after_split: {default: true, about: A split hand may be doubled}
  late_surrender: {default: false, about: Give up your first two cards for half your bet}
  natural_pays_percent: {default: 150, range: 0..1000, about: 150 is 3 to 2 and 120 is 6 to 5}

zones:
  stock: {seen_by: nobody, refill: discard}
  discard: {seen_by: nobody}
  dealer: {seen_by: all}
  hole: {seen_by: nobody}
  hand: {per: player, piles: 4, seen_by: all}

vars:
  chips: {start: bankroll, per: player}
  bet: {start: 0, per: zone}
  insurance: {start: 0, per: player}

define:
  pips: {A: 1, J..K: 10, else: key.number}
  hard_total(cards): sum(pips[c.rank] for c in cards)
  soft(cards): hard_total(cards) <= 11 and any(c.rank == A for c in cards)
  total(cards): hard_total(cards) + (10 if soft(cards) else 0)
  has_split(p): count(p.hand) > 1 and p.hand[2].bet > 0
  one_card_only(hand): has_split(hand.owner) and first(hand).rank == A
  natural(hand): count(hand) == 2 and total(hand) == 21 and not has_split(hand.owner)
  pair(hand): pips[hand[1].rank] if count(hand) == 2 and pips[hand[1].rank] == pips[hand[2].rank] else 0
  upcard: total(first(dealer, 1))
  dealer_natural: count(dealer + hole) == 2 and total(dealer + hole) == 21
  dealer_draws: total(dealer) < 17 or (dealer_hits_soft_17 and total(dealer) == 17 and soft(dealer))
  cut_card_out: count(stock) <= count(all_cards) // 4
  in_play: hand for p in players for hand in p.hand if hand.bet > 0
  winnings(hand): >
    -hand.bet if total(hand) > 21
    else (0 if natural(hand) else -hand.bet) if dealer_natural
    else hand.bet * natural_pays_percent // 100 if natural(hand)
    else hand.bet if total(dealer) > 21 or total(hand) > total(dealer)
    else 0 if total(hand) == total(dealer)
    else -hand.bet

phases:
  round:
    repeat_until: round.number == rounds or all(p.chips < min_bet for p in players)
    do:
      - each p in players: set p.active = p.chips >= min_bet
      - if round.number > 1 and (fresh_shoe or cut_card_out):
          - gather
          - shuffle stock
    phases:
      betting:
        do: ask around(P1) in order
        actions:
          bet:
            about: Stake some chips on this round.
            pick:
              amount: min_bet..min(player.chips, max(min_bet, max_bet))
            do: run stake(player.hand[1], amount)
      dealing:
        do:
          - each p in around(P1): draw 1 to p.hand[1]
          - draw 1 to dealer
          - each p in around(P1): draw 1 to p.hand[1]
          - draw 1 to hole
      insuring:
        when: upcard == 11
        prompt: The dealer shows an ace. Insurance costs half your bet.
        discloses: The dealer peeks, and insurance is settled at once.
        do:
          - ask around(P1) in order
          - each p in players if p.insurance > 0:
              - run pay(p, p.insurance, 2 * p.insurance if dealer_natural else -p.insurance)
              - set p.insurance = 0
        actions:
          insure:
            about: Stake half your bet that the dealer has a natural. It pays 2 to 1.
            must:
              afford_it: player.hand[1].bet // 2 in 1..player.chips
            do:
              - set player.insurance = player.hand[1].bet // 2
              - set player.chips -= player.insurance
          decline: {about: Play on without insurance.}
      playing:
        discloses: The dealer peeks, and a natural ends the round at once.
        when: not dealer_natural
        do:
          - each p in around(P1):
              - each hand in p.hand if hand.bet > 0: run play_hand(hand)
      dealers_turn:
        do:
          - move hole to dealer
          - if any(total(hand) <= 21 and not natural(hand) for hand in in_play):
              - while dealer_draws: draw 1 to dealer
          - say The dealer has {total(dealer)}.
      settling:
        discloses: The hole card has been turned up by now.
        do:
          - each hand in in_play:
              - if total(hand) <= 21: say {hand.owner} has {total(hand)}.
              - run pay(hand.owner, hand.bet, winnings(hand))
          - each hand in in_play: set hand.bet = 0
          - move dealer to discard
          - move p.hand for p in players to discard

routines:
  stake:
    inputs: {hand: zone, amount: number}
    do:
      - set hand.owner.chips -= amount
      - set hand.bet += amount
  pay:
    inputs: {who: player, staked: number, won: number}
    do:
      - set who.chips += staked + won
      - set who.score += won
      - if won == 0: say {who} gets the bet back.
  play_hand:
    inputs: {hand: zone}
    prompt: "{c for c in hand} make {total(hand)}, and the dealer shows {dealer[1]}."
    repeat_until: count(hand) > 1 and (total(hand) >= 21 or one_card_only(hand))
    do:
      - if count(hand) == 1: draw 1 to hand
        else: ask hand.owner
    actions:
      hit: {about: Take another card., do: draw 1 to hand}
      stand: {about: Take no more cards., do: return}
      double:
        about: Double your bet and take exactly one more card.
        must:
          have_just_two_cards: count(hand) == 2
          not_after_a_split: double_after_split or not has_split(player)
          afford_it: player.chips >= hand.bet
        do:
          - run stake(hand, hand.bet)
          - draw 1 to hand
          - return
      split:
        about: Play two cards of equal value as two hands, each with your bet.
        must:
          have_just_two_equal_cards: pair(hand) > 0
          four_hands_at_most: top(player.hand).bet == 0
          afford_it: player.chips >= hand.bet
        do:
          - let spare = first(h for h in player.hand if h.bet == 0)
          - run stake(spare, hand.bet)
          - move top(hand) to spare
      surrender:
        about: Give up your first two cards, and get half your bet back.
        when: late_surrender
        must:
          not_after_another_move: count(hand) == 2 and not has_split(player)
        do:
          - run pay(player, hand.bet, -hand.bet // 2)
          - set hand.bet = 0
          - return

win:
  last_round: {winner: player.score > 0, payoff: player.score}

labels:
  stock: shoe
  insuring: insurance
  decline: no insurance
  dealers_turn: dealer's turn
  last_round: the table closes

presentation:
  story:
    insure: say {player} takes insurance for {player.hand[1].bet // 2}.
    decline: say {player} takes no insurance.
    stand: say {player} stands on {total(hand)}.
    double: say {player} doubles to {2 * hand.bet}.
    split: say {player} splits {c for c in hand}.
    settling:
      - if total(dealer) > 21: say The dealer busts.
      - else if count(dealer) == 2 and total(dealer) == 21: say That is blackjack.
    pay:
      # playrules: allow secret-said because the dealer has peeked, and the chips show how it went
      - if who.insurance > 0 and won > 0: say {who} wins {won} on insurance.
      - else if who.insurance > 0: say {who} loses the insurance.
      - else if won > 0: say {who} wins {won}.
      - else if won < 0: say {who} loses {-won}.
  results:
    dealing:
      - each hand in in_play:
          - if natural(hand): say {hand.owner} is dealt {c for c in hand}. Blackjack!
          - else: say {hand.owner} is dealt {c for c in hand}, for {total(hand)}.
      - say The dealer shows {first(dealer)}.
    hit: &bust
      - if total(hand) > 21: say {player} busts with {total(hand)}.
    double: *bust
  captions:
    dealer:
      - if total(zone) > 21: say Bust with {total(zone)}
      - else: say Total {total(zone)}
    hand:
      - if zone.bet == 0: say Surrendered
      - else if total(zone) > 21: say Bust with {total(zone)}
      - else if natural(zone): say Blackjack
      - else if soft(zone) and total(zone) < 21: say Soft {total(zone)}
      - else: say Total {total(zone)}
      - if zone.bet > 0 and count(dealer) > 1:
          - let won = winnings(zone)
          - if won > 0: say Wins {won}
          - else if won < 0: say Loses {-won}
          - else: say Push
  quiet: [dealing, split, pay]
  pause: dealers_turn
  hide: [score, discard, insurance]

bots:
  basic:
    about: Bets the minimum and plays basic strategy for four or more decks, with doubling after a split.
    rules:
      bet: {pick: {amount: min_bet}}
      decline:
      surrender:
        when: >
          not soft(hand) and pair(hand) != 8
          and (total(hand), upcard) in [(16, 9), (16, 10), (16, 11), (15, 10)]
      split:
        when: >
          pair(hand) in [1, 8]
          or (pair(hand) in [2, 3, 7] and upcard <= 7)
          or (pair(hand) == 4 and upcard in 5..6)
          or (pair(hand) == 6 and upcard <= 6)
          or (pair(hand) == 9 and upcard <= 9 and upcard != 7)
      double_hard:
        action: double
        when: >
          (total(hand) == 9 and upcard in 3..6)
          or (total(hand) == 10 and upcard <= 9)
          or (total(hand) == 11 and (upcard <= 10 or dealer_hits_soft_17))
      double_soft:
        action: double
        when: >
          soft(hand) and upcard <= 6 and (
          (total(hand) in 13..14 and upcard >= 5)
          or (total(hand) in 15..16 and upcard >= 4)
          or (total(hand) in 17..18 and upcard >= 3)
          or (dealer_hits_soft_17 and (total(hand), upcard) in [(18, 2), (19, 6)]))
      stand:
        when: >
          total(hand) >= (18 if upcard <= 8 else 19) if soft(hand)
          else total(hand) >= (12 if upcard in 4..6 else 13 if upcard <= 6 else 17)
      hit:

# A stack is dealt in this order: the player, the dealer's upcard, the player, the hole card.
tests:
  a natural pays 3 to 2 at once:
    stack: 10C 9D AC 8D
    moves: [bet 10]
    expect: [P1.score == 15, round.number == 2]
  ten and two aces make 12:
    stack: AC 9D AD 8D 10C
    moves: [bet 10, hit]
    expect: ["total(P1.hand[1]) == 12"]
  three aces and a six make a soft 19:
    stack: AC 9D AD 8D AH 6C
    moves: [bet 10, hit, hit]
    expect: ["total(P1.hand[1]) == 19", "soft(P1.hand[1])"]
  the hole card stays hidden:
    stack: 10C 9D 7C 8S
    moves: [bet 10]
    never_sees: {P1: 8S}
  the dealer's natural ends the round before a 21 can be drawn:
    stack: 7C AD 7D KD 7H
    moves: [bet 10, decline]
    expect: [P1.score == -10, round.number == 2]
  insurance pays 2 to 1:
    stack: 7C AD 7D KD
    moves: [bet 10, insure]
    expect: [P1.score == 0, P1.chips == 1000]
  lost insurance is taken before the hand is played:
    stack: 10C AD 9D 8D
    moves: [bet 10, insure]
    expect: [P1.score == -5, P1.chips == 985, round.number == 1]
  two naturals tie:
    stack: AC KD KC AD
    moves: [bet 10]
    expect: [P1.chips == 1000, round.number == 2]
  a natural beats the dealer's drawn 21:
    players: 2
    stack: AC 10C 7D KC 10H 7H 7S
    moves: [bet 10, bet 10, stand]
    expect: [P1.score == 15, P2.score == -10]
  a natural's winnings round down:
    stack: AC 9D KC 8D
    moves: [bet 15]
    expect: P1.score == 22
  a double takes one card for twice the bet:
    stack: 6C 9D 5C 8D 9C
    moves: [bet 10, double]
    expect: P1.score == 20
  a split whose first hand reaches 21 still plays the second:
    stack: KC 9D QC 10D AC 5C
    moves: [bet 10, split]
    expect: ["P1.hand[2] == [QC, 5C]"]
    then: {moves: [stand], expect: P1.score == 10 - 10}
  split aces get one card each:
    stack: AC 9D AD 8D AH KC
    moves: [bet 10, split]
    expect: [round.number == 2, P1.score == -10 + 10]
  there is no split or double with three cards:
    stack: 6C 9D 6D 8D 2C
    moves: [bet 10, hit]
    illegal: {split: have_just_two_equal_cards, double: have_just_two_cards}
  there are four hands at most:
    stack: 8C 9D 8D 10D 8H 8S 8C
    moves: [bet 10, split, split, split]
    illegal: {split: four_hands_at_most}
  surrender loses half the bet:
    options: {late_surrender: true}
    stack: 10C 10D 6C 8D
    moves: [bet 10]
    bot: {basic: surrender}
    then: {moves: [surrender], expect: P1.chips == 995}
  the dealer may hit a soft 17:
    options: {dealer_hits_soft_17: true}
    stack: 10C 6D 8C AD 2D
    moves: [bet 10, stand]
    expect: P1.score == -10
  a player with too few chips is out:
    options: {bankroll: 15}
    stack: 10C 10D 6C 8D
    moves: [bet 10, stand]
    expect: [over, P1.payoff == -10]
