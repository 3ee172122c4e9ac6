# yaml-language-server: $schema=../schemas/rules.schema.json
name: Klondike
about: >
  Build each suit on its foundation, from ace up to king. On the tableau, build down in alternating colours:
  a face-up card moves with all the cards on it, only a king fills a space, and an uncovered card turns up.
  Draw from the stock to the waste, whose top card can be played, and turn the waste over when the stock
  runs out. The whole waste stays in view. You may resign whenever the stock is empty.
  Two rules are ours. Your score is the most cards that you have had on the foundations. And so that every
  game ends, it is lost after 80 idle moves in a row: those that turn up no tableau card, play none from
  the waste and do not raise your score.
source: Traditional; checked against the rules at brainium.helpshift.com and fsolitaire.com
players: 1

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suits: standard

options:
  cards_drawn: {default: 1, values: [1, 3], about: Cards turned from the stock at a time}
  passes: {default: 0, range: 0..10, about: "Times that you may go through the stock, or 0 for no limit"}
  take_back: {default: true, about: A card may come back from a foundation to the tableau}

zones:
  stock: {seen_by: nobody, layout: pile}
  waste: {seen_by: all, layout: pile}
  foundation: {piles: 4, seen_by: all, layout: pile}
  tableau: {piles: 7, seen_by: all, layout: column, row: 2}

deal:
  - {to: tableau, count: zone.number - 1, face: down}
  - {to: tableau, face: up}

vars:
  redeals: {start: 0, display: passes > 0}
  idle_moves: 0

define:
  home(card): foundation[position(card.suit, suits)]
  showing: c for pile in tableau for c in pile if c.face_up
  in_view: showing + waste + [c for pile in foundation for c in pile]
  on_top(card): card == top(card.zone)
  built: sum(count(pile) for pile in foundation)
  unplayed: count(stock) + count(waste) + count(c for pile in tableau for c in pile if not c.face_up)
  # For the bot.
  buried(card): count(c for c in card.zone if not c.face_up)
  heads: first(c for c in pile if c.face_up) for pile in tableau

phases:
  play:
    turns_from: P1
    do:
      - let before = unplayed
      - ask player
      - each pile in tableau if not empty(pile) and not top(pile).face_up: turn top(pile) face up
      - set idle_moves = 0 if unplayed < before or built > player.score else idle_moves + 1
      - set player.score = max(player.score, built)
    actions:
      build:
        about: Put a card on its foundation.
        pick: {card: in_view}
        must:
          build_once: {that: card not in home(card), about: It is on its foundation already.}
          uncover_it_first: {that: on_top(card), about: Only the top card of a pile can be built.}
          build_up: {that: card.number == count(home(card)) + 1, about: A foundation goes up in order from the ace.}
        do: move card to home(card)
      move:
        about: Move a card, with any that lie on it, to a tableau pile.
        pick: {card: in_view, pile: tableau}
        must:
          uncover_it_first:
            when: card not in showing
            that: on_top(card)
            about: Only the top card of the waste or a foundation can move.
          no_taking_back: {when: card in home(card), that: take_back, about: A card stays on its foundation.}
          change_piles: {that: pile != card.zone, about: It is in that pile already.}
          king_to_a_space: {when: empty(pile), that: card.rank == K, about: Only a king can fill a space.}
          build_down:
            when: not empty(pile)
            that: card.number == top(pile).number - 1
            about: A card goes on one of the next rank up.
          alternate_colours:
            when: not empty(pile)
            that: card.colour != top(pile).colour
            about: Red goes on black, and black on red.
        do: move starting_at(card, card.zone) to pile
      draw:
        about: Turn cards from the stock onto the waste.
        when: not empty(stock)
        do: draw up to cards_drawn to waste
      redeal:
        about: Turn the waste over, unshuffled, to make a new stock.
        when: not empty(waste)
        must:
          finish_the_stock: {that: empty(stock), about: Draw the rest of the stock first.}
          passes_left: {that: passes == 0 or redeals + 1 < passes, about: That was your last pass through the stock.}
        do:
          - move reversed(waste) to stock
          - set redeals += 1
      resign:
        about: Give the game up as lost.
        must:
          finish_the_stock: {that: empty(stock), about: Draw the rest of the stock first.}
        do: end play

win:
  all_built:
    ends_when: built == 52
    winner: true
  no_progress:
    ends_when: idle_moves == 80
    winner: false
  resigned:
    winner: false

bots:
  steady:
    about: Uncovers the deepest pile first, builds when it can, and resigns after a pass that changes nothing.
    rules:
      uncover: {action: move, when: card in heads and buried(card) > 0, highest: buried(card)}
      build:
      play_the_waste: {action: move, when: card in waste}
      clear_a_space: {action: move, when: card in heads and card.rank != K}
      draw:
      resign: {when: idle_moves * cards_drawn > count(waste) + 3}
      redeal:
      give_up: {action: resign}

tests:
  the deal shows one card on each of seven piles:
    expect:
      - all(count(pile) == pile.number for pile in tableau)
      - count(showing) == 7
      - count(stock) == 24
  piles go down in alternating colours, and only a king fills a space:
    given: {tableau.1: 8S, tableau.2: 7H, tableau.3: 7C, tableau.4: "", tableau.5: KD}
    legal: [move 7H tableau.1, move KD tableau.4]
    illegal:
      move 7C tableau.1: alternate_colours
      move 7H tableau.5: build_down
      move 8S tableau.4: king_to_a_space
  a run moves whole or in part:
    given: {tableau.1: 8S, tableau.2: 7H, tableau.3: "", tableau.4: 7D, waste: 6C}
    moves: [move 6C tableau.2, move 7H tableau.1]
    expect: ["tableau[1] == [8S, 7H, 6C]", "empty(tableau[2])"]
    legal: move 6C tableau.4
  a face-down card is unseen until it is uncovered:
    given: {tableau.2: AH 9C}
    never_sees: {P1: 9C}
    then: {moves: build AH, sees: {P1: 9C}, expect: P1.score == 1}
  foundations go up from the ace, and a card may come back:
    given: {tableau.1: 3S, waste: AH 2H}
    illegal: {build 3S: build_up}
    then: {moves: [build AH, build 2H, move 2H tableau.1], expect: [built == 1, P1.score == 2]}
  a covered card cannot be built, and taking back can be forbidden:
    options: {take_back: false}
    given: {tableau.1: 2S, tableau.2: 3C, tableau.3: 2H, waste: AH AC}
    moves: [build AH, move 2H tableau.2, move AC tableau.2]
    illegal: {build 2H: uncover_it_first, build AH: build_once, move AH tableau.1: no_taking_back}
  drawing three offers the third, and a redeal keeps the order:
    options: {cards_drawn: 3}
    given: {stock: AC AD AH 9S}
    moves: draw
    legal: build AH
    illegal: {build AD: uncover_it_first, move AD tableau.1: uncover_it_first, redeal: finish_the_stock}
    then: {moves: [draw, redeal, draw], expect: "waste == [AC, AD, AH]"}
  the passes can be limited:
    options: {passes: 1}
    given: {stock: 9S}
    moves: draw
    illegal: {redeal: passes_left}
    then: {moves: resign, expect: [ending == resigned, P1.payoff == -1]}
  eighty idle moves lose:
    given: {idle_moves: 79}
    moves: draw
    expect: [ending == no_progress, empty(winners)]
