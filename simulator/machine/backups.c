// What the workers keep for each page of a tracked allocation: its marks, and a copy from before it
// was first written. Whichever worker comes to a page first makes them, and at the end that worker
// either reports the marks or puts the copy back.
#include "machine/claims.h"
#include "machine/worker.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CHUNK_BYTES = 2 << 20, MOST_SPARE_CHUNKS = 32 };

typedef struct {
    Claims *claims;
    uint32_t page;
} PageName;

typedef struct {
    LIST(PageName) marked, backed_up;
    LIST(uint8_t *) chunks;
    size_t bytes_left; // in the last chunk
} Holdings;

static const uint8_t zeros[CLAIM_PAGE_BYTES]; // the copy of every page that is new
static LIST(uint8_t *) spare_chunks;          // kept because fresh memory costs page faults
static PER_WORKER Holdings own;

static uint8_t *new_chunk(void) {
    worker_lock();
    uint8_t *chunk = spare_chunks.count ? spare_chunks.items[--spare_chunks.count] : NULL;
    worker_unlock();
    if (chunk) return chunk;
    chunk = aligned_alloc(CHUNK_BYTES, CHUNK_BYTES);
    if (!chunk) worker_give_up("memory is short");
    madvise(chunk, CHUNK_BYTES, MADV_HUGEPAGE);
    return chunk;
}

static void *take_bytes(size_t size) {
    if (own.bytes_left < size) {
        uint8_t *chunk = new_chunk();
        LIST_PUSH(own.chunks, chunk);
        own.bytes_left = CHUNK_BYTES;
    }
    own.bytes_left -= size;
    return own.chunks.items[own.chunks.count - 1] + (CHUNK_BYTES - own.bytes_left - size);
}

static size_t page_count(const Claims *claims) {
    return round_up(claims->allocation->size, CLAIM_PAGE_BYTES) / CLAIM_PAGE_BYTES;
}

static uint8_t *page_data(PageName name, size_t *size) {
    const size_t offset = (size_t)name.page * CLAIM_PAGE_BYTES;
    *size = MIN(name.claims->allocation->size - offset, CLAIM_PAGE_BYTES);
    return name.claims->allocation->data + offset;
}

// The checks take a page of managed memory for written if the system has given it one.
static void note_residency(Claims *claims) {
    const size_t ratio = (size_t)getpagesize() / CLAIM_PAGE_BYTES, count = page_count(claims);
    uint8_t *pages = heap_allocate(count, 1);
    if (mincore(claims->allocation->data, claims->allocation->size, pages) != 0)
        memset(pages, PAGE_IS_RESIDENT, count);
    for (size_t i = count; i--;) pages[i] = pages[i / ratio] & PAGE_IS_RESIDENT;
    claims->residency = (_Atomic uint8_t *)pages;
}

void backups_prepare(Claims *claims) {
    if (claims->allocation->kind == MEMORY_MANAGED) note_residency(claims);
    if (!claims->is_tracked) return;
    claims->marks = heap_allocate(page_count(claims), sizeof *claims->marks);
    claims->backups = heap_allocate(page_count(claims), sizeof *claims->backups);
}

void backups_free(Claims *claims) {
    free((void *)claims->marks);
    free((void *)claims->backups);
    free((void *)claims->residency);
}

// No worker writes to a page until it has a copy, so the copy that gets there first is whole.
void copy_page(Claims *claims, uint32_t page) {
    const PageName name = {claims, page};
    size_t size;
    uint8_t *data = page_data(name, &size);
    // Reading new memory before writing it would take two page faults, and the second stops every
    // core. The page may lie across two of the system's.
    __atomic_fetch_or(data, 0, __ATOMIC_RELAXED);
    __atomic_fetch_or(data + size - 1, 0, __ATOMIC_RELAXED);
    const uint8_t *none = NULL, *copy = memcmp(data, zeros, size) == 0
                                            ? zeros
                                            : memcpy(take_bytes(CLAIM_PAGE_BYTES), data, size);
    if (atomic_compare_exchange_strong(&claims->backups[page], &none, copy))
        LIST_PUSH(own.backed_up, name);
    else if (copy != zeros)
        own.bytes_left += CLAIM_PAGE_BYTES;
}

PageMarks *marks_of(Claims *claims, uint32_t page) {
    PageMarks *known = claims->marks[page];
    if (known) return known;
    PageMarks *marks = memset(take_bytes(sizeof *marks), 0, sizeof *marks);
    if (!atomic_compare_exchange_strong(&claims->marks[page], &known, marks)) {
        own.bytes_left += sizeof *marks;
        return known;
    }
    LIST_PUSH(own.marked, (PageName){claims, page});
    return marks;
}

static void restore(PageName name) {
    size_t size;
    uint8_t *data = page_data(name, &size);
    const uint8_t *copy = name.claims->backups[name.page];
    memcpy(data, copy, size);
    if (name.claims->residency && !name.claims->residency[name.page] && copy == zeros &&
        getpagesize() == CLAIM_PAGE_BYTES)
        madvise(data, size, MADV_DONTNEED);
}

static void report_marks(PageName name) {
    const PageMarks *marks = name.claims->marks[name.page];
    uint64_t written[PAGE_LINES];
    for (unsigned i = 0; i < PAGE_LINES; i++) written[i] = marks->written[i];
    NOTIFY(workers_wrote, name.claims->allocation, name.page, written);
}

void backups_worker_ends(bool is_kept) {
    if (is_kept)
        FOR_EACH (name, own.marked) report_marks(*name);
    else
        FOR_EACH (name, own.backed_up) restore(*name);
    worker_lock();
    while (own.chunks.count && spare_chunks.count < MOST_SPARE_CHUNKS)
        LIST_PUSH(spare_chunks, own.chunks.items[--own.chunks.count]);
    worker_unlock();
    FOR_EACH (chunk, own.chunks) free(*chunk);
    LIST_FREE(own.chunks);
    LIST_FREE(own.marked);
    LIST_FREE(own.backed_up);
}
