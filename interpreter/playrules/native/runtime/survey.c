/* Plays games for `check`: it reads gauges, gives up on long games, and lists the games to look into. */

#define NOT_TRIED (INT64_C(1) << 62)

/* As in engine/gauges.py. */
typedef struct Readings { V closest, farthest, tries, games, arrivals, arrival_games, last, last_game, last_arrival_game; } Readings;

/* As in native/loading/survey.py. */
typedef struct { V seed, last_seed, budget, most_decisions, decisions, finished, longest, room; } SurveyRun;
typedef struct { V seed, decisions, block; } Trouble;

FORCED int is_open(Game *g, int gauge) { return g->tallies[gauge].closest > 0; }

APART void read_gauge(Game *g, int gauge, V reading) {
    Readings *t = &g->tallies[gauge];
    if (reading >= NOT_TRIED) return;
    if (g->seed != t->last_game) t->games++, t->last_game = g->seed, t->last = NOT_TRIED;
    if (reading < t->closest) t->closest = reading, t->arrivals = t->arrival_games = 0, t->last_arrival_game = -1;
    if (reading == t->closest && reading != t->last)
        t->arrivals++, t->arrival_games += g->seed != t->last_arrival_game, t->last_arrival_game = g->seed;
    t->tries++, t->farthest = MAX(t->farthest, reading), t->last = reading;
}

APART void survey_game(Game *g, const int32_t *bots, V most_decisions) {
    uint64_t bot_seed = derive((uint64_t)g->seed, BOT_STREAM);
    start_game(g, bots, (uint64_t)g->seed);
    while (g->waiting_count && g->decisions < most_decisions) {
        list_moves(g);
        make_move(g, bot_move(g, bots, derive(bot_seed, (uint64_t)g->decisions)));
    }
}

/* Returns how many games it has listed in `troubles`. One that did not finish has the block -1. */
EXPORT V pr_survey(Game *g, const int32_t *bots, volatile SurveyRun *run, Readings *tallies, Trouble *troubles) {
    volatile V count = 0;
    g->tallies = tallies;
    leave_python(g);
    while (run->budget > 0 && run->seed < run->last_seed && count < run->room && !g->was_interrupted) {
        g->seed = run->seed++;
        if (FAULTED(g)) troubles[count++] = (Trouble){g->seed, g->decisions, g->frame->block};
        else if (survey_game(g, bots, run->most_decisions), g->waiting_count) troubles[count++] = (Trouble){g->seed, g->decisions, -1};
        else run->finished++, run->longest = MAX(run->longest, g->decisions);
        run->budget -= 1 + g->decisions, run->decisions += g->decisions;
    }
    return_to_python(g);
    return count;
}
