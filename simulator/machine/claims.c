// Proves that the order of the workers' blocks does not matter, or else gives up. It has only to be
// safe, since one core then finds out whether there really is a race.
//
// An allocation that is only read needs no records, and each is taken to be one until it is
// written. In the others, a block notes the bytes that it touches in a table of its own, a line at
// a time, with the thread that touched each since the last barrier. When the block ends, it adds
// them to the marks that all workers share, and sees there whether it has met another. Atomics need
// no marks, as long as they keep to one part of an allocation and the other accesses to another.
#include "machine/claims.h"

#include "machine/late_sums.h"
#include "machine/worker.h"

#include <stdatomic.h>

// The workers' tables may take so many times the tracked memory, or each the least.
enum { TABLES_PER_BYTE = 3, LEAST_TABLE_BYTES = 16 << 20, FEWEST_SLOTS = 1024 };

/** Neighbouring threads touch neighbouring elements: byte i is thread `first + (i >> shift)`'s. */
typedef struct {
    int16_t first;
    uint16_t shift;
} Pattern;

/** What the running block has done to a line. Each mask has a bit for each byte. */
typedef struct {
    uint64_t key, read, written;
    uint64_t recent, recently_written, recently_shared; // in `phase`; the last by several threads
    uint32_t phase, slot;
    Pattern pattern;
    uint32_t owners; // if no pattern fits, 1 more than an index into the list of them
} Line;

typedef struct {
    uint16_t of[CLAIM_LINE_BYTES];
} Owners;

typedef struct {
    Claims *claims;
    Hull plain, atomic;
} Reach;

typedef struct {
    LIST(Line) lines;
    uint32_t *slots; // a hash table of 1 more than indexes into `lines`
    size_t slot_count;
    LIST(Owners) owners;
    uint32_t phase;         // rises at each barrier that the whole block passes
    LIST(Reach) reaches;    // by the number of the claims; the hulls have yet to be compared
    LIST(uint32_t) reached; // the numbers of those whose hulls are not empty
} Table;

static LIST(Claims *) all_claims;
static uint64_t launch_number;
static unsigned worker_count;
static _Atomic uint64_t tracked_bytes;
static PER_WORKER Table *table;

static Claims *add_claims(Allocation *allocation, bool is_tracked) {
    Claims *claims = heap_allocate_aligned(sizeof *claims);
    claims->allocation = allocation;
    claims->number = (uint32_t)all_claims.count;
    claims->is_tracked = is_tracked || allocation->written_in == launch_number;
    tracked_bytes += claims->is_tracked ? allocation->size : 0;
    backups_prepare(claims);
    LIST_PUSH(all_claims, claims);
    __atomic_store_n(&allocation->claims, claims, __ATOMIC_RELEASE);
    return claims;
}

Claims *claims_of(const Access *access) {
    Allocation *allocation = access->allocation;
    Claims *claims = __atomic_load_n(&allocation->claims, __ATOMIC_ACQUIRE);
    if (claims) return claims;
    worker_lock();
    claims = allocation->claims ? allocation->claims : add_claims(allocation, access->writes);
    worker_unlock();
    return claims;
}

static uint64_t key_of(const Claims *claims, uint32_t offset) {
    return (uint64_t)claims->number << 32 | offset / CLAIM_LINE_BYTES;
}

ALWAYS_INLINE uint32_t slot_of(uint64_t key) {
    const size_t mask = table->slot_count - 1;
    size_t slot = hash_mix(0, key) & mask;
    while (table->slots[slot] && table->lines.items[table->slots[slot] - 1].key != key)
        slot = (slot + 1) & mask;
    return (uint32_t)slot;
}

static void mind_size(void) {
    const size_t bytes = table->lines.count * sizeof(Line) + table->owners.count * sizeof(Owners);
    if (bytes > LEAST_TABLE_BYTES && bytes > TABLES_PER_BYTE * tracked_bytes / worker_count)
        worker_give_up("each block writes all over memory");
}

static void grow_slots(void) {
    free(table->slots);
    table->slot_count = MAX(4 * table->slot_count, FEWEST_SLOTS);
    table->slots = heap_allocate(table->slot_count, sizeof *table->slots);
    for (uint32_t i = 0; i < table->lines.count; i++) {
        Line *line = &table->lines.items[i];
        table->slots[line->slot = slot_of(line->key)] = i + 1;
    }
}

ALWAYS_INLINE Line *line_at(uint64_t key) {
    if (2 * table->lines.count >= table->slot_count) grow_slots();
    const uint32_t slot = slot_of(key);
    if (!table->slots[slot]) {
        mind_size();
        LIST_PUSH(table->lines, (Line){key, .phase = table->phase, .slot = slot});
        table->slots[slot] = (uint32_t)table->lines.count;
    }
    return &table->lines.items[table->slots[slot] - 1];
}

ALWAYS_INLINE uint16_t owner_in(Pattern pattern, unsigned byte) {
    return (uint16_t)(pattern.first + (int)(byte >> pattern.shift));
}

// Notes which of `bytes` another thread has touched since the last barrier.
ALWAYS_INLINE void compare_owners(Line *line, uint64_t bytes, Pattern pattern) {
    if (!line->owners) {
        mind_size();
        Owners known;
        for (unsigned byte = 0; byte < CLAIM_LINE_BYTES; byte++)
            known.of[byte] = owner_in(line->pattern, byte);
        LIST_PUSH(table->owners, known);
        line->owners = (uint32_t)table->owners.count;
    }
    uint16_t *owners = table->owners.items[line->owners - 1].of;
    const unsigned first = (unsigned)__builtin_ctzll(bytes);
    if (pattern.shift == 2 && bytes >> first == 0xf && !(bytes & line->recent)) { // one fresh word
        for (unsigned i = 0; i < 4; i++) owners[first + i] = owner_in(pattern, first);
        return;
    }
    for (uint64_t left = bytes & ~line->recently_shared; left; left &= left - 1) {
        const unsigned byte = (unsigned)__builtin_ctzll(left);
        if (line->recent >> byte & 1 && owners[byte] != owner_in(pattern, byte))
            line->recently_shared |= UINT64_C(1) << byte;
        owners[byte] = owner_in(pattern, byte);
    }
}

ALWAYS_INLINE void claim_bytes(Line *line, uint64_t bytes, Pattern pattern, bool writes) {
    if (line->phase != table->phase)
        *line = (Line){line->key, line->read, line->written, .phase = table->phase, line->slot};
    if (!line->recent) line->pattern = pattern;
    if (line->owners || memcmp(&line->pattern, &pattern, sizeof pattern) != 0)
        compare_owners(line, bytes, pattern);
    line->recent |= bytes;
    line->recently_written |= writes ? bytes : 0;
    *(writes ? &line->written : &line->read) |= bytes;
    if (line->recently_shared & line->recently_written)
        worker_give_up("threads meet in global memory with no barrier between");
}

// How many lanes from `first` on touch one element after another, within one line.
ALWAYS_INLINE unsigned run_length(const Access *access, unsigned first, unsigned shift) {
    const uint32_t *offsets = access->offsets + first;
    const unsigned most =
        MIN((CLAIM_LINE_BYTES - offsets[0] % CLAIM_LINE_BYTES) >> shift, WARP_SIZE - first);
    if (access->is_dense) return MIN(most, (access->high - offsets[0]) >> shift);
    unsigned length = 1;
    while (length < most && has_lane(access->lanes, first + length) &&
           offsets[length] == offsets[0] + (length << shift))
        length++;
    return length;
}

VECTORISED static void claim_lanes(Claims *claims, const Access *access) {
    if (access->allocation->address % access->size) worker_give_up("an array is not aligned");
    const unsigned shift = (unsigned)__builtin_ctz(access->size);
    for (Lanes left = access->lanes; left;) {
        const unsigned lane = first_lane(left), length = run_length(access, lane, shift);
        const uint32_t offset = access->offsets[lane], within = offset % CLAIM_LINE_BYTES;
        const int first = (int)(access->warp->index * WARP_SIZE + lane) - (int)(within >> shift);
        left &= ~(Lanes)(low_bits(length) << lane);
        if (access->writes) back_up(claims, offset);
        claim_bytes(line_at(key_of(claims, offset)), low_bits(length << shift) << within,
                    (Pattern){(int16_t)first, (uint16_t)shift}, access->writes);
    }
}

static void claim_atomic(Claims *claims, const Access *access) {
    const Instruction *atomic = access->instruction;
    if (!is_result_unused(access) || atomic->mode == MODE_CAS)
        worker_give_up("it uses the result of an atomic in global memory");
    if (has_flag(atomic, FLAG_BLOCK_SCOPE))
        worker_give_up("an atomic in global memory is for one block only");
    if (access->high - access->low > CLAIM_PAGE_BYTES) {
        FOR_ACTIVE (lane, access->lanes) back_up(claims, access->offsets[lane]);
        return;
    }
    back_up(claims, access->low);
    back_up(claims, access->high - 1);
}

static void widen(Hull *hull, Hull by) {
    if (by.high) *hull = hull->high ? (Hull){MIN(hull->low, by.low), MAX(hull->high, by.high)} : by;
}

static void claim(const Access *access) {
    if (access->space != SPACE_GLOBAL) return;
    Claims *claims = claims_of(access);
    if (!claims->is_tracked) {
        if (!access->writes) return;
        __atomic_store_n(&claims->is_written_untracked, true, __ATOMIC_RELAXED);
        worker_give_up("it writes to an array that it first only read");
    }
    const bool is_atomic = access->instruction->action == DO_ATOMIC;
    LIST_EXTEND(table->reaches, (size_t)claims->number + 1);
    Reach *reach = &table->reaches.items[claims->number];
    reach->claims = claims;
    if (!reach->plain.high && !reach->atomic.high) LIST_PUSH(table->reached, claims->number);
    widen(is_atomic ? &reach->atomic : &reach->plain, (Hull){access->low, access->high});
    if (is_atomic)
        claim_atomic(claims, access);
    else
        claim_lanes(claims, access);
}

bool block_has_written(const Claims *claims, uint32_t offset, uint32_t size) {
    const uint32_t number = table->lines.count ? table->slots[slot_of(key_of(claims, offset))] : 0;
    return number &&
           !(~table->lines.items[number - 1].written & low_bits(size) << offset % CLAIM_LINE_BYTES);
}

static void start_phase(void) {
    table->phase++;
    table->owners.count = 0;
}

static void pass_barrier(Block *block, const Barrier *barrier) {
    if (barrier->threads >= block->live_threads) start_phase();
}

// Each side sets its own marks before it looks at the other's, so one of two must see the other.
static bool meets_another_block(const Line *line) {
    const uint32_t index = (uint32_t)line->key % PAGE_LINES;
    PageMarks *marks =
        marks_of(table->reaches.items[line->key >> 32].claims, (uint32_t)line->key / PAGE_LINES);
    const uint64_t written = line->written, read = line->read & ~written;
    if (read & ~marks->read[index]) marks->read[index] |= read;
    if (!written) return marks->written[index] & read;
    return atomic_fetch_or(&marks->written[index], written) & (read | written) ||
           marks->read[index] & written;
}

static void publish_lines(Block *block) {
    (void)block;
    FOR_EACH (line, table->lines) {
        if (meets_another_block(line)) worker_give_up("blocks meet in global memory");
        table->slots[line->slot] = 0;
    }
    table->lines.count = 0;
    start_phase();
}

void claims_compare_hulls(void) {
    bool overlaps = false;
    worker_lock();
    FOR_EACH (number, table->reached) {
        Reach *reach = &table->reaches.items[*number];
        Claims *claims = reach->claims;
        widen(&claims->plain, reach->plain);
        widen(&claims->atomic, reach->atomic);
        *reach = (Reach){.claims = claims};
        overlaps |=
            claims->plain.low < claims->atomic.high && claims->atomic.low < claims->plain.high;
    }
    worker_unlock();
    table->reached.count = 0;
    if (overlaps) worker_give_up("atomics and other accesses share part of an array");
}

static void make_table(Launch *launch) {
    (void)launch;
    table = heap_allocate(1, sizeof *table);
}

void claims_worker_ends(bool is_kept) {
    backups_worker_ends(is_kept);
    LIST_FREE(table->lines);
    LIST_FREE(table->owners);
    LIST_FREE(table->reaches);
    LIST_FREE(table->reached);
    free(table->slots);
    free(table);
}

const Observer claims_observer = {.worker_starts = make_table,
                                  .access = claim,
                                  .barrier = pass_barrier,
                                  .block_ends = publish_lines};

static void claim_late_sums(Allocation *allocation) {
    add_claims(allocation, true)->atomic = (Hull){allocation->late_low, allocation->late_high};
}

void claims_split_starts(const Launch *launch, unsigned workers) {
    launch_number = launch->number;
    worker_count = workers;
    tracked_bytes = 0;
    late_sums_visit(claim_late_sums);
}

bool claims_split_ends(void) {
    bool has_learnt = false;
    FOR_EACH (each, all_claims) {
        Claims *claims = *each;
        has_learnt |= claims->is_written_untracked;
        if (claims->is_tracked || claims->is_written_untracked)
            claims->allocation->written_in = launch_number;
        claims->allocation->claims = NULL;
        backups_free(claims);
        free(claims);
    }
    LIST_FREE(all_claims);
    return has_learnt;
}
