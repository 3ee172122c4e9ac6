import pytest

import playrules


def said(state):
    return [line[2:] for line in state.log(None) if line.startswith("> ")]


def story(small, text, **settings):
    return said(small(text, **settings).start(seed=1))


def test_turns_follow_direction_pass_over_the_inactive_and_nest(small):
    assert story(small, """
        phases:
          outer:
            goes_before: waiting
            turns_from: P2
            repeat_until: outer.number == 3
            phases:
              inner:
                turns_from: next(turn)
                repeat_until: inner.number == 1
                do: say > inner {turn}
              after:
                do:
                  - say > outer {player}
                  - if outer.number == 1: set direction = -1
                  - if outer.number == 2: set P3.active = false
        """) == ["inner P3", "outer P2", "inner P3", "outer P1", "inner P1", "outer P2"]  # fmt: skip


def test_ending_a_phase_unwinds_routines_and_runs_their_always_steps(small):
    assert story(small, """
        routines:
          deep:
            inputs: {n: number}
            do:
              - if n == 2: end this first
              - run deep(n + 1)
              - say > never
            always: say > left {n}
        phases:
          first:
            goes_before: waiting
            repeat_until: false
            do:
              - if first.number == 2: end first
              - run deep(1)
            always: say > done
        """) == ["left 2", "left 1", "done"]  # fmt: skip


def test_blocks(small):
    assert story(small, """
        phases:
          first:
            goes_before: waiting
            do:
              - each n in 1..4 if n != 3 by -n:
                  - if n == 1: say > one
                  - else if n == 2: say > two
                  - else: say > many
                  - match n:
                      1..2: say > low
                      else: say > high
              - say > Score: {1 + 2}
        """) == ["many", "high", "two", "low", "one", "low", "Score: 3"]  # fmt: skip


def test_a_let_of_a_zone_is_a_snapshot_that_still_names_the_zone(small):
    assert story(small, """
        phases:
          first:
            goes_before: waiting
            do:
              - let mine = P1.hand
              - draw 2 to mine
              - say > {count(mine)} {count(P1.hand)} {mine.owner}
        """) == ["5 7 P1"]  # fmt: skip


REACTIONS = """
    names:
      nature: [normal, fire]
    records:
      use: {kind: suit, cards: list of card}
    vars:
      hp: {start: 9, per: player}
    define:
      uses(who): use(kind=c.suit, cards=[c]) for c in who.hand
      effect: {hearts: heal, spades: hit, else: none}
    modifiers:
      pairs_are_spades:
        of: uses
        when: who == P1
        add: use(kind=spades, cards=two) for two in 2 of who.hand
    routines:
      respond:
        inputs: {who: player}
        result: false
        ask: who
        actions:
          negate:
            pick: {what: u for u in uses(who) if u.kind == clubs}
            do: [move what.cards to table, return true]
          pass:
      negated:
        result: false
        do:
          - each p in around(turn):
              - run answered = respond(who=p)
              - if answered:
                  - run undone = negated()
                  - return not undone
      heal: {do: set player.hp += 1}
      hit: {inputs: {target: player}, do: run damage(target)}
      damage:
        inputs: {target: player, amount: {default: 1}, nature: {default: normal}}
        do: set target.hp -= amount
    triggers:
      deflect:
        before: damage
        for: target
        when: player == P2
        optional: true
        pick: {other: players - player}
        do: set target = other
      double: {before: damage, priority: 1, do: set amount *= 2}
      spread:
        after: damage
        when: nature == normal
        do: run damage(P1, amount=1, nature=fire)
      immune: {before: damage, when: nature == fire and P3.hp == 9, do: cancel}
      refill:
        leaves: hand
        when: empty(player.hand)
        do: say > {player} lost {cards}
    phases:
      waiting:
        turns_from: P1
        actions:
          wait: remove
          play:
            pick: {what: uses(player)}
            do:
              - move what.cards to table
              - run stopped = negated()
              - if not stopped: run effect[what.kind](target=next(player))
    """
HANDS = {"P1.hand": "2H 3D", "P2.hand": "2C 4C 9D", "P3.hand": "3C"}


def play(game, *moves):
    state = game.start(seed=1, given=HANDS)
    for move in moves:
        state.apply(move)
    return state


def test_records_are_spelt_by_their_fields_and_modifiers_add_to_them(small):
    moves = [str(move) for move in play(small(REACTIONS)).legal_moves()]
    assert moves == ["play diamonds 3D", "play hearts 2H", "play spades 2H 3D"]


@pytest.mark.parametrize(("depth", "hp"), [(0, 10), (1, 9), (2, 10), (3, 9)])
def test_responses_nest(small, depth, hp):
    chain = [["pass", "negate 2C"], ["pass", "pass", "negate 3C"], ["pass", "negate 4C"]][:depth]
    state = play(small(REACTIONS), "play 2H", *(move for link in chain for move in link), *["pass"] * 3)
    assert state.evaluate("(P1.hp, turn)") == [hp, "P2"]


@pytest.mark.parametrize(("answer", "hp"), [("pass", [9, 7, 9]), ("deflect P3", [7, 9, 7])])
def test_triggers_change_inputs_cancel_and_nest(small, answer, hp):
    state = play(small(REACTIONS), "play 3D 2H", "pass", "pass", "pass", answer)
    assert state.evaluate("p.hp for p in players") == hp
    assert said(state) == ["P1 lost 2H 3D"]


def test_triggers_fire_by_priority_then_seat_from_the_turn_then_file_order(small):
    assert story(small, """
        routines: {event: }
        triggers:
          a: {after: event, for: players, when: player != P1, do: "say > a {player}"}
          b: {after: event, for: P2, do: say > b}
          urgent: {after: event, for: P1, priority: 5, do: say > urgent}
        phases:
          first: {goes_before: waiting, do: [next_turn P3, run event]}
        """) == ["urgent", "a P3", "a P2", "b"]  # fmt: skip


def test_a_simultaneous_choice_runs_in_seat_order_once_all_have_chosen(small):
    game = small("""
        routines:
          vote:
            result: 0
            ask: players
            actions:
              say: {pick: {n: 1..3}, do: set result = result * 10 + n}
        phases:
          first: {goes_before: waiting, do: [run digits = vote(), set P1.score = digits]}
        """)
    state = game.start(seed=1)
    state.apply("say 3", "P3")
    state.apply("say 1")
    assert (state.waiting, state.scores["P1"]) == (["P2"], 0)
    state.apply("say 2")
    assert state.scores["P1"] == 123


def test_teams_share_a_win_without_a_tie(small):
    game = small("""
        players: 4
        teams: {odd: [P1, P3], even: [P2, P4]}
        phases: {waiting: {actions: {wait: {do: set player.team.score += 1}}}}
        win: {done: {highest: player.team.score}}
        """)
    state = game.start(seed=1)
    state.apply("wait")
    assert state.payoffs == {"P1": 1, "P2": -1, "P3": 1, "P4": -1}
    assert not state.view(None).to_dict()["result"]["tied"]


@pytest.mark.parametrize(
    ("steps", "code", "message"),
    [
        ("{while true: set P1.score = 0}", "limit", "100,000 steps"),
        ("run again", "limit", "limit of 128"),
        ("draw 99 to table", "run-time", "which has 37"),
        ("assert P1.score > 0", "assertion", "does not hold"),
        ("end turn", "run-time", "No phase is taking turns"),
        ("[let many = 1..2000, run question]", "limit", "1,024"),
        ("run impossible", "dead-end", "no legal move"),
    ],
)
def test_a_fault_is_located_and_leaves_the_state_as_it_was(small, steps, code, message):
    game = small(f"""
        routines:
          again: {{do: run again}}
          question: {{actions: {{pass: }}}}
          impossible: {{actions: {{pass: {{when: false}}}}}}
        phases:
          waiting:
            actions:
              wait:
                do: {steps}
        """)
    state = game.start(seed=1)
    before = state.view("P1")
    with pytest.raises(playrules.PlayError, match=message) as caught:
        state.apply("wait")
    assert (caught.value.diagnostics[0].code, caught.value.diagnostics[0].file[-9:]) == (code, "game.yaml")
    assert state.view("P1") == before


def test_running_out_of_phases_is_an_error(small):
    state = small("win: {done: {ends_when: false}}").start(seed=1)
    with pytest.raises(playrules.PlayError, match="no entry of `win` applies"):
        state.apply("wait")


def test_players_can_be_asked_in_order_and_a_condition_can_have_a_when(small):
    state = small("""
        define:
          limit: {P1: 1, P9: 9, else: 2}
        players: {min: 3, max: 9}
        phases:
          waiting:
            do: ask around(P3) in order
            actions:
              wait:
                pick: {n: 1..3}
                must: {small_enough: {when: player != P3, that: "n <= limit[player]"}}
        """).start(seed=1)
    offered = []
    while not state.over:
        offered.append((state.waiting, len(state.legal_moves())))
        state.apply("wait 1")
    assert offered == [(["P3"], 3), (["P1"], 1), (["P2"], 2)]


@pytest.mark.parametrize(("refills", "drawn"), [("true", 3), ("false", 0)])
def test_a_refill_can_depend_on_a_constant(small, refills, drawn):
    state = small(f"""
        zones: {{stock: {{refill: {{from: table, when: {refills}}}}}}}
        phases: {{waiting: {{actions: {{wait: {{do: draw up to 3}}}}}}}}
        """).start(seed=1, given={"stock": "", "table": "2C 3C 4C", "P1.hand": ""})
    state.apply("wait")
    assert state.evaluate("count(P1.hand)") == drawn


@pytest.mark.parametrize(
    ("players", "teams"), [(2, ["odd", "even"]), (3, ["P1", "P2", "P3"]), (4, ["odd", "even"] * 2)]
)
def test_players_are_teams_alone_when_the_teams_would_be_unequal(small, players, teams):
    game = small("players: {min: 2, max: 4}\nteams: {odd: [P1, P3], even: [P2, P4]}", players=players)
    assert game.start(seed=1).evaluate("p.team for p in players") == teams


def test_scoring_a_group_scores_each_of_its_categories(small):
    state = small("""
        scoring: {show: {categories: {pairs: 2, runs: 0, nobs: player.number}}}
        phases: {first: {goes_before: waiting, do: score show for P3}}
        """).start(seed=1)
    assert state.log(None)[-2:] == ["P3 scores 2 for pairs.", "P3 scores 3 for nobs."]
