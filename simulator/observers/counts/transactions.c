// How many pieces the memory system cuts a warp's request into.
#include "observers/counts/counts.h"

VECTORISED static unsigned count_scattered_sectors(const Access *access, uint32_t skew,
                                                   uint32_t first, uint32_t last) {
    int32_t padded[2 * WARP_SIZE], *sectors = padded + WARP_SIZE;
    FOR_LANES (lane) {
        padded[lane] = -1;
        sectors[lane] = (int32_t)((access->offsets[lane] + skew) / SECTOR_BYTES - first);
    }
    if (last - first < 64) {
        uint64_t touched = 0;
        FOR_LANES (lane) touched |= UINT64_C(1) << sectors[lane];
        return (unsigned)__builtin_popcountll(touched);
    }
    // Counts the lanes whose sector no earlier lane has. Usually they are in order.
    uint32_t repeats[WARP_SIZE], is_unsorted = 0, count = 0;
    FOR_LANES (lane) {
        repeats[lane] = ones_if(sectors[lane] == sectors[(int)lane - 1]);
        is_unsorted |= ones_if(sectors[lane] < sectors[(int)lane - 1]);
    }
    for (int back = 2; is_unsorted && back < WARP_SIZE; back++)
        FOR_LANES (lane) repeats[lane] |= ones_if(sectors[lane] == sectors[(int)lane - back]);
    FOR_LANES (lane) count += !repeats[lane];
    return count;
}

unsigned count_sectors(const Access *access) {
    const uint32_t skew = access->allocation->address % SECTOR_BYTES;
    const uint32_t first = (access->low + skew) / SECTOR_BYTES,
                   last = (access->high - 1 + skew) / SECTOR_BYTES;
    return access->is_dense || last - first < 2
               ? last - first + 1
               : count_scattered_sectors(access, skew, first, last);
}

// The most different addresses that some lanes want from any one bank.
ALWAYS_INLINE unsigned deepest_bank(const Access *access, Lanes lanes) {
    const unsigned shift = (unsigned)__builtin_ctz(MAX(access->size, BANK_BYTES));
    uint8_t depths[BANK_COUNT] = {0};
    unsigned deepest = 0;
    while (lanes) {
        uint32_t unit = access->offsets[first_lane(lanes)] >> shift;
        Lanes alike = 0;
        FOR_LANES (lane) alike |= lane_bit[lane] & ones_if(access->offsets[lane] >> shift == unit);
        lanes &= ~alike;
        unsigned depth = ++depths[unit & ((BANK_ROW_BYTES >> shift) - 1)];
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

ALWAYS_INLINE bool is_free_of_conflicts(const Access *access) {
    uint32_t word_in_bank[BANK_COUNT], clashes = 0;
    FOR_LANES (lane)
        word_in_bank[access->offsets[lane] / BANK_BYTES % BANK_COUNT] =
            access->offsets[lane] / BANK_BYTES;
    FOR_LANES (lane)
        clashes |= word_in_bank[access->offsets[lane] / BANK_BYTES % BANK_COUNT] ^
                   access->offsets[lane] / BANK_BYTES;
    return !clashes;
}

// Whether each active lane wants the same as its neighbour `distance` away, if that is active.
static bool lanes_pair_up(const Access *access, unsigned distance) {
    FOR_ACTIVE (lane, access->lanes)
        if (has_lane(access->lanes, lane ^ distance) &&
            access->offsets[lane] != access->offsets[lane ^ distance])
            return false;
    return true;
}

// A wavefront serves 128 bytes of lanes: a warp of 4 bytes each, half a warp of 8, a quarter of 16.
// A wide load whose lanes pair up serves twice as many at once.
unsigned lanes_in_a_wavefront(const Access *access) {
    if (access->size <= BANK_BYTES) return WARP_SIZE;
    unsigned group = BANK_ROW_BYTES / access->size;
    if (access->instruction->matrix) return group;
    return !access->writes && (lanes_pair_up(access, 1) || lanes_pair_up(access, 2)) ? 2 * group
                                                                                     : group;
}

unsigned fewest_wavefronts(const Access *access) {
    if (access->size <= BANK_BYTES) return 1;
    unsigned group = lanes_in_a_wavefront(access), count = 0;
    for (unsigned start = 0; start < WARP_SIZE; start += group)
        count += (access->lanes & (Lanes)(low_bits(group) << start)) != 0;
    return count;
}

VECTORISED static unsigned count_wide_wavefronts(const Access *access) {
    if (access->size <= BANK_BYTES)
        return is_free_of_conflicts(access) ? 1 : deepest_bank(access, access->lanes);
    unsigned group = lanes_in_a_wavefront(access), count = 0;
    for (unsigned start = 0; start < WARP_SIZE; start += group)
        count += deepest_bank(access, access->lanes & (Lanes)(low_bits(group) << start));
    return count;
}

unsigned count_wavefronts(const Access *access) {
    const bool is_in_one_row =
        access->high - access->low / BANK_BYTES * BANK_BYTES <= BANK_ROW_BYTES;
    return access->size <= BANK_BYTES && is_in_one_row ? 1 : count_wide_wavefronts(access);
}
