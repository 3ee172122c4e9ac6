players: 2
options: {target: 100, two_dice: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  options/target: [default, range]
  options/two_dice: [default]
  dice/cup: [count]
  define: [ones]
  phases/play: [turns_from, prompt, do]
  phases/play/vars: [at_stake]
  phases/play/actions/roll/must/bank_the_win: [that]
  phases/play/actions/roll: [do]
  phases/play/actions/hold: [do]
  win/reached_the_target: [ends_when, highest]
  bots/hold_at_20/rules/roll: [when]
  bots/hold_at_20/rules: [hold]
games:
- players: 2
  seed: 102
  told:
  - 78cf2e60 P1 roll
  - abda17d3 P2 roll
  - abda17d3 P2 hold
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - abda17d3 P2 roll
  - abda17d3 P2 hold
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - abda17d3 P2 hold
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 hold
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - abda17d3 P2 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - abda17d3 P2 roll
  - abda17d3 P2 hold
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - 4f325b79 moves 31-80
  - 32ae7e4e moves 81-117
  - 'reached_the_target: winners [''P1''], scores {''P1'': 101, ''P2'': 86}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - abda17d3 P2 roll
  - 3768c420 P3 roll
  - 3768c420 P3 roll
  - 3768c420 P3 hold
  - 78cf2e60 P1 hold
  - abda17d3 P2 hold
  - 3768c420 P3 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 hold
  - 3768c420 P3 hold
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 roll
  - 3768c420 P3 roll
  - 3768c420 P3 roll
  - 3768c420 P3 roll
  - 3768c420 P3 hold
  - 78cf2e60 P1 roll
  - abda17d3 P2 hold
  - 3768c420 P3 roll
  - 3768c420 P3 roll
  - 3768c420 P3 hold
  - 78cf2e60 P1 roll
  - 78cf2e60 P1 hold
  - abda17d3 P2 hold
  - 3768c420 P3 hold
  - 8645b293 moves 31-80
  - 8282919e moves 81-104
  - 'reached_the_target: winners [''P3''], scores {''P1'': 44, ''P2'': 25, ''P3'': 100}, payoffs {''P1'': -1, ''P2'':
    -1, ''P3'': 1}'
