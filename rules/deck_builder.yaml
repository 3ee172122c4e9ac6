# yaml-language-server: $schema=../schemas/rules.schema.json
name: Towpath
about: >
  A deck builder about canal boats. You start with seven Turnips, two Silt and a Mule, and hold five cards.
  On your turn you have two hours, which you spend playing crew from your hand onto your barge. Then sell the
  cargo in your hand, discard the whole hand, and buy as many cards as your coins allow. Hours and coins do not
  keep. Cards that you buy or take go to your discard pile, which is shuffled when your deck runs out; cards
  that you scrap leave the game. Last, draw five cards. Your crew are discarded as your next turn starts.
  Landmarks score while you own them, but clog your hand. The game ends with the round in which the last
  Aqueduct goes, or after 20 rounds. The highest score wins, and a tie is shared.
source: An original game
players: {min: 2, max: 4}

options:
  rounds: {default: 20, range: 1..100, about: The most turns that each player gets}

# The list is a pool of kinds. Each player gets a starter deck, and the market holds the list's own copies.
cards: deck_builder/cards.csv
decks:
  starter: {zone: deck, cards: {turnips: 7, silt: 2, mule: 1}}
  market: {zone: supply, cards: deck_builder/cards.csv}

zones:
  supply: {per: kind, seen_by: all, layout: pile}
  ahead: {seen_by: all, about: The cards that a Pilot has turned up}
  deck: {per: player, refill: discard}
  hand: {per: player, seen_by: owner}
  barge: {per: player, seen_by: all, layout: fan}
  discard: {per: player, seen_by: all, layout: pile}

vars:
  # Bots count with this, since looking through a hidden deck would make them guess, which is slower.
  gained: {start: 0, per: [player, kind], display: false}

define:
  held(sort): c for c in player.hand if c.type == sort
  rivals: p for p in around(player) if p != player and not any(c.kind == watchdog for c in p.barge)
  on_sale: k for k in kinds if k.type != junk and not empty(supply[k])
  # For the bots.
  income: sum(k.coins * player.gained[k] for k in kinds)
  late: round.number > rounds - 4 or count(supply.aqueduct) <= count(players)
  wanted: {dredger: 1, watchdog: 3, cook: 2, toll_keeper: 1, shire_horse: 2, porcelain: 5, else: 0}

# The `effect` column of the list runs these.
routines:
  haul:
    inputs: {n: number}
    do: draw up to n from player.deck
  gain:
    inputs: {what: kind, who: player}
    when: not empty(supply[what])
    do:
      - draw 1 from supply[what] to who.discard
      - set who.score += what.points
      - set who.gained[what] += 1
  take_one:
    inputs: {limit: number}
    prompt: Take a card that costs up to {limit}?
    actions:
      take:
        pick: {what: k for k in on_sale if k.cost <= limit}
        note: costs {what.cost}
        do: run gain(what, player)
      pass: {automatic: true}
  scrap_one:
    result: {type: card}
    prompt: Scrap a card?
    actions:
      scrap:
        pick: {card: player.hand}
        do:
          - move card to out_of_play face up
          - set player.score -= card.points
          - return card
      pass: {automatic: true}
  fetch:
    inputs: {pile: zone}
    when: not empty(pile)
    prompt: Put a card into your hand.
    actions:
      fetch:
        pick: {card: pile}
        do: move card to player.hand
  imitate:
    when: any(c.kind != apprentice for c in player.barge)
    prompt: Which card does the Apprentice copy?
    actions:
      copy:
        pick: {card: c for c in player.barge if c.kind != apprentice}
        do: run card.effect
  pay_toll:
    ask: p for p in rivals if count(p.hand) >= 5
    prompt: Discard a card for the Toll Keeper.
    actions:
      discard:
        pick: {card: player.hand}
        do: move card to player.discard

phases:
  setup:
    do:
      - each p in players:
          - set p.score = sum(c.points for c in p.deck)
          - draw 5 from p.deck to p.hand
  round:
    repeat_until: round.number == rounds or empty(supply.aqueduct)
    phases:
      day:
        turns_from: P1
        repeat_until: day.number == count(players)
        vars: {hours: 2, coins: 0}
        # Crew stay out until now, so that a Watchdog guards through the others' turns.
        do: move player.barge to player.discard
        phases:
          work:
            repeat_until: false
            actions:
              play:
                about: Spend hours on a crew card.
                pick: {card: held(crew)}
                must: {enough_hours: card.hours <= hours}
                note: "{card.hours} h"
                do:
                  - move card to player.barge
                  - set hours -= card.hours
                  - run card.effect
              sell:
                about: Sell your cargo, discard your hand and go shopping.
                automatic: true
                do:
                  - set coins += sum(c.coins for c in player.hand)
                  - move player.hand to player.discard
                  - end work
          shop:
            repeat_until: coins == 0
            actions:
              buy:
                about: Pay for a card, which goes to your discard pile.
                pick: {what: on_sale}
                must: {enough_coins: what.cost <= coins}
                note: costs {what.cost}
                do:
                  - set coins -= what.cost
                  - run gain(what, player)
              done: {about: End your turn., automatic: true, do: end shop}
          rest:
            do: run haul(5)

win:
  most_points: {highest: player.score}

labels: {what: card, ahead: water ahead}

presentation:
  story:
    round: say Round {round.number} begins.
    sell:
      - let purse = coins + sum(c.coins for c in player.hand)
      - if empty(held(cargo)): say {player} has no cargo, and {purse} to spend.
      - else: say {player} sells {held(cargo)}, and has {purse} to spend.
    buy: say {player} buys {what} for {what.cost}.
    discard: say {player} discards {card} for the Toll Keeper.
    gain:
      - if who != player: say {who} has to take {what}.
  titles:
    round: say Round {round.number} of {rounds}
    day: []
    work: say {player}'s work
    shop: say {player}'s shopping
    sell: say Sell cargo
    done: say End turn
    take_one.pass: say Take nothing
    scrap_one.pass: say Scrap nothing
  captions:
    hand: say Sells for {sum(c.coins for c in zone)}
  quiet: [setup, day, sell, gain, scrap]
  card_face: [cost, hours, type]

bots:
  skipper:
    about: Scraps its weak cards, hires a few crew who draw and earn, and then buys landmarks.
    rules:
      play: {lowest: "(card.hours, -card.cost)"}
      scrap: {when: card.kind == silt or card.kind == turnips and income >= 2 and not late, lowest: card.cost}
      landmark: {action: buy, when: what == aqueduct or late and what.points > 0, highest: what.points}
      improve: {action: buy, when: "player.gained[what] < wanted[what]", highest: what.cost}
      discard: {lowest: "(card.type == crew, card.coins)"}
      stop: {action: [sell, done, pass]}
  money:
    about: Buys only cargo and landmarks. It is the plan to beat.
    rules:
      play:
      landmark: {action: buy, when: what == aqueduct or late and what.points > 0, highest: what.points}
      cargo: {action: buy, when: what.coins > 1, highest: what.coins}
      discard: {lowest: card.coins}
      stop: {action: [sell, done, pass]}

tests:
  each player starts with ten cards, two of them Silt:
    expect: [count(P2.hand) == 5, count(P2.deck) == 5, P2.score == -2, count(supply.aqueduct) == 8]
  cargo pays for any number of cards, and the turn ends with a new hand:
    after: setup
    given: {P1.hand: turnips timber porcelain silt}
    moves: [sell, buy mooring]
    expect: [coins == 4, top(P1.discard).kind == mooring, P1.score == -1]
    illegal: {buy cook: enough_coins}
    then:
      moves: buy timber
      expect: [turn == P2, count(P1.hand) == 5]
  crew cost hours, and the next player has two again:
    after: setup
    given: {P1.hand: mudlark mule cook}
    moves: play mudlark
    only: [play cook, sell]
    illegal: {play mule: enough_hours}
    then:
      moves: [sell, done]
      expect: [hours == 2, coins == 0]
  an empty deck is refilled from the discards:
    after: setup
    given: {P1.hand: mule, P1.deck: "", P1.discard: timber timber timber}
    moves: play mule
    expect: [count(P1.hand) == 2, count(P1.deck) == 1, empty(P1.discard)]
  the round is played out after the last Aqueduct:
    after: setup
    given: {P1.hand: porcelain porcelain porcelain porcelain timber, supply.aqueduct: aqueduct}
    moves: [sell, buy aqueduct, buy footbridge]
    illegal: [buy aqueduct, buy silt]
    then:
      moves: [done, P2 sell, done]
      expect: [P1.score == 12, "winners == [P1]"]
  the game ends when the rounds run out:
    options: {rounds: 1}
    moves: [sell, done, sell, done]
    expect: [over, "winners == [P1, P2]"]

  Mule, Shire Horse, Lamplighter and Steam Tug draw:
    after: setup
    given:
      P1.hand: mule shire_horse lamplighter steam_tug
      P1.deck: timber timber timber timber timber timber timber timber timber timber timber timber timber
    moves: [play mule, play shire_horse]
    expect: [count(P1.deck) == 8, hours == 0]
    then:
      - {moves: play lamplighter, expect: [count(P1.deck) == 7, hours == 2]}
      - {moves: play steam_tug, expect: [count(P1.deck) == 1, hours == 0]}
  Dredger draws one and scraps two:
    after: setup
    given: {P1.hand: dredger silt turnips, P1.deck: silt}
    moves: [play dredger, scrap silt, scrap silt]
    expect: [count(P1.hand) == 1, P1.score == 0]
    only: sell
  Innkeeper and Painter show landmarks, and pay for them:
    after: setup
    given: {P1.hand: innkeeper painter mooring footbridge porcelain}
    moves: [play innkeeper, play painter]
    expect: [coins == 6, P1.score == -2 + 4]
  Porter swaps landmarks and junk:
    after: setup
    given: {P1.hand: porter mooring silt turnips, P1.deck: timber timber timber timber}
    moves: play porter
    expect: [count(P1.discard) == 2, count(P1.hand) == 4, turnips in P1.hand]
  Tinker pays only for a scrapped card:
    after: setup
    given: {P1.hand: tinker tinker mooring}
    moves: [play tinker, pass]
    expect: coins == 0
    then:
      moves: [play tinker, scrap mooring]
      expect: [coins == 2, P1.score == -3]
  Angler fetches a discard:
    after: setup
    given: {P1.hand: angler, P1.discard: porcelain silt}
    moves: [play angler, fetch porcelain]
    expect: [porcelain in P1.hand, count(P1.discard) == 1]
  Pilot keeps one of three:
    after: setup
    given: {P1.hand: pilot, P1.deck: silt timber mooring porcelain}
    moves: play pilot
    only: [fetch silt, fetch timber, fetch mooring]
    then:
      moves: fetch timber
      expect: [timber in P1.hand, count(P1.discard) == 2]
  Recruiter takes a card that costs up to 6:
    after: setup
    given: {P1.hand: recruiter}
    moves: play recruiter
    illegal: take steam_tug
    then:
      moves: take footbridge
      expect: [footbridge in P1.discard, P1.score == 2]
  Boatwright trades up by 4:
    after: setup
    given: {P1.hand: boatwright timber}
    moves: [play boatwright, scrap timber]
    legal: take porcelain
    illegal: take aqueduct
    then: {moves: pass, expect: empty(P1.discard)}
  Cook, Apprentice and Foreman:
    after: setup
    given: {P1.hand: cook apprentice foreman}
    moves: [play cook, play apprentice]
    only: copy cook
    then:
      - {moves: copy cook, expect: [hours == 4, coins == 4]}
      - {moves: play foreman, expect: coins == 4 + 6}
  Mudlark hands out Silt:
    players: 3
    after: setup
    given: {P1.hand: mudlark}
    moves: play mudlark
    expect: [coins == 2, silt in P2.discard, P3.score == -3, P1.score == -2]
  Toll Keeper takes a card only from a full hand:
    after: setup
    given: {P1.hand: toll_keeper toll_keeper, P2.hand: timber timber timber timber mooring}
    moves: [play toll_keeper, P2 discard mooring, play toll_keeper]
    expect: [coins == 6, count(P2.hand) == 4, to_move == P1]
  Watchdog guards until its owner's next turn:
    after: setup
    given: {P1.hand: watchdog, P2.hand: cook mudlark toll_keeper}
    moves: play watchdog
    expect: [coins == 1, count(P1.hand) == 1]
    then:
      moves: [sell, done, play cook, play mudlark, play toll_keeper, sell, done]
      expect: [P1.score == -2, count(P1.hand) == 5, empty(P1.barge)]

  the skipper hires crew where money buys cargo:
    after: setup
    given: {P1.hand: porcelain turnips}
    moves: sell
    bot: {skipper: buy cook, money: buy timber}
