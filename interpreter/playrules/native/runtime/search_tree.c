/* The search's playouts, as in bots/search/tree.py and horizon.py. The tree is a hash table of its edges. */

#define WIDEST_NODE 16
#define LONGEST_PATH 256

typedef struct { uint64_t key; uint32_t offered, visits; double total; } Edge;

typedef struct {
    Unknowns unknowns;
    Edge *edges;
    V capacity; /* A power of two. */
    uint64_t seed;
    V judged, sign, paid, counter, stride, longest, wandering, most_faults;
    double spread, margin, exploration;
    V used, played, faults;
    double sums[16], squares[16];
} Search;

/* There is no maths library, and a bound needs only rough figures. */
typedef union { double number; uint64_t bits; } Double;

FORCED double rough_log(double x) {
    return (double)(int64_t)((Double){x}.bits - 0x3FF0000000000000u) * (0.6931471805599453 / 0x1p52);
}

FORCED double rough_root(double x) {
    double root = (Double){.bits = ((Double){x}.bits >> 1) + 0x1FF8000000000000u}.number;
    return 0.5 * (root + x / root);
}

INLINE void read_standings(Game *g, const Search *s, V *standings) {
    for (int seat = 0; seat < SEATS; seat++) {
        restart_meter(g);
        standings[seat] = s->judged ? or_zero(probe(g, seat)) : score_of(g, seat);
    }
}

INLINE void judge_playout(Game *g, const Search *s, double *values) {
    V standings[SEATS] = {0};
    int over = mover(g) < 0;
    double par = 0;
    if (!(over && s->paid)) read_standings(g, s, standings);
    for (int seat = 0; SEATS > 1 && seat < SEATS; seat++) par += (double)standings[seat];
    for (int seat = 0; seat < SEATS; seat++) {
        double lead = (double)s->sign * ((double)standings[seat] - par / SEATS);
        if (!s->paid) lead /= MAX(lead, -lead) + s->spread;
        values[seat] = over ? (double)payoff_of(g, seat) + s->margin * lead : lead;
    }
}

/* The edge with this key, or the empty place for it. The table is never more than half full. */
FORCED Edge *find_edge(const Search *s, uint64_t key) {
    uint64_t mask = (uint64_t)s->capacity - 1, place = key >> 1 & mask;
    while (s->edges[place].key && s->edges[place].key != key) place = (place + 1) & mask;
    return s->edges + place;
}

INLINE uint64_t hash_of_sight(Game *g, int viewer) {
    uint64_t hash = 0;
    for (int piece = 0; piece < PIECES; piece++)
        if (sees(g, viewer, piece))
            hash += mix((uint64_t)(g->where[piece] + 1) << 32 | (uint64_t)(piece < CARDS ? KIN[piece] : g->face[piece]));
    return hash;
}

FORCED V spread_move(V nth, V width, V moves) { return nth < 4 ? nth : 3 + (nth - 3) * (moves - 4) / (width - 4); }

/* Sets `move` and its `name`. Returns its edge, or NULL if the table has no room for a new one. */
APART Edge *select_move(Game *g, Search *s, uint64_t node, Generator *r, V *move, uint64_t *name) {
    V moves = g->moves, width = MIN(moves, WIDEST_NODE), open[WIDEST_NODE], opens = 0, best = 0;
    uint64_t names[WIDEST_NODE];
    Edge *edges[WIDEST_NODE];
    int seat = mover(g), wanders = COUNT(g->asked) > 1 && !below(r, (uint64_t)s->wandering);
    for (V i = 0; i < width; i++) {
        names[i] = move_hash(g, moves > width ? spread_move(i, width, moves) : i);
        edges[i] = find_edge(s, (node ^ names[i]) | 1);
        edges[i]->offered += edges[i]->key != 0;
        if (wanders || !edges[i]->visits) open[opens++] = i;
    }
    if (opens) best = open[below(r, (uint64_t)opens)];
    else {
        double mean = s->sums[seat] / (double)s->played, highest = 0;
        double variance = MAX(s->squares[seat] / (double)s->played - mean * mean, 0);
        for (V i = 0; i < width; i++) {
            double share = 1.0 / edges[i]->visits, doubt = rough_root(variance * rough_log(edges[i]->offered) * share);
            double promise = edges[i]->total * share + s->exploration * doubt;
            if (!i || promise > highest) highest = promise, best = i;
        }
    }
    *move = moves > width ? spread_move(best, width, moves) : best, *name = names[best];
    if (edges[best]->key) return edges[best];
    if (2 * s->used >= s->capacity) return NULL;
    s->used++;
    *edges[best] = (Edge){(node ^ *name) | 1, 1, 0, 0};
    return edges[best];
}

INLINE int standings_differ(Game *g, const Search *s, const V *earlier) {
    V standings[SEATS], differ = 0;
    read_standings(g, s, standings);
    for (int seat = 0; seat < SEATS; seat++) differ |= standings[seat] != earlier[seat];
    return (int)differ;
}

/* Plays on from a listed move, and returns what came of it for the seat that made it. */
APART double play_out(Game *g, Search *s, V move, uint64_t name, uint64_t seed) {
    struct { Edge *edge; int seat; } path[LONGEST_PATH];
    uint64_t heard[SEATS] = {0};
    V standings[SEATS] = {0}, depth = 0, deal = s->counter < 0 ? 0 : g->cells[within(g, s->counter, CELLS)];
    int viewer = mover(g), in_tree = 1;
    Generator r;
    seed_generator(&r, seed);
    if (s->stride < s->longest) read_standings(g, s, standings);
    for (V made = 1, next_look = s->stride;; made++) {
        for (int seat = 0; in_tree && seat < SEATS; seat++)
            if (COUNT(g->asked) == 1 || seat == mover(g)) heard[seat] = mix(heard[seat] + name);
        take_move(g, move);
        if (!g->waiting_count || made == s->longest || (s->counter >= 0 && g->cells[s->counter] != deal)) break;
        if (UNLIKELY(made == next_look)) {
            if (standings_differ(g, s, standings)) break;
            next_look += s->stride;
        }
        V moves = list_moves(g);
        if (!in_tree) move = by_lot(next_word(&r), moves);
        else if (moves == 1) name = move_hash(g, move = 0);
        else {
            int seat = mover(g);
            Edge *edge = select_move(g, s, mix(heard[seat] + hash_of_sight(g, viewer) + (uint64_t)seat), &r, &move, &name);
            if (edge) path[depth].edge = edge, path[depth++].seat = seat;
            in_tree = edge && edge->visits && depth < LONGEST_PATH;
        }
    }
    double values[SEATS];
    judge_playout(g, s, values);
    s->played++;
    for (int seat = 0; seat < SEATS; seat++) s->sums[seat] += values[seat], s->squares[seat] += values[seat] * values[seat];
    while (depth--) path[depth].edge->visits++, path[depth].edge->total += values[path[depth].seat];
    return values[viewer];
}

typedef struct { V move; uint64_t name; double latest, total; } Candidate;

APART V name_candidates(Game *g, const Unknowns *u, Candidate *candidates, V count) {
    load_state(g, u->state.items, u->state.count, NULL);
    V offered = list_moves(g);
    for (V i = 0; i < count; i++) candidates[i].name = move_hash(g, candidates[i].move);
    return offered;
}

APART void try_in_world(Game *g, Search *s, Candidate *candidates, V count, V offered, uint64_t seed) {
    Dealer dealer;
    Generator r;
    seed_generator(&r, derive(seed, 0));
    deal_unknowns(g, &dealer, &s->unknowns, &r);
    for (Candidate *c = candidates; c < candidates + count; c++) {
        enter_world(g, &dealer, &s->unknowns, derive(seed, 1));
        /* The seat's own legal moves may rule this world out. */
        if (list_moves(g) != offered || move_hash(g, c->move) != c->name) return;
        c->latest = play_out(g, s, c->move, c->name, derive(seed, 2));
    }
    for (Candidate *c = candidates; c < candidates + count; c++) c->total += c->latest;
}

/* Tries each candidate in the worlds from `first` to before `end`. A world that faults is left out. */
EXPORT void pr_search(Game *g, Search *s, Candidate *candidates, V count, V first, V end) {
    volatile V world = first, offered = 0;
    leave_python(g);
    if (FAULTED(g)) s->faults++, world = offered ? world + 1 : end;
    else offered = name_candidates(g, &s->unknowns, candidates, count);
    for (; world < end && !g->was_interrupted && s->faults <= s->most_faults + s->played; world++)
        try_in_world(g, s, candidates, count, offered, derive(s->seed, (uint64_t)world));
    return_to_python(g);
}
