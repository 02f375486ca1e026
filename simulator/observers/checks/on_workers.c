// The checks of global memory on a worker. They find nothing themselves, but give up wherever one
// core might find something. The machine sees to it that the workers' threads do not race with each
// other, which leaves the blocks that ran before the split, and reads of unwritten bytes. The
// allocations' shadows stay as they are until the workers' results are kept.
#include "machine/claims.h"
#include "observers/checks/shadow.h"

#include <stdatomic.h>

typedef struct {
    Allocation *allocation;
    const Instruction *instruction;
} Store;

typedef struct {
    Allocation *allocation;
    uint32_t page;
} HostPage;

typedef struct {
    LIST(Store) stores; // in allocations with unwritten bytes
    Map known_stores;
    LIST(HostPage) host_pages; // of managed memory, which count as written because they were read
} Notes;

static PER_WORKER Notes own;

void checks_worker_starts(Launch *launch) {
    (void)launch;
    sync_reset();
    origins_reset();
}

// A launch is split only if the history was empty at its start, so each stamp is another block's.
ALWAYS_INLINE bool conflicts(Stamp stamp, const Access *access) {
    if (stamp < global_history.floor) return false;
    const unsigned flags = history_event(&global_history, stamp)->flags;
    if (access->instruction->action == DO_ATOMIC)
        return (flags & (EVENT_ATOMIC | EVENT_BLOCK_SCOPE)) != EVENT_ATOMIC;
    return access->writes || flags & EVENT_WRITES;
}

ALWAYS_INLINE void compare_with_page(const Access *access, const ShadowPage *page, uint32_t low,
                                     uint32_t high) {
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        if (page->planes[plane] == no_stamps) continue;
        for (uint32_t cell = low % PAGE_BYTES >> page->shift;
             cell <= (high - 1) % PAGE_BYTES >> page->shift; cell++)
            if (conflicts(page->planes[plane][cell], access))
                worker_give_up("blocks meet in global memory");
    }
}

static void rule_out_races(const Access *access) {
    ShadowPage *const *pages = allocation_shadow(access->allocation)->pages;
    if (access->low >> PAGE_BITS == (access->high - 1) >> PAGE_BITS) {
        const ShadowPage *page = pages[access->low >> PAGE_BITS];
        if (!page) return;
        if (access->is_dense || access->high - access->low == access->size) {
            compare_with_page(access, page, access->low, access->high);
            return;
        }
    }
    FOR_ACTIVE (lane, access->lanes) {
        const uint32_t offset = access->offsets[lane];
        if (pages[offset >> PAGE_BITS])
            compare_with_page(access, pages[offset >> PAGE_BITS], offset, offset + access->size);
    }
}

// See mark_host_pages() in unwritten.c.
static bool host_may_have_written(const Claims *claims, uint32_t offset) {
    const uint32_t page = offset / CLAIM_PAGE_BYTES;
    const unsigned state = claims->residency ? claims->residency[page] : 0;
    if (state == PAGE_IS_RESIDENT &&
        atomic_fetch_or(&claims->residency[page], PAGE_IS_NOTED) == state)
        LIST_PUSH(own.host_pages, (HostPage){claims->allocation, page});
    return state;
}

static bool is_noted(const Claims *claims, uint32_t offset) {
    return claims->residency[offset / CLAIM_PAGE_BYTES] & PAGE_IS_NOTED;
}

ALWAYS_INLINE void rule_out_unwritten(const Access *access, const uint64_t *written) {
    const Claims *claims = claims_of(access);
    if (claims->residency && access->high - access->low <= CLAIM_PAGE_BYTES &&
        is_noted(claims, access->low) && is_noted(claims, access->high - 1))
        return;
    FOR_ACTIVE (lane, access->lanes) {
        const uint32_t offset = access->offsets[lane];
        if (~(written[offset / 64] >> offset % 64) & low_bits(access->size) &&
            !block_has_written(claims, offset, access->size) &&
            !host_may_have_written(claims, offset))
            worker_give_up("it reads bytes that may be unwritten");
    }
}

static void note_store(const Access *access) {
    const uint64_t key =
        hash_mix(hash_mix(0, access->allocation->address), access->instruction->id);
    if (!(*map_at(&own.known_stores, key))++)
        LIST_PUSH(own.stores, (Store){access->allocation, access->instruction});
}

VECTORISED void check_on_worker(const Access *access) {
    const AllocationShadow *shadow = allocation_shadow(access->allocation);
    if (access->writes || access->allocation->written_in == access->warp->launch->number)
        rule_out_races(access);
    if (access->reads && shadow->unwritten_bytes) rule_out_unwritten(access, shadow->written);
    if (!access->writes) return;
    nans_worker_writes(access);
    if (shadow->unwritten_bytes) note_store(access);
    if (is_tainted(access->warp)) taint_store(access);
}

// Returns how many bytes changed. Another worker may be marking the same page.
static uint64_t mark_page(const Allocation *allocation, uint32_t page, const uint64_t *bytes) {
    const uint64_t start = (uint64_t)page * CLAIM_PAGE_BYTES;
    uint64_t *words = allocation_shadow(allocation)->written + start / 64, changed = 0;
    for (uint64_t i = 0; i < PAGE_LINES && start + 64 * i < allocation->size; i++) {
        const uint64_t bits = bytes ? bytes[i] : low_bits(allocation->size - start - 64 * i);
        if (bits)
            changed += (uint64_t)__builtin_popcountll(
                bits & ~__atomic_fetch_or(&words[i], bits, __ATOMIC_RELAXED));
    }
    return changed;
}

// With NULL, all of the page.
void checks_workers_wrote(Allocation *allocation, uint32_t page, const uint64_t *bytes) {
    uint64_t *unwritten = &allocation_shadow(allocation)->unwritten_bytes;
    if (__atomic_load_n(unwritten, __ATOMIC_RELAXED))
        __atomic_fetch_sub(unwritten, mark_page(allocation, page, bytes), __ATOMIC_RELAXED);
}

void checks_worker_ends(bool is_kept) {
    if (is_kept) {
        FOR_EACH (host, own.host_pages) checks_workers_wrote(host->allocation, host->page, NULL);
        worker_lock();
        FOR_EACH (store, own.stores)
            unwritten_note_store(allocation_shadow(store->allocation), store->instruction);
        sums_merge();
        worker_unlock();
    }
    LIST_FREE(own.stores);
    LIST_FREE(own.host_pages);
    map_free(&own.known_stores);
    sync_free();
    origins_free();
}
