# yaml-language-server: $schema=../schemas/rules.schema.json
name: Cribbage
about: >
  Keep four cards and put the rest in the dealer's crib. A starter is turned up, and a jack gives the dealer 2.
  Then play cards in turn, adding them up to at most 31; aces count 1 and court cards 10. Making 15 or 31 scores 2,
  two, three or four of a rank in a row score 2, 6 or 12, and a run in any order scores its length. Say go if you
  cannot play. The last card short of 31 scores 1, and the count starts again. Then each hand is shown with the
  starter, the dealer's last and the crib after it: 2 for every fifteen and every pair, a point a card for every run
  and for a flush, and 1 for the jack of the starter's suit. The first to 121 wins at once. P1 deals first.
  Points are counted for you, so there is no muggins. Four play as partners, P1 with P3, and add their scores together.
source: Traditional six-card cribbage, and its forms for three and four
players: {min: 2, max: 4, default: 2}

options:
  target: {default: 121, range: 31..181, about: "The score that wins; 61 is once round the board"}
  deals: {default: 1000000, range: 1..1000000, about: The most deals to play. No game reaches the default}
  skunks: {default: false, about: "A loser who is more than 30 short of the target pays double"}

must:
  fill_the_crib: {that: count(players) in 2..6, about: "The crib is four cards, and is made by two to six players."}

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suits: standard

zones:
  hand: {per: player, seen_by: owner}
  crib: {seen_by: nobody}
  starter: {seen_by: all}
  pile: {seen_by: all}
  played: {per: player, seen_by: all}

combos:
  pair: {of_a_kind: 2}
  sequence: {run: 3..7}

define:
  cards_kept: 4
  seat_opposite(who): next(who, count(players) // 2)
  # Five or six would overfill the crib, so the dealer gives it nothing, nor does the dealer's partner.
  crib_share(who): >
    2 if count(players) == 2 else 1 if count(players) <= 4
    else 0 if who == turn or (count(players) == 6 and who == seat_opposite(turn)) else 1
  # A joker, if a variant adds one, counts 0.
  pips(cards): sum(min(10, c.number) for c in cards)
  still_in(who): not empty(who.hand) and not who.said_go
  # In the play.
  alike(cards): count(n for n in 1..count(cards) if all(c.rank == top(cards).rank for c in top(cards, n)))
  pair_made(cards): alike(cards) * (alike(cards) - 1)
  run_made(cards): highest([0] + [n for n in 3..count(cards) if has(top(cards, n), sequence, length=n)])
  # In the show.
  fifteen_points(cards): 2 * count(some for some in 2..count(cards) of cards if pips(some) == 15)
  pair_points(cards): 2 * count(combos(cards, pair))
  run_points(cards): sum(r.length for r in combos(cards, sequence) if not has(cards, sequence, length=r.length + 1))
  one_suit(cards): count(distinct(c.suit for c in cards)) == 1
  flush_points(four, cut, is_crib): >
    count(four + cut) if one_suit(four + cut) else count(four) if one_suit(four) and not is_crib else 0
  nob_points(four, cut): count(c for c in four if c.rank == J and c.suit == cut.suit)
  pegged(who): who.score + (seat_opposite(who).score if count(players) in [4, 6] else 0)
  stake(who): 2 if skunks and pegged(who) < target - 30 else 1

scoring:
  the_cut:
    categories:
      his_heels: 2
  the_play:
    categories:
      fifteen: {points: 2 if pips(pile) == 15 else 0, about: 2 for making the count 15.}
      pairing: {points: pair_made(pile), about: "2, 6 or 12 for the second, third or fourth of a rank in a row."}
      run: {points: run_made(pile), about: "1 a card when the last three or more make a run, in any order."}
      thirty_one: {points: 2 if pips(pile) == 31 else 0, about: 2 for making the count 31.}
  the_go:
    categories:
      last_card: 1
  the_show:
    categories:
      fifteens: {about: 2 for each set of cards that adds up to 15.}
      pairs: {about: 2 for each pair.}
      runs: {about: 1 a card for each longest run of three or more.}
      flush: {about: "4 for four of a suit in the hand, or 5 with the starter. The crib needs all five."}
      his_nob: {about: 1 for the jack of the starter's suit.}

routines:
  count_hand:
    inputs: {who: player, four: zone}
    do:
      - reveal four
      - score fifteens for who worth fifteen_points(four + starter)
      - score pairs for who worth pair_points(four + starter)
      - score runs for who worth run_points(four + starter)
      - score flush for who worth flush_points(four, top(starter), four == crib)
      - score his_nob for who worth nob_points(four, top(starter))
      - check_win

phases:
  round:
    turns_from: P1
    repeat_until: round.number == deals
    deal:
      hand: cards_kept + crib_share(player)
      crib: 1 if count(players) == 3 else 0
    vars:
      dealer: turn
      said_go: {start: false, per: player, display: false}
    phases:
      discarding:
        ask: p for p in players if count(p.hand) > cards_kept
        prompt: Discard to {dealer}'s crib.
        actions:
          discard:
            about: Put cards face down in the dealer's crib, keeping four.
            pick:
              cards: (count(player.hand) - cards_kept) of player.hand
            do: move cards to crib
      cutting:
        do:
          - draw 1 to starter
          - if top(starter).rank == J: score his_heels for dealer
      pegging:
        turns_from: next(dealer)
        repeat_until: all(empty(p.hand) for p in players)
        prompt: The count is {pips(pile)}.
        do:
          - if still_in(player): ask player
          - if pips(pile) == 31 or not any(still_in(p) for p in players):
              - let last = top(pile).moved_by
              - if pips(pile) < 31: score last_card for last
              - each p in players:
                  - move (c for c in pile if c.moved_by == p) to p.played
                  - set p.said_go = false
              - next_turn next(last)
        actions:
          play:
            about: Add a card to the count.
            pick: {card: player.hand}
            must:
              stay_within_31: {that: pips(pile + card) <= 31, about: The count cannot go past 31.}
            note: makes {pips(pile + card)}
            do:
              - move card to pile
              - score the_play
          go:
            about: Say that you cannot play. You sit out until the count starts again.
            automatic: true
            must:
              play_if_you_can: {that: all(pips(pile + c) > 31 for c in player.hand), about: You have a card that fits.}
            do: set player.said_go = true
      showing:
        about: From the dealer's left, each scores their hand with the starter. Then the dealer scores the crib.
        do:
          - each p in around(next(dealer)): run count_hand(p, p.played)
          - say {dealer} turns up the crib.
          - run count_hand(dealer, crib)

win:
  pegged_out:
    about: The first to reach the target wins at once.
    ends_when: any(pegged(p) >= target for p in players)
    highest: pegged(player)
    payoff: sum(stake(p) for p in players - winners) // count(winners) if player in winners else -stake(player)
  after_the_last_deal: {highest: pegged(player), about: "With a set number of deals, the most points wins."}

labels: {pegging: the play, showing: the show, run: a run, thirty_one: thirty-one}

presentation:
  story:
    round: say {player} has the crib.
    discard: say {player} puts {cards} in the crib.
    play: say {player} plays {card}, making {pips(pile + card)}.
    go: say {player} says go.
  results:
    cutting:
      - say The starter is {top(starter)}.
      - if top(starter).rank == J: say {dealer} scores {worth(his_heels)} for his heels.
    play: &last_card
      - if pips(pile) < 31 and not any(still_in(p) for p in players):
          - say {top(pile).moved_by} scores {worth(last_card)} for the last card.
    go: *last_card
    count_hand:
      - let five = four + starter
      - let extras = flush_points(four, top(starter), four == crib) + nob_points(four, top(starter))
      - let total = fifteen_points(five) + pair_points(five) + run_points(five) + extras
      - if four == crib: say The crib is worth {total}.
      - else: say {who}'s hand is worth {total}.
  titles:
    round: say Deal {round.number}
  captions:
    pile: "say Count: {pips(pile)}"
    player:
      - if player.said_go: say go
      - if count(players) in [4, 6]: say {pegged(player)} with partner
  quiet: [cutting, pegging]
  pause: count_hand
  hide: stock

bots:
  steady:
    about: Keeps the four cards that score most as they stand, pegs what it can, and avoids leaving 5 or 21.
    rules:
      discard:
        highest: >
          fifteen_points(player.hand - cards) + pair_points(player.hand - cards) + run_points(player.hand - cards)
          + (fifteen_points(cards) + pair_points(cards)) * (1 if player == dealer else -1)
      play:
        highest: >
          (pair_made(pile + card) + run_made(pile + card) + (2 if pips(pile + card) in [15, 31] else 0),
          pips(pile + card) not in [5, 21], card.rank)

tests:
  pegging scores runs in any order, fifteens and the last card:
    given: {P1.hand: 6D KD QD 9D 2C 2D, P2.hand: 4C 5C KC QC 3C 3D, stock: 8S}
    moves: [discard 2C 2D, discard 3C 3D, play 4C, play 6D, play 5C]
    expect: ["P2.sheet[run] == 3", "P2.sheet[fifteen] == 2"]
    illegal: {go: play_if_you_can}
    then:
      - {moves: play KD, illegal: {play KC: stay_within_31}, only: go}
      - {moves: [go, go], expect: ["P1.sheet[last_card] == 1", to_move == P2, empty(pile)]}
  four of a rank peg 12, and 31 scores no last card:
    given: {P1.hand: 7D 7S KD QD 2C 2D, P2.hand: 7C 7H 3H QC 3C 3D, stock: 8S}
    moves: [discard 2C 2D, discard 3C 3D, play 7C, play 7D, play 7H, play 7S, play 3H]
    expect: [P1.score == 14, P2.score == 8, to_move == P1]
  his heels can win the game:
    given: {P1.score: 119, P1.hand: 7D 7S KD QD 2C 2D, P2.hand: 7C 7H 3H QC 3C 3D, stock: JS}
    moves: [discard 2C 2D, discard 3C 3D]
    expect: winners == [P1]
    never_sees: {P1: 3C, P2: 2C}
  when both would pass 121 in the show, the non-dealer counts first and wins:
    options: {skunks: true}
    given: {P1.score: 118, P2.score: 115, P1.hand: KC KD KH KS 2C 2D, P2.hand: QC QD 10H 10S 3C 3D, stock: 5S}
    moves: [discard 2C 2D, discard 3C 3D, play QC, play KC, play QD, go, go]
    then:
      moves: [play KD, play 10H, play KH, go, go, play 10S, play KS]
      expect: ["winners == [P2]", P1.score == 120, P2.payoff == 1]
  a flush in the crib needs the starter too:
    given: {crib: 2H 4H 6H 8H, starter: KS}
    expect: ["flush_points(crib, top(starter), true) == 0", "flush_points(crib, top(starter), false) == 4"]
  partners add their scores, and a skunk pays double:
    players: 4
    options: {skunks: true}
    given:
      {P1.score: 60, P3.score: 59, stock: JS,
       P1.hand: 2C 3C 4C 5C 6C, P2.hand: 2D 3D 4D 5D 6D, P3.hand: 2H 3H 4H 5H 6H, P4.hand: 2S 3S 4S 5S 6S}
    moves: [discard 2C, discard 2D, discard 2H, discard 2S]
    expect: ["winners == [P1, P3]", P1.payoff == 2, P2.payoff == -2]
  three players discard one card each:
    players: 3
    given: {P1.hand: 2C 3C 4C 5C 6C}
    expect: count(crib) == 1
    legal: discard 2C
