players: 5
options: {}
packs: {generals: true, military_struggle: false, standard_cards: true}
keys:
  /: [name]
  players: [min, max, default]
  deck: [ranks, suits]
  deck/cards/slash: [copies, type, aim, most_targets, nature]
  deck/cards/dodge: [copies, type, aim]
  deck/cards/peach: [copies, type, aim]
  deck/cards/negate: [copies, type, aim]
  deck/cards/dismantle: [copies, type, aim, most_targets]
  deck/cards/snatch: [copies, type, aim, most_targets, within]
  deck/cards/duel: [copies, type, aim, most_targets]
  deck/cards/borrowed_knife: [copies, type, aim, most_targets]
  deck/cards/something_from_nothing: [copies, type, aim]
  deck/cards/barbarian_invasion: [copies, type, aim]
  deck/cards/arrow_volley: [copies, type, aim]
  deck/cards/peach_garden: [copies, type, aim]
  deck/cards/harvest: [copies, type, aim]
  deck/cards/indulgence: [copies, type, aim, most_targets]
  deck/cards/lightning: [copies, type, aim]
  deck/cards/crossbow: [copies, range, type, aim, slot]
  deck/cards/twin_swords: [copies, range, type, aim, slot]
  deck/cards/blue_steel_sword: [copies, range, type, aim, slot]
  deck/cards/ice_sword: [copies, range, type, aim, slot]
  deck/cards/green_dragon_blade: [copies, range, type, aim, slot]
  deck/cards/serpent_spear: [copies, range, type, aim, slot]
  deck/cards/stone_axe: [copies, range, type, aim, slot]
  deck/cards/sky_halberd: [copies, range, type, aim, slot]
  deck/cards/kirin_bow: [copies, range, type, aim, slot]
  deck/cards/eight_trigrams: [copies, type, aim, slot]
  deck/cards/renwang_shield: [copies, type, aim, slot]
  deck/cards/shadow_runner: [copies, type, aim, slot]
  deck/cards/hex_mark: [copies, type, aim, slot]
  deck/cards/yellow_hoof: [copies, type, aim, slot]
  deck/cards/red_hare: [copies, type, aim, slot]
  deck/cards/ferghana: [copies, type, aim, slot]
  deck/cards/violet_steed: [copies, type, aim, slot]
  decks/roles: [zone]
  decks/roles/cards: [lord]
  decks/roles/cards/rebel: [copies]
  decks/roles/cards/renegade: [copies]
  decks/roles/cards/loyalist: [copies]
  decks/generals: [zone]
  decks/generals/cards/cao_cao: [kingdom, sex, hp, skills, leader]
  decks/generals/cards/sima_yi: [kingdom, sex, hp, skills]
  decks/generals/cards/xiahou_dun: [kingdom, sex, hp, skills]
  decks/generals/cards/zhang_liao: [kingdom, sex, hp, skills]
  decks/generals/cards/xu_chu: [kingdom, sex, hp, skills]
  decks/generals/cards/guo_jia: [kingdom, sex, hp, skills]
  decks/generals/cards/zhen_ji: [kingdom, sex, hp, skills]
  decks/generals/cards/liu_bei: [kingdom, sex, hp, skills, leader]
  decks/generals/cards/guan_yu: [kingdom, sex, hp, skills]
  decks/generals/cards/zhang_fei: [kingdom, sex, hp, skills]
  decks/generals/cards/zhuge_liang: [kingdom, sex, hp, skills]
  decks/generals/cards/zhao_yun: [kingdom, sex, hp, skills]
  decks/generals/cards/ma_chao: [kingdom, sex, hp, skills]
  decks/generals/cards/huang_yueying: [kingdom, sex, hp, skills]
  decks/generals/cards/sun_quan: [kingdom, sex, hp, skills, leader]
  decks/generals/cards/gan_ning: [kingdom, sex, hp, skills]
  decks/generals/cards/lu_meng: [kingdom, sex, hp, skills]
  decks/generals/cards/huang_gai: [kingdom, sex, hp, skills]
  decks/generals/cards/zhou_yu: [kingdom, sex, hp, skills]
  decks/generals/cards/da_qiao: [kingdom, sex, hp, skills]
  decks/generals/cards/lu_xun: [kingdom, sex, hp, skills]
  decks/generals/cards/sun_shangxiang: [kingdom, sex, hp, skills]
  decks/generals/cards/hua_tuo: [kingdom, sex, hp, skills]
  decks/generals/cards/lu_bu: [kingdom, sex, hp, skills]
  decks/generals/cards/diao_chan: [kingdom, sex, hp, skills]
  zones/role: [per, seen_by, layout, row]
  zones/hand: [per, seen_by]
  zones/equipment: [per, seen_by]
  zones/judgement: [per, seen_by]
  zones/table: [seen_by]
  zones/verdict: [seen_by]
  zones/discard: [seen_by, layout]
  zones/stock: [refill]
  zones/role_pile: [seen_by, display]
  zones/granary: [seen_by]
  zones/general: [per, seen_by]
  zones/candidates: [per, seen_by]
  zones/glimpse: [per, seen_by]
  zones/general_pile: [seen_by, display]
  names: [sex, scene, aim, nature, kingdom]
  names/type: [basic, trick, delayed, equipment]
  names/slot: [weapon, armour, plus_horse, minus_horse]
  vars/hp: [start, per]
  vars/max_hp: [start, per]
  vars/sex: [type, per, display]
  vars/the_lord: [type]
  vars/roles_alive: [type]
  vars/out_of_cards: [start, display]
  vars/opens_at: [type, display]
  vars/laid_as: [type, per]
  vars/loyalty: [start, per, display]
  vars/knife_victim: [type, display]
  vars/skills: [type, per, display]
  vars/kingdom: [type, per, display]
  define:
  - living
  - others(who)
  - role_of(who)
  - own(who)
  - has_cards(who)
  - uses(who, wanted)
  - protected(who, kind)
  - delayed_kind(card)
  - awaits(who, kind)
  - targets_of(kind, chosen)
  - is_omen(card, omen_suits, omen_ranks)
  - seats_apart(a, b)
  - gap(a, b, spent)
  - distance(a, b, spent)
  - attack_range(who, spent)
  - in_range(a, b, spent)
  - wounded(who)
  - remedies(helper, victim)
  - slashes
  - slashes_freely(who, spent)
  - can_slash(a, b, spent)
  - answers_owed_to(who)
  - harm_to(who, kind)
  - price(cards)
  - is_spare(card)
  - is_affordable(what)
  - standing(who)
  - alive(role)
  - is_chief_suspect(who)
  - liking(who)
  - rebel_liking(who)
  - loyal_liking(who)
  - renegade_liking(who)
  - rebels_lead
  - gain(kind, targets)
  - distance_limit(who, kind)
  - zones_of(who)
  - equipped(who, slot)
  - wears(who, kind)
  - horses(who)
  - subjects(kingdom)
  - ready(skill)
  define/handling: [basic, trick, delayed, equipment]
  define/effect: [else, peach, dismantle, snatch, duel, borrowed_knife, something_from_nothing, barbarian_invasion,
    arrow_volley, peach_garden, harvest, indulgence, lightning]
  define/harm: [slash, peach, else, dismantle, snatch, duel, borrowed_knife, something_from_nothing, barbarian_invasion,
    arrow_volley, peach_garden, harvest, indulgence]
  define/haste: [slash, peach, else, something_from_nothing, snatch, dismantle, duel]
  define/prize: [slash, dodge, peach, else, negate, something_from_nothing, snatch, indulgence, lightning]
  phases/deal_roles: [discloses, do]
  phases/choose_generals: [when, discloses, prompt, do]
  phases/choose_generals/actions/choose/pick: [card]
  phases/choose_generals/actions/choose: [do]
  phases/take_command: [do]
  phases/deal_hands: [when, do]
  phases/play: [turns_from]
  phases/play/vars/to_draw: [start, display]
  phases/play/vars/skips_draw: [start, display]
  phases/play/vars/skips_action: [start, display]
  phases/play/vars/has_slashed: [start, display]
  phases/play/vars/skills_used: [type, display]
  phases/play/vars/bare_chested: [start, display]
  phases/play/vars/gifts: [start, display]
  phases/play/vars/restrained: [start, display]
  phases/play/phases/start_phase: [do]
  phases/play/phases/judgement_phase: [do]
  phases/play/phases/draw_phase: [when, do]
  phases/play/phases/action_phase: [when, do]
  phases/play/phases/discard_phase: [when, prompt, do]
  phases/play/phases/discard_phase/actions/discard/pick: [card]
  phases/play/phases/discard_phase/actions/discard: [do]
  phases/play/phases/end_phase: [when]
  routines/draw_cards/inputs: [who, how_many]
  routines/draw_cards: [do]
  routines/take_from_stock/inputs: [how_many, place]
  routines/take_from_stock: [do]
  routines/act: [prompt, do]
  routines/act/actions/use/pick: [what]
  routines/act/actions/use/pick/targets: [from, when]
  routines/act/actions/use/must/only_in_answer: [that]
  routines/act/actions/use/must/not_yourself: [that]
  routines/act/actions/use/must/target_is_protected: [that]
  routines/act/actions/use/must/one_of_each_delayed_trick: [that]
  routines/act/actions/use/must/one_slash_a_turn: [that]
  routines/act/actions/use/must/out_of_range: [that]
  routines/act/actions/use/must/not_wounded: [that]
  routines/act/actions/use/must/too_far: [that]
  routines/act/actions/use/must/nothing_to_take: [that]
  routines/act/actions/use/must/no_knife_to_borrow: [that]
  routines/act/actions/use: [do]
  routines/act/actions/done: [do]
  routines/act/actions/benevolence: [when, do]
  routines/act/actions/benevolence/pick: [card, friend]
  routines/act/actions/rouse: [when, do]
  routines/act/actions/rouse/pick: [target]
  routines/act/actions/rouse/must/one_slash_a_turn: [that]
  routines/act/actions/rouse/must/out_of_range: [that]
  routines/act/actions/balance: [when, do]
  routines/act/actions/balance/pick: [card]
  routines/act/actions/self_injury: [when, do]
  routines/act/actions/sow_discord: [when, do]
  routines/act/actions/sow_discord/pick: [target]
  routines/act/actions/marriage: [when, do]
  routines/act/actions/marriage/pick: [cost, groom]
  routines/act/actions/green_satchel: [when, do]
  routines/act/actions/green_satchel/pick: [card, patient]
  routines/act/actions/estrange: [when, do]
  routines/act/actions/estrange/pick: [card, challenger, rival]
  routines/act/actions/estrange/must/target_is_protected: [that]
  routines/use_card/inputs: [user, what, targets]
  routines/use_card: [do]
  routines/spend/inputs: [user, what]
  routines/spend: [do]
  routines/resolve/inputs: [user, what, targets]
  routines/resolve/inputs/bonus: [default]
  routines/resolve: [do]
  routines/clear_away/inputs: [what]
  routines/clear_away: [do]
  routines/affect_each/inputs: [user, what, targets, bonus]
  routines/affect_each: [do]
  routines/take_effect/inputs: [user, what, target]
  routines/take_effect/inputs/bonus: [default]
  routines/take_effect/inputs/negatable: [default]
  routines/take_effect: [when, do]
  routines/lay_down/inputs: [what, targets]
  routines/lay_down: [do]
  routines/resolve_delayed/inputs: [what, target]
  routines/resolve_delayed: [do, always]
  routines/call_for/inputs: [who, wanted, asker, cause, owed_by]
  routines/call_for/inputs/at: [type, default]
  routines/call_for/inputs/needs_range: [default]
  routines/call_for/inputs/piercing: [default]
  routines/call_for/result: [type]
  routines/call_for: [when, prompt, do]
  routines/call_for/actions/play/pick: [reply]
  routines/call_for/actions/play/must/out_of_range: [that]
  routines/call_for/actions/play: [do]
  routines/call_for/actions/pass: [automatic]
  routines/demand/inputs: [who, wanted, asker, cause]
  routines/demand/inputs/times: [default]
  routines/demand/inputs/piercing: [default]
  routines/demand: [result, do]
  routines/seize/inputs: [who, victim, places, destination]
  routines/seize: [when, ask, prompt]
  routines/seize/actions/take: [automatic, do]
  routines/seize/actions/take/pick: [card]
  routines/judge/inputs: [who, omen_suits]
  routines/judge/inputs/omen_ranks: [default]
  routines/judge/inputs/welcome: [default]
  routines/judge/inputs/keeps_omen: [default]
  routines/judge: [result, do, always]
  routines/weigh_verdict/inputs: [who, omen_suits, omen_ranks, welcome]
  routines/damage/inputs: [target]
  routines/damage/inputs/amount: [default]
  routines/damage/inputs/nature: [default]
  routines/damage/inputs/cause: [type, default]
  routines/damage/inputs/cards: [type, default]
  routines/damage/inputs/piercing: [default]
  routines/damage: [when, do]
  routines/lose_hp/inputs: [who, amount, killer]
  routines/lose_hp: [do]
  routines/heal/inputs: [who]
  routines/heal/inputs/amount: [default]
  routines/heal: [when, do]
  routines/dying/inputs: [victim, killer]
  routines/dying: [do]
  routines/plead/inputs: [helper, victim]
  routines/plead: [prompt, do]
  routines/plead/actions/use/pick: [remedy]
  routines/plead/actions/use: [do]
  routines/plead/actions/pass: [automatic, do]
  routines/death/inputs: [victim, killer]
  routines/death: [discloses, do]
  routines/slash_each/inputs: [user, what, targets, bonus]
  routines/slash_each: [do]
  routines/take_aim/inputs: [user, target]
  routines/take_aim/result: [type]
  routines/take_aim: [do]
  routines/lock_on/inputs: [user, target]
  routines/lock_on/inputs/dodgeable: [default]
  routines/lock_on/inputs/piercing: [default]
  routines/lock_on/result: [type]
  routines/lock_on: [do]
  routines/strike/inputs: [user, what, target, bonus, dodges, piercing]
  routines/strike: [do]
  routines/evade/inputs: [user, cause, target, dodges, piercing]
  routines/evade: [result, do]
  routines/eat_peach/inputs: [target, bonus]
  routines/eat_peach: [do]
  routines/take_note/inputs: [who, target, hurt]
  routines/take_note: [when, do]
  routines/negation/inputs: [trick, target]
  routines/negation/inputs/negates: [default]
  routines/negation: [result, prompt, do]
  routines/negation/actions/use/pick: [reply]
  routines/negation/actions/use: [do]
  routines/negation/actions/pass: [automatic]
  routines/dismantle/inputs: [user, target]
  routines/dismantle: [do]
  routines/snatch/inputs: [user, target]
  routines/snatch: [do]
  routines/duel/inputs: [user, what, target]
  routines/duel: [do]
  routines/borrowed_knife/inputs: [user, target]
  routines/borrowed_knife: [do]
  routines/something_from_nothing/inputs: [target]
  routines/something_from_nothing: [do]
  routines/barbarian_invasion/inputs: [user, what, target]
  routines/barbarian_invasion: [do]
  routines/arrow_volley/inputs: [user, what, target]
  routines/arrow_volley: [do]
  routines/harvest/inputs: [target]
  routines/harvest: [ask, prompt]
  routines/harvest/actions/reap: [automatic, do]
  routines/harvest/actions/reap/pick: [card]
  routines/indulgence/inputs: [target]
  routines/indulgence: [do]
  routines/lightning/inputs: [what, target]
  routines/lightning: [do]
  routines/equip/inputs: [user, what]
  routines/equip: [do]
  routines/face_twin_swords/inputs: [user, target]
  routines/face_twin_swords: [ask, prompt]
  routines/face_twin_swords/actions/discard/pick: [card]
  routines/face_twin_swords/actions/discard: [do]
  routines/face_twin_swords/actions/pass: [automatic, do]
  routines/rally/inputs: [realm, wanted, asker, cause, at]
  routines/rally/result: [type]
  routines/rally: [do]
  routines/face_unyielding/inputs: [who, avenger]
  routines/face_unyielding: [ask, prompt]
  routines/face_unyielding/actions/discard/pick: [cost]
  routines/face_unyielding/actions/discard: [do]
  routines/face_unyielding/actions/pass: [automatic, do]
  routines/offer_legacy: [prompt]
  routines/offer_legacy/actions/legacy: [do]
  routines/offer_legacy/actions: [pass]
  routines/bequeath: [prompt, do]
  routines/bequeath/actions/give/pick: [card, heir]
  routines/bequeath/actions/give: [do]
  routines/court_the_river: [prompt, do]
  routines/court_the_river/actions/river_goddess: [do]
  routines/court_the_river/actions/pass: [do]
  routines/arrange_the_stars: [prompt, do]
  routines/arrange_the_stars/actions/top/pick: [card]
  routines/arrange_the_stars/actions/top: [do]
  routines/arrange_the_stars/actions/bottom/pick: [card]
  routines/arrange_the_stars/actions/bottom: [do]
  routines/weigh_the_rest/inputs/discarded: [default]
  routines/weigh_the_rest: [prompt, do]
  routines/weigh_the_rest/actions/balance/pick: [card]
  routines/weigh_the_rest/actions/balance: [do]
  routines/weigh_the_rest/actions/pass: [automatic, do]
  routines/face_discord/inputs: [user, target]
  routines/face_discord: [ask, prompt, discloses]
  routines/face_discord/actions/guess/pick: [named, card]
  routines/face_discord/actions/guess: [do]
  routines/offer_warrior_lady: [prompt]
  routines/offer_warrior_lady/actions/warrior_lady: [do]
  routines/offer_warrior_lady/actions: [pass]
  win/renegade_stands_alone: [ends_when, winner]
  win/lord_is_dead: [ends_when, winner]
  win/rebellion_is_crushed: [ends_when, winner]
  win/no_cards_to_draw: [ends_when, tie]
  records/card_use: [kind, cards]
  records/blow: [target, dodges, piercing]
  triggers/a_card_is_itself_again: [leaves, do]
  triggers/deeds_are_noted: [before, when, do]
  triggers/negate: [before, when, do]
  triggers/name_victim: [before, for, when, prompt, do]
  triggers/name_victim/pick: [victim]
  triggers/peach_garden_skips_the_unwounded: [before, priority, when, do]
  triggers/harvest_is_laid_out: [before, when, do]
  triggers/harvest_is_cleared: [after, when, do]
  triggers/negates_are_noted: [before, when, do]
  triggers/lightning_moves_on: [after, when, do]
  triggers/twin_swords: [before, for, when, optional, prompt, do]
  triggers/blue_steel_sword: [before, when, do]
  triggers/ice_sword: [before, priority, for, when, optional, prompt, do]
  triggers/green_dragon_blade: [after, when, do]
  triggers/stone_axe: [after, for, when, optional, prompt, do]
  triggers/stone_axe/pick: [cost]
  triggers/sky_halberd: [before, for, when, discloses, optional, prompt, do]
  triggers/sky_halberd/pick: [more]
  triggers/kirin_bow: [before, priority, for, when, optional, prompt, do]
  triggers/kirin_bow/pick: [horse]
  triggers/eight_trigrams: [before, for, when, optional, prompt, do]
  triggers/renwang_shield: [before, when, do]
  triggers/the_dead_have_no_skills: [before, do]
  triggers/villain: [after, for, when, discloses, optional, prompt, do]
  triggers/escort: [before, for, when, optional, prompt, do]
  triggers/retaliate: [after, for, when, optional, prompt, do]
  triggers/dark_talent: [before, for, when, optional, prompt, do]
  triggers/dark_talent/pick: [card]
  triggers/unyielding: [after, for, when, optional, prompt, do]
  triggers/raid: [before, when, optional, prompt, do]
  triggers/raid/pick: [victims]
  triggers/bare_chest: [before, when, optional, prompt, do]
  triggers/bare_chest_hits_harder: [before, priority, when, do]
  triggers/heavens_envy: [after, for, when, optional, prompt, do]
  triggers/legacy: [after, for, when, do]
  triggers/river_goddess: [after, when, do]
  triggers/rouse: [before, for, when, optional, prompt, do]
  triggers/stargaze: [after, when, optional, prompt, do]
  triggers/iron_cavalry: [before, for, when, optional, prompt, do]
  triggers/wisdom: [after, for, when, optional, prompt, do]
  triggers/rescue: [before, when, do]
  triggers/restraint: [before, when, optional, prompt, do]
  triggers/a_slash_breaks_restraint: [after, when, do]
  triggers/bearing: [before, when, optional, prompt, do]
  triggers/deflect: [before, for, when, optional, prompt, do]
  triggers/deflect/pick: [card, other]
  triggers/deflect/must/not_its_user: [that]
  triggers/deflect/must/out_of_range: [that]
  triggers/linked_camps: [leaves, when, optional, prompt, do]
  triggers/warrior_lady: [leaves, when, do]
  triggers/eclipse: [after, when, optional, prompt, do]
  bots/strategist/rules/arm_yourself: [action, during, when]
  bots/strategist/rules/use_the_best_card: [action, during, when, highest]
  bots/strategist/rules/call_to_arms: [action, during, when, lowest]
  bots/strategist/rules/benevolence: [when, highest]
  bots/strategist/rules/self_injury: [when]
  bots/strategist/rules/sow_discord: [when, lowest]
  bots/strategist/rules/marriage: [when, lowest]
  bots/strategist/rules/balance: [when]
  bots/strategist/rules/green_satchel: [when, highest]
  bots/strategist/rules/estrange: [when, lowest]
  bots/strategist/rules: [done, eclipse]
  bots/strategist/rules/answer_for_self_or_friend: [action, when, lowest]
  bots/strategist/rules/save_a_friend: [action, during, when, lowest]
  bots/strategist/rules/otherwise_decline: [action, during]
  bots/strategist/rules/keep_the_best: [action, during, lowest]
  bots/strategist/rules/free_a_friend: [action, when]
  bots/strategist/rules/disarm: [action, when]
  bots/strategist/rules/rob: [action, when]
  bots/strategist/rules/negate_what_hurts_our_side: [action, during, when]
  bots/strategist/rules/let_it_stand: [action, during]
  bots/strategist/rules/reap: [highest]
  bots/strategist/rules/name_victim: [lowest]
  bots/strategist/rules/press_the_attack: [action, when]
  bots/strategist/rules/ice_sword: [when]
  bots/strategist/rules/stone_axe: [when, lowest]
  bots/strategist/rules/sky_halberd: [when, highest]
  bots/strategist/rules/eight_trigrams: [when]
  bots/strategist/rules/hold_back: [action, during]
  bots/strategist/rules/choose: [highest]
  bots/strategist/rules/take_what_wei_offers: [action]
  bots/strategist/rules/strike_back: [action, when]
  bots/strategist/rules/dark_talent: [when, lowest]
  bots/strategist/rules/raid: [when, lowest]
  bots/strategist/rules/bare_chest: [when]
  bots/strategist/rules/appease: [action, during, when, lowest]
  bots/strategist/rules/give: [highest]
  bots/strategist/rules/let_wei_rest: [action, during]
  bots/strategist/rules/call_for_help: [action, during, when]
  bots/strategist/rules/hold_shu_back: [action, during]
  bots/strategist/rules/take_what_shu_offers: [action]
  bots/strategist/rules/bury_the_worst: [action, when, lowest]
  bots/strategist/rules/top: [lowest]
  bots/strategist/rules/take_what_wu_offers: [action]
  bots/strategist/rules/deflect: [when, lowest]
  bots/strategist/rules/let_wu_rest: [action, during]
  modifiers/taking_a_delayed_trick_helps: [of, when, value]
  modifiers/the_unwounded_gain_nothing: [of, when, value]
  modifiers/weapon_range: [of, add]
  modifiers/plus_horse: [of, add]
  modifiers/minus_horse: [of, add]
  modifiers/crossbow: [of, when, value]
  modifiers/serpent_spear: [of, when, add]
  modifiers/beauty: [of, when, add]
  modifiers/war_saint: [of, when, add]
  modifiers/roar: [of, when, value]
  modifiers/empty_fort: [of, when, value]
  modifiers/dragon_heart: [of, when, add]
  modifiers/horsemanship: [of, when, add]
  modifiers/genius: [of, when, value]
  modifiers/ambush: [of, when, add]
  modifiers/allure: [of, when, add]
  modifiers/modesty: [of, when, value]
  modifiers/first_aid: [of, when, add]
  modifiers/unrivalled: [of, when, value]
keys with military_struggle:
  deck/cards/thunder_slash: [copies, type, aim, most_targets, nature]
  deck/cards/fire_slash: [copies, type, aim, most_targets, nature]
  deck/cards/wine: [copies, type, aim]
  deck/cards/iron_chain: [copies, type, aim, most_targets]
  deck/cards/fire_attack: [copies, type, aim, most_targets]
  deck/cards/supply_shortage: [copies, type, aim, most_targets, within]
  deck/cards/ancient_blade: [copies, range, type, aim, slot]
  deck/cards/vermilion_fan: [copies, range, type, aim, slot]
  deck/cards/rattan_armour: [copies, type, aim, slot]
  deck/cards/silver_lion: [copies, type, aim, slot]
  deck/cards/chestnut_steed: [copies, type, aim, slot]
  names/nature: [normal, thunder, fire]
  vars/chained: [start, per]
  define/effect: [wine, iron_chain, fire_attack, supply_shortage]
  define/harm: [thunder_slash, fire_slash, iron_chain, fire_attack, supply_shortage]
  define/haste: [thunder_slash, fire_slash]
  define/prize: [wine, iron_chain]
  phases/play/vars/has_drunk: [start, display]
  phases/play/vars/wine_bonus: [start, display]
  routines/act/actions/use/must/one_wine_a_turn: [that]
  routines/act/actions/use/must/nothing_to_show: [that]
  routines/act/actions/recast/pick: [card]
  routines/act/actions/recast: [do]
  routines/damage/inputs/spreads: [default]
  routines/wine/inputs: [target]
  routines/wine: [do]
  routines/iron_chain/inputs: [target]
  routines/iron_chain: [do]
  routines/fire_attack/inputs: [user, what, target]
  routines/fire_attack: [when, ask, prompt, discloses]
  routines/fire_attack/actions/expose: [automatic, do]
  routines/fire_attack/actions/expose/pick: [card]
  routines/kindle/inputs: [user, what, target, shown]
  routines/kindle: [when, ask, prompt]
  routines/kindle/actions/discard/pick: [card]
  routines/kindle/actions/discard/must/same_suit: [that]
  routines/kindle/actions/discard: [do]
  routines/kindle/actions/pass: [automatic]
  routines/supply_shortage/inputs: [target]
  routines/supply_shortage: [do]
  triggers/wine_strengthens_a_slash: [before, when, do]
  triggers/the_elements_unchain: [before, when, do]
  triggers/chains_carry_the_elements: [after, priority, when, do]
  triggers/ancient_blade: [before, priority, for, when, do]
  triggers/vermilion_fan: [before, for, when, optional, prompt, do]
  triggers/rattan_armour_stops_a_slash: [before, when, do]
  triggers/rattan_armour_stops_a_trick: [before, priority, when, do]
  triggers/rattan_armour_burns: [before, priority, when, do]
  triggers/silver_lion: [before, priority, when, do]
  triggers/silver_lion_heals: [leaves, when, do]
  bots/strategist/rules/drink_before_a_slash: [action, during, when]
  bots/strategist/rules: [recast, vermilion_fan]
  bots/strategist/rules/expose: [lowest]
  bots/strategist/rules/set_alight: [action, during, when, lowest]
  bots/strategist/rules/save_the_fuel: [action, during]
  modifiers/elemental_slashes: [of, add]
  modifiers/wine_saves_its_drinker: [of, when, add]
  modifiers/unchaining_helps: [of, when, value]
games:
- players: 5
  seed: 105
  told:
  - 79e3eccc P4 choose zhao_yun
  - b9238420 P1 choose sun_quan
  - c7b7be78 P2 choose diao_chan
  - 64426708 P3 choose zhang_fei
  - 2947d606 P5 choose da_qiao
  - bf55968d P4 use slash 6C P3
  - 3602e501 P3 pass
  - e3d8279b P4 use ferghana KS
  - 87fa2942 P4 use dismantle 3S P1
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 3602e501 P3 pass
  - 85ce3ca6 P4 take P1.hand
  - 10b4940e P4 use indulgence 6S P2
  - 5f1dd778 P4 done
  - 01f1fc04 P5 use indulgence KD P4
  - 3d6837c3 P5 use barbarian_invasion 7S
  - f5fd989a P5 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - eddd29de P1 pass
  - f5fd989a P5 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - 42209239 moves 31-80
  - d04cc334 moves 81-130
  - b355ba78 moves 131-180
  - fe8262ff moves 181-230
  - d06a8207 moves 231-280
  - c0fefcbc moves 281-330
  - 4cdb77ff moves 331-380
  - 19eba467 moves 381-430
  - 75a56d2c moves 431-435
  - 'lord_is_dead: winners [''P3'', ''P5''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0, ''P4'': 0, ''P5'': 0}, payoffs
    {''P1'': -1, ''P2'': -1, ''P3'': 1, ''P4'': -1, ''P5'': 1}'
- players: 6
  seed: 106
  told:
  - ae737e19 P3 choose liu_bei
  - 56be83cc P1 choose zhuge_liang
  - bcabc043 P2 choose huang_gai
  - ad6ffcc7 P4 choose diao_chan
  - 6d3d9663 P5 choose gan_ning
  - a9f395de P6 choose lu_xun
  - 78aa1eae P3 benevolence duel_AD P4
  - 7877bed6 P3 use duel AC P4
  - 3602e501 P3 pass
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - dfe6bce5 P6 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - aba6abc8 P4 pass
  - 3d0ddb08 P3 done
  - c578b7c0 P4 estrange 6S P6 P3
  - 08ca7075 P3 pass
  - 795e361b P3 pass
  - 81274e3c P4 use duel AD P5
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - dfe6bce5 P6 pass
  - eddd29de P1 pass
  - 8bb87b2c P2 pass
  - 3602e501 P3 pass
  - f5fd989a P5 pass
  - 0dbbf362 P4 use dismantle QS P5
  - aba6abc8 P4 pass
  - f5fd989a P5 pass
  - 162e1fe4 moves 31-80
  - 50c1ad1a moves 81-130
  - 3ae657a4 moves 131-180
  - e1fd4314 moves 181-230
  - 22068666 moves 231-280
  - 8c5218dc moves 281-330
  - ccacd356 moves 331-367
  - 'lord_is_dead: winners [''P1'', ''P2'', ''P5''], scores {''P1'': 0, ''P2'': 0, ''P3'': 0, ''P4'': 0, ''P5'':
    0, ''P6'': 0}, payoffs {''P1'': 1, ''P2'': 1, ''P3'': -1, ''P4'': -1, ''P5'': 1, ''P6'': -1}'
