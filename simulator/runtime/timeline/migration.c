// Managed memory starts on the host. A page moves to whichever side touches it, or is prefetched
// to.
#include "runtime/timeline/migration.h"

#include "machine/repeats.h"
#include "runtime/host_watch.h"
#include "runtime/timeline/host_time.h"

_Atomic uint64_t settled_pages[SETTLED_PAGES];
static unsigned slot; // an allocation's holds a flag for each page that is on the device
static uint64_t pages_on_device, faulted_bytes;
static LIST(Allocation *) touched; // by the running launch
static LIST(Span) faulted;         // the start of each page that it has brought over
static PER_WORKER LIST(Span) wanted;
static PER_WORKER Map wanted_pages;

static uint64_t move_pages(Allocation *allocation, uint64_t offset, uint64_t size, bool to_device) {
    const uint64_t page_bytes = 1 << MIGRATION_PAGE_BITS, skew = allocation->address % page_bytes;
    const bool had_any = pages_on_device;
    bool *is_on_device = allocation->slots[slot];
    uint64_t moved = 0, end = MIN(offset + size, allocation->size) + skew;
    for (uint64_t page = (offset + skew) / page_bytes; page * page_bytes < end; page++) {
        if (is_on_device[page] == to_device) continue;
        is_on_device[page] = to_device;
        pages_on_device += to_device ? 1 : UINT64_MAX;
        // The part of it within the allocation, so that sums do not depend on the address.
        moved +=
            MIN((page + 1) * page_bytes, skew + allocation->size) - MAX(page * page_bytes, skew);
    }
    for (size_t i = 0; moved && to_device && i < SETTLED_PAGES; i++)
        atomic_store_explicit(&settled_pages[i], 0, memory_order_relaxed);
    if (had_any != (pages_on_device != 0)) watch_migration(pages_on_device);
    return moved;
}

uint64_t migrate(uint64_t address, uint64_t size, bool to_device) {
    Allocation *allocation = memory_at(address);
    if (!size || !allocation || allocation->kind != MEMORY_MANAGED) return 0;
    return move_pages(allocation, address - allocation->address, size, to_device);
}

void migration_by_host(uint64_t address, uint64_t size) {
    uint64_t page = address >> MIGRATION_PAGE_BITS, moved = migrate(address, size, false);
    if (size) settled_pages[hash_mix(0, page) % SETTLED_PAGES] = page;
    if (moved)
        host_advance_to(host_now() +
                        nanoseconds_in((double)moved / card->fault_to_host_bytes_per_second));
}

static void touch(Allocation *allocation, uint32_t offset, uint32_t size) {
    size_t known = 0;
    while (known < touched.count && touched.items[known] != allocation) known++;
    if (known == touched.count) LIST_PUSH(touched, allocation);
    const uint64_t start = allocation->address + offset;
    for (uint64_t page = start >> MIGRATION_PAGE_BITS; page << MIGRATION_PAGE_BITS < start + size;
         page++) {
        const Span first = {allocation,
                            MAX(start, page << MIGRATION_PAGE_BITS) - allocation->address};
        const uint64_t moved = move_pages(allocation, first.offset, 1, true);
        if (moved) LIST_PUSH(faulted, first);
        faulted_bytes += moved;
    }
}

// A worker only lists the pages, since what it does may be undone.
static void touch_later(Allocation *allocation, uint32_t offset, uint32_t size) {
    const uint64_t start = allocation->address + offset;
    for (uint64_t page = start >> MIGRATION_PAGE_BITS; page << MIGRATION_PAGE_BITS < start + size;
         page++)
        if (!((bool *)
                  allocation->slots[slot])[page - (allocation->address >> MIGRATION_PAGE_BITS)] &&
            !(*map_at(&wanted_pages, page))++)
            LIST_PUSH(wanted, (Span){allocation, MAX(start, page << MIGRATION_PAGE_BITS) -
                                                     allocation->address});
}

static void worker_ends(bool is_kept) {
    worker_lock();
    if (is_kept)
        FOR_EACH (span, wanted) touch(span->allocation, (uint32_t)span->offset, 1);
    worker_unlock();
    LIST_FREE(wanted);
    map_free(&wanted_pages);
}

static void on_access(const Access *access) {
    Allocation *allocation = access->allocation;
    if (!allocation || allocation->kind != MEMORY_MANAGED) return;
    void (*note)(Allocation *, uint32_t, uint32_t) = on_worker ? touch_later : touch;
    if (access->high - access->low <= 1 << MIGRATION_PAGE_BITS)
        note(allocation, access->low, access->high - access->low);
    else
        FOR_ACTIVE (lane, access->lanes) note(allocation, access->offsets[lane], access->size);
}

double migration_by_launch(double unseen_bytes) {
    // Only a launch that faulted in its sample would fault in the rest.
    FOR_EACH (allocation, touched)
        if (unseen_bytes > 0 && faulted_bytes)
            faulted_bytes += move_pages(*allocation, 0, (*allocation)->size, true);
    double bytes =
        unseen_bytes > 0 ? MIN((double)faulted_bytes, unseen_bytes) : (double)faulted_bytes;
    touched.count = faulted.count = faulted_bytes = 0;
    return bytes > 0 ? card->fault_seconds + bytes / card->fault_to_device_bytes_per_second : 0;
}

static size_t flag_count(const Allocation *allocation) {
    return allocation->kind == MEMORY_MANAGED ? (allocation->size >> MIGRATION_PAGE_BITS) + 2 : 0;
}

/** A launch touches all the pages that it faults on, and may touch any that it finds there. */
typedef struct {
    const Span *faulted;
    size_t fault_count;
    bool *found[]; // for each of its allocations
} KeptPages;

static void *record(Recording *recording) {
    KeptPages *kept =
        recording_allocate(recording, sizeof *kept + recording->used.count * sizeof(bool *));
    kept->faulted = recording_copy(recording, faulted.items, faulted.count * sizeof(Span));
    kept->fault_count = faulted.count;
    for (size_t i = 0; i < recording->used.count; i++) {
        const Allocation *allocation = recording->used.items[i].allocation;
        kept->found[i] = recording_copy(recording, allocation->slots[slot], flag_count(allocation));
        const uint64_t skew = allocation->address % (1 << MIGRATION_PAGE_BITS);
        FOR_EACH (page, faulted)
            if (page->allocation == allocation)
                kept->found[i][(page->offset + skew) >> MIGRATION_PAGE_BITS] = false;
    }
    return kept;
}

static bool can_repeat(const Recording *recording, const void *kept) {
    for (size_t i = 0; i < recording->used.count; i++) {
        const Allocation *allocation = recording->used.items[i].allocation;
        const bool *was_there = ((const KeptPages *)kept)->found[i],
                   *is_there = allocation->slots[slot];
        for (size_t page = 0; page < flag_count(allocation); page++)
            if (was_there[page] && !is_there[page]) return false;
    }
    return true;
}

static void repeat(Recording *recording, void *kept) {
    const KeptPages *pages = kept;
    (void)recording;
    for (size_t i = 0; i < pages->fault_count; i++)
        touch(pages->faulted[i].allocation, (uint32_t)pages->faulted[i].offset, 1);
}

static void on_allocated(Allocation *allocation) {
    if (allocation->kind == MEMORY_MANAGED)
        allocation->slots[slot] = heap_allocate(flag_count(allocation), sizeof(bool));
}

static void on_freed(Allocation *allocation) {
    if (allocation->kind != MEMORY_MANAGED) return;
    move_pages(allocation, 0, allocation->size, false);
    free(allocation->slots[slot]);
    allocation->slots[slot] = NULL;
}

void migration_install(void) {
    slot = observer_add((Observer){.access = on_access,
                                   .allocated = on_allocated,
                                   .freed = on_freed,
                                   .objects_to_split = never_objects,
                                   .worker_ends = worker_ends,
                                   .record = record,
                                   .can_repeat = can_repeat,
                                   .repeat = repeat});
}
