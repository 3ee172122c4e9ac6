/* Sums over a ledger's columns, which Python would take longer over than the games did. */

/* `table` has `size` zeroed pairs, a power of two above `count`, for a value and how often it occurs. */
EXPORT V pr_histogram(const V *column, V count, Keyed *table, V size, Keyed *out) {
    V kinds = 0;
    for (V i = 0; i < count; i++) {
        uint64_t place = (uint64_t)column[i] & (uint64_t)(size - 1), stride = 0;
        while (table[place].item && table[place].key != column[i]) {
            if (!stride) stride = mix((uint64_t)column[i]) | 1;
            place = (place + stride) & (uint64_t)(size - 1);
        }
        if (!table[place].item++) table[place].key = column[i], out[kinds++].key = (V)place;
    }
    for (V i = 0; i < kinds; i++) {
        V place = out[i].key;
        out[i] = table[place];
        table[place].item = 0;
    }
    return kinds;
}

/* Writes the low and high words of the sum, and returns 0 if it does not fit in them. */
EXPORT V pr_dot(const V *column, const V *other, V count, V *out) {
    __int128 total = 0;
    for (V i = 0; i < count; i++)
        if (__builtin_add_overflow(total, (__int128)column[i] * other[i], &total)) return 0;
    out[0] = (V)(uint64_t)total, out[1] = (V)(total >> 64);
    return 1;
}

EXPORT void pr_masked(const V *keys, V wanted, const V *values, V equal, V *out, V count) {
    for (V i = 0; i < count; i++) out[i] = (keys[i] == wanted) == equal ? values[i] : 0;
}
