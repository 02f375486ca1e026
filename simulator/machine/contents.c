// Device memory changes only by work that the simulator does itself, so a version number says for
// nothing that it is unchanged. A digest of the bytes costs a pass over them, but also works for
// memory that the host can write unseen, and for bytes that have changed and changed back.
#include "machine/contents.h"

#include <sys/mman.h>
#include <unistd.h>

enum { HASHES = 4 };
// The versions up to this one stand for an allocation that is filled with one pattern.
#define LAST_FILL (UINT64_C(1) << 32)

static uint64_t last_version = LAST_FILL, device_era = 1, host_era = 1;

static bool is_out_of_hosts_reach(const Allocation *allocation) {
    return allocation->kind == MEMORY_DEVICE;
}

// Drops what dates from before the latest distrust. Another process may write at any time.
static Contents *known_contents(Allocation *allocation) {
    const uint64_t era = is_out_of_hosts_reach(allocation) ? device_era : host_era;
    if (allocation->contents_era != era || allocation->shared_file)
        allocation->contents = (Contents){0};
    allocation->contents_era = era;
    return &allocation->contents;
}

Contents contents_of(Allocation *allocation) {
    Contents *contents = known_contents(allocation);
    if (!contents->version && is_out_of_hosts_reach(allocation)) contents->version = ++last_version;
    return *contents;
}

// Reading a page of managed memory that nothing has touched would make the checks count it written.
static bool has_untouched_pages(const Allocation *allocation) {
    if (allocation->kind != MEMORY_MANAGED) return false;
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const size_t count = round_up(allocation->size, page) / page;
    unsigned char *is_resident = heap_allocate(count, 1), all = 1;
    mincore(allocation->data, allocation->size, is_resident);
    for (size_t i = 0; i < count; i++) all &= is_resident[i];
    free(is_resident);
    return !all;
}

// Several hashes side by side, each of which multiplies in 16 bytes at a time.
static uint64_t digest_of(const uint8_t *bytes, uint64_t size) {
    __extension__ typedef unsigned __int128 Product;
    uint64_t hashes[HASHES], words[2 * HASHES], at = 0;
    const uint64_t salt = hash_mix(0, 1);
    for (size_t i = 0; i < HASHES; i++) hashes[i] = hash_mix(salt, i + size);
    for (; at + sizeof words <= size; at += sizeof words) {
        for (size_t i = 0; i < HASHES; i++) {
            memcpy(&words[2 * i], bytes + at + 16 * i, 8);
            memcpy(&words[2 * i + 1], bytes + at + 16 * i + 8, 8);
            const Product product = (Product)(words[2 * i] ^ salt) * (words[2 * i + 1] ^ hashes[i]);
            hashes[i] += (uint64_t)product ^ (uint64_t)(product >> 64);
        }
    }
    return hash_bytes(hash_bytes(0, hashes, sizeof hashes), bytes + at, size - at) | 1;
}

void contents_digest(Allocation *allocation, uint64_t *budget) {
    Contents *contents = known_contents(allocation);
    if (contents->digest || allocation->size > *budget || has_untouched_pages(allocation)) return;
    *budget -= allocation->size;
    contents->digest = digest_of(allocation->data, allocation->size);
}

static bool is_filled_with(const uint8_t *bytes, uint64_t size, uint32_t pattern) {
    const size_t first = MIN(size, sizeof pattern);
    return memcmp(bytes, &pattern, first) == 0 && memcmp(bytes, bytes + first, size - first) == 0;
}

void contents_will_be_written(Span to, Span from, uint64_t size, const void *bytes,
                              uint32_t pattern) {
    if (!to.allocation || !size || !is_out_of_hosts_reach(to.allocation)) return;
    Contents *contents = known_contents(to.allocation), fresh = {0};
    const uint8_t *old = to.allocation->data + to.offset;
    const bool is_whole = size == to.allocation->size;
    if (is_whole && !bytes) {
        fresh = (Contents){(uint64_t)pattern + 1, .may_recur = true};
    } else if (is_whole && from.allocation && size == from.allocation->size &&
               is_out_of_hosts_reach(from.allocation)) {
        fresh = contents_of(from.allocation);
        fresh.may_recur = true;
    } else if (contents->version &&
               (bytes ? memcmp(old, bytes, size) == 0 : is_filled_with(old, size, pattern))) {
        return;
    }
    if (!same_contents(*contents, fresh)) *contents = fresh;
}

void contents_have_changed(Allocation *allocation) {
    *known_contents(allocation) = (Contents){0};
}

void contents_restore(Allocation *allocation, Contents contents, const void *bytes) {
    memcpy(allocation->data, bytes, allocation->size);
    *known_contents(allocation) = contents;
}

void contents_distrust_host(void) {
    host_era++;
}

void contents_distrust_all(void) {
    host_era++;
    device_era++;
}
