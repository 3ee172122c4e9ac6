# yaml-language-server: $schema=../schemas/rules.schema.json
extends: kits/tricks
name: Bridge
about: >
  Contract bridge with duplicate scoring. P1 is North, and partners sit opposite. A bid promises six tricks more
  than its level, with a trump suit or none, and has to beat the last: by level, or in the order clubs, diamonds,
  hearts, spades, notrump. You may double the other side's bid, or redouble their double. Three passes fix the
  contract, and its declarer is whichever partner first named its denomination. After the opening lead the other
  partner, dummy, lays their hand face up, and declarer plays both. Follow suit if you can. Each trick bid scores 20
  in clubs or diamonds and otherwise 30, with 10 more for notrump. A contract worth 100 is a game, and earns 300, or
  500 when vulnerable; a smaller one earns 50. Slams and overtricks add more, and a failed contract pays the
  defenders. The board's number sets the dealer and who is vulnerable. With only one table there are no results to
  compare, so the higher total wins. Every trick is played out: there are no claims, and no alerts.
source: Traditional. Dealer and vulnerability are from Law 2 of the Laws of Duplicate Bridge
players: 4
teams:
  north_south: [P1, P3]
  east_west: [P2, P4]
deck: standard

options:
  deals: {default: 16, range: 1..128, about: "How many boards to play, counting any that are passed out"}
  first_board: {default: 1, range: 1..16, about: The number of the first board}

names:
  denomination: [clubs, diamonds, hearts, spades, notrump]
  doubling: [undoubled, doubled, redoubled]

records:
  offer: {level: number, denomination: denomination}
  bid_made: {bidder: player, offer: offer}

define:
  vulnerable_on_board:
    north_south: "[2, 4, 5, 7, 10, 12, 13, 15]"
    east_west: "[3, 4, 6, 7, 9, 10, 13, 16]"
  trump_suit(strain): none if strain == notrump else suits[position(strain, denomination)]
  trumps: trump_suit(contract.denomination)
  partner(who): next(who, 2)
  bidders: top(bids).bidder.team
  first_to_name(strain): first(b.bidder for b in bids if b.bidder.team == bidders and b.offer.denomination == strain)
  defenders: next(declarer).team
  dummy: partner(declarer)
  # The seats whose cards are played, which for dummy is not who chooses them.
  seat_to_play: next(turn, count(trick))
  seat_winning: best_card.came_from.owner

  # Scoring.
  by_vulnerability(no, yes): yes if declarer.team.vulnerable else no
  multiple: {undoubled: 1, doubled: 2, redoubled: 4}
  trick_value: {clubs: 20, diamonds: 20, else: 30}
  contract_points: >
    multiple[stakes]
    * (contract.level * trick_value[contract.denomination] + (10 if contract.denomination == notrump else 0))
  game_bonus: by_vulnerability(300, 500) if contract_points >= 100 else 50
  slam_bonus:
    6: by_vulnerability(500, 750)
    7: by_vulnerability(1000, 1500)
    else: 0
  insult_bonus: {undoubled: 0, doubled: 50, redoubled: 100}
  overtrick_value: >
    trick_value[contract.denomination] if stakes == undoubled else by_vulnerability(50, 100) * multiple[stakes]
  points_for_making(overtricks): >
    contract_points + game_bonus + slam_bonus[contract.level] + insult_bonus[stakes] + overtricks * overtrick_value
  doubled_undertrick:
    1: by_vulnerability(100, 200)
    2..3: by_vulnerability(200, 300)
    else: 300
  penalty(undertricks): >
    undertricks * by_vulnerability(50, 100) if stakes == undoubled
    else sum(doubled_undertrick[n] for n in 1..undertricks) * multiple[stakes] // 2

  # For the bot.
  high_card_points: sum(max(c.number - 10, 0) for c in player.hand)
  held(suit): count(c for c in player.hand if c.suit == suit)
  length(strain): held(trump_suit(strain))
  bids_by(who): b.offer for b in bids if b.bidder == who
  partners_bid: top(bids_by(partner(player)))
  we_opened: first(b.bidder for b in bids if b.bidder.team == player.team)
  # What the two hands need between them for each level. An opening shows 13, and a reply shows this less 13.
  needs:
    notrump: {1: 19, 2: 23, 3: 25, 6: 33, 7: 37, else: 99}
    hearts..spades: {1: 19, 2: 20, 3: 23, 4: 25, 6: 33, 7: 37, else: 99}
    else: {1: 19, 2: 20, 3: 23, 5: 28, 6: 33, 7: 37, else: 99}
  combined_points: >
    high_card_points + 13 if we_opened != player
    else high_card_points - 13 + needs[partners_bid.denomination][partners_bid.level]
  our_denomination: >
    partners_bid.denomination if we_opened == player or length(partners_bid.denomination) >= 4
    or (length(partners_bid.denomination) == 3 and partners_bid.denomination >= hearts) else notrump
  height(card): (card.suit == trumps, card.rank)
  wins(card): strength(card) > strength(best_card)
  is_master(card): all(c in out_of_play for c in all_cards if c.suit == card.suit and c.rank > card.rank)

routines:
  collect_trick:
    do: [set taker.team.tricks_won += 1, inherited]

phases:
  round:
    repeat_until: round.number == deals
    deal: {hand: 13}
    vars:
      board: first_board + round.number - 1
      dealer: next(P1, board - 1)
      vulnerable: {start: "(board - 1) % 16 + 1 in vulnerable_on_board[team]", per: team}
      bids: {type: list of bid_made, display: false}
      passes: {start: 0, display: false}
      contract: {type: offer}
      stakes: undoubled
      declarer: {type: player}
      tricks_won: {start: 0, per: team}
    phases:
      auction:
        goes_before: tricks
        turns_from: dealer
        repeat_until: passes == (4 if contract == none else 3)
        actions:
          pass:
            about: Make no bid. You may still bid at your next turn.
            do: set passes += 1
          double:
            about: Raise the stakes on the other side's bid, until someone bids again.
            when: contract != none
            must:
              only_the_other_side: {that: bidders != player.team, about: You cannot double your own side's bid.}
              not_yet_doubled: stakes == undoubled
            do: [set stakes = doubled, set passes = 0]
          redouble:
            about: Raise the stakes again, when your side's bid has been doubled.
            when: contract != none
            must:
              only_your_own_side: {that: bidders == player.team, about: You can only redouble your own side's bid.}
              only_after_a_double: stakes == doubled
            do: [set stakes = redoubled, set passes = 0]
          bid:
            about: Offer to take six tricks more than this level, with these trumps.
            pick: {level: 1..7, strain: denomination}
            must:
              outbid:
                when: contract != none
                that: offer(level, strain) > contract
                about: Bid a higher level, or the same level in a higher denomination.
            do:
              - set contract = offer(level, strain)
              - set bids += bid_made(player, contract)
              - set declarer = first_to_name(strain)
              - set stakes = undoubled
              - set passes = 0
      announcing:
        goes_before: tricks
        do:
          - if contract == none:
              - say Board {board} is passed out.
              - end this round
          - say {declarer} is declarer in {contract}, {stakes}.
      tricks:
        turns_from: next(declarer)
        prompt: Play from {seat_to_play}'s hand.
        do:
          - each seat in around(turn):
              - ask declarer if seat == dummy else seat
              - if tricks.number == 1 and seat == turn: turn dummy.hand face up
          - let taker = seat_winning
          - say {taker} takes the trick with {best_card}.
          - run collect_trick(taker)
          - next_turn taker
        actions:
          play:
            about: Play a card to the trick. Declarer also plays dummy's cards.
            pick: {card: seat_to_play.hand}
      counting:
        do:
          - let extra = declarer.team.tricks_won - 6 - contract.level
          - if extra >= 0:
              - say {declarer} makes {contract} with {declarer.team.tricks_won} tricks.
              - set declarer.team.score += points_for_making(extra)
          - else:
              - say {declarer} goes down {-extra} in {contract}.
              - set defenders.score += penalty(-extra)

win:
  most_points:
    highest: player.team.score
    payoff: player.team.score - next(player).team.score
payoff_range: -7600 * deals..7600 * deals

labels: {north_south: North-South, east_west: East-West, notrump: no trumps, tricks_won: tricks}

presentation:
  story:
    bid: say {player} bids {(level, strain)}.
    play:
      - if seat_to_play == player: inherited
      - else if empty(trick): say {player} leads {card} from dummy.
      - else: say {player} plays {card} from dummy.
  results:
    announcing:
      - if contract != none: say {dummy} is dummy.
  titles:
    round: say Board {board}
  captions:
    game:
      - if contract != none:
          - if passes < 3: "say Last bid: {contract}, by {top(bids).bidder}"
          - else: "say Contract: {contract}, with {declarer.team.tricks_won} of {contract.level + 6} tricks taken"
          - if stakes != undoubled: say {stakes}
    player:
      - if passes < 3 and not empty(bids_by(player)): say bid {bids_by(player)}
      - if passes == 3 and contract != none:
          - if player == declarer: say declarer
          - if player == dummy: say dummy
  quiet: play
  hide: [board, contract, stakes, declarer]

bots:
  natural:
    about: Opens its longest suit with 12 points, raises as far as the two hands allow, and wins tricks cheaply.
    rules:
      double: {when: contract.level >= 4 and high_card_points + 4 * contract.level >= 31}
      open:
        action: bid
        when: we_opened == none and high_card_points >= 12 and (level == 1 or (level == 2 and length(strain) >= 5))
        highest: (length(strain), -level, strain)
      raise:
        action: bid
        when: >
          partners_bid != none and count(bids_by(player)) < (2 if we_opened == player else 1)
          and strain == our_denomination and needs[strain][level] <= combined_points
        highest: level
      pass:
      cash_a_winner:
        action: play
        when: empty(trick) and is_master(card) and (card.suit != trumps or player == declarer)
        highest: height(card)
      lead_the_long_suit:
        action: play
        when: empty(trick)
        highest: (count(c for c in seat_to_play.hand if c.suit == card.suit), -card.number)
      leave_it_to_partner:
        action: play
        when: seat_winning.team == player.team and (count(trick) == 3 or height(best_card) >= (false, Q))
        lowest: height(card)
      third_hand_high:
        action: play
        when: count(trick) == 2 and card.suit == suit_led and wins(card)
        highest: card.rank
      win_cheaply:
        action: play
        when: wins(card) and (count(trick) > 1 or card.suit != suit_led or is_master(card))
        lowest: height(card)
      play: {lowest: height(card)}

# The tests of scoring play only the last trick of a board.
tests:
  a bid has to beat the last:
    moves: bid 1 hearts
    legal: [bid 1 spades, bid 1 notrump, bid 2 clubs]
    illegal: {bid 1 hearts: outbid, bid 1 diamonds: outbid}
  only opponents double, and only the bidders redouble:
    illegal: [double, redouble]
    then:
      - {moves: bid 7 notrump, only: [pass, double]}
      - {moves: pass, illegal: {double: only_the_other_side, redouble: only_after_a_double}}
      - {moves: [pass, double], only: [pass, redouble]}
      - {moves: pass, illegal: {double: not_yet_doubled, redouble: only_your_own_side}}
      - {moves: [pass, P3 redouble], only: pass}
  a new bid cancels a double:
    moves: [bid 1 clubs, double, redouble, bid 1 hearts]
    expect: stakes == undoubled
    legal: double
  three passes leave the fourth seat its turn, and four pass the board out:
    moves: [pass, pass, pass]
    legal: P4 bid 1 clubs
    then: {moves: pass, expect: [board == 2, to_move == P2, north_south.score == 0, east_west.score == 0]}
  declarer is the first of the winning side to name the denomination:
    moves: [bid 1 hearts, bid 2 hearts, pass, bid 2 spades, pass, pass, double, bid 3 hearts, pass, pass, pass]
    expect: [declarer == P2, trumps == hearts, to_move == P3]
  dummy is shown only after the opening lead, and sees no other hand:
    given: {P1.hand: 2H 9C, P2.hand: 3H 3C, P3.hand: AH 4C, P4.hand: 5H 5C}
    moves: [bid 1 spades, pass, pass, pass]
    never_sees: {P1: AH, P2: AH}
    then: {moves: P2 play 3H, sees: {P1: AH, P2: 4C, P4: 4C}, never_sees: {P3: 9C}}
  declarer plays for dummy, who follows suit and leads after taking a trick:
    given: {P1.hand: 2H 9C, P2.hand: 3H 3C, P3.hand: AH 4C, P4.hand: 5H 5C}
    moves: [bid 1 spades, pass, pass, pass, play 3H]
    expect: to_move == P1
    only: play AH
    illegal: {play 4C: follow_suit}
    then: {moves: [P1 play AH, P4 play 5H, P1 play 2H], expect: [turn == P3, to_move == P1], only: play 4C}
  nothing trumps in notrump:
    given: {P1.hand: AS 9C, P2.hand: 3H 3C, P3.hand: AD 4C, P4.hand: AC 5C}
    moves: [bid 1 notrump, pass, pass, pass, play 3H, play AD, play AC, play AS]
    expect: [east_west.tricks_won == 1, to_move == P2]
  board 16 is dealt by West with East and West vulnerable, and 17 is like 1:
    options: {first_board: 16}
    expect: [to_move == P4, east_west.vulnerable, not north_south.vulnerable]
    then: {moves: [pass, pass, pass, pass], expect: [to_move == P1, not any(t.vulnerable for t in teams)]}
  three notrump is a game:
    given: {P1.hand: AH, P2.hand: 2H, P3.hand: 3H, P4.hand: 4H, north_south.tricks_won: 9}
    moves: [bid 3 notrump, pass, pass, pass, play 2H, play 3H, play 4H, play AH]
    expect: north_south.score == 430
  overtricks do not make a game:
    given: {P1.hand: AH, P2.hand: 2H, P3.hand: 3H, P4.hand: 4H, north_south.tricks_won: 9}
    moves: [bid 2 hearts, pass, pass, pass, play 2H, play 3H, play 4H, play AH]
    expect: north_south.score == 170
  a double can:
    given: {P1.hand: AH, P2.hand: 2H, P3.hand: 3H, P4.hand: 4H, north_south.tricks_won: 8}
    moves: [bid 2 hearts, double, pass, pass, pass, play 2H, play 3H, play 4H, play AH]
    expect: north_south.score == 570
  a vulnerable small slam:
    options: {first_board: 5}
    given: {P1.hand: AH, P2.hand: 2H, P3.hand: 3H, P4.hand: 4H, north_south.tricks_won: 11}
    moves: [bid 6 hearts, pass, pass, pass, play 2H, play 3H, play 4H, play AH]
    expect: north_south.score == 1430
  four down doubled costs 800 when not vulnerable:
    options: {deals: 1}
    given: {P1.hand: AH, P2.hand: 2H, P3.hand: 3H, P4.hand: 4H, north_south.tricks_won: 5}
    moves: [bid 4 hearts, double, pass, pass, pass, play 2H, play 3H, play 4H, play AH]
    expect: [east_west.score == 800, P1.payoff == -800, "winners == [P2, P4]"]
  the bot raises an opening to game with 13 points and a fit:
    given: {P3.hand: AS KS 5S 4S AH 3H 2H QD 3D 2D 4C 3C 2C}
    moves: [bid 1 spades, pass]
    bot: {natural: bid 4 spades}
