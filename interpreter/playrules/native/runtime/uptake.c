/* Notes what each seat is offered and what it takes, and adds the notes up. Only `--cards` compiles it. */

/* As in engine/uptake.py. `moves` and `last_move` serve one decision, and are 0 between decisions. */
typedef struct Note { V offered, taken, chance, eagerness, first_offer, moves, last_move; } Note;

/* Stands for `count` moves, the last of which is number `end` from 1. `row` is their action's. */
typedef struct { Note *notes; V row, end, count; int is_taken; } Marker;

static void mark_picks(Game *g, const Marker *m, int action, const V *values);

/* Stacks a row when it is first met, and again as `~row` if it is taken. They are read from the top. */
INLINE void mark_row(Game *g, const Marker *m, V row) {
    Note *note = &m->notes[within(g, row, ROWS)];
    if (note->last_move == m->end) return;
    if (!note->moves) stack_item(g, row);
    if (m->is_taken) stack_item(g, ~row);
    note->moves += m->count, note->last_move = m->end;
}

INLINE void mark_kind(Game *g, const Marker *m, V kind) { mark_row(g, m, m->row + 1 + kind); }

INLINE void mark_card(Game *g, const Marker *m, V card) {
    if (sees(g, chooser(g), within(g, card, CARDS))) mark_kind(g, m, KIND_OF[card]);
}

static void note_uptake(Game *g, V entry, V index) {
    if (g->moves < 2) return;
    V values[SOME(PICKS)], *start = g->stack_top, *top = g->top, work = g->work;
    Marker m = {g->notes + (entry * SEATS + chooser(g)) * ROWS, 0, 0, 0, 0};
    for (const Segment *s = g->menu; s < g->menu_end; s++) {
        m.row = ACTION_ROW[s->action];
        m.count = PICKS_KINDS[s->action] && s->form != EACH_NUMBER ? 1 : s->count;
        for (V n = 0; n < s->count; n += m.count) {
            m.is_taken = m.end <= index && index < m.end + m.count;
            m.end += m.count;
            mark_row(g, &m, m.row);
            if (!PICKS_KINDS[s->action]) continue;
            read_move(g, s, n, values);
            mark_picks(g, &m, s->action, values);
            g->top = top, g->work = work;
        }
    }
    while (g->stack_top > start) {
        V row = *--g->stack_top, is_taken = row < 0;
        Note *note = &m.notes[is_taken ? ~row : row];
        if (!note->moves) continue;
        V chance = note->moves * WHOLE / g->moves;
        if (!note->offered++) note->first_offer = g->decisions;
        if (!note->taken && note->chance < WHOLE) note->eagerness += is_taken * WHOLE - chance;
        note->taken += is_taken, note->chance += chance, note->moves = note->last_move = 0;
    }
}

EXPORT void pr_keep_notes(Game *g, Note *notes) { g->notes = notes; }

/* The rest follows simulation/cards/totals.py. */

enum { OFFERED, TAKEN, TAKE_RATE, RANDOM_RATE, TAKER_WINS, TAKER_PAYOFF, TAKER_SCORE, DECLINER_WINS, TOP_TAKER_WINS, STANDS_OUT, FIGURES };
typedef struct { V amount, weight; } Part;
typedef struct { const Note *notes; const V *decisions, *wins[SEATS], *payoffs[SEATS], *scores[SEATS]; } Seating;
typedef struct { uint64_t low; V high; } Wide; /* Python's arrays are not aligned for __int128. */

#define LARGEST_RESULT (INT64_C(1) << 40)

INLINE void add_part(Part *part, V amount, V weight) { part->amount += amount, part->weight += weight; }

INLINE void add_wide(Wide *total, V first, V second) {
    __int128 sum = (__int128)((unsigned __int128)(uint64_t)total->high << 64 | total->low) + (__int128)first * second;
    *total = (Wide){(uint64_t)sum, (V)(sum >> 64)};
}

INLINE V earliness(const Note *note, V decisions) {
    V left = (decisions - note->first_offer) * WHOLE / decisions;
    return left * left / WHOLE;
}

static void add_game(Part *parts, const Seating *s, V entry, V row, V bots_alike) {
    V winners = 0, most = 0, top_taker = -1, decisions = s->decisions[entry];
    const Note *notes = s->notes + entry * SEATS * ROWS + row;
    for (int seat = 0; seat < SEATS; seat++) {
        const Note *note = notes + seat * ROWS;
        V won = s->wins[seat][entry];
        winners += won;
        if (!note->offered) continue;
        add_part(parts + OFFERED, note->offered, 0), add_part(parts + TAKEN, note->taken, 0);
        add_part(parts + TAKE_RATE, note->taken, note->offered);
        add_part(parts + RANDOM_RATE, note->chance, note->offered * WHOLE);
        add_part(parts + (note->taken ? TAKER_WINS : DECLINER_WINS), won, 1);
        V early = earliness(note, decisions);
        parts[STANDS_OUT].amount += early * note->eagerness / (WHOLE * SEATS);
        if (!note->taken) continue;
        add_part(parts + TAKER_PAYOFF, s->payoffs[seat][entry], 1), add_part(parts + TAKER_SCORE, s->scores[seat][entry], 1);
        if (note->taken >= most) top_taker = note->taken > most ? seat : -1, most = note->taken;
    }
    if (SEATS == 1 || top_taker < 0) return;
    V won = s->wins[top_taker][entry], early = earliness(notes + top_taker * ROWS, decisions);
    add_part(parts + TOP_TAKER_WINS, won, 1);
    if (bots_alike) parts[STANDS_OUT].amount += early * (SEATS * won - winners) / MAX(SEATS - 1, 1);
}

/* Writes five sums for each figure of each row. Returns 0 if a result is too large to be squared here. */
EXPORT V pr_uptake(const Seating *seatings, V count, V games, V bots_alike, Wide *totals) {
    for (V entry = 0; entry < games; entry++) {
        for (const Seating *s = seatings; s < seatings + count; s++)
            for (int seat = 0; seat < SEATS; seat++) {
                V payoff = s->payoffs[seat][entry], score = s->scores[seat][entry];
                if (MAX(payoff, score) > LARGEST_RESULT || MIN(payoff, score) < -LARGEST_RESULT) return 0;
            }
        for (V row = 0; row < ROWS; row++) {
            Part parts[FIGURES] = {{0, 0}};
            for (V i = 0; i < count; i++) add_game(parts, seatings + i, entry, row, bots_alike);
            if (!parts[OFFERED].amount) continue;
            Wide *sums = totals + row * FIGURES * 5;
            for (const Part *p = parts; p < parts + FIGURES; p++, sums += 5) {
                add_wide(sums, p->amount, 1), add_wide(sums + 1, p->weight, 1);
                add_wide(sums + 2, p->amount, p->amount), add_wide(sums + 3, p->amount, p->weight);
                add_wide(sums + 4, p->weight, p->weight);
            }
        }
    }
    return 1;
}
