/* Deals worlds that fit a seat's memory, as engine/knowledge/sampling.py does. native_tree.py works out what is fixed. */

typedef struct { V count; const V *items; } Words;

typedef struct {
    Words state;    /* One such world, as a flat array. */
    Words gaps;     /* The cards there that the seat cannot place, pile by pile. */
    Words starts;   /* Where each pile begins in `gaps`, and where the last ends. */
    Words cards;    /* The same cards, most constrained first. */
    Words reach;    /* For each of `cards`, where its entry in `piles` begins. */
    Words piles;    /* Entries of a count, and then the piles that a card may be in. */
    Words mixed;    /* Zones that hold known cards in an unknown order. */
    Words dice;     /* Those whose faces are unknown. */
    Words secrets;  /* Entries of a count of cells, a count of values, those cells, and those values. */
} Unknowns;

typedef struct {
    int16_t swaps[SOME(CARDS)];
    int16_t gaps[SOME(CARDS)];   /* In each pile, the `room` gaps that are still open come first. */
    int16_t filler[SOME(CARDS)]; /* By gap: the place in `cards` of what fills it. */
    int16_t room[ZONES + CARDS]; /* A belief makes a pile of one card. */
    int8_t tried[ZONES + CARDS];
} Dealer;

FORCED void fill_gap(Dealer *d, const Unknowns *u, V pile, V nth, V card) {
    int16_t *gaps = d->gaps + u->starts.items[pile], gap = gaps[nth];
    gaps[nth] = gaps[--d->room[pile]], gaps[d->room[pile]] = gap;
    d->filler[gap] = (int16_t)card;
}

/* Every pile that the card may be in is full, so another card makes way. */
APART int squeeze_in(Game *g, Dealer *d, const Unknowns *u, V card, Generator *r) {
    const V *piles = u->piles.items + u->reach.items[card];
    check_c_stack(g);
    for (V i = 0, first = piles[0] ? (V)below(r, (uint64_t)piles[0]) : 0; i < piles[0]; i++) {
        V pile = piles[1 + (first + i) % piles[0]];
        if (d->tried[pile]) continue;
        d->tried[pile] = 1;
        if (d->room[pile]) return fill_gap(d, u, pile, (V)below(r, (uint64_t)d->room[pile]), card), 1;
        for (V place = u->starts.items[pile]; place < u->starts.items[pile + 1]; place++)
            if (squeeze_in(g, d, u, d->filler[d->gaps[place]], r)) return d->filler[d->gaps[place]] = (int16_t)card, 1;
    }
    return 0;
}

INLINE void deal_unknowns(Game *g, Dealer *d, const Unknowns *u, Generator *r) {
    for (V i = 0; i < u->gaps.count; i++) d->gaps[i] = (int16_t)u->gaps.items[i];
    for (V pile = 0; pile < u->starts.count - 1; pile++)
        d->room[pile] = (int16_t)(u->starts.items[pile + 1] - u->starts.items[pile]);
    for (V card = 0; card < u->cards.count; card++) {
        const V *piles = u->piles.items + u->reach.items[card];
        V room = 0;
        for (V i = 1; i <= piles[0]; i++) room += d->room[piles[i]];
        if (UNLIKELY(!room)) {
            __builtin_memset(d->tried, 0, sizeof d->tried);
            CHECK(squeeze_in(g, d, u, card, r));
            continue;
        }
        V lot = (V)below(r, (uint64_t)room);
        for (piles++; lot >= d->room[*piles]; piles++) lot -= d->room[*piles];
        fill_gap(d, u, *piles, lot, card);
    }
    for (int card = 0; card < CARDS; card++) d->swaps[card] = (int16_t)card;
    for (V i = 0; i < u->gaps.count; i++) d->swaps[d->gaps[i]] = (int16_t)u->cards.items[d->filler[d->gaps[i]]];
}

/* The same deal and seed give the same world, luck to come included. */
APART void enter_world(Game *g, const Dealer *d, const Unknowns *u, uint64_t seed) {
    load_state(g, u->state.items, u->state.count, d->swaps);
    seed_game(g, seed);
    for (V i = 0; i < u->mixed.count; i++) shuffle_zone_with(g, (int)u->mixed.items[i], &g->luck);
    for (V i = 0; i < u->dice.count; i++) roll_die(g, u->dice.items[i]);
    for (V at = 0; at < u->secrets.count;) {
        const V *entry = u->secrets.items + at, *cells = entry + 2, *values = cells + entry[0];
        for (V i = 0; i < entry[0]; i++) set_cell(g, (int)cells[i], values[below(&g->luck, (uint64_t)entry[1])]);
        at += 2 + entry[0] + entry[1];
    }
}
