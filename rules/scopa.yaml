# yaml-language-server: $schema=../schemas/rules.schema.json
name: Scopa
about: >
  The suits are coins (D), cups (C), swords (S) and batons (B). The ace is 1, the jack 8, the knight (N) 9 and the
  king 10. Play a card to capture one of the same value from the table or, if there is none, several that add up to it.
  A card that can capture must; any other is trailed, and stays on the table. Clearing the table is a scopa, worth a
  point, except with the last card of the deal. Hands of three are dealt until the stock is gone, and the last to
  capture takes what is left. Then a point each goes to the most cards, the most coins, the seven of coins and the
  best primiera. That needs all four suits, and adds up your best card in each: 21 for a 7, 18 for a 6, 16 for an
  ace, 12 to 15 for a 2 to a 5, and 10 for a court card. Ties score nothing. A clear lead with 11 or more after a deal
  wins. Four play as partners, P1 with P3, and both are credited with their side's points.
source: Traditional Italian; checked against parts of the rules at viniciocoletti.it and linnetwoods.com
players: {min: 2, max: 4, default: 2}

options:
  target: {default: 11, range: 1..31, about: The score that wins}
  deals: {default: 1000000, range: 1..1000000, about: "The most deals to play. No game reaches the default"}
  partners: {default: true, about: Four players form two sides}
  fifteens: {default: false, about: "Scopa di quindici: a card captures those that make 15 with it"}
  with_re_bello: {default: false, about: The king of coins is worth a point}
  with_napola:
    default: false
    about: The ace, 2 and 3 of coins score a point for each coin in their unbroken run; all ten do not win outright

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, J, N, K]
  suits:
    coins: {letter: D}
    cups: {letter: C}
    swords: {letter: S}
    batons: {letter: B}

zones:
  hand: {per: player, seen_by: owner}
  table: {seen_by: all, layout: fan}
  won: {per: player, seen_by: nobody}

define:
  cards_at_a_time: 3
  side(who): "[who, next(who, 2)] if partners and count(players) == 4 else [who]"
  rivals(who): players - side(who)
  haul(who): c for p in side(who) for c in p.won
  held(who, suit): c for c in haul(who) if c.suit == suit
  prime: {7: 21, 6: 18, A: 16, 2..5: 10 + key.number, else: 10}
  prime_total(who): >
    0 if any(empty(held(who, s)) for s in suits)
    else sum(highest(prime[c.rank] for c in held(who, s)) for s in suits)
  coin_run: count(r for r in ranks if count(c for c in held(player, coins) if c.rank <= r) == r.number)
  needed(card): 15 - card.number if fifteens else card.number
  adding_up(cards, total): >
    [[c] for c in cards if c.number == total] + [[c] + rest for c in cards if c.number < total
    for rest in adding_up(starting_at(c, cards) - c, total - c.number)]
  catches(card): adding_up(sorted(table), needed(card))
  played_out: empty(stock) and all(empty(p.hand) for p in players)
  decided: any(p.score >= target and all(p.score > r.score for r in rivals(p)) for p in players)

scoring:
  in_play:
    categories:
      scopa: 1
  at_the_end:
    categories:
      most_cards: 1 if all(count(haul(player)) > count(haul(r)) for r in rivals(player)) else 0
      most_coins: 1 if all(count(held(player, coins)) > count(held(r, coins)) for r in rivals(player)) else 0
      settebello: 1 if 7D in haul(player) else 0
      primiera: 1 if all(prime_total(player) > prime_total(r) for r in rivals(player)) else 0
      re_bello: 1 if with_re_bello and KD in haul(player) else 0
      napola: coin_run if with_napola and coin_run >= 3 else 0

phases:
  round:
    turns_from: P1
    repeat_until: decided or round.number == deals
    deal: {hand: cards_at_a_time, table: 4}
    vars:
      last_to_capture: {type: player}
    do:
      - while count(c for c in table if c.rank == K) >= 3:
          - say With three or more kings on the table, the cards are dealt again.
          - let in_hand = count(player.hand)
          - let on_table = count(table)
          - gather
          - shuffle stock
          - deal in_hand to (p.hand for p in players)
          - deal on_table to table
    phases:
      play:
        turns_from: turn
        repeat_until: played_out
        do:
          - if empty(player.hand): deal up to cards_at_a_time to (p.hand for p in around(player))
          - ask player
        actions:
          capture:
            about: Play a card, and pick those that it takes.
            pick:
              card: player.hand
              catch: catches(card)
            must:
              take_the_single_card:
                when: not fifteens and any(c.rank == card.rank for c in table)
                that: count(catch) == 1
                about: A card of the same value has to be taken, rather than several that add up to it.
            do:
              - move card to table
              - move [card] + catch to player.won
              - set last_to_capture = player
              - if empty(table) and not played_out:
                  - each p in side(player): score scopa for p
          trail:
            about: Leave a card on the table.
            pick: {card: player.hand}
            must:
              capture_if_it_can: {that: empty(catches(card)), about: A card that can capture has to.}
            do: move card to table
      counting:
        do:
          - if last_to_capture != none: move table to last_to_capture.won
          - reveal (p.won for p in players)
          - each p in players:
              - say {p} counts {count(haul(p))} cards, {count(held(p, coins))} in coins, and primiera {prime_total(p)}.
              - score at_the_end for p

win:
  most_points: {highest: player.score}

labels: {won: captures, last_to_capture: last capture, catch: cards to take}

presentation:
  story:
    capture: say {player} captures {catch} with {card}.
    trail: say {player} lays {card} on the table.
  results:
    capture:
      - if empty(table) and not played_out: say Scopa! {player} clears the table, and scores {worth(scopa)}.
  titles:
    round: say Deal {round.number}
  quiet: capture
  pause: round

bots:
  steady:
    about: Sweeps when it can, prizes sevens and coins, and tries not to leave a table that one card could clear.
    rules:
      sweep: {action: capture, when: count(catch) == count(table)}
      capture:
        highest: sum(prime[c.rank] + (10 if c.suit == coins else 0) + (50 if c == 7D else 0) for c in catch + card)
      trail_safely:
        action: trail
        when: card != 7D and sum(c.number for c in table + card) not in (needed(c) for c in all_cards)
        lowest: prime[card.rank]
      trail: {lowest: "(card == 7D, prime[card.rank])"}

tests:
  a single card comes before a sum, and a card that can capture must:
    given: {P1.hand: 7C 5S KS, table: 7S 3C 4B AD}
    only: [capture 7C 7S, capture 5S AD 4B, capture KS 3C 7S]
    illegal: {capture 7C 3C 4B: take_the_single_card, trail 5S: capture_if_it_can}
  you may play a card that captures nothing instead:
    given: {P1.hand: 7C 2S, table: 7S}
    only: [capture 7C 7S, trail 2S]
  clearing the table scores for both partners:
    players: 4
    given: {P1.hand: 7C, table: 3C 4B}
    moves: capture 7C 3C 4B
    expect: ["[p.score for p in players] == [1, 0, 1, 0]"]
  the last card makes no scopa, and ties score nothing:
    options: {deals: 1}
    given: {P1.hand: 3C, P2.hand: 3S, table: "", stock: "", P1.won: 4C 5C}
    moves: [trail 3C, capture 3S 3C]
    expect: [over, P1.score == 0, P2.score == 0]
  the last to capture takes the rest, and a primiera needs all four suits:
    options: {deals: 1}
    given: {P1.hand: 7C, P2.hand: 2S, table: 7D 7S, stock: "", P2.won: KD KC KS KB ND}
    moves: [capture 7C 7D, trail 2S]
    expect: [count(P1.won) == 4, "P1.sheet[settebello] == 1", "P2.sheet[primiera] == 1", P1.score == 1, P2.score == 3]
  three kings on the table are dealt again:
    given: {table: KD KC KS 2B}
    expect: [count(c for c in table if c.rank == K) < 3, count(table) == 4, count(stock) == 30]
  a tie at the target is played off:
    given: {P1.score: 11, P2.score: 11, P1.hand: 3C, P2.hand: 3S, table: "", stock: "", P1.won: 4C 5C}
    moves: [trail 3C, capture 3S 3C]
    expect: [not over, to_move == P2]
  fifteens:
    options: {fifteens: true}
    given: {P1.hand: 7C, table: 7S JD AB}
    only: [capture 7C JD, capture 7C AB 7S]
  a crowded table can still be played:
    options: {fifteens: true}
    given: {P1.hand: KB AD, table: 2D 2C 2S 2B 4D 4C 4S 4B 6D 6C 6S 6B JD JC JS JB KD KC}
    legal: [trail KB, capture AD KD 4B, capture AD 2D 6S 2C 4B]
  the primiera adds the best card of each suit, and everyone is told:
    options: {deals: 1}
    given: {P1.hand: 3C, P2.hand: 3S, table: "", stock: "", P1.won: 7D 6D 6C AS 5B, P2.won: KD 2B}
    moves: [trail 3C, capture 3S 3C]
    sees: {P2: [primiera 70, primiera 48]}
  napola and re bello:
    options: {deals: 1, with_napola: true, with_re_bello: true}
    given: {P1.hand: 3C, P2.hand: 3S, table: "", stock: "", P1.won: AD 2D 3D 4D 6D KD}
    moves: [trail 3C, capture 3S 3C]
    expect: ["P1.sheet[napola] == 4", "P1.sheet[re_bello] == 1"]
  the bot does not trail the seven of coins to guard the table:
    given: {P1.hand: 7D 2C, table: 5S}
    bot: {steady: trail 2C}
  at fifteens the bot leaves a table that no card makes up to 15:
    options: {fifteens: true}
    given: {P1.hand: AC JC, table: 3S}
    bot: {steady: trail AC}
