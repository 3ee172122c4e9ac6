# yaml-language-server: $schema=../schemas/rules.schema.json
name: Big Two
about: >
  Race to empty your hand. Ranks run from 3 up to A and then 2, and suits from diamonds through clubs and hearts to
  spades. The whole deck is dealt, and an odd card goes to whoever has the lowest. The 3 of diamonds opens. Lead a
  single, a pair, a triple or five cards: from low to high a straight, a flush, a full house, four of a kind with any
  card, or a straight flush. The others play a higher combination of as many cards, or pass, and may still play later.
  When all the others have passed, whoever played last leads again. Once a hand is empty, each other player pays its
  owner a point for every card left: 2 each for ten or more (twelve or more, from hands of 17), and 3 each for as many
  as a full hand.

  The rest is ours. Turns go in seat order, not counter-clockwise. You may go out on a 2 or a pair of them, which many
  tables forbid. Nobody has to warn that they are nearly out. The most points after five deals wins.
source: >
  Wikipedia's "Big two", read in copies: its rules, and its scoring at liquisearch.com/big_two/scoring. Of the options,
  only `with_triples` is in those parts, and the others are customary
players: {min: 2, max: 4, default: 4}

options:
  deals: {default: 5, range: 1..100, about: How many deals to play}
  thirteen_each: {default: false, about: "Two or three players get only 13 cards each, and the lowest one dealt opens"}
  with_triples: {default: true, about: A triple may be played on its own}
  passing_is_final: {default: false, about: A player who passes stays out until the next lead}
  winner_leads: {default: false, about: "The winner of a deal opens the next, with any cards"}

deck:
  ranks: [3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A, 2]
  suits: [diamonds, clubs, hearts, spades]

zones:
  hand: {per: player, seen_by: owner}
  trick: {seen_by: all, layout: fan}
  cleared: {seen_by: nobody, display: false}

vars:
  last_winner: {type: player, display: winner_leads}

combos:
  single: {of_a_kind: 1, about: "Any card. It ranks by rank, and then by suit."}
  pair: {of_a_kind: 2, about: Two of a rank. It ranks by its higher card.}
  triple: {of_a_kind: 3, where: with_triples, about: Three of a rank.}
  straight:
    about: >
      Five in a row, not all of one suit. From the top they go A-2-3-4-5, 2-3-4-5-6, 10-J-Q-K-A and on down to
      3-4-5-6-7. The suit of the highest card, which may be the 2, breaks a tie.
    run: 5
    order: straight_order
    where: any(c.suit != first(cards).suit for c in cards)
  flush:
    about: Five of a suit, not in a row. It ranks by its highest rank, then by the next and so on, and last by suit.
    size: 5
    same_suit: true
    where: not has(cards, straight_flush)
  full_house: {of_a_kind: 3, kickers: {of_a_kind: 2}, about: A triple and a pair. It ranks by the triple.}
  four_of_a_kind: {of_a_kind: 4, kickers: {count: 1}, about: Four of a rank and any card. It ranks by the four.}
  straight_flush:
    about: Five in a row in one suit. It ranks as a straight does.
    run: 5
    order: straight_order
    same_suit: true

define:
  straight_order: "[A, 2] + (3..A)"
  hand_size: 13 if thirteen_each else count(all_cards) // count(players)
  height(combo): (combo.kind, reversed(sorted(c.rank for c in combo.body)), highest(combo.body))
  lowest_dealt: lowest(c for p in players for c in p.hand)
  doubled_from: 12 if hand_size == 17 else 10
  penalty(left): left * (3 if left >= hand_size else 2 if left >= doubled_from else 1)
  # With three players, the odd card makes one hand longer.
  worst_penalty: 3 * (hand_size + 1 if hand_size == 17 else hand_size)
  # For the bot.
  danger: any(count(p.hand) <= 2 for p in players - player)
  broken(combo): count(c for c in player.hand - combo.cards if any(c.rank == d.rank for d in combo.cards))
  cost(combo): sum(c.number for c in combo.cards) // count(combo) + 3 * broken(combo)

phases:
  round:
    repeat_until: round.number == deals
    deal: {hand: hand_size}
    vars:
      to_beat: {type: combo}
      played_by: {type: player}
      passed: {type: list of player, display: false}
    phases:
      opening:
        discloses: The player with the lowest card says so.
        do:
          - let starter = holder(lowest_dealt)
          - if count(players) == 3 and not thirteen_each: move stock to starter.hand
          - next_turn last_winner if winner_leads and last_winner != none else starter
      playing:
        turns_from: turn
        repeat_until: any(empty(p.hand) for p in players)
        prompt: Play a combination.
        do:
          - if player not in passed: ask player
          - if count(passed) == count(players) - 1:
              - say {played_by} takes the trick, and leads.
              - move trick to cleared
              - set to_beat = none
              - set passed = []
              - next_turn played_by
        actions:
          play:
            about: Play one, two, three or five cards.
            pick: {combo: combos(player.hand)}
            note: "{combo.kind}"
            must:
              open_with_the_lowest:
                when: played_by == none and (last_winner == none or not winner_leads)
                that: lowest(player.hand) in combo.cards
                about: The first play of a deal has to include the lowest card.
              match_the_number:
                when: to_beat != none
                that: count(combo) == count(to_beat)
                about: Play as many cards as the last player did.
              play_higher:
                when: to_beat != none
                that: height(combo) > height(to_beat)
                about: It has to beat the last play.
            do:
              - move combo to trick
              - set to_beat = combo
              - set played_by = player
              - if not passing_is_final: set passed = []
          pass:
            about: Let the last play stand.
            automatic: true
            must:
              lead_something: {that: to_beat != none, about: "It is your lead, so you have to play."}
            do: set passed = passed + player
      paying:
        do:
          - set last_winner = played_by
          - say {last_winner} is out.
          - each p in players - last_winner:
              - let owed = penalty(count(p.hand))
              - say {p} has {count(p.hand)} left, and pays {owed}.
              - set p.score -= owed
              - set last_winner.score += owed

win:
  most_points: {highest: player.score, payoff: player.score}

payoff_range: -worst_penalty * deals..worst_penalty * deals * (count(players) - 1)

labels: {round: deal}

presentation:
  story:
    play:
      - if count(combo) < 5: say {player} plays {combo}.
      - else: say {player} plays {combo} ({combo.kind}).
    pass: say {player} passes.
  results:
    paying: "say Scores: {[(p, p.score) for p in players]}."
  titles:
    round: say Deal {round.number} of {deals}
  captions:
    game:
      - if to_beat != none and not any(empty(p.hand) for p in players):
          - "say To beat: {to_beat} ({to_beat.kind}), from {played_by}"
    player:
      - if player in passed: say passed
  quiet: paying
  pause: round
  hide: [to_beat, played_by]

bots:
  steady:
    about: Leads its longest and lowest combinations, answers cheaply, and plays high when somebody is nearly out.
    rules:
      go_out: {action: play, when: count(combo) == count(player.hand)}
      block_a_short_hand: {action: play, when: danger, highest: "(count(combo), height(combo))"}
      play: {lowest: cost(combo) - 3 * count(combo)}
      pass:

tests:
  the 3 of diamonds opens, alone or in a combination:
    given: {P3.hand: 3D 3S 9H}
    expect: to_move == P3
    only: [play 3D, play 3D 3S]
    illegal: {play 3S: open_with_the_lowest, pass: lead_something}
  singles go by rank with the 2 on top, and then by suit:
    given: {P1.hand: 3D 5C, P2.hand: AC 6C, P3.hand: KS AD AH 2D}
    moves: [play 3D, play AC]
    only: [play AH, play 2D, pass]
    illegal: {play AD: play_higher, play AD AH: match_the_number}
  the pair with the spade is the higher:
    given: {P1.hand: 3D 3C 4C, P2.hand: KC KH 5C, P3.hand: KD KS QH QS}
    moves: [play 3D 3C, play KC KH]
    only: [play KD KS, pass]
  A-2-3-4-5 is the highest straight, then 2-3-4-5-6, and none goes round the corner:
    given:
      P1.hand: 3D 4C 5C 6C 7C 9H
      P2.hand: 10S JH QH KH AS 2C
      P3.hand: 2S 3C 4D 5D 6D 9C
      P4.hand: AD 2D 3H 4H 5H 6H
    moves: play 3D 4C 5C 6C 7C
    only: [play 10S JH QH KH AS, pass]
    then:
      moves: [play 10S JH QH KH AS, play 2S 3C 4D 5D 6D]
      only: [play AD 2D 3H 4H 5H, pass]
  the suit of the highest card settles equal straights:
    given: {P1.hand: 3D 4S 5S 6S 7C 9H, P2.hand: 3C 4D 5D 6D 7D 7H}
    moves: play 3D 4S 5S 6S 7C
    only: [play 3C 4D 5D 6D 7H, pass]
  flushes go by every rank before suit:
    given: {P1.hand: 3D 5D 7D 10D KD 4C, P2.hand: 4S 5S 7S 9S KS, P3.hand: 3C 5C 7C 10C KC}
    moves: play 3D 5D 7D 10D KD
    only: pass
    then: {moves: pass, legal: play 3C 5C 7C 10C KC}
  a flush, a full house, four of a kind and a straight flush each beat the one before:
    given:
      P1.hand: 3D 8D 10D QD 2D 5H 6H 7H 8H 9H KC
      P2.hand: JD JC JH AD AC KD
      P3.hand: 4D 4C 4H 4S 3C KH
      P4.hand: 10C 10H 10S 2C 2H
    moves: [play 3D 8D 10D QD 2D, play JD JC JH AD AC, play 4D 4C 4H 4S 3C, pass]
    only: [play 5H 6H 7H 8H 9H, pass]
  a full house ranks by its triple:
    given: {P1.hand: 3D 3C 9D 9C 9H 4C, P2.hand: 8D 8C 8H 2H 2S}
    moves: play 3D 3C 9D 9C 9H
    only: pass
  four of a kind needs a fifth card, and beats only five cards:
    given: {P1.hand: 3D 5C, P2.hand: 9D 9C 9H 9S 4C}
    moves: play 3D
    illegal: {play 9D 9C 9H 9S 4C: match_the_number}
    then: {moves: [play 4C, pass, pass, pass], illegal: [play 9D 9C 9H 9S], legal: play 9D 9C 9H}
  a player who passed may play later, and the last to play leads:
    given: {P1.hand: 3D 4C 5C, P2.hand: 6C KC, P3.hand: 7C 8C}
    moves: [play 3D, pass, play 7C, pass, pass, P2 play KC, pass, pass, pass]
    expect: [to_move == P2, empty(trick)]
    only: play 6C
  a pass can be made final:
    options: {passing_is_final: true}
    given: {P1.hand: 3D 4C 9C, P2.hand: 6C KC, P3.hand: 7C 8C}
    moves: [play 3D, pass, play 7C, pass, play 9C]
    expect: to_move == P3
  nine cards cost 9, ten cost 20, and all thirteen cost 39:
    options: {deals: 1}
    given: {P1.hand: 3D, P2.hand: 4 4 4 4 5 5 5 5 6, P3.hand: 7 7 7 7 8 8 8 8 9 9}
    moves: play 3D
    expect: [P2.score == -9, P3.score == -20, P4.score == -39, P1.payoff == 68]
  with three players eleven cards cost 11, and twelve cost 24:
    players: 3
    given: {stock: 2S, P1.hand: 3D, P2.hand: 4 4 4 4 5 5 5 5 6 6 6, P3.hand: 7 7 7 7 8 8 8 8 9 9 9 9}
    moves: [play 3D, pass, pass, play 2S]
    expect: [P2.score == -11, P3.score == -24, P1.score == 35]
  if the odd card is the 3 of diamonds, it goes to the next lowest and still opens:
    players: 3
    given: {stock: 3D, P2.hand: 3C 9H}
    expect: [to_move == P2, count(P1.hand) == 17]
    only: [play 3D, play 3D 3C]
  the winner can open the next deal:
    options: {winner_leads: true}
    given: {last_winner: P2, P1.hand: 3D, P2.hand: 5C 9H}
    only: [play 5C, play 9H]
  a hand of 18 that never plays costs 54:
    players: 3
    options: {winner_leads: true, deals: 1}
    given: {last_winner: P2, stock: KS, P1.hand: 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7, P2.hand: 2S}
    moves: play 2S
    expect: [P1.payoff == -54, P2.payoff == 54 + 51]
  the bot keeps a pair whole:
    given: {P1.hand: 3D 4C 4D 4H, P2.hand: 6C 6H 8D JD}
    moves: play 3D
    bot: {steady: play 8D}
