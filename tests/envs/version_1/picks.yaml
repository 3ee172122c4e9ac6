name: Picks
about: A pick of every type, wide ranges, and picks that are only sometimes made.
players: 3
teams: {pair: [P1, P3], single: [P2]}
names:
  strain: [minor, major, plain]
records:
  call: {level: number, strain: strain}
  deal_done: {offer: call, cards: list of card, witness: player}
deck: {ranks: 1..4, suits: standard, copies: 2, cards: {joker: {copies: 2}}}
dice:
  cup: {count: 3, faces: [sun, moon, star], per: player}
zones:
  hand: {per: player, seen_by: owner}
  row: {piles: 3, seen_by: all}
deal: {hand: 4, row: 1}
vars:
  best: {type: call}
  history: {type: list of deal_done}
  order: {type: list of player}
  pot: 0
phases:
  play:
    turns_from: P2
    repeat_until: play.number == 30
    do:
      - ask player
      - if play.number % 5 == 0: ask around(next(player)) in order
    actions:
      bid:
        pick: {offer: "call(n, s) for n in [2, 1, 2] for s in reversed(strain)"}
        must: {outbid: best == none or offer > best}
        do: set best = offer
      sign:
        when: best != none
        pick:
          pact: deal_done(best, cards, w) for cards in 0..1 of player.hand for w in [none, next(player)]
        do:
          - set history = top(history + pact, 3)
          - set best = none
      bet:
        when: play.number % 13 == 0
        pick: {side: teams, amount: -2000..3000}
        do: [set pot += amount, set side.score += amount % 3]
      nudge:
        pick: {amount: 1..15}
        must: {odd: amount % 2 == 1}
        do: set pot -= amount
      shift:
        pick:
          card: player.hand + row[1]
          pile: row - card.zone
          suit: {from: suits, when: card.kind == joker}
          extra: {from: 1..2 of player.hand - card, when: card.rank == 1}
        must_if_able:
          impossible: card.number > 9
          low: card.number < 4
        do: [move extra + card to bottom of pile, draw up to 1, "if suit == hearts": set pot += 1]
      rank_them:
        pick: {two: "2 of reversed(players)", agree: "[true, false]"}
        do: set order = two if agree else reversed(two)
      pair_up:
        pick: {both: "(c, c.rank) for c in player.hand"}
        do: set player.score += position(both[1], player.hand)
      guess:
        pick: {face: "d.face for d in player.cup", dice: 0..1 of player.cup, maybe: "[none, 2, -1]"}
        do: [roll dice, set player.score += count(d for d in player.cup if d.face == face)]
bots:
  exact:
    rules:
      bet: {pick: {amount: pot // 2 - 7}}
      bid: {highest: offer}
      shift: {when: suit != spades, lowest: "(count(extra), pile.number)"}
win:
  lowest_score: {lowest: player.score + player.team.score}
