// Keeps shadow memory small. A page has no plane of stamps until one is stored, and has a cell for
// each word until a narrower access splits it. Raising `floor` forgets every stamp at once, which
// is all that a barrier costs. Events that no stamp names any more are collected now and then, by
// marking those that are named and renumbering them.
#include "observers/checks/history.h"

#include "machine/worker.h"

enum {
    FEWEST_TO_COLLECT = 1 << 15,
    MAX_EVENTS = 1 << 25,
    MOST_SPARE_EVENTS = 1 << 17,
    MAX_FULL_BYTE_PAGES = 256, // 4 MiB of the program's memory
};

History global_history = EMPTY_HISTORY;
Stamp no_stamps[2 * MOST_SM_SHARED_BYTES];
static LIST(Stamp *) spare_planes; // kept because fresh memory costs a page fault

static size_t full_byte_pages;

static size_t cell_count(const ShadowPage *page) {
    return round_up(page->bytes, 1 << WORD_SHIFT) >> page->shift;
}

// Workers have only shared memory's small histories, and leave the spares and their count alone.
static bool has_usual_planes(const ShadowPage *page) {
    return !on_worker && cell_count(page) * sizeof(Stamp) == PAGE_BYTES;
}

static bool is_full_byte_page(const ShadowPage *page) {
    return !on_worker && page->shift == 0 && page->planes[PLANE_WRITE] != no_stamps &&
           page->planes[PLANE_FIRST] != no_stamps && page->planes[PLANE_SECOND] != no_stamps;
}

static Stamp *new_plane(const ShadowPage *page) {
    if (on_worker) return heap_allocate(cell_count(page), sizeof(Stamp));
    if (spare_planes.count && has_usual_planes(page))
        return memset(spare_planes.items[--spare_planes.count], 0, PAGE_BYTES);
    // Spares give way to planes of another size, so that they never add to the peak.
    for (size_t freed = 0;
         spare_planes.count && freed + PAGE_BYTES <= cell_count(page) * sizeof(Stamp);
         freed += PAGE_BYTES)
        free(spare_planes.items[--spare_planes.count]);
    return heap_allocate(cell_count(page), sizeof(Stamp));
}

// Three planes of single bytes are twelve times the memory. Past a few such pages, the rest keep
// one read for each byte, and their second goes to a plane that is never looked at.
Stamp *page_add_plane(ShadowPage *page, unsigned plane) {
    static Stamp unread[PAGE_BYTES];
    page->planes[plane] = unread;
    bool fills = page->bytes == PAGE_BYTES && is_full_byte_page(page);
    if (fills && full_byte_pages >= MAX_FULL_BYTE_PAGES) {
        if (plane != PLANE_SECOND) free(page->planes[PLANE_SECOND]);
        page->planes[PLANE_SECOND] = no_stamps;
        if (plane == PLANE_SECOND) return unread;
    } else if (fills) {
        full_byte_pages++;
    }
    return page->planes[plane] = new_plane(page);
}

static void free_planes(const ShadowPage *page) {
    if (page->bytes == PAGE_BYTES && is_full_byte_page(page)) full_byte_pages--;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        if (page->planes[plane] == no_stamps) continue;
        if (has_usual_planes(page))
            LIST_PUSH(spare_planes, page->planes[plane]);
        else
            free(page->planes[plane]);
    }
}

ShadowPage *page_create(History *history, ShadowPage **owner, uint32_t bytes) {
    *owner = heap_copy(
        &(ShadowPage){{no_stamps, no_stamps, no_stamps}, bytes, WORD_SHIFT, .owner = owner},
        sizeof(ShadowPage));
    LIST_PUSH(history->pages, *owner);
    return *owner;
}

static void page_free(ShadowPage *page) {
    *page->owner = NULL;
    free_planes(page);
    free(page);
}

void pages_drop(History *history, ShadowPage **owners, size_t count) {
    size_t kept = 0;
    FOR_EACH (page, history->pages) {
        if ((uintptr_t)(*page)->owner - (uintptr_t)owners < count * sizeof(ShadowPage *))
            page_free(*page);
        else
            history->pages.items[kept++] = *page;
    }
    history->pages.count = kept;
}

void page_split(ShadowPage *page) {
    const ShadowPage whole = *page;
    page->shift = 0;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) page->planes[plane] = no_stamps;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        if (whole.planes[plane] == no_stamps) continue;
        Stamp *cells = page_add_plane(page, plane);
        for (size_t cell = 0; cell < cell_count(page); cell++)
            cells[cell] = whole.planes[plane][cell >> WORD_SHIFT];
    }
    free_planes(&whole);
}

// Marks the events that stamps refer to with a 1, or with `renumber`, moves stamps to new numbers.
static size_t visit_stamps(const History *history, uint32_t *numbers, bool renumber) {
    size_t cells = 0;
    FOR_EACH (page, history->pages) {
        for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
            Stamp *stamp = (*page)->planes[plane];
            if (stamp == no_stamps) continue;
            cells += cell_count(*page);
            for (const Stamp *end = stamp + cell_count(*page); stamp < end; stamp++) {
                if (*stamp < history->floor) continue;
                uint32_t *number = &numbers[(*stamp - history->floor) >> LANE_BITS];
                if (renumber)
                    *stamp = history->floor + (*number << LANE_BITS) + stamp_lane(*stamp);
                else
                    *number = 1;
            }
        }
    }
    return cells;
}

// Drops the events that no stamp refers to any more.
static void collect(History *history) {
    uint32_t *numbers = heap_allocate(history->events.count, sizeof *numbers);
    size_t cells = visit_stamps(history, numbers, false), kept = 0;
    for (size_t i = 0; i < history->events.count; i++) {
        if (!numbers[i]) continue;
        history->events.items[kept] = history->events.items[i];
        numbers[i] = (uint32_t)kept++;
    }
    if (kept < history->events.count) visit_stamps(history, numbers, true);
    free(numbers);
    history->events.count = kept;
    history->collect_at = kept + MAX(MAX(kept, cells / 32), FEWEST_TO_COLLECT);
    if (kept > MAX_EVENTS) heap_exhausted();
}

static size_t cells_at_most(const History *history) {
    return history->pages.count * (PAGE_BYTES >> WORD_SHIFT);
}

void history_grow(History *history) {
    if (history_is_full(history)) {
        // A launch that streams through memory makes an event for every 32 cells, all in use.
        size_t likely_in_use = MAX(cells_at_most(history) / 16, FEWEST_TO_COLLECT);
        if (history->events.count < likely_in_use)
            history->collect_at = likely_in_use;
        else
            collect(history);
    }
    LIST_RESERVE(history->events, history->events.count + 1);
}

void history_restart(History *history) {
    history->floor += (Stamp)history->events.count << LANE_BITS;
    history->events.count = history->deferred.count = 0;
    history->has_writes = false;
    if (history->floor > (Stamp)MAX_EVENTS << LANE_BITS) history_clear(history);
}

void history_clear(History *history) {
    FOR_EACH (page, history->pages) page_free(*page);
    // Each launch would otherwise grow the list anew, with a page fault for every 128 events.
    if (history == &global_history && history->events.capacity <= MOST_SPARE_EVENTS) {
        History empty = EMPTY_HISTORY;
        empty.events.items = history->events.items;
        empty.events.capacity = history->events.capacity;
        LIST_FREE(history->pages);
        *history = empty;
        return;
    }
    LIST_FREE(history->events);
    LIST_FREE(history->pages);
    LIST_FREE(history->deferred);
    *history = (History)EMPTY_HISTORY;
}
