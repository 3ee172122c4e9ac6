# yaml-language-server: $schema=../schemas/rules.schema.json
name: Goofspiel
about: >
  Each player holds one whole suit. The diamonds are prizes, worth 1 for the ace up to 13 for the king, and
  are turned up one at a time in random order. Everyone bids a card for the prize at once, and the highest bid
  takes it. If the highest bids tie, nobody does. Each card can be bid only once. The highest total wins.
source: Merrill Flood, 1930s; also called the Game of Pure Strategy
players: {min: 2, max: 3, default: 2}

deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suits: standard
  alike: rank

options:
  suit_length: {default: 13, range: 1..13, about: "Cards in each suit, counting up from the ace"}
  carry_over: {default: false, about: A tied prize stays on the table and goes with the next one}

must:
  a_suit_for_each_player:
    that: count(players) < max(count(suits), count(all_cards) // count(ranks))
    about: Each player needs a suit, and so do the prizes. Add a suit to the deck for each further player.
  every_card_has_a_suit: {that: all(c.suit != none for c in all_cards), about: Cards are dealt by suit.}

zones:
  hand: {per: player, seen_by: all, sort_by: rank}
  bid: {per: player, seen_by: all, display: false}
  prizes: {seen_by: nobody}
  on_offer: {seen_by: all}
  won: {per: player, seen_by: all}

define:
  whole_suit(suit): c for c in all_cards if c.suit == suit and position(c.rank, ranks) <= suit_length
  suit_of_seat: {1: spades, 2: clubs, 3: hearts, else: "suits[key + 1]"}
  at_stake: sum(c.number for c in on_offer)
  last_bid(who): top(who.bid).rank
  top_bidders: p for p in players if all(last_bid(p) >= last_bid(other) for other in players)

phases:
  setting_out:
    do:
      - each p in players: move whole_suit(suit_of_seat[p.number]) to p.hand
      - move whole_suit(diamonds) to prizes
      - shuffle prizes
  auction:
    repeat_until: empty(prizes)
    do:
      - draw 1 from prizes to on_offer
      - ask players
      - if count(top_bidders) == 1:
          - let taker = first(top_bidders)
          - set taker.score += at_stake
          - move on_offer to taker.won
      - else:
          - say The highest bids tie.
          - if not carry_over: move on_offer to out_of_play
    prompt: Bid for a prize worth {at_stake}.
    actions:
      bid:
        about: Spend a card. Nobody sees it until everyone has chosen.
        automatic: true
        pick: {card: player.hand}
        do: move card to player.bid

win:
  most_points: {highest: player.score}

labels: {on_offer: prize, prizes: prizes to come, won: prizes won}

presentation:
  story:
    auction:
      - if empty(on_offer): say The prize is {top(prizes)}.
      - else: say {top(prizes)} joins the prize.
  results:
    auction:
      - if count(top_bidders) == 1:
          - let taker = first(top_bidders)
          - say {taker} wins the prize, for a total of {taker.score}.
  titles:
    auction: say Prize {auction.number} of {auction.number + count(prizes)}
  captions:
    on_offer: say Worth {at_stake}
    player:
      - if not empty(player.bid): say Last bid {top(player.bid)}
  quiet: [setting_out, auction]
  hide: stock

bots:
  shrewd:
    about: Bids what the prize is worth or up to two more, at random, and otherwise its lowest card.
    rules:
      bid_a_little_over: {action: bid, when: card.number - at_stake in 0..2}
      bid_high_for_a_big_prize: {action: bid, when: at_stake >= 10, highest: card.rank}
      bid: {lowest: card.rank}

tests:
  the higher bid takes the prize, and both cards are spent:
    moves: [bid K, bid A]
    expect: [P1.score == top(P1.won).number, P2.score == 0, count(P2.hand) == 12]
    illegal: [bid K]
  a bid stays in the hand until everyone has chosen:
    moves: bid K
    expect: [KS in P1.hand, to_move == P2]
    never_sees: {P2: bid K}
  a tie for highest loses the prize, even to a third player:
    players: 3
    moves: [bid K, bid K, bid 2]
    expect: [all(p.score == 0 for p in players), count(on_offer) == 1]
  a tied prize can carry over:
    options: {carry_over: true, suit_length: 3}
    moves: [bid A, bid A, bid 3, bid 2]
    expect: count(P1.won) == 2
  equal bids all the way tie the game:
    options: {suit_length: 2}
    moves: [bid A, bid A, bid 2, bid 2]
    expect: [over, P1.payoff == 0, P2.payoff == 0]
