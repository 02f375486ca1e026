// Estimates what L2 saves a whole launch, from the few blocks that were traced.
//
// Reuse within one SM is simulated, in memory_system.c. This file finds the chance that a sector
// which is new to an SM is also missing from L2. For each array it scales the sample's sectors up
// to the grid, and caps them by the range of addresses that the blocks reach. Each sector of that
// footprint comes from DRAM once, unless earlier work has left it in L2. Further touches hit, with
// two exceptions: addresses that scatter over more than L2 holds, and a large array that wave after
// wave of blocks sweeps again.
#include "observers/time/constants.h"
#include "observers/time/footprint.h"

#include <math.h>

/** What the sample says of an array in the whole launch. Amounts are in sectors. */
typedef struct {
    uint64_t low, high;
    double span, window; // of all blocks, and of one
    double touched[DIRECTIONS], footprint[DIRECTIONS];
    double favoured; // the share of the window that random touches seem to fall in
    double room;     // that it takes in L2, in bytes
    bool is_irregular, follows_blocks;
} Extrapolation;

enum { REMEMBERED_USES = 256, FEWEST_OVERLAPS = 256 };
// The blocks of a stencil overlap less than this, and so are not taken to sweep their array.
static const double FEWEST_SWEEPS = 3.5;
static LIST(L2Use) uses;

void l2_remember(L2Use use) {
    for (size_t i = uses.count; i-- > 0;) {
        const L2Use *old = &uses.items[i];
        uint64_t low = MAX(old->low, use.low), high = MIN(old->high, use.high);
        if (high > low && 2 * (high - low) > old->high - old->low) LIST_REMOVE(uses, i);
    }
    if (uses.count == REMEMBERED_USES) LIST_REMOVE(uses, 0);
    LIST_PUSH(uses, use);
}

uint64_t l2_state(void) {
    return uses.count ? hash_bytes(0, uses.items, uses.count * sizeof(L2Use)) : 0;
}

// The rows of one copy, or the pieces of one array, make one use.
void l2_use(uint64_t address, uint64_t size) {
    L2Use *last = uses.count ? &uses.items[uses.count - 1] : NULL;
    if (last && last->company == 0 && address >= last->high && address - last->high <= size) {
        last->high = address + size;
        last->bytes += (double)size;
        return;
    }
    l2_remember((L2Use){address, address + size, .bytes = (double)size});
}

// The share of an array that is still there when it is read in order, after so many other bytes.
static double kept_in_order(double bytes) {
    return fmin(fmax((KEEPS_NONE - bytes / card->l2_kept_bytes) / (KEEPS_NONE - KEEPS_ALL), 0), 1);
}

unsigned l2_warmth(uint64_t address) {
    double later = 0;
    for (size_t i = uses.count; i-- > 0 && later < card->l2_bytes;) {
        const L2Use *use = &uses.items[i];
        later += use->bytes;
        if (address >= use->low && address < use->high)
            return (unsigned)(8 * kept_in_order(later + use->company));
    }
    return 0;
}

static double kept_at_random(double bytes) {
    return fmin(KEPT_AT_RANDOM * card->l2_kept_bytes / bytes, 1);
}

static bool is_scattered(const Extrapolation *whole) {
    return whole->is_irregular && whole->window > whole->span / 4;
}

static double share_left_in_l2(const Extrapolation *whole, double launch_room) {
    double share = 0, later = 0;
    for (size_t i = uses.count; i-- > 0 && later < card->l2_bytes;) {
        const L2Use *use = &uses.items[i];
        uint64_t low = MAX(use->low, whole->low), high = MIN(use->high, whole->high);
        double between =
            fmax(later + use->bytes + use->company, (later + use->bytes + launch_room) / 2);
        later += use->bytes;
        if (high <= low) continue;
        double overlap = (double)(high - low);
        share += fmin(overlap / (double)(whole->high - whole->low),
                      overlap / (double)(use->high - use->low) * use->bytes / whole->room) *
                 (is_scattered(whole) ? kept_at_random(between) : kept_in_order(between));
    }
    return fmin(share, 1);
}

static void study_stretches(const Array *array, double blocks, Extrapolation *whole) {
    uint32_t low = UINT32_MAX, high = 0;
    Map shapes = {0};
    const double count = (double)array->stretches.count;
    FOR_EACH (stretch, array->stretches) {
        low = MIN(low, stretch->low);
        high = MAX(high, stretch->high);
        whole->window += (stretch->high - stretch->low) / count / SECTOR_BYTES;
        map_at(&shapes, stretch->shape);
    }
    whole->is_irregular = (double)shapes.count > 0.8 * count;
    map_free(&shapes);
    double astray = 0;
    FOR_EACH (stretch, array->stretches)
        astray +=
            fabs((double)(stretch->low - low) / (high - low) - (double)stretch->block / blocks) /
            count;
    whole->follows_blocks = astray < 0.12;
    whole->low = array->address + low - low % LINE_BYTES;
    whole->high = array->address + round_up(high, LINE_BYTES);
}

static Extrapolation extrapolate(const Array *array, double blocks, double scale) {
    Extrapolation whole = {.favoured = 1};
    study_stretches(array, blocks, &whole);
    const int most = array->unique[WRITES] > array->unique[READS];
    const double unique = array->unique[most];
    // Blocks that fill their range and do not overlap have taken their places from a counter.
    if (scale > 2 && array->shared[most] < unique / 4 &&
        unique * SECTOR_BYTES > 0.5 * (double)(whole.high - whole.low))
        whole.high = array->address + round_up(array->size, LINE_BYTES);
    whole.span = (double)(whole.high - whole.low) / SECTOR_BYTES;
    // More overlap than chance would give means that some places are favoured, and those stay in
    // L2.
    if (is_scattered(&whole) && array->shared[most] > FEWEST_OVERLAPS)
        whole.favoured = fmin(sqrt(unique * unique / (2 * array->shared[most]) / whole.span), 1);
    for (int i = 0; i < DIRECTIONS; i++) {
        double shared = fmin(array->shared[i], array->unique[i]);
        double apart = shared + (array->unique[i] - shared) * scale;
        whole.touched[i] = array->unique[i] * scale;
        whole.footprint[i] = fmin(apart, whole.span);
        if (is_scattered(&whole) && scale > 1)
            whole.footprint[i] =
                fmin(fmax(-whole.span * expm1(-apart / whole.span), shared), whole.span);
    }
    double lines = unique > 0 ? whole.footprint[most] * array->unique_lines / unique : 0;
    whole.room = fmax(fmin(lines * LINE_BYTES, whole.span * SECTOR_BYTES), LINE_BYTES);
    return whole;
}

static double sectors_missed(const Array *array, const Extrapolation *whole, int direction,
                             double warmth, double waves) {
    const double touched = whole->touched[direction], footprint = whole->footprint[direction];
    double missed = footprint * (1 - warmth);
    if (whole->is_irregular)
        return missed + (touched - footprint) *
                            (1 - kept_at_random(whole->favoured * whole->window * SECTOR_BYTES));
    double sweeps =
        touched / footprint * fmin(array->useful[direction] / array->unique[direction], 1);
    if (whole->follows_blocks || sweeps < FEWEST_SWEEPS) return missed;
    return missed + footprint * (fmin(sweeps, ceil(waves)) - 1) * (1 - kept_in_order(whole->room));
}

// DRAM is fastest when it reads whole rows. The sparser the sectors, the more each one costs.
static void price_dram(Array *array, const Extrapolation *whole, double slowing) {
    const double read = 1 / card->dram_random_reads_per_second;
    const double alone[] = {read, fmax(1 / card->dram_random_writes_per_second - read, read)};
    const double rates[] = {card->dram_bytes_per_second, card->dram_write_bytes_per_second};
    for (int i = 0; i < DIRECTIONS; i++) {
        double gaps =
            is_scattered(whole) ? 1 : fmax(1 - whole->footprint[i] / whole->span * (i + 1), 0);
        array->sector_seconds[i] = SECTOR_BYTES / rates[i] * slowing;
        double dense = array->sector_seconds[i] * (i == READS ? 2 : 1);
        array->least_seconds[i] = dense + (alone[i] - dense) * (i == READS ? gaps * gaps : gaps);
        if (!array->is_on_host) continue;
        array->miss_chance[i] = 1;
        array->sector_seconds[i] = SECTOR_BYTES / (i == READS ? card->host_link_bytes_per_second
                                                              : card->to_host_bytes_per_second);
        if (array->is_on_peer)
            array->sector_seconds[i] = SECTOR_BYTES / card->peer_bytes_per_second;
        array->least_seconds[i] = 2 * array->sector_seconds[i];
    }
}

// A queue that only one block of the sample joins is taken to be that block's own.
static void find_longest_queue(Footprint *footprint, double blocks, double traced) {
    FOR_EACH (queue, footprint->queues) {
        double seconds = queue->total + (queue->total - queue->most_in_block) * (blocks - traced) /
                                            fmax(traced - 1, 1);
        if (seconds <= footprint->atomic_seconds) continue;
        footprint->atomic_seconds = seconds;
        footprint->hottest_atomics = queue->lanes * seconds / queue->total;
    }
}

void footprint_estimate(Footprint *footprint, const Sample *sample) {
    const double blocks = (double)extent_volume(sample->launch->grid),
                 traced = (double)sample->blocks.count;
    const double waves = blocks / card->sm_count / sample->launch->blocks_per_sm;
    const size_t count = footprint->arrays.count;
    Extrapolation *wholes = heap_allocate(count, sizeof *wholes);
    double room = 0, missed[DIRECTIONS] = {0};
    for (size_t k = 0; k < count; k++) {
        wholes[k] = extrapolate(&footprint->arrays.items[k], blocks, blocks / traced);
        footprint->bytes +=
            SECTOR_BYTES * fmax(wholes[k].footprint[READS], wholes[k].footprint[WRITES]);
        room += wholes[k].room;
    }
    for (size_t k = 0; k < count; k++) {
        Array *array = &footprint->arrays.items[k];
        const Extrapolation *whole = &wholes[k];
        const double warmth = share_left_in_l2(whole, room);
        for (int i = 0; i < DIRECTIONS; i++) {
            if (array->unique[i] == 0) continue;
            double sectors =
                fmin(sectors_missed(array, whole, i, warmth, waves), whole->touched[i]);
            array->miss_chance[i] = sectors / whole->touched[i];
            array->novelty =
                fmax(array->novelty, fmax(sectors, whole->footprint[i]) / whole->touched[i]);
            missed[i] += sectors;
        }
        array->is_written_in_part =
            array->useful[WRITES] * blocks / traced <
            0.75 * (is_scattered(whole) ? whole->touched : whole->footprint)[WRITES];
    }
    // Turning from reads to writes and back costs DRAM some time.
    const double both = missed[READS] + missed[WRITES];
    const double copying =
        2 / card->dram_copy_bytes_per_second /
        (1 / card->dram_bytes_per_second + 1 / card->dram_write_bytes_per_second);
    footprint->mixing = both > 0 ? 4 * missed[READS] * missed[WRITES] / (both * both) : 0;
    const double slowing = 1 + (copying - 1) * footprint->mixing;
    for (size_t k = 0; k < count; k++) {
        price_dram(&footprint->arrays.items[k], &wholes[k], slowing);
        footprint->arrays.items[k].use =
            (L2Use){wholes[k].low, wholes[k].high, wholes[k].room, room - wholes[k].room};
        l2_remember(footprint->arrays.items[k].use);
    }
    free(wholes);
    find_longest_queue(footprint, blocks, traced);
}
