players: 1
options: {cards_drawn: 1, passes: 0, take_back: true}
packs: {}
keys:
  /: [name, players, deal]
  deck: [ranks, suits]
  options/cards_drawn: [default, values]
  options/passes: [default, range]
  options/take_back: [default]
  zones/stock: [seen_by, layout]
  zones/waste: [seen_by, layout]
  zones/foundation: [piles, seen_by, layout]
  zones/tableau: [piles, seen_by, layout, row]
  vars/redeals: [start, display]
  vars: [idle_moves]
  define: [home(card), showing, in_view, on_top(card), built, unplayed, buried(card), heads]
  phases/play: [turns_from, do]
  phases/play/actions/build/pick: [card]
  phases/play/actions/build/must/build_once: [that]
  phases/play/actions/build/must/uncover_it_first: [that]
  phases/play/actions/build/must/build_up: [that]
  phases/play/actions/build: [do]
  phases/play/actions/move/pick: [card, pile]
  phases/play/actions/move/must/uncover_it_first: [when, that]
  phases/play/actions/move/must/no_taking_back: [when, that]
  phases/play/actions/move/must/change_piles: [that]
  phases/play/actions/move/must/king_to_a_space: [when, that]
  phases/play/actions/move/must/build_down: [when, that]
  phases/play/actions/move/must/alternate_colours: [when, that]
  phases/play/actions/move: [do]
  phases/play/actions/draw: [when, do]
  phases/play/actions/redeal: [when, do]
  phases/play/actions/redeal/must/finish_the_stock: [that]
  phases/play/actions/redeal/must/passes_left: [that]
  phases/play/actions/resign/must/finish_the_stock: [that]
  phases/play/actions/resign: [do]
  win/all_built: [ends_when, winner]
  win/no_progress: [ends_when, winner]
  win/resigned: [winner]
  bots/steady/rules/uncover: [action, when, highest]
  bots/steady/rules: [build, draw, redeal]
  bots/steady/rules/play_the_waste: [action, when]
  bots/steady/rules/clear_a_space: [action, when]
  bots/steady/rules/resign: [when]
  bots/steady/rules/give_up: [action]
games:
- players: 1
  seed: 101
  told:
  - 07770d00 P1 move 9H tableau.1
  - 4bbe9ab6 P1 draw
  - 4bbe9ab6 P1 draw
  - 4bbe9ab6 P1 move 9H tableau.2
  - 07770d00 P1 draw
  - 08d18c1f P1 build AS
  - 5ce15ddb P1 draw
  - 667c60f5 P1 draw
  - 5ce15ddb P1 move AS tableau.7
  - 388bbdc0 P1 build AS
  - 5ce15ddb P1 move AS tableau.7
  - 388bbdc0 P1 draw
  - 67dd0849 P1 build AS
  - a12533a6 P1 move 9H tableau.1
  - 3460091a P1 move 2S tableau.5
  - ae742c09 P1 build 2S
  - c2d03782 P1 move 9H tableau.2
  - ff8d9928 P1 draw
  - ff8d9928 P1 draw
  - ff8d9928 P1 move 9H tableau.1
  - c2d03782 P1 draw
  - c2d03782 P1 move 9H tableau.2
  - ff8d9928 P1 draw
  - ff8d9928 P1 draw
  - ff8d9928 P1 move 9H tableau.1
  - c2d03782 P1 draw
  - c2d03782 P1 move 9H tableau.2
  - ff8d9928 P1 move 9H tableau.1
  - c2d03782 P1 move 9H tableau.2
  - ff8d9928 P1 move 9H tableau.1
  - 4846b681 moves 31-80
  - 307893b8 moves 81-83
  - 'resigned: winners [], scores {''P1'': 3}, payoffs {''P1'': -1}'
