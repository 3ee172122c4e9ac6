players: 2
options: {}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits]
  deck/cards/slash: [copies]
  deck/cards/dodge: [copies]
  deck/cards/peach: [copies]
  zones/hand: [per, seen_by]
  zones/discard: [seen_by, layout]
  zones/stock: [refill]
  deal: [hand]
  vars/hp: [start, per]
  define: [max_hp, held(wanted)]
  define/keep_value: [slash, dodge, peach]
  phases/round: [turns_from]
  phases/round/phases/drawing: [do]
  phases/round/phases/acting/vars/slashed: [start, display]
  phases/round/phases/acting: [prompt, do]
  phases/round/phases/acting/actions/slash/pick: [card]
  phases/round/phases/acting/actions/slash/must: [one_slash_a_turn]
  phases/round/phases/acting/actions/slash: [do]
  phases/round/phases/acting/actions/peach/pick: [card]
  phases/round/phases/acting/actions/peach/must: [be_wounded]
  phases/round/phases/acting/actions/peach: [do]
  phases/round/phases/acting/actions/end: [do]
  phases/round/phases/discarding: [when, prompt]
  phases/round/phases/discarding/actions/discard/pick: [cards]
  phases/round/phases/discarding/actions/discard: [do]
  routines/attack/inputs: [target]
  routines/attack: [prompt, ask]
  routines/attack/actions/dodge/pick: [card]
  routines/attack/actions/dodge: [do]
  routines/attack/actions/pass: [automatic, do]
  routines/rescue/inputs: [dying]
  routines/rescue: [prompt, do]
  routines/rescue/actions/peach/pick: [card]
  routines/rescue/actions/peach: [do]
  routines/rescue/actions/pass: [automatic]
  win/first_death: [ends_when, winner]
  bots/steady/rules/let_others_die: [action, during, when]
  bots/steady/rules: [peach, slash, dodge]
  bots/steady/rules/discard: [lowest]
games:
- players: 2
  seed: 102
  told:
  - e9db1fc1 P1 slash 6D
  - 8bb87b2c P2 pass
  - bbd27009 P1 end
  - 626802a2 P1 discard JC
  - 5dff1fd3 P2 slash 8D
  - 660d0845 P1 pass
  - e0995d37 P2 peach QH
  - ee24809a P2 end
  - c57274a1 P1 slash JC
  - 12c2bb94 P2 pass
  - e70a88d3 P1 peach 3H
  - bbd27009 P1 end
  - 7e2efe44 P2 slash JH
  - 2f1fb53d P1 dodge 2D
  - ee24809a P2 end
  - 6c836214 P2 discard 7D 8C
  - b2061da3 P1 end
  - e9194b8c P1 discard 7D
  - e8b6f952 P2 slash 3C
  - 4f87aeae P1 pass
  - e47a6e4b P2 peach 7H
  - ee24809a P2 end
  - 9c393289 P1 slash 5C
  - 68d83c2b P2 pass
  - 4f5d6715 P1 peach 4H
  - bbd27009 P1 end
  - 6b3a066a P2 end
  - 245c8c97 P2 discard 4C JD
  - a1118fe6 P1 slash 8C
  - f040618e P2 dodge 6D
  - eb7274e0 moves 31-76
  - 'first_death: winners [''P1''], scores {''P1'': 0, ''P2'': 0}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - b0415bcb P1 slash 9D
  - dccfe220 P2 dodge 2D
  - bbd27009 P1 end
  - ea271694 P1 discard JD
  - 70686928 P2 slash 8S
  - 3602e501 P3 pass
  - ee24809a P2 end
  - 5a7f5d3c P3 slash 3C
  - eb0fd7cc P1 dodge 10D
  - aac07052 P3 peach QD
  - 35f7bfdf P3 end
  - a7484131 P1 end
  - 90866f26 P1 discard 9H
  - 5c8a3755 P2 end
  - a995b783 P2 discard 2D 8H
  - 4b3037bb P3 slash 10C
  - be098ab3 P1 dodge 2H
  - 35f7bfdf P3 end
  - 30a64f6c P3 discard 6D
  - dae7d306 P1 slash KD
  - 22c4a764 P2 pass
  - bbd27009 P1 end
  - 8d434573 P2 slash 8C
  - 3602e501 P3 pass
  - 5b488bac P2 end
  - 8a853daa P2 discard 4C 9C
  - 34486963 P3 slash 7C
  - 90bb1db6 P1 pass
  - 6953fbf2 P3 end
  - 9bdac29d P3 discard 3H 8C
  - 7b0bb035 moves 31-69
  - 'first_death: winners [''P1'', ''P2''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0}, payoffs {''P1'': 1, ''P2'':
    1, ''P3'': -1}'
