# yaml-language-server: $schema=../schemas/rules.schema.json
name: Farkle
about: >
  Roll six dice and keep at least one that scores. Then bank your points, or roll the rest for more. A roll with
  nothing to score is a farkle, and loses the turn's points. Keep all six and you have hot dice, and may roll them
  all again. A 1 is worth 100 and a 5 is worth 50. Three alike are worth 100 times their face, or 1,000 for 1s.
  Four, five and six alike are worth 1,000, 2,000 and 3,000. A straight, three pairs, or four alike with a pair is
  1,500, and two triplets 2,500. Dice combine only within one roll. You need 500 in one turn to get on the board. Once
  someone has 10,000, the others get one more turn each, and the highest score wins. By rules of ours, P1 starts, a
  tie is shared, and dice count for the most that they can, so four 1s are 1,100.
source: Traditional; scoring varies, and this mixes two tables at reference.com
players: {min: 1, max: 6, default: 3}

options:
  target: {default: 10000, range: 500..20000, about: The score that starts the last round}
  opening: {default: 500, range: 0..1000, about: The least that you can bank while you are not on the board}
  three_ones: {default: 1000, values: [300, 1000], about: What three 1s are worth}
  doubling: {default: false, about: Each die beyond three alike doubles their worth}
  three_pairs_worth: {default: 1500, range: 0..1500, about: "What three pairs are worth; with 0 they do not score"}
  must_roll_hot_dice: {default: false, about: You cannot bank with hot dice}
  penalty:
    default: 0
    values: [0, 500, 1000]
    about: Points lost for three farkles in a row. A score stops at 0, where you have to get on the board again

dice:
  cup: {count: 6}
zones:
  kept: {seen_by: all}

vars:
  farkles_in_a_row: {start: 0, per: player, display: false}
  finisher: {type: player, display: false}

combos:
  single: {of_a_kind: 1, ranks: [1, 5], about: A 1 or a 5.}
  triplet: {of_a_kind: 3, about: Three alike.}
  big_set: {of_a_kind: 4..6, about: "Four, five or six alike."}
  straight: {run: 6, about: One of each face.}
  three_pairs: {groups: [2, 2, 2], where: three_pairs_worth > 0, about: Three pairs.}
  four_and_pair: {groups: [4, 2], where: three_pairs_worth > 0, about: It counts as three pairs.}
  two_triplets: {groups: [3, 3], about: Two sets of three alike.}

define:
  lone_die_points: {1: 100, else: 50}
  triplet_points(face): three_ones if face == 1 else 100 * face
  doubled: {4: 2, 5: 4, 6: 8}
  fixed_points: {straight: 1500, two_triplets: 2500, else: three_pairs_worth}
  points(combo): >
    lone_die_points[combo.face] if combo.kind == single
    else triplet_points(combo.face) if combo.kind == triplet
    else fixed_points[combo.kind] if combo.kind != big_set
    else triplet_points(combo.face) * doubled[count(combo)] if doubling
    else 1000 * (count(combo) - 3)
  # The total for each way of splitting all of these dice into combos.
  totals(dice): >
    [0] if empty(dice)
    else [points(c) + rest for c in combos(dice) if first(dice) in c for rest in totals(dice - c.dice)]
  value(dice): highest(totals(dice))
  roll_is_a_farkle: empty(scoring_faces)

phases:
  play:
    turns_from: P1
    repeat_until: player == finisher
    vars: {at_stake: 0}
    do:
      - move kept to cup
      - while true:
          - run throw()
          - ask player
    prompt: You have {at_stake} at stake, and {count(cup)} of the dice to roll.
    actions:
      roll:
        about: Risk this turn's points on the dice that are left.
      bank:
        about: Add this turn's points to your score, and end your turn.
        must:
          get_on_the_board:
            when: player.score == 0
            that: at_stake >= opening
            about: This turn's points are not yet enough to get you on the board.
          roll_hot_dice: {when: must_roll_hot_dice, that: not empty(kept), about: Hot dice have to be rolled.}
        do:
          - set player.score += at_stake
          - set player.farkles_in_a_row = 0
          - if finisher == none and player.score >= target:
              - set finisher = player
              - say {player} has reached {target}. Everyone else has one more turn.
          - end turn

routines:
  throw:
    vars:
      scoring_faces: {type: list of number, display: false}
    do:
      - roll cup
      - set scoring_faces = distinct(die.face for combo in combos(cup) for die in combo)
      - if roll_is_a_farkle:
          - say Farkle! {player} scores nothing.
          - set player.farkles_in_a_row += 1
          - if penalty > 0 and player.farkles_in_a_row % 3 == 0:
              - say That is three in a row, which costs {penalty}.
              - set player.score = max(0, player.score - penalty)
          - end turn
      - ask player
      - if empty(cup):
          - say Hot dice!
          - move kept to cup
    prompt: Keep at least one die that scores.
    actions:
      keep:
        about: Set these dice aside, for the most that they can score.
        pick: {dice: 1..count(cup) of cup}
        must:
          every_die_scores:
            that: all(die.face in scoring_faces for die in dice) and not empty(totals(dice))
            about: Every die that you keep has to score.
        note: "{value(dice)}"
        do:
          - set at_stake += value(dice)
          - move dice to kept

win:
  highest_score: {highest: player.score}

labels: {cup: dice, kept: set aside, at_stake: turn total}

presentation:
  story:
    keep: say {player} keeps {dice} for {value(dice)}.
    bank:
      - if player.score == 0: say {player} banks {at_stake}, and is on the board.
      - else: say {player} banks {at_stake}, and has {player.score + at_stake}.
  results:
    throw:
      - if roll_is_a_farkle and at_stake > 0: say That loses the turn's {at_stake}.
      - else if roll_is_a_farkle: say The turn passes.
  titles:
    play: say {player}'s turn
    roll:
      - if count(cup) == 1: say Roll 1 die
      - else: say Roll {count(cup)} dice
    bank: say Bank {at_stake}
  captions:
    game:
      - if finisher != none: say Last round, with {highest(p.score for p in players)} to beat
    player:
      - if player.score == 0 and opening > 0: say Needs {opening} to get on the board
      - if penalty > 0 and player.farkles_in_a_row % 3 > 0: say Farkles in a row, {player.farkles_in_a_row % 3} of 3
  quiet: bank
  pause: throw

bots:
  steady:
    about: Banks 300 unless it has plenty of dice left, and in the last round rolls until it leads.
    rules:
      keep_all: {action: keep, when: count(dice) == count(cup)}
      keep_the_best: {action: keep, highest: value(dice) - (75 if count(cup) > 3 else 0) * count(dice)}
      catch_up: {action: roll, when: finisher != none and any(p.score >= player.score + at_stake for p in players)}
      take_the_win: {action: bank, when: finisher == next(player)}
      bank: {when: at_stake >= 300 and at_stake >= 100 * count(cup) * (count(cup) - 2)}
      roll:

tests:
  every die kept has to score:
    rolls: 1 5 2 2 3 6
    only: [keep 1, keep 5, keep 1 5]
    illegal: {keep 1 2: every_die_scores}
  dice are scored in the best way:
    rolls: 1 1 1 1 2 3
    moves: keep 1 1 1 1
    expect: at_stake == 1100
  dice do not combine across rolls, and 500 gets you on the board:
    rolls: 1 1 2 3 4 4 1 2 3 4
    moves: [keep 1 1, roll, keep 1]
    expect: at_stake == 300
    illegal: {bank: get_on_the_board}
  a farkle loses the turn's points:
    rolls: 6 6 6 2 3 4 2 3 4 1 1 1 1 1 1
    moves: [keep 6 6 6, roll]
    expect: [P1.score == 0, turn == P2, at_stake == 0, count(cup) == 6]
  hot dice are all rolled again:
    options: {must_roll_hot_dice: true}
    rolls: 2 2 3 3 4 4 1 2 3 4 6 6
    moves: keep 2 2 3 3 4 4
    illegal: {bank: roll_hot_dice}
    then: {moves: [roll, keep 1, bank], expect: P1.score == 1600}
  four alike with a pair count as three pairs:
    rolls: 3 3 3 3 2 2
    moves: keep 2 2 3 3 3 3
    expect: at_stake == 1500
  once on the board, any amount can be banked:
    given: {P1.score: 500}
    rolls: 5 2 2 3 3 4
    moves: [keep 5, bank]
    expect: P1.score == 550
  doubling:
    options: {doubling: true}
    rolls: 4 4 4 4 4 2
    moves: keep 4 4 4 4 4
    expect: at_stake == 1600
  a third farkle in a row is penalised:
    options: {penalty: 500}
    given: {P1.score: 800, P1.farkles_in_a_row: 2}
    rolls: 2 2 3 3 4 6 1 1 1 1 1 1
    expect: P1.score == 300
    sees: {P2: three in a row}
  the others get one more turn:
    players: 2
    options: {target: 500}
    rolls: 5 5 5 2 3 4 6 6 6 2 3 4
    moves: [keep 5 5 5, bank, keep 6 6 6, bank]
    expect: winners == [P2]
  the bot banks as soon as that wins, however little it is:
    players: 2
    given: {P1.score: 9950, P2.score: 9950}
    rolls: 5 2 2 3 3 4 1 2 2 3 3 4
    moves: [keep 5, bank, keep 1]
    bot: {steady: bank}
