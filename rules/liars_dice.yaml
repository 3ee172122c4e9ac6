# yaml-language-server: $schema=../schemas/rules.schema.json
name: Liar's Dice
about: >
  Everyone rolls their dice in secret. In turn, bid how many dice on the whole table show a face: `bid 3 5`
  claims at least three 5s. Ones are wild and count as any face. Each bid names more dice than the last, or
  as many of a higher face. Or call the last bidder a liar, and the cups are lifted: whoever was wrong loses
  a die and opens the next round. The last player with dice wins. No bid may exceed the dice in play.
source: Traditional, in the common-hand form
players: {min: 2, max: 6, default: 2}

options:
  dice_each: {default: 5, range: 1..6, about: Dice that each player starts with}
  wild: {default: ones, values: [ones, sixes, nothing], about: The face that counts as any other}
  spot_on: {default: false, about: "You may call a bid exact. If it is, everyone else loses a die"}
  deals: {default: 1000000, range: 1..1000000, about: Most dice wins after this many rounds. No game reaches the default}

dice:
  cup: {count: dice_each, per: player, seen_by: owner}

records:
  claim: {quantity: number, face: number}

vars:
  opener: {start: P1, display: false}

define:
  # For other dice, change this, so that the bids follow.
  wild_face: {ones: 1, sixes: 6, nothing: 0}
  matching(cups, face): count(d for d in cups if d.face in [face, wild_face[wild]])
  all_dice: d for p in players for d in p.cup
  dice_in_play: sum(count(p.cup) for p in players)
  found: matching(all_dice, last_bid.face)
  # For the bot: how many of a face to expect, times the sides of a die.
  chances(face): 1 if wild == nothing or face == wild_face[wild] else 2
  expected(face): count(faces) * matching(player.cup, face) + chances(face) * (dice_in_play - count(player.cup))
  bid_safety(quantity, face): expected(face) + count(faces) // 2 - count(faces) * quantity

routines:
  lift_the_cups:
    do:
      - each p in players if p.active: reveal p.cup
      - say The count is {found}, against a bid of {last_bid.quantity}.
  lose_a_die:
    discloses: The loser is named once every cup has been shown.
    inputs: {who: player}
    do:
      - say {who} loses a die.
      - move top(who.cup) to out_of_play
      - set who.active = not empty(who.cup)
      - set opener = who if who.active else next(who)
  reward_an_exact_call:
    do:
      - each p in reversed(around(player) - player): run lose_a_die(p)

phases:
  round:
    repeat_until: round.number == deals or count(p for p in players if p.active) == 1
    vars:
      last_bid: {type: claim}
      bidder: {type: player}
    do:
      - each p in players if p.active: roll p.cup
    phases:
      bidding:
        turns_from: opener
        prompt: "{dice_in_play} dice are in play."
        actions:
          bid:
            about: Claim that at least this many dice show this face.
            pick:
              quantity: 1..dice_in_play
              face: faces
            must:
              bid_higher:
                when: last_bid != none
                that: claim(quantity, face) > last_bid
                about: Bid more dice, or as many of a higher face.
            do:
              - set last_bid = claim(quantity, face)
              - set bidder = player
          liar:
            about: Say that there are fewer than the last bid claims.
            when: last_bid != none
            do:
              - run lift_the_cups
              - run lose_a_die(bidder if found < last_bid.quantity else player)
              - end bidding
          exact:
            about: Say that the last bid is exactly right.
            when: spot_on and last_bid != none
            do:
              - run lift_the_cups
              - if found == last_bid.quantity: run reward_an_exact_call
              - else: run lose_a_die(player)
              - end bidding

win:
  most_dice: {highest: count(player.cup)}

labels: {liar: Liar!, exact: spot on, quantity: number of dice}

presentation:
  story:
    round: say The cups are shaken, with {dice_in_play} dice in play.
    bid:
      - if quantity == 1: say {player} bids a single {face}.
      - else:
          - match face:
              1: say {player} bids {quantity} ones.
              2: say {player} bids {quantity} twos.
              3: say {player} bids {quantity} threes.
              4: say {player} bids {quantity} fours.
              5: say {player} bids {quantity} fives.
              6: say {player} bids {quantity} sixes.
              else: say {player} bids {quantity} {face}s.
    liar: say {player} calls {bidder} a liar.
    exact: say {player} calls the bid spot on.
  results:
    lose_a_die:
      - if not who.active: say {who} is out.
  titles:
    bidding:
      - if last_bid == none: say Opening bid
      - else if last_bid.quantity == 1: say {bidder}'s bid is one {last_bid.face}
      - else: say {bidder}'s bid is {last_bid.quantity} dice showing {last_bid.face}
  captions:
    game:
      - if wild == ones: say Ones are wild
      - else if wild == sixes: say Sixes are wild
  quiet: [round, lose_a_die]
  pause: lift_the_cups
  hide: [last_bid, bidder]

bots:
  counter:
    about: Expects the unseen dice to fall evenly, calls a bid that is well above that, and raises as safely as it can.
    rules:
      liar: {when: "bid_safety(last_bid.quantity, last_bid.face) < 0"}
      bid: {when: "bid_safety(quantity, face) >= 0", highest: "bid_safety(quantity, face)"}
      nothing_safe_to_bid: {action: liar, when: "matching(player.cup, last_bid.face) < last_bid.quantity"}
      bluff: {action: bid, highest: "bid_safety(quantity, face)"}

tests:
  a bid names more dice or a higher face, and nobody opens with a call:
    illegal: [liar, bid 11 2]
    then:
      moves: bid 3 4
      legal: [bid 3 5, bid 4 2, liar]
      illegal: {bid 3 4: bid_higher, bid 2 6: bid_higher}
  wild ones make a bid good, so the caller loses a die and opens:
    options: {dice_each: 2}
    rolls: 1 4 4 6
    moves: [bid 3 4, liar]
    expect: [count(P1.cup) == 2, count(P2.cup) == 1, to_move == P2, last_bid == none]
  without wilds the same bid is a lie:
    options: {dice_each: 2, wild: nothing}
    rolls: 1 4 4 6
    moves: [bid 3 4, liar]
    expect: [count(P1.cup) == 1, to_move == P1]
    illegal: [bid 4 2]
  a wild die counts once in a bid on its own face:
    options: {dice_each: 1}
    rolls: 1 4
    moves: [bid 2 1, liar]
    expect: winners == [P2]
  a player with no dice is out, and the next one opens:
    players: 3
    options: {dice_each: 1}
    rolls: 2 3 4
    moves: [bid 1 6, liar]
    expect: to_move == P2
    then: {moves: [bid 1 2, bid 1 3], expect: to_move == P2}
  an exact call costs everyone else a die, and a wrong one costs the caller:
    players: 3
    options: {dice_each: 2, spot_on: true}
    rolls: 1 4 4 6 2 3 5 5 5 5
    moves: [bid 3 4, exact]
    expect: ["[count(p.cup) for p in players] == [1, 2, 1]", to_move == P3]
    then: {moves: [bid 3 5, exact], expect: not P1.active}
  the bot calls a wild claim:
    rolls: 2 2 3 3 4 2 2 3 3 4
    moves: bid 5 6
    bot: {counter: liar}
  the bot does not call a bid that its own dice make good:
    options: {dice_each: 1}
    rolls: 3 6
    moves: bid 1 6
    bot: {counter: bid 2 6}
