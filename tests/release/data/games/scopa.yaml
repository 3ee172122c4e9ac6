players: 2
options: {target: 11, deals: 50, partners: true, fifteens: false, with_re_bello: false, with_napola: false}
packs: {}
keys:
  /: [name]
  players: [min, max, default]
  options/target: [default, range]
  options/deals: [default, range]
  options/partners: [default]
  options/fifteens: [default]
  options/with_re_bello: [default]
  options/with_napola: [default]
  deck: [ranks]
  deck/suits/coins: [letter]
  deck/suits/cups: [letter]
  deck/suits/swords: [letter]
  deck/suits/batons: [letter]
  zones/hand: [per, seen_by]
  zones/table: [seen_by, layout]
  zones/won: [per, seen_by]
  define:
  - side(who)
  - rivals(who)
  - haul(who)
  - held(who, suit)
  - prime_total(who)
  - coin_run
  - needed(card)
  - adding_up(cards, total)
  - catches(card)
  - played_out
  - decided
  define/prime: ['7', '6', A, 2..5, else]
  scoring/in_play/categories: [scopa]
  scoring/at_the_end/categories: [most_cards, most_coins, settebello, primiera, re_bello, napola]
  phases/round: [turns_from, repeat_until, do]
  phases/round/deal: [hand, table]
  phases/round/vars/last_to_capture: [type]
  phases/round/phases/play: [turns_from, repeat_until, do]
  phases/round/phases/play/actions/capture/pick: [card, catch]
  phases/round/phases/play/actions/capture/must/take_the_single_card: [when, that]
  phases/round/phases/play/actions/capture: [do]
  phases/round/phases/play/actions/trail/pick: [card]
  phases/round/phases/play/actions/trail/must/capture_if_it_can: [that]
  phases/round/phases/play/actions/trail: [do]
  phases/round/phases/counting: [do]
  win/most_points: [highest]
  bots/steady/rules/sweep: [action, when]
  bots/steady/rules/capture: [highest]
  bots/steady/rules/trail_safely: [action, when, lowest]
  bots/steady/rules/trail: [lowest]
games:
- players: 2
  seed: 102
  told:
  - 17b0d808 P1 trail 3S
  - f0712916 P2 trail 5C
  - 6f9db976 P1 trail 2C
  - d4ec0d35 P2 capture KC KB
  - 22094989 P1 trail AC
  - faf9c4be P2 capture KD AC 2C 3S 4C
  - 31aa9ea6 P1 trail 2D
  - ec686513 P2 trail 3C
  - 46386794 P1 capture NC NB
  - aaf08fbc P2 trail 4D
  - 0c3c2d26 P1 capture JB 3C 5C
  - 6326647d P2 trail AB
  - 4ea51697 P1 capture 4S 4D
  - 3b63b4b9 P2 trail 7C
  - 87776a96 P1 capture KS AB ND
  - 89ae0ce5 P2 capture 7D 7C
  - c69f6c74 P1 trail 6S
  - 13d51baf P2 capture 2S 2D
  - d7c1bae3 P1 trail 3B
  - 1118768d P2 trail JS
  - 3d41d2f7 P1 capture NS 3B 6S
  - 1ca53a41 P2 capture JC JS
  - b8ab03e3 P1 trail 7B
  - ead5c5cf P2 trail 6B
  - d491a5f9 P1 trail 3D
  - 1f1a1e79 P2 trail 4B
  - a3a721ce P1 trail 5S
  - 6a77a21e P2 capture 5B 5S
  - 215c4ab1 P1 trail 2B
  - c050f7fc P2 capture 7S 7B
  - 9fe45563 moves 31-80
  - f93736d9 moves 81-130
  - eafd60a3 moves 131-144
  - 'most_points: winners [''P1''], scores {''P1'': 11, ''P2'': 7}, payoffs {''P1'': 1, ''P2'': -1}'
- players: 3
  seed: 103
  told:
  - 03f12132 P1 trail 4D
  - e2aa01ed P2 trail 2S
  - f7fc6467 P3 capture 2D 2S
  - eac27a85 P1 trail 7D
  - 2724404a P2 capture AC AB
  - 39575ea2 P3 trail JB
  - 9f9ba4c6 P1 capture JC JB
  - 2a561b98 P2 capture 5B 5D
  - 6de1d74e P3 capture KC KD
  - 109d16a4 P1 trail AS
  - de319848 P2 trail 3B
  - e71eb240 P3 trail 2C
  - bee0f91b P1 capture 6C 2C 4D
  - 46f8ac60 P2 capture NB ND
  - 7e73caad P3 trail 5C
  - c31e980a P1 capture 4S AS 3B
  - ead5c5cf P2 trail 6B
  - 62ab74db P3 capture 5S 5C
  - ac1d7afd P1 trail 4C
  - 1349565c P2 trail 3S
  - 36f9cf8a P3 capture 6S 6B
  - 420f61ba P1 capture 3D 3S
  - f893a1d4 P2 trail 2B
  - 59daa5fb P3 trail JD
  - df9203b3 P1 capture NS 2B 7D
  - b34de714 P2 trail 7B
  - 795f20c2 P3 capture JS JD
  - ec3659a3 P1 trail 6D
  - ed688e63 P2 capture 7S 7B
  - aec57bb2 P3 trail NC
  - 0b713688 moves 31-80
  - 3cedee53 moves 81-130
  - 78b05698 moves 131-180
  - 'most_points: winners [''P1''], scores {''P1'': 11, ''P2'': 9, ''P3'': 2}, payoffs {''P1'': 1, ''P2'': -1, ''P3'':
    -1}'
