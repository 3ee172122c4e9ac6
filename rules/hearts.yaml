# yaml-language-server: $schema=../schemas/rules.schema.json
extends: kits/tricks
name: Hearts
about: >
  Avoid taking hearts, 1 point each, and the queen of spades, 13. Each deal starts with a pass of three
  cards: left, then right, then across, then no pass. The two of clubs leads. Follow suit if you can; the
  highest card of the suit led takes the trick and leads next. Take all 26 points and you shoot the moon:
  everyone else scores them instead. When someone reaches 100, the lowest score wins, and a tie is shared.
  Three play without the two of diamonds, and pass left, right and not at all. Five play without the two of
  clubs as well, so the three leads, and pass left, right, two to the left, two to the right and not at all.
source: Traditional, as played in North America
players: {min: 3, max: 5, default: 4}

deck:
  ranks: standard
  suits: standard
  without: "[2D] if count(players) == 3 else [2D, 2C] if count(players) == 5 else []"

options:
  game_ends_at: {default: 100, range: 1..500, about: The score that ends the game}
  deals: {default: 1000000, range: 1..1000000, about: "The most deals to play. No game reaches the default"}
  pass_cards: {default: true, about: Three cards are passed before play}
  safe_first_trick: {default: true, about: Points may not be thrown on the first trick}
  queen_breaks_hearts: {default: false, about: Hearts may be led once the queen of spades has been played}
  jack_of_diamonds: {default: false, about: Taking the jack of diamonds is worth -10}

zones:
  taken: {per: player, seen_by: nobody, display: false}

define:
  points(card): 13 if card == QS else 1 if card.suit == hearts else 0
  strength(card): remove  # There are no trumps.
  best_card: highest(c for c in trick if suit_of(c) == suit_led by c.rank)
  size_of_pass: 3
  # Left, right, and then further each way. The last deal of the cycle has no pass.
  seats_to_the_left: {1: 1, 2: count(players) - 1, 3: 2, 4..99: (key + 1) // 2 if key % 2 == 1 else -(key // 2)}
  receiver: next(player, seats_to_the_left[round.number % count(players)])
  # If a variant's deck does not share out evenly, the odd cards stay in the stock and count for nothing.
  points_in_play: sum(max(points(c), 0) for c in all_cards - first(stock, count(all_cards) % count(players)))
  took_every_point(who): all(p == who or p.penalty <= 0 for p in players) and who.penalty == points_in_play
  points_without_a_moon(who): who.penalty
  points_after_a_moon(who): points_in_play - who.penalty
  # For the bot.
  danger(card): (card.suit == spades and card.rank >= Q, card.rank, points(card))
  ducks(card): suit_of(card) != suit_led or card.rank < best_card.rank

routines:
  collect_trick: remove  # Its steps are written in place, where native play is quicker.

phases:
  round:
    repeat_until: round.number == deals or any(p.score >= game_ends_at for p in players)
    deal: {hand: count(all_cards) // count(players)}
    vars:
      opening_club: {start: first(c for c in all_cards if c.suit == clubs and c not in stock), display: false}
      hearts_broken: false
      penalty: {start: 0, per: player}
    phases:
      passing:
        goes_before: tricks
        when: pass_cards and round.number % count(players) != 0
        ask: players
        prompt: Pass {size_of_pass} cards to {receiver}.
        actions:
          pass:
            about: Give cards away. You see those passed to you once everyone has chosen.
            pick: {cards: size_of_pass of player.hand}
            do: move cards to receiver.hand
      tricks:
        turns_from: holder(opening_club)
        do:
          - ask around(turn) in order
          - let taker = best_card.moved_by
          - say {taker} takes the trick with {best_card}.
          - set taker.penalty += sum(points(c) for c in trick)
          - move trick to taker.taken
          - next_turn taker
        actions:
          play:
            must_if_able:
              open_with_the_two_of_clubs: card.rank == opening_club.rank and card.suit == clubs
              follow_suit: {goes_after: open_with_the_two_of_clubs}
              no_points_on_the_first_trick: {when: safe_first_trick and tricks.number == 1, that: points(card) == 0}
              no_heart_lead_until_broken:
                when: empty(trick) and not hearts_broken
                that: card.suit != hearts
                about: You cannot lead a heart until one has been played, unless you hold nothing else.
            do:
              - inherited
              - if card.suit == hearts or (queen_breaks_hearts and card == QS): set hearts_broken = true
      counting:
        do:
          - let moon_shot = any(took_every_point(p) for p in players)
          - each p in players if moon_shot and took_every_point(p): say {p} shoots the moon!
          - each p in players:
              - let added = points_after_a_moon(p) if moon_shot else points_without_a_moon(p)
              - if jack_of_diamonds and JD in p.taken: set added -= 10
              - set p.score += added

win:
  fewest_points: {lowest: player.score}

labels: {penalty: points taken}

presentation:
  story:
    pass: say {player} passes {cards} to {receiver}.
    play:
      - inherited
      - if not hearts_broken and (card.suit == hearts or (queen_breaks_hearts and card == QS)): say Hearts are broken.
  captions:
    hand:
      - if all(empty(p.taken) for p in players):
          - let received = c for c in zone if c.came_from != none and c.came_from.owner != none
          - if not empty(received): "say Passed to you: {received}"
  quiet: play

bots:
  cautious:
    about: Passes its most dangerous cards, leads low, and plays the highest card that will not take the trick.
    rules:
      pass_the_danger: {action: pass, highest: sorted(danger(c) for c in cards)}
      lead_low: {action: play, when: empty(trick), lowest: danger(card)}
      drop_the_queen: {action: play, when: card == QS and ducks(card)}
      duck: {action: play, when: ducks(card), highest: danger(card)}
      win_high_when_last: {action: play, when: count(trick) == count(players) - 1 and card != QS, highest: card.rank}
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
  three players share all but the two of diamonds:
    players: 3
    expect: [count(P3.hand) == 17, empty(stock), all(c.suit != diamonds or c.rank > 2 for c in all_cards)]
  five players hold ten cards, and the three of clubs leads:
    players: 5
    options: {pass_cards: false}
    expect: [count(P5.hand) == 10, empty(stock), to_move == holder(3C)]
    only: play 3C
