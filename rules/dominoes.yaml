# yaml-language-server: $schema=../schemas/rules.schema.json
name: Dominoes
about: >
  Two players take seven tiles each from a double-six set, and three or four take five. The highest double opens,
  or the heaviest tile if nobody has one. In turn, add a tile that matches either end of the line. If you cannot, you
  pass; in the draw game, you first draw from the boneyard until you can play. Whoever lays their last tile scores
  the pips left in the other hands. If everyone passes, the lightest hand scores the others' pips less its own, and
  a tie scores nothing. The first to 100 wins.
source: Traditional. The block game is as at learnplaywin.net/dominoes-rules-block
players: {min: 2, max: 4}

deck:
  zone: boneyard
  ranks:
    0-0: {halves: [0, 0]}
    1-0: {halves: [1, 0]}
    1-1: {halves: [1, 1]}
    2-0: {halves: [2, 0]}
    2-1: {halves: [2, 1]}
    2-2: {halves: [2, 2]}
    3-0: {halves: [3, 0]}
    3-1: {halves: [3, 1]}
    3-2: {halves: [3, 2]}
    3-3: {halves: [3, 3]}
    4-0: {halves: [4, 0]}
    4-1: {halves: [4, 1]}
    4-2: {halves: [4, 2]}
    4-3: {halves: [4, 3]}
    4-4: {halves: [4, 4]}
    5-0: {halves: [5, 0]}
    5-1: {halves: [5, 1]}
    5-2: {halves: [5, 2]}
    5-3: {halves: [5, 3]}
    5-4: {halves: [5, 4]}
    5-5: {halves: [5, 5]}
    6-0: {halves: [6, 0]}
    6-1: {halves: [6, 1]}
    6-2: {halves: [6, 2]}
    6-3: {halves: [6, 3]}
    6-4: {halves: [6, 4]}
    6-5: {halves: [6, 5]}
    6-6: {halves: [6, 6]}

options:
  game: {default: block, values: [block, draw], about: "In the draw game, a player who cannot play draws tiles"}
  target: {default: 100, range: 1..500, about: The score that wins}
  hands: {default: 1000000, range: 1..1000000, about: The most hands to play. No game reaches the default}
  partners: {default: false, about: "If four play, opposite seats are a pair. In the block game they take seven tiles"}
  free_lead: {default: false, about: "Players take turns to open a hand, with any tile"}
  deduct_own: {default: true, about: The winner of a blocked hand takes off their own pips}
  kept_back: {default: 0, range: 0..2, about: "In the draw game, the tiles that have to stay in the boneyard"}

names:
  side: [left, right]

zones:
  hand: {per: player, seen_by: owner}
  # As a row of one pile it is shown in full, and not only from the top.
  line: {piles: 1, seen_by: all, layout: fan}

define:
  in_pairs: partners and count(players) == 4
  hand_size: 7 if count(players) == 2 or in_pairs and game == block else 5
  pips(tile): sum(tile.halves)
  is_double(tile): tile.halves[1] == tile.halves[2]
  showing: {left: left_end, right: right_end}
  other_half(tile, joined): pips(tile) - joined
  can_play: any(left_end in t.halves or right_end in t.halves for t in player.hand)
  can_draw: game == draw and count(boneyard) > kept_back
  allies(who): "[who, next(who, 2)] if in_pairs else [who]"
  pips_held(group): sum(pips(t) for p in group for t in p.hand)
  # For the bot: the tiles that it would still have for these two ends.
  follow_ups(tile, a, b): count(t for t in player.hand - tile if a in t.halves or b in t.halves)

routines:
  open_with:
    inputs: {tile: card}
    do:
      - move tile to line[1]
      - set left_end = tile.halves[1]
      - set right_end = tile.halves[2]

phases:
  round:
    repeat_until: round.number == hands or any(p.score >= target for p in players)
    deal: {hand: hand_size}
    vars:
      opener: {start: "next(P1, round.number - 1)", display: false}
      left_end: {type: number, start: none}
      right_end: {type: number, start: none}
      passes: {start: 0, display: false}
    phases:
      calling:
        when: not free_lead
        discloses: The doubles are called from the top down, so everyone learns that nobody has a better tile.
        do:
          - let best = highest(t for p in players for t in p.hand by (is_double(t), pips(t), t.rank))
          - set opener = holder(best)
          - run open_with(best)
          - say {opener} opens with {best}.
      leading:
        when: free_lead
        ask: opener
        prompt: Open with any tile.
        actions:
          lead:
            about: Lay the first tile.
            pick: {tile: player.hand}
            do: run open_with(tile)
      playing:
        turns_from: next(opener)
        repeat_until: passes == count(players) or any(empty(p.hand) for p in players)
        prompt: Match the {left_end} on the left, or the {right_end} on the right.
        actions:
          play:
            about: Add a tile to one end of the line.
            pick: {tile: player.hand, at: side}
            must:
              match_the_end: {that: "showing[at] in tile.halves", about: One half of the tile has to match that end.}
            note: "shows {other_half(tile, showing[at])}"
            do:
              - set passes = 0
              - if at == left:
                  - move tile to bottom of line[1]
                  - set left_end = other_half(tile, left_end)
              - else:
                  - move tile to line[1]
                  - set right_end = other_half(tile, right_end)
          draw:
            about: Take a tile from the boneyard, and go again.
            when: can_draw
            must:
              play_if_you_can: {that: not can_play, about: You have a tile that fits.}
            do:
              - draw 1 from boneyard
              - next_turn player
          pass:
            about: Miss your turn, when you have nothing to play.
            must:
              play_if_you_can: {that: not can_play, about: You have a tile that fits.}
              draw_first: {that: not can_draw, about: You have to draw while the boneyard lasts.}
            do: set passes += 1
      counting:
        do:
          - let out = first(p for p in players if empty(p.hand))
          - let winner = out if out != none else lowest(p for p in players by pips_held(allies(p)))
          - let ours = allies(winner)
          - if out != none: say Domino! {out} is out.
          - else: say The line is blocked.
          - each p in players if not empty(p.hand):
              - reveal p.hand
              - say {p} is left with a count of {pips_held([p])}.
          - if out == none and any(pips_held(allies(p)) == pips_held(ours) for p in players - ours):
              - say A tie, so nobody scores.
          - else:
              - let points = pips_held(players - ours) - (pips_held(ours) if out == none and deduct_own else 0)
              - each p in ours: set p.score += points

win:
  most_points: {highest: player.score}

labels: {round: hand, at: end, calling: opening}

presentation:
  story:
    round: say The tiles are shuffled and drawn.
    lead: say {player} opens with {tile}.
    play: say {player} plays {tile} on the {at}.
    draw: say {player} draws a tile.
  results:
    counting: "say Scores: {[(p, p.score) for p in players]}."
  titles:
    round: say Hand {round.number}
  captions:
    line: "say Open ends: {left_end} on the left, {right_end} on the right"
  quiet: [round, draw]
  pause: round
  hide: [left_end, right_end]

bots:
  steady:
    about: Sheds doubles and heavy tiles, and leaves ends that it can follow.
    rules:
      lead: {highest: "(is_double(tile), pips(tile))"}
      play:
        highest: >
          pips(tile) + (6 if is_double(tile) else 0)
          + 3 * follow_ups(tile, other_half(tile, showing[at]), right_end if at == left else left_end)

tests:
  the highest double opens, ahead of a heavier tile:
    given: {P1.hand: 6-5 1-1, P2.hand: 2-2 3-0}
    expect: [opener == P2, to_move == P1, left_end == 2, right_end == 2]
  with no double, the heaviest tile opens:
    given: {P1.hand: 6-2 4-0, P2.hand: 5-4 3-0}
    expect: [opener == P2, left_end == 5, right_end == 4]
  a tile that fits both ends goes on either, and has to be played:
    given: {P1.hand: 6-6 4-3 1-0, P2.hand: 6-4 6-3 2-1}
    moves: [play 6-4 left, play 4-3 left]
    only: [play 6-3 left, play 6-3 right]
    illegal: {play 2-1 left: match_the_end, pass: play_if_you_can}
    then: {moves: play 6-3 left, expect: [left_end == 6, right_end == 6]}
  going out scores the pips in every other hand:
    players: 3
    given: {P1.hand: 6-6 6-1, P2.hand: 5-4 3-0, P3.hand: 2-2}
    moves: [pass, pass, play 6-1 right]
    expect: [P1.score == 16, P2.score == 0, round.number == 2]
  a blocked hand goes to the fewest pips, less their own:
    given: {P1.hand: 6-6 5-4, P2.hand: 1-0 2-0 1-1}
    moves: [pass, pass]
    expect: [P1.score == 0, P2.score == 4]
  a tie for the lightest hand scores nothing:
    players: 3
    given: {P1.hand: 6-6 3-1, P2.hand: 4-0, P3.hand: 5-5}
    moves: [pass, pass, pass]
    expect: ["all(p.score == 0 for p in players)", round.number == 2]
  a play starts the count of passes again:
    given: {P1.hand: 6-6 6-1 5-5, P2.hand: 4-0}
    moves: [pass, play 6-1 left, pass]
    expect: [round.number == 1, to_move == P1]
  in the draw game you draw, unseen, until you can play:
    options: {game: draw}
    given: {P1.hand: 6-6 5-5, P2.hand: 1-0, boneyard: 3-2 6-4 4-4}
    illegal: {pass: draw_first}
    then:
      moves: [P2 draw, P2 draw]
      only: [play 6-4 left, play 6-4 right]
      never_sees: {P1: [3-2, 6-4]}
  tiles that are kept back cannot be drawn:
    options: {game: draw, kept_back: 2}
    given: {P1.hand: 6-6 5-5, P2.hand: 1-0, boneyard: 3-2 6-4 4-4}
    moves: draw
    only: pass
  going out wins for the pair, whatever the partner holds:
    players: 4
    options: {partners: true, target: 5}
    given: {P1.hand: 6-6 6-1, P2.hand: 2-0, P3.hand: 5-5 5-4, P4.hand: 3-0}
    moves: [pass, pass, pass, play 6-1 right]
    expect: [P1.score == 5, P3.score == 5, "winners == [P1, P3]"]
  a blocked hand goes to the lighter pair, and not to the lightest hand:
    players: 4
    options: {partners: true}
    given: {P1.hand: 6-6 0-0, P2.hand: 2-0, P3.hand: 5-5, P4.hand: 3-0}
    moves: [pass, pass, pass, pass]
    expect: [P1.score == 0, P2.score == 5, P4.score == 5]
  four on their own take five tiles, and a free lead is any of them:
    players: 4
    options: {free_lead: true}
    given: {P1.hand: 6-6 2-1}
    only: [lead 2-1, lead 6-6]
    expect: count(P4.hand) == 5
  the bot sheds a double first:
    given: {P1.hand: 6-6 4-4 5-4, P2.hand: 6-4 1-0}
    moves: play 6-4 right
    bot: {steady: play 4-4 right}
