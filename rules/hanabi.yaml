# yaml-language-server: $schema=../schemas/rules.schema.json
name: Hanabi
about: >
  Everyone is on one team, building a firework of each colour from 1 up to 5. A colour has three 1s, one 5 and two
  of each other number. You hold five cards, or four with four or more players, and see every hand but your own.
  On your turn, give a hint, discard or play. A hint costs one of 8 tokens: name a colour or a number that another
  player holds, and they learn which of their cards have it. A discard wins a token back, and is not allowed while
  you have all 8. A played card joins its firework if it is the next number, and a 5 wins a token back; any other
  card is lost, and burns one of 3 fuses. After a discard or a play, you draw. Once the last card is drawn, everyone
  has one more turn, and the team scores 1 for each card in the fireworks. Finishing them all, for 25, ends the game
  at once. So does burning the last fuse, which loses and scores nothing. Your cards are named by place, and place 1
  is the oldest.
source: Antoine Bauza's Hanabi (2010), by the rules of the R&R Games edition
# Ours: P1 starts, hands are never rearranged, and every hint is remembered for you. The rules only grade a show
# that is less than perfect, and here it counts as a win. The payoff is the score.
players: {min: 2, max: 5, default: 3}
teams:
  crew: [P1, P2, P3, P4, P5]

options:
  hint_tokens: {default: 8, range: 1..12, about: "The tokens at the start, and the most that the team can hold"}
  fuse_tokens: {default: 3, range: 1..5, about: This many misplays end the game}
  sixth_suit:
    default: absent
    values: [absent, plain, scarce, wild]
    about: >
      Adds a multicolour firework, for 30 in all. If plain, it is like any colour. If scarce, it has one card of each
      number. If wild, it cannot be named, and every hint of a colour points to it
  empty_hints: {default: false, about: A hint may name a colour or a number that the player does not hold}
  keep_score: {default: false, about: A team that burns its last fuse still scores its fireworks}

deck:
  ranks: 1..5
  suits: [red, yellow, green, white, blue]
  copies: {1: 3, 5: 1, else: 2}
decks:
  sixth:
    zone: stock
    ranks: 1..5
    suits: [multicolour]
    copies:
      1: 0 if sixth_suit == absent else 1 if sixth_suit == scarce else 3
      5: 0 if sixth_suit == absent else 1
      else: 0 if sixth_suit == absent else 1 if sixth_suit == scarce else 2

zones:
  hand: {per: player, seen_by: others}
  firework: {per: suit, seen_by: all}
  discards: {seen_by: all, sort_by: suit}

deal:
  - {to: hand, count: hand_size}

records:
  note: {may_suits: list of suit, may_ranks: list of rank, touched: bool}

vars:
  hints: hint_tokens
  fuses: fuse_tokens
  last_turns: {start: count(players), display: false}
  # For the bot, whose rules cannot read a seat's clues. They hold only what everyone has heard: what the card in
  # each place may be, and the newest place that a hint has pointed to since the player's last turn.
  notes: {start: "blank_note for n in 1..hand_size", per: player, display: false}
  pointed: {start: 0, per: player, display: false}

define:
  hand_size: 5 if count(players) <= 3 else 4
  in_play: suits - multicolour if sixth_suit == absent else suits
  nameable: suits - multicolour if sixth_suit == wild else in_play
  shows(own, named): own == named or (sixth_suit == wild and own == multicolour)
  of_colour(who, named): c for c in who.hand if shows(c.suit, named)
  of_number(who, named): c for c in who.hand if c.rank == named
  fits(s, r): r.number == count(firework[s]) + 1
  perfect_score: 5 * count(in_play)
  # For the bot.
  blank_note: note(in_play, ranks, false)
  note_on(who, c): who.notes[position(c, who.hand)]
  copies_in(cards, s, r): count(c for c in cards if c.suit == s and c.rank == r)
  left(s, r): copies_in(all_cards, s, r) - copies_in(discards, s, r)
  useless(s, r): r.number <= count(firework[s]) or any(left(s, q) == 0 for q in ranks if q < r)
  unseen(s, r): >
    left(s, r) - copies_in(firework[s], s, r) - sum(copies_in(p.hand, s, r) for p in players if p != player)
  odds(n): >
    100 * sum(unseen(s, r) for s in n.may_suits for r in n.may_ranks if fits(s, r))
    // max(1, sum(unseen(s, r) for s in n.may_suits for r in n.may_ranks))
  surely_useless(n): all(useless(s, r) or unseen(s, r) == 0 for s in n.may_suits for r in n.may_ranks)
  urged(c): any(copies_in([p.hand[p.pointed]], c.suit, c.rank) > 0 for p in players if p != player and p.pointed > 0)
  urges(who, cards): >
    who.pointed == 0 and not empty(cards) and fits(top(cards).suit, top(cards).rank) and not urged(top(cards))
  merit(who, cards): sum(-2 if useless(c.suit, c.rank) else 1 for c in cards if not note_on(who, c).touched)
  next_discard(who): first(c for c in who.hand if not note_on(who, c).touched)
  last_copy(c): c != none and left(c.suit, c.rank) == 1 and not useless(c.suit, c.rank)
  harmless(who, named): not any(fits(s, named) for s in note_on(who, top(of_number(who, named))).may_suits)

routines:
  part_with:
    inputs: {card: card, pile: zone}
    do:
      - let gone = position(card, player.hand)
      - set player.notes = player.notes[i] for i in 1..count(player.notes) if i != gone
      - move card to pile
  replace_card:
    when: not empty(stock)
    do:
      - draw 1
      - set player.notes += blank_note
      - if empty(stock): say That was the last card. Everyone has one more turn.

phases:
  show:
    turns_from: P1
    do:
      - if empty(stock): set last_turns -= 1
      - ask player
      - set player.pointed = 0
    actions:
      play:
        about: Add a card to its firework. If it is not the next number, it burns a fuse.
        pick: {card: player.hand}
        do:
          - let good = fits(card.suit, card.rank)
          - run part_with(card, firework[card.suit] if good else discards)
          - if good:
              - set crew.score += 1
              - if card.rank == 5 and hints < hint_tokens:
                  - say A finished firework wins back a hint token.
                  - set hints += 1
          - else:
              - say It does not fit, and a fuse burns.
              - set fuses -= 1
              - if fuses == 0 and not keep_score: set crew.score = 0
          - if fuses > 0 and crew.score < perfect_score: run replace_card
      discard:
        about: Give up a card, and win back a hint token.
        pick: {card: player.hand}
        must:
          room_for_a_token:
            that: hints < hint_tokens
            about: You cannot discard while the team has all its hint tokens.
        do:
          - run part_with(card, discards)
          - set hints += 1
          - run replace_card
      colour:
        about: Spend a token to tell a player which of their cards have this colour.
        pick: {who: players - player, named: nameable}
        must:
          pay_a_token: &token {that: hints > 0, about: The team has no hint token to spend.}
          touch_a_card:
            that: empty_hints or not empty(of_colour(who, named))
            about: A hint must point to at least one card.
        do:
          - set hints -= 1
          - if sixth_suit == wild: reveal c.suit in [named, multicolour] for c in who.hand
          - else: reveal c.suit == named for c in who.hand
          - each i in 1..count(who.hand):
              - let yes = shows(who.hand[i].suit, named)
              - let old = who.notes[i]
              - let still = s for s in old.may_suits if shows(s, named) == yes
              - set who.notes[i] = note(still, old.may_ranks, old.touched or yes)
              - if yes: set who.pointed = i
      number:
        about: Spend a token to tell a player which of their cards have this number.
        pick: {who: players - player, named: ranks}
        must:
          pay_a_token: *token
          touch_a_card:
            that: empty_hints or not empty(of_number(who, named))
            about: A hint must point to at least one card.
        do:
          - set hints -= 1
          - reveal c.rank == named for c in who.hand
          - each i in 1..count(who.hand):
              - let yes = who.hand[i].rank == named
              - let old = who.notes[i]
              - set who.notes[i] = note(old.may_suits, [named] if yes else old.may_ranks - named, old.touched or yes)
              - if yes: set who.pointed = i

win:
  last_fuse_burnt: {ends_when: fuses == 0, winner: false, payoff: crew.score}
  perfect_show: {ends_when: crew.score == perfect_score, winner: true, payoff: crew.score}
  show_over: {ends_when: last_turns == 0, winner: true, payoff: crew.score}
payoff_range: 0..perfect_score

labels:
  crew: the team
  hints: hint tokens
  fuses: fuses left
  who: player
  named: hint
  last_fuse_burnt: the last fuse has burnt
  perfect_show: a perfect show
  show_over: the last turn is played

presentation:
  story:
    play: say {player} plays a {card.suit} {card.rank}.
    discard: say {player} discards a {card.suit} {card.rank}, and wins back a hint token.
    colour:
      - let places = position(c, who.hand) for c in of_colour(who, named)
      - match count(places):
          0: say {player} tells {who} that no card is {named}.
          1: say {player} tells {who} that card {places} is {named}.
          else: say {player} tells {who} that cards {places} are {named}.
    number:
      - let places = position(c, who.hand) for c in of_number(who, named)
      - match count(places):
          0: say {player} tells {who} that no card is a {named}.
          1: say {player} tells {who} that card {places} is a {named}.
          else: say {player} tells {who} that cards {places} are {named}s.
  results:
    play:
      - if card not in discards: say The team has {crew.score} of {perfect_score} played.
  titles:
    show: say {crew.score} of {perfect_score} played
    colour: say Hint a colour
    number: say Hint a number
  captions:
    game:
      - if empty(stock): say Last round
  quiet: [play, discard, colour, number]

bots:
  trusting:
    about: >
      Takes a hint to mean "play the newest of these", and hints so itself. It risks no last fuse, warns the next
      player of a last copy, and discards its oldest card that no hint has pointed to.
    rules:
      take_the_hint:
        action: play
        when: fuses > 1 and position(card, player.hand) == player.pointed and odds(note_on(player, card)) > 0
      play_a_sure_card: {action: play, when: "odds(note_on(player, card)) == 100"}
      warn:
        action: number
        when: >
          who == next(player) and who.pointed == 0 and last_copy(next_discard(who))
          and named == next_discard(who).rank and harmless(who, named)
      urge_by_colour:
        action: colour
        when: urges(who, of_colour(who, named))
        highest: (-position(who, around(player)), merit(who, of_colour(who, named)))
      urge_by_number:
        action: number
        when: urges(who, of_number(who, named))
        highest: (-position(who, around(player)), merit(who, of_number(who, named)))
      gamble_at_the_end: {action: play, when: empty(stock) and fuses > 1, highest: "odds(note_on(player, card))"}
      discard_a_useless_card: {action: discard, when: "surely_useless(note_on(player, card))"}
      discard_the_oldest:
        action: discard
        lowest: (note_on(player, card).touched, position(card, player.hand))
      mark_time:
        action: number
        when: not empty(of_number(who, named)) and harmless(who, named)
        highest: merit(who, of_number(who, named))
      colour:
      number:

# A hand is given newest first, so its last card is in place 1.
tests:
  two or three players hold five cards:
    expect: [count(all_cards) == 50, count(P3.hand) == 5, count(stock) == 35, hints == 8, fuses == 3]
  four or five hold four:
    players: 4
    expect: [count(P4.hand) == 4, count(stock) == 34]
  you see every hand but your own, even what you draw:
    given: {P1.hand: 5R 1G 1G 1B 1Y, P2.hand: 5B 2G 2G 2B 2Y}
    stack: 5W
    moves: play P1.hand.1
    sees: {P1: 5B, P2: [5R, 5W]}
    never_sees: {P1: [5R, 5W], P2: 5B}
  a hint must touch a card, and nobody discards with every token:
    players: 2
    given: {P2.hand: 1R 1R 3R 3B 1B}
    only: [play P1.hand.1, play P1.hand.2, play P1.hand.3, play P1.hand.4, play P1.hand.5,
      colour P2 red, colour P2 blue, number P2 1, number P2 3]
    illegal: {colour P2 green: touch_a_card, number P2 5: touch_a_card, discard P1.hand.1: room_for_a_token}
  by a house rule it need not:
    options: {empty_hints: true}
    given: {P2.hand: 1R 1R 3R 3B 1B}
    legal: [colour P2 green, number P2 5]
    illegal: [colour P1 red, colour P2 multicolour]
  a hint points to every card that fits, and costs a token:
    given: {P2.hand: 1R 2G 3R 3B 1B, hints: 1}
    moves: colour P2 red
    sees: {P2: "yes for cards 3 and 5", P3: "yes for cards 3 and 5"}
    never_sees: {P2: 3R}
    illegal: {colour P1 red: pay_a_token, number P1 1: pay_a_token}
    then: {moves: discard P2.hand.1, expect: [hints == 1, top(discards) == 1B, count(P2.hand) == 5]}
  a firework takes only its next number:
    given: {P1.hand: 4G 4G 4B 4B 1R, P2.hand: 4Y 4Y 4W 4W 1R, P3.hand: 3G 3G 3B 3B 3R}
    moves: play P1.hand.1
    expect: [top(firework.red) == 1R, crew.score == 1, fuses == 3]
    then:
      moves: [play P2.hand.1, play P3.hand.1]
      expect: [count(firework.red) == 1, count(discards) == 2, fuses == 1, hints == 8, count(P3.hand) == 5]
  a five wins a token back, but never a ninth:
    given: {P1.hand: 1G 1G 1Y 1Y 5R, P2.hand: 2G 2G 2Y 2Y 5B, firework.red: 4R 3R 2R 1R, firework.blue: 4B 3B 2B 1B,
      hints: 7, crew.score: 8}
    moves: play P1.hand.1
    expect: hints == 8
    then: {moves: play P2.hand.1, expect: [hints == 8, crew.score == 10]}
  the last fuse loses everything:
    given: {P1.hand: 1G 1G 1Y 1Y 5R, firework.red: 2R 1R, crew.score: 2, fuses: 1}
    moves: play P1.hand.1
    expect: [ending == last_fuse_burnt, empty(winners), crew.score == 0, P2.payoff == 0]
  by a house rule the score stands:
    options: {keep_score: true}
    given: {P1.hand: 1G 1G 1Y 1Y 5R, firework.red: 2R 1R, crew.score: 2, fuses: 1}
    moves: play P1.hand.1
    expect: [ending == last_fuse_burnt, P2.payoff == 2]
  whoever draws the last card has the last turn:
    given: {P1.hand: 4G 4G 4B 2R 1R, P2.hand: 4Y 4Y 4W 4W 2R, P3.hand: 3G 3G 3B 3B 3R, stock: 4R}
    moves: [play P1.hand.1, play P2.hand.1, play P3.hand.1]
    expect: [to_move == P1, count(P2.hand) == 4]
    then: {moves: play P1.hand.5, expect: [ending == show_over, all(p.payoff == 4 for p in players)]}
  the last five ends the game at once:
    given: {P1.hand: 1G 1G 1Y 1Y 5R, firework.red: 4R 3R 2R 1R, crew.score: 24}
    moves: play P1.hand.1
    expect: [ending == perfect_show, winners == players, P3.payoff == 25]
  a plain sixth suit is one more colour, and 25 is not the end:
    options: {sixth_suit: plain}
    given: {P1.hand: 1G 1G 1Y 1Y 5R, P3.hand: 1M 1M 2B 2B 3B, firework.red: 4R 3R 2R 1R, crew.score: 24}
    moves: play P1.hand.1
    expect: [count(all_cards) == 60, not over]
    legal: colour P3 multicolour
    illegal: {colour P3 red: touch_a_card}
  a scarce one has five cards:
    options: {sixth_suit: scarce}
    expect: "sorted(c.number for c in all_cards if c.suit == multicolour) == [1, 2, 3, 4, 5]"
  a wild one answers to every colour, and builds its own firework:
    options: {sixth_suit: wild}
    given: {P2.hand: 2R 2B 2B 3B 1M}
    legal: colour P2 green
    illegal: colour P2 multicolour
    then:
      - {moves: colour P2 red, sees: {P2: "yes for cards 1 and 5"}}
      - {moves: play P2.hand.1, expect: top(firework.multicolour) == 1M}
  the bot points to a card that fits, and plays the newest that it is shown:
    players: 2
    given: {P2.hand: 3G 1R 4B 4R 1B, firework.blue: 1B, crew.score: 1}
    bot: {trusting: colour P2 red}
    then: {moves: colour P2 red, bot: {trusting: play P2.hand.4}}
  the bot warns of a five that is about to go:
    players: 2
    given: {P2.hand: 3G 3R 4B 4R 5B}
    bot: {trusting: number P2 5}
