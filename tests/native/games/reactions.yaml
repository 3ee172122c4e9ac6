name: Reactions
about: Triggers, modifiers, and every way of leaving a routine or phase early.
players: {min: 2, max: 4, default: 3}
deck: {ranks: 1..6, suits: standard}
decks:
  omens: {cards: {storm: {copies: 2}, calm: {copies: 3}}, zone: sky}
zones:
  hand: {per: player, seen_by: owner}
  discard: {seen_by: all}
  past: {seen_by: all}
  stock: {refill: {from: discard, keep: 2}}
  sky: {seen_by: nobody, refill: past}
vars:
  trail: 0
  scars: {start: 0, per: card}
  visits: {start: 0, per: zone}
define:
  fee(who): 2
  targets: players - player
  effect: {storm: charge, calm: none}
modifiers:
  poor: {of: fee, when: who.score < 0, value: value // 2}
  stormy: {of: fee, when: not empty(past), add: count(past), priority: 2}
  oneself: {of: targets, when: trail % 2 == 0, add: "[player]"}
routines:
  mark:
    inputs: {step: number}
    do: set trail = (trail * 31 + step) % 1000003
  charge:
    inputs: {who: player, amount: {default: 1}}
    result: 0
    do:
      - if who.score < -12: return -1
      - set who.score -= amount + fee(who)
      - check_win
      - if trail % 11 == 0: ask next(who)
      - if amount > 1: run result = charge(next(who), amount - 1)
      - set result += amount
    always: [run mark(amount), "if trail % 5 == 0": ask who]
    actions:
      grumble: {do: set result += 1}
      storm_off: {do: end turn}
  auction:
    inputs: {price: {default: 0}}
    result: {type: player}
    turns_from: next(player)
    repeat_until: price > 3
    actions:
      raise: {do: [set price += 1, set result = player]}
      settle: {do: return}
      abandon: {do: end this round}
    always: run mark(price)
phases:
  round:
    repeat_until: round.number == 3
    deal: {hand: 3}
    vars: {spent: {start: 0, per: player}}
    phases:
      play:
        turns_from: players[round.number % count(players) + 1]
        repeat_until: play.number == 8
        actions:
          toll:
            pick: {who: targets}
            do:
              - run paid = charge(who, amount=3)
              - set player.spent += paid
              - next_turn who
          throw:
            pick: {cards: 1..2 of player.hand}
            do: [move cards to discard, draw up to 1]
          omen:
            do: [draw 1 from sky to past, "run effect[top(past).kind](who=player)"]
          sell:
            do:
              - run buyer = auction
              - match trail % 4:
                  0: end play
                  1..2: set direction = -direction
                  else: gather sky
              - if buyer != none: set buyer.active = buyer == player or not buyer.active
        always:
          - each p in players if p.spent > 0 by -p.spent: run mark(p.number)
    always: run mark(7)
triggers:
  bribe:
    before: charge
    for: who
    optional: true
    pick: {card: player.hand}
    do: [move card to discard, "if card.number > 4": cancel, set amount -= 1]
  gloat:
    after: charge
    for: players - who
    when: result > 1
    priority: 1
    do: [set result -= 1, run mark(player.number)]
  lull: {before: play, when: trail % 7 == 3, do: cancel}
  bruise:
    enters: discard
    do: [set zone.visits += 1, "each c in cards": set c.scars += zone.visits]
  refresh:
    leaves: hand
    when: empty(zone)
    optional: true
    do: draw up to 2 to bottom of zone
bots:
  tame:
    rules:
      bribe: {lowest: card.scars}
      quiet: {action: [settle, grumble], during: [auction, charge]}
win:
  ruined: {ends_when: any(p.score < -25 for p in players), winner: player.score > -10}
  done: {highest: player.score, payoff: trail % 10 - player.number}
