# yaml-language-server: $schema=../schemas/rules.schema.json
name: Golf
about: >
  Six-card Golf. Your cards lie face down in two rows of three, and you turn up any two. On your turn, take the top
  discard or draw from the stock, and swap that card, face up, for one of your six, which is discarded. A card from
  the stock may be discarded instead, and then you may turn up one of yours. The hole ends as soon as someone has six
  cards face up. An ace scores 1, a two -2, a jack or queen 10, a king 0, and the rest their number, but a column of
  two equal ranks scores 0. The lowest total after nine holes wins. Four or more play with two packs.

  The rest is ours. The last seat deals first, and the deal moves left. Everyone turns up one card at the same time,
  and then a second. Only you see the card that you draw. An empty stock is made again by shuffling all but the top
  discard. A tie is shared, and 12 is the most that can play.
source: Wikipedia's "Golf (card game)"
players: {min: 2, max: 12, default: 3}

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suits: standard
  copies: 1 if count(players) < 4 else 2

options:
  deals: {default: 9, range: 1..18, about: How many holes to play. A long game is 18}
  last_turn: {default: false, about: "Once someone has six cards face up, each of the others has one more turn"}
  flip_after_discard: {default: true, about: A player who discards the card drawn may turn up one of their own}

names:
  row: [upper, lower]

zones:
  column: {per: player, piles: 3, seen_by: all, layout: column, about: The upper card and then the lower one.}
  drawn: {per: player, seen_by: owner}
  stock: {refill: {from: discard, keep: 1}}
  discard: {face_up: top}

define:
  points: {A: 1, 2: -2, J..Q: 10, K: 0, else: key.number}
  card_at(who, row, column): who.column[column][1 if row == upper else 2]
  face_down(who): c for pile in who.column for c in pile if not c.face_up
  column_score(a, b): 0 if a.rank == b.rank else points[a.rank] + points[b.rank]
  hole_score(who): sum(column_score(pile[1], pile[2]) for pile in who.column)
  # For the bot, which counts a face-down card as 5.
  guess(card): points[card.rank] if card.face_up else 5
  column_guess(a, b): column_score(a, b) if a.face_up and b.face_up else guess(a) + guess(b)
  hole_guess(who): sum(column_guess(pile[1], pile[2]) for pile in who.column)
  partner(row, column): card_at(player, lower if row == upper else upper, column)
  beside(card, other): column_score(card, other) if other.face_up else points[card.rank] + guess(other)
  gain(card, row, column): >
    column_guess(card_at(player, row, column), partner(row, column)) - beside(card, partner(row, column))

routines:
  replace:
    inputs: {card: card, row: row, column: number}
    do:
      - let old = card_at(player, row, column)
      - if row == upper: move card to bottom of player.column[column]
      - else: move card to player.column[column]
      - move old to discard
  turn_one_up:
    inputs: {who: list of player, may_pass: bool}
    prompt: Turn up a card.
    ask: who
    actions:
      flip:
        about: Turn up one of your cards.
        pick: {row: row, column: 1..3}
        must:
          pick_a_hidden_card: {that: "not card_at(player, row, column).face_up", about: That card is face up already.}
        do: turn card_at(player, row, column) face up
      pass: {about: Leave your cards as they are., when: may_pass}
  use_the_card:
    prompt: You drew {top(player.drawn)}. Swap it for one of your cards, or discard it.
    actions:
      swap:
        about: Put the card drawn in place of one of yours.
        pick: {row: row, column: 1..3}
        do: run replace(top(player.drawn), row, column)
      discard:
        about: Throw the card drawn away.
        do:
          - move player.drawn to discard
          - if flip_after_discard: run turn_one_up([player], may_pass=true)

phases:
  hole:
    repeat_until: hole.number == deals
    deal:
      - {to: pile for p in players for pile in p.column, count: 2, face: down}
      - {to: discard}
    vars:
      dealer: next(top(players), hole.number - 1)
    phases:
      teeing_off:
        repeat_until: teeing_off.number == 2
        do: run turn_one_up(players, may_pass=false)
      playing:
        turns_from: next(dealer)
        repeat_until: empty(face_down(player)) if last_turn else any(empty(face_down(p)) for p in players)
        prompt: Draw from the stock, or take {top(discard)} in place of one of your cards.
        actions:
          draw:
            about: Look at the top card of the stock, and then swap it in or discard it.
            do:
              - draw 1 to player.drawn
              - run use_the_card
          take:
            about: Put the top discard in place of one of your cards.
            pick: {row: row, column: 1..3}
            do: run replace(top(discard), row, column)
      counting:
        do:
          - each p in players:
              - turn face_down(p) face up
              - say {p} scores {hole_score(p)} on hole {hole.number}.
              - set p.score += hole_score(p)

win:
  fewest_points: {lowest: player.score}

labels: {flip: turn up, drawn: card drawn}

presentation:
  story:
    teeing_off:
      - if teeing_off.number == 1: say {dealer} deals hole {hole.number}, and turns up {top(discard)}.
    flip: say {player} turns up {card_at(player, row, column)} in column {column}.
    take: say {player} takes {top(discard)} for column {column}, and discards {card_at(player, row, column)}.
    swap: say {player} puts {top(player.drawn)} in column {column}, and discards {card_at(player, row, column)}.
  results:
    counting:
      - if hole.number > 1: "say Totals: {[(p, p.score) for p in players]}."
  titles:
    hole: say Hole {hole.number} of {deals}
    teeing_off: say Teeing off
    take: say Take {top(discard)}
    pass: say Turn up nothing
  captions:
    player:
      - let pairs = pile for pile in player.column if all(c.face_up for c in pile) and count(pile) == 2
      - let singles = c for pile in player.column if pile not in pairs for c in pile if c.face_up
      - say {sum(column_score(pile[1], pile[2]) for pile in pairs) + sum(points[c.rank] for c in singles)} showing
  quiet: [hole, flip, take, swap, pass]
  pause: hole

bots:
  steady:
    about: Makes the swap that saves the most points, and turns up its last card only when it seems to be ahead.
    rules:
      take:
        when: gain(top(discard), row, column) >= 3
        highest: gain(top(discard), row, column)
      draw:
      swap:
        when: gain(top(player.drawn), row, column) >= 1
        highest: gain(top(player.drawn), row, column)
      hurry_a_long_hole:
        action: swap
        when: playing.number > 12 * count(players) and not card_at(player, row, column).face_up
      discard:
      wait:
        action: pass
        when: count(face_down(player)) == 1 and any(hole_guess(p) < hole_guess(player) for p in players)
      flip: {lowest: "partner(row, column).face_up"}

tests:
  everyone turns up two cards, and the dealer's left begins:
    players: 2
    moves: [P1 flip upper 1, P2 flip upper 1]
    illegal: {P1 flip upper 1: pick_a_hidden_card}
    then:
      moves: [P1 flip lower 3, P2 flip lower 1]
      expect: [count(face_down(P1)) == 4, count(face_down(P2)) == 4, count(discard) == 1, to_move == P1]
  four players use two packs:
    players: 4
    expect: [count(all_cards) == 104, count(stock) == 79]
  three players use one:
    players: 3
    expect: count(stock) == 33
  a card taken from the discards has to be swapped in:
    players: 2
    given: {discard: KS, P1.column.2: 4C 9H}
    moves: &tee_off [P1 flip upper 1, P2 flip upper 1, P1 flip lower 1, P2 flip lower 1]
    only: [draw, take upper 1, take upper 2, take upper 3, take lower 1, take lower 2, take lower 3]
    never_sees: {P1: 9H, P2: 9H}
    then:
      moves: take upper 2
      expect: ["P1.column.2 == [KS, 4C]", KS.face_up, top(discard) == 9H, to_move == P2]
  a card drawn is private until it is swapped in:
    players: 2
    given: {stock: 3D 4D, P1.column.1: QC 8C}
    moves: *tee_off
    then:
      - {moves: draw, sees: {P1: 3D}, never_sees: {P2: 3D}}
      - {moves: swap lower 1, expect: ["P1.column.1 == [8C, 3D]", 3D.face_up, top(discard) == QC, to_move == P2]}
  after discarding the card drawn you may turn one up:
    players: 2
    moves: *tee_off
    then:
      - {moves: [draw, discard], only: [flip upper 2, flip upper 3, flip lower 2, flip lower 3, pass]}
      - {moves: pass, expect: [count(face_down(P1)) == 4, to_move == P2]}
  that flip can be taken away:
    players: 2
    options: {flip_after_discard: false}
    moves: *tee_off
    then: {moves: [draw, discard], expect: to_move == P2}
  only a column makes a pair, and a pair of twos is 0 too:
    players: 2
    given:
      {P1.column.1: 2D 2C, P1.column.2: QC JC, P1.column.3: 7D 7C,
       P2.column.1: AC 9C, P2.column.2: 2H 9D, P2.column.3: KC 10C}
    expect: [hole_score(P1) == 20, hole_score(P2) == 27]
  a sixth card face up ends the hole at once, and the lowest total wins:
    players: 2
    options: {deals: 1}
    given:
      {P1.column.1: 5D 5C, P1.column.2: AC KC, P1.column.3: 4D 3C,
       P2.column.1: 9D 9C, P2.column.2: 2H 8D, P2.column.3: KD JC}
    moves: *tee_off
    then:
      - moves: &three_turns_each
          [draw, discard, flip upper 2, draw, discard, pass, draw, discard, flip upper 3, draw, discard, pass,
           draw, discard, flip lower 2, draw, discard, pass]
      - moves: [draw, discard, flip lower 3]
        expect: [P1.score == 8, P2.score == 16, "winners == [P1]"]
  the others can be given a last turn:
    players: 2
    options: {deals: 1, last_turn: true}
    moves: *tee_off
    then:
      - {moves: *three_turns_each}
      - {moves: take lower 3, expect: [not over, to_move == P2]}
      - {moves: take upper 1, expect: over}
  the last turn goes right round the table, and then the cards still face down count:
    players: 3
    options: {deals: 1, last_turn: true}
    given: {P1.column.1: AC 2C, P1.column.2: KC KD, P1.column.3: JC 10C}
    moves:
      [P1 flip upper 1, P2 flip upper 1, P3 flip upper 1, P1 flip lower 1, P2 flip lower 1, P3 flip lower 1,
       draw, discard, pass, take upper 2, take upper 1, draw, discard, pass, take lower 2, take upper 1,
       draw, discard, pass, take upper 3, take upper 1, draw, discard, pass, take lower 3, P3 take upper 2]
    expect: [not over, to_move == P1]
    then: {moves: [draw, discard, pass], expect: [over, P1.score == 19]}
  the deal moves left:
    players: 2
    moves: *tee_off
    then:
      - {moves: *three_turns_each}
      - {moves: take lower 3}
      - {moves: *tee_off, expect: [hole.number == 2, dealer == P1, to_move == P2]}
  an empty stock is made again from all but the top discard:
    players: 2
    given: {stock: "", discard: 5C 6C 7C}
    moves: *tee_off
    then: {moves: draw, expect: ["discard == [5C]", count(stock) == 1]}
  the bot takes a card that pairs a column:
    players: 2
    given: {discard: 9S, P1.column.1: 4C 9H}
    moves: *tee_off
    bot: {steady: take lower 1}
