players: 4
options: {deals: 5, double_exchange: false, change_seats: false, passing_is_final: false, equal_plays: false, revolutions: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits, alike]
  options/deals: [default, range]
  options/double_exchange: [default]
  options/change_seats: [default]
  options/passing_is_final: [default]
  options/equal_plays: [default]
  options/revolutions: [default]
  zones/hand: [per, seen_by]
  zones/pile: [seen_by]
  zones/cleared: [seen_by, display]
  vars/last_deal: [type]
  combos/set: [of_a_kind]
  define: [president, reseated, left_of(who), height(rank), margin(combo), held(rank)]
  routines/exchange/inputs: [high, low, size]
  routines/exchange: [prompt, do]
  routines/exchange/actions/give/pick: [cards]
  routines/exchange/actions/give: [do]
  phases/round: [repeat_until, deal]
  phases/round/vars/finished: [type]
  phases/round/vars/upside_down: [start, display]
  phases/round/vars/to_beat: [type]
  phases/round/vars/played_by: [type]
  phases/round/vars/passed: [type, display]
  phases/round/phases/exchanging: [when, do]
  phases/round/phases/playing: [turns_from, repeat_until, do]
  phases/round/phases/playing/actions/play/pick: [combo]
  phases/round/phases/playing/actions/play/must/match_the_number: [when, that]
  phases/round/phases/playing/actions/play/must/play_higher: [when, that]
  phases/round/phases/playing/actions/play: [do]
  phases/round/phases/playing/actions/pass: [automatic, do]
  phases/round/phases/playing/actions/pass/must/lead_something: [that]
  phases/round/phases/ranking: [do]
  win/most_points: [highest]
  bots/steady/rules/give_low_singles: [action, lowest]
  bots/steady/rules/play_a_whole_set: [action, when, lowest]
  bots/steady/rules/split_a_set: [action, when]
  bots/steady/rules: [pass]
games:
- players: 4
  seed: 104
  told:
  - c8b8b6f9 P1 play 7
  - 41510793 P2 play 8
  - c8c7482f P3 play A
  - aba6abc8 P4 pass
  - cc1d9699 P1 pass
  - 63a0201f P2 play 2
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - eddd29de P1 pass
  - 85d0c07b P2 play K
  - ef2484b4 P3 pass
  - d78b86df P4 pass
  - fab4ecf6 P1 pass
  - 6c172cb2 P2 play K
  - ef2484b4 P3 pass
  - d78b86df P4 pass
  - fab4ecf6 P1 play A
  - 63a0201f P2 pass
  - ef2484b4 P3 play 2
  - aba6abc8 P4 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 86d58de0 P3 play 5
  - 2983dac1 P4 play J
  - 2c5b5cb5 P1 play Q
  - 63a0201f P2 play 2
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - eddd29de P1 pass
  - 2a1efca6 P2 play Q
  - d9b94ac2 moves 31-80
  - 753344fd moves 81-130
  - 940ac422 moves 131-180
  - 4a826c10 moves 181-230
  - 81db5006 moves 231-280
  - 0a9ca664 moves 281-330
  - 3067bf4d moves 331-380
  - 1c7e19d1 moves 381-430
  - a231ba70 moves 431-480
  - 6a734c3d moves 481-530
  - a308dd83 moves 531-533
  - 'most_points: winners [''P4''], scores {''P1'': 3, ''P2'': 2, ''P3'': 1, ''P4'': 9}, payoffs {''P1'': -1, ''P2'':
    -1, ''P3'': -1, ''P4'': 1}'
- players: 5
  seed: 105
  told:
  - 01c62665 P1 play 6
  - a8b6bd4c P2 play 8
  - c86fe751 P3 pass
  - 2dee0009 P4 pass
  - e14bab0e P5 play 10
  - 2c5b5cb5 P1 play K
  - b1ddcdba P2 play 2
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - eddd29de P1 pass
  - a632e1de P2 play 10 10
  - 3602e501 P3 pass
  - 908a3a5f P4 pass
  - 9209b40e P5 play J J
  - e98a3e67 P1 play 2 2
  - 8bb87b2c P2 pass
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - a46eebf9 P1 play 7
  - f513d35b P2 play A
  - ef2484b4 P3 play 2
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 6e0cd968 P3 play 9
  - 12aca2b5 P4 pass
  - 69d697ca P5 play A
  - 937e289b moves 31-80
  - 1c353827 moves 81-130
  - 126e0421 moves 131-180
  - ea6890d7 moves 181-230
  - a3b73e54 moves 231-280
  - 691a84cc moves 281-330
  - 952c5971 moves 331-380
  - 672775f2 moves 381-430
  - b97e349a moves 431-480
  - 97856d29 moves 481-530
  - ffc34e8f moves 531-580
  - dc530fb0 moves 581-595
  - 'most_points: winners [''P5''], scores {''P1'': 5, ''P2'': 0, ''P3'': 0, ''P4'': 2, ''P5'': 8}, payoffs {''P1'':
    -1, ''P2'': -1, ''P3'': -1, ''P4'': -1, ''P5'': 1}'
