# yaml-language-server: $schema=../schemas/rules.schema.json
name: Hearts
about: >
  Avoid taking hearts, 1 point each, and the queen of spades, 13. Each deal starts with a pass of three
  cards: left, then right, then across, then no pass. The two of clubs leads. Follow suit if you can; the
  highest card of the suit led takes the trick and leads next. Take all 26 points and you shoot the moon:
  everyone else scores them instead. When someone reaches 100, the lowest score wins, and a tie is shared.
  By a rule of ours, play stops after 100 deals.
source: Traditional, as played in North America
players: 4
deck: standard

options:
  game_ends_at: {default: 100, range: 1..500, about: The score that ends the game}
  deals: {default: 100, range: 1..100, about: The most deals to play}
  pass_cards: {default: true, about: Three cards are passed before play}
  safe_first_trick: {default: true, about: Points may not be thrown on the first trick}
  queen_breaks_hearts: {default: false, about: Hearts may be led once the queen of spades has been played}
  jack_of_diamonds: {default: false, about: Taking the jack of diamonds is worth -10}

zones:
  hand: {per: player, seen_by: owner, sort_by: suit}
  trick: {seen_by: all, layout: fan}
  taken: {per: player, seen_by: nobody, display: false}

define:
  points(card): 13 if card == QS else 1 if card.suit == hearts else 0
  suit_led: first(trick).suit
  best_card: highest(c for c in trick if c.suit == suit_led by c.rank)
  seats_to_the_left: {1: 1, 2: 3, 3: 2}  # left, right, across
  receiver: next(player, seats_to_the_left[round.number % 4])
  # For the bot.
  danger(card): (card.suit == spades and card.rank >= Q, card.rank, points(card))
  ducks(card): card.suit != suit_led or card.rank < best_card.rank

phases:
  round:
    repeat_until: round.number == deals or any(p.score >= game_ends_at for p in players)
    deal: {hand: 13}
    vars:
      hearts_broken: false
      penalty: {start: 0, per: player}
    phases:
      passing:
        when: pass_cards and round.number % 4 != 0
        ask: players
        prompt: Pass three cards to {receiver}.
        actions:
          pass:
            about: Give away three cards. You see those passed to you once everyone has chosen.
            pick: {cards: 3 of player.hand}
            do: move cards to receiver.hand
      tricks:
        turns_from: holder(2C)
        repeat_until: empty(player.hand)
        do:
          - ask around(turn) in order
          - let taker = best_card.moved_by
          - say {taker} takes the trick with {best_card}.
          - set taker.penalty += sum(points(c) for c in trick)
          - move trick to taker.taken
          - next_turn taker
        actions:
          play:
            about: Play a card to the trick.
            pick: {card: player.hand}
            must_if_able:
              open_with_the_two_of_clubs: card == 2C
              follow_suit: {when: not empty(trick), that: card.suit == suit_led}
              no_points_on_the_first_trick: {when: safe_first_trick and tricks.number == 1, that: points(card) == 0}
              no_heart_lead_until_broken:
                when: empty(trick) and not hearts_broken
                that: card.suit != hearts
                about: You cannot lead a heart until one has been played, unless you hold nothing else.
            do:
              - move card to trick
              - if card.suit == hearts or (queen_breaks_hearts and card == QS): set hearts_broken = true
      counting:
        do:
          - let moon_shot = any(p.penalty == 26 for p in players)
          - each p in players if p.penalty == 26: say {p} shoots the moon!
          - each p in players:
              - let added = 26 - p.penalty if moon_shot else p.penalty
              - if jack_of_diamonds and JD in p.taken: set added -= 10
              - set p.score += added

win:
  fewest_points: {lowest: player.score}

bots:
  cautious:
    about: Passes its most dangerous cards, leads low, and plays the highest card that will not take the trick.
    rules:
      pass_the_danger: {action: pass, highest: sorted(danger(c) for c in cards)}
      lead_low: {action: play, when: empty(trick), lowest: danger(card)}
      drop_the_queen: {action: play, when: card == QS and ducks(card)}
      duck: {action: play, when: ducks(card), highest: danger(card)}
      win_high_when_last: {action: play, when: count(trick) == 3 and card != QS, highest: card.rank}
      hope_to_be_overtaken: {action: play, lowest: "(card == QS, card.rank)"}

tests:
  passed cards go left, unseen, once everyone has chosen:
    given: {P1.hand: 2C 5D QS, P2.hand: 3C 4C 5C, P3.hand: 6C 7C 8C, P4.hand: 9C 10C JC}
    moves: pass 2C 5D QS
    never_sees: {P2: QS}
    then:
      moves: [pass 3C 4C 5C, pass 6C 7C 8C, pass 9C 10C JC]
      expect: [QS in P2.hand, to_move == P2]
      never_sees: {P3: QS, P4: QS}
      illegal: {play 5D: open_with_the_two_of_clubs}
  no points fall on the first trick unless there is nothing else:
    options: {pass_cards: false}
    given: {P1.hand: 2C 4D, P2.hand: QS 5H 3D, P3.hand: 6H 7H, P4.hand: 3C 5D}
    moves: play 2C
    only: play 3D
    illegal: {play QS: no_points_on_the_first_trick}
    then:
      - {moves: play 3D, only: [play 6H, play 7H]}
      - {moves: play 6H, illegal: {play 5D: follow_suit}}
  a heart is not led until hearts are broken:
    options: {pass_cards: false}
    given: {P1.hand: 2C 4D, P2.hand: AC 5H QS, P3.hand: AD 6D, P4.hand: 3C 5D}
    moves: [play 2C, play AC, play AD, play 3C]
    only: play QS
    illegal: {play 5H: no_heart_lead_until_broken}
  the queen scores 13 and a heart 1, and the lowest score wins:
    options: {pass_cards: false, game_ends_at: 14}
    given: {P1.hand: 2C, P2.hand: QS, P3.hand: AH, P4.hand: 3C}
    moves: [play 2C, play QS, play AH, play 3C]
    expect: [P4.score == 14, "winners == [P1, P2, P3]"]
  shooting the moon gives everyone else 26, and the jack still counts:
    options: {pass_cards: false, deals: 1, jack_of_diamonds: true}
    given:
      P1.hand: 2C AH KH QH JH 10H
      P2.hand: AC 2H 3H 4H 5H 6H
      P3.hand: JD 7H 8H 9H 2D 3D
      P4.hand: 3C QS 4D 5D 6D 7D
    moves: [play 2C, play AC, play JD, play 3C, play 2H, play 7H, play QS, play AH, play KH, play 3H, play 8H,
      play 4D, play QH, play 4H, play 9H, play 5D, play JH, play 5H, play 2D, play 6D, play 10H, play 6H,
      play 3D, play 7D]
    expect: [P1.score == 0, P2.score == 16, P3.score == 26, "winners == [P1]"]
  the bot passes the queen and its high cards:
    given: {P1.hand: 2C 3D QS AH KD 4S}
    bot: {cautious: pass QS KD AH}
