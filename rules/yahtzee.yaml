# yaml-language-server: $schema=../schemas/rules.schema.json
name: Yahtzee
about: >
  Roll five dice, reroll any of them up to twice, then fill one box. An upper total of 63 earns 35 more.
  Five alike is no full house, but once your Yahtzee box is filled it is a joker: it must fill its own
  upper box if that is open, otherwise any lower box at full value, otherwise an upper box with 0. A joker
  earns 100 more if your Yahtzee box holds 50. The highest total after thirteen rounds wins; ties are shared.
source: The standard rules, with the forced joker
players: {min: 1, max: 8, default: 3}

dice:
  cup: {count: 5, faces: 1..6}

combos:
  three_alike: {of_a_kind: 3}
  four_alike: {of_a_kind: 4}
  five_alike: {of_a_kind: 5}
  three_and_two: {groups: [3, 2]}
  run_of_four: {run: 4}
  run_of_five: {run: 5}

define:
  pips: sum(die.face for die in cup)
  showing(n): sum(die.face for die in cup if die.face == n)
  commonest: highest(die.face for die in cup by (count(d for d in cup if d.face == die.face), die.face))
  joker: yahtzee not in unscored(player) and has(cup, five_alike)
  fixed_scores: {full_house: 25, small_straight: 30, large_straight: 40, yahtzee: 50}

scoring:
  upper:
    once_each: true
    categories:
      ones: showing(1)
      twos: showing(2)
      threes: showing(3)
      fours: showing(4)
      fives: showing(5)
      sixes: showing(6)
    bonus: 35 if total >= 63 else 0
  lower:
    once_each: true
    categories:
      three_of_a_kind: pips if has(cup, three_alike) else 0
      four_of_a_kind: pips if has(cup, four_alike) else 0
      full_house: fixed_scores[full_house] if joker or has(cup, three_and_two) else 0
      small_straight: fixed_scores[small_straight] if joker or has(cup, run_of_four) else 0
      large_straight: fixed_scores[large_straight] if joker or has(cup, run_of_five) else 0
      yahtzee: fixed_scores[yahtzee] if has(cup, five_alike) else 0
      chance: pips
  extras:
    categories:
      yahtzee_bonus: 100

phases:
  play:
    turns_from: P1
    repeat_until: empty(unscored(player))
    vars: {rerolls_left: 2}
    do:
      - roll cup
      - while true: ask player
    actions:
      reroll:
        about: Roll the dice that you name again, at most twice a turn.
        pick:
          dice: 1..count(cup) of cup
        must:
          two_rerolls_at_most: rerolls_left > 0
        do:
          - roll dice
          - set rerolls_left -= 1
      score:
        about: Fill one box, and end your turn.
        note: "{worth(box)}"
        pick:
          box: upper + lower
        must:
          fill_each_box_once: box in unscored(player)
        must_if_able:
          joker_fills_its_own_number: not joker or position(box, upper) in (c.face for c in combos(cup, five_alike))
          joker_fills_a_lower_box: not joker or box in lower
        do:
          - if joker and player.sheet[yahtzee] > 0: score yahtzee_bonus
          - score box
          - end turn

win:
  highest_total: {highest: player.score}

labels: {cup: dice, yahtzee: Yahtzee, yahtzee_bonus: Yahtzee bonus}

presentation:
  story:
    reroll: []
    score: []
  results:
    reroll:
      - if count(dice) == count(cup): say {player} keeps nothing, and rolls {dice}.
      - else: say {player} keeps {cup - dice}, and rolls {dice}.
  titles:
    play: say {player}'s turn
  quiet: reroll

bots:
  steady:
    about: Takes a good box when it has one, and otherwise rolls for a straight or for more of one face.
    rules:
      take_a_fixed_score:
        action: score
        when: box in [full_house, large_straight, yahtzee] and worth(box) > 0
        highest: worth(box)
      draw_to_a_large_straight:
        action: reroll
        when: large_straight in unscored(player) and has(cup - dice, run_of_four)
        highest: (count(dice), count(d for d in cup - dice if d.face in 2..5))
      take_a_small_straight:
        action: score
        when: box == small_straight and worth(box) > 0
      start_a_straight:
        action: reroll
        when: empty(unscored(player) - [small_straight, large_straight])
        highest: (count(distinct(d.face for d in cup - dice if d.face in 2..5)), count(dice))
      keep_the_commonest_face:
        action: reroll
        when: all((die in dice) == (die.face != commonest) for die in cup)
      score:
        highest: 2 * worth(box) - (5 * position(box, upper) if box in upper else 26)

tests:
  a small straight may repeat a face:
    rolls: 1 2 3 3 4
    moves: [score small_straight]
    expect: [P1.score == 30, turn == P2]
  three of a kind counts every die:
    rolls: 3 3 3 4 5
    moves: [score three_of_a_kind]
    expect: P1.score == 18
  there are two rerolls at most:
    rolls: 1 1 4 6 6 6 2 3 6 6
    moves: [reroll 1 1 4, reroll 2 3]
    illegal: {reroll 6: two_rerolls_at_most}
    then: {moves: [score yahtzee], expect: P1.score == 50}
  a box is filled once:
    given: {"P1.sheet[chance]": 20}
    illegal: {score chance: fill_each_box_once}
  an upper total of exactly 63 earns the bonus:
    given: {"P1.sheet[sixes]": 30, "P1.sheet[fives]": 25}
    rolls: 4 4 1 2 3
    moves: [score fours]
    expect: P1.score == 63 + 35
  five alike is no full house:
    rolls: 2 2 2 2 2
    moves: [score full_house]
    expect: P1.score == 0
  a joker must fill its own upper box:
    given: {"P1.sheet[yahtzee]": 50}
    rolls: 2 2 2 2 2
    illegal: {score full_house: joker_fills_its_own_number}
    then: {moves: [score twos], expect: P1.score == 50 + 100 + 10}
  a joker then fills a lower box at full value, with no bonus on a zero:
    given: {"P1.sheet[yahtzee]": 0, "P1.sheet[twos]": 4}
    rolls: 2 2 2 2 2
    illegal: {score ones: joker_fills_a_lower_box}
    then: {moves: [score large_straight], expect: P1.score == 4 + 40}
  the bot has a free try at a large straight, and then takes the small one:
    rolls: 2 3 3 4 5 3 3
    bot: {steady: reroll 3}
    then: {moves: [reroll 3, reroll 3], bot: {steady: score small_straight}}
