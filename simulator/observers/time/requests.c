// Works out what a warp's access asks of the memory system: which lines and sectors it touches, and
// how many passes it takes through the banks that L1 and shared memory have in common.
#include "observers/counts/counts.h"
#include "observers/time/trace.h"

enum { TAG_BANKS = 4, WIDEST_BYTES = 16, CONSTANT_LINE_BYTES = 64 };

ALWAYS_INLINE void divide_offsets(const Access *access, unsigned by, uint32_t results[WARP_SIZE]) {
    FOR_LANES (lane) results[lane] = access->offsets[lane] / by;
}

ALWAYS_INLINE unsigned count_distinct(const Access *access) {
    if (access->is_dense) return lane_count(access->lanes);
    unsigned count = 0;
    for (Lanes left = access->lanes; left; count++)
        left &= ~lanes_with(access->offsets, access->offsets[first_lane(left)]);
    return count;
}

// L1 looks up one tag a cycle in each of its tag banks.
static unsigned tag_wavefronts(const Touch *touches, unsigned count) {
    uint8_t depths[TAG_BANKS] = {0};
    unsigned deepest = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned bank = (unsigned)(__builtin_parity(touches[i].line & 0x55555555) +
                                   2 * __builtin_parity(touches[i].line & 0xaaaaaaaa));
        depths[bank]++;
        deepest = MAX(deepest, depths[bank]);
    }
    return deepest;
}

ALWAYS_INLINE void add_depths(const Access *access, Lanes lanes, Touch *touch) {
    while (lanes) {
        uint32_t offset = access->offsets[first_lane(lanes)];
        Lanes alike = lanes & lanes_with(access->offsets, offset);
        uint8_t *depth = &touch->depths[offset / SECTOR_BYTES % LINE_SECTORS];
        *depth = (uint8_t)MAX(*depth, lane_count(alike));
        lanes &= ~alike;
    }
}

ALWAYS_INLINE void describe_global(Access *access, Event *event, uint16_t array, Touches *touches) {
    const Operation *operation = event->operation;
    const bool is_atomic = access->instruction->action == DO_ATOMIC;
    if (is_atomic && operation->flags & SASS_ELECTS && access->high - access->low == access->size)
        access->lanes = lane_bit[first_lane(access->lanes)];
    uint32_t lines[WARP_SIZE];
    divide_offsets(access, LINE_BYTES, lines);
    for (Lanes left = access->lanes; left; event->request.count++) {
        Touch touch = {lines[first_lane(left)], .array = array};
        Lanes alike = left & lanes_with(lines, touch.line);
        uint32_t sectors = 0;
        FOR_LANES (lane)
            sectors |= ones_if(alike & lane_bit[lane]) &
                       1U << access->offsets[lane] / SECTOR_BYTES % LINE_SECTORS;
        touch.sectors = (uint8_t)sectors;
        if (is_atomic) add_depths(access, alike, &touch);
        LIST_PUSH(*touches, touch);
        left &= ~alike;
    }
    event->useful_bytes = (uint16_t)(count_distinct(access) * access->size);
    access->writes = true; // unlike shared memory, L1 does not serve pairs of lanes at once
    event->request.wavefronts =
        (uint8_t)MAX(count_wavefronts(access),
                     tag_wavefronts(touches->items + event->request.first, event->request.count));
}

// A warp's stacks are interleaved word by word, so each word of a frame is a line.
ALWAYS_INLINE void describe_local(const Access *access, Event *event, Touches *touches) {
    uint32_t words[WARP_SIZE];
    divide_offsets(access, BANK_BYTES, words);
    for (Lanes left = access->lanes; left;) {
        Touch touch = {.line = words[first_lane(left)]};
        Lanes alike = left & lanes_with(words, touch.line);
        for (unsigned sector = 0; sector < LINE_SECTORS; sector++)
            touch.sectors |= (uint8_t)(((alike >> 8 * sector & 0xff) != 0) << sector);
        for (unsigned at = 0; at < MIN(access->size, WIDEST_BYTES);
             at += BANK_BYTES, touch.line++) {
            LIST_PUSH(*touches, touch);
            event->request.count++;
        }
        left &= ~alike;
    }
    event->request.wavefronts =
        (uint8_t)MAX(access->size / BANK_BYTES,
                     tag_wavefronts(touches->items + event->request.first, event->request.count));
}

// Each lane of a shared atomic takes a pass of its own, unless ptxas has them counted together.
ALWAYS_INLINE void describe_shared_atomic(const Access *access, Event *event) {
    uint8_t depths[BANK_COUNT] = {0};
    Request *request = &event->request;
    bool is_counted = event->operation->flags & (SASS_COUNTS_LANES | SASS_ELECTS);
    for (Lanes left = access->lanes; left;) {
        uint32_t offset = access->offsets[first_lane(left)];
        Lanes alike = left & lanes_with(access->offsets, offset);
        uint8_t lanes = is_counted ? 1 : (uint8_t)lane_count(alike);
        uint8_t *depth = &depths[offset / BANK_BYTES % BANK_COUNT];
        *depth += lanes;
        request->wavefronts = MAX(request->wavefronts, *depth);
        if (lanes > request->count)
            *request = (Request){offset / BANK_BYTES, lanes, request->wavefronts, SPACE_SHARED};
        left &= ~alike;
    }
}

// ptxas merges neighbouring accesses into wider ones, and not always the same way in each copy.
static void describe_shared(Access *access, Event *event) {
    const uint32_t own_bytes = MAX(access->size, BANK_BYTES);
    for (unsigned bytes = BANK_BYTES, i = 0; bytes <= WIDEST_BYTES; bytes *= 2, i++) {
        if (bytes != own_bytes && !(bytes > own_bytes && event->operation->widths & bytes))
            continue;
        if (bytes > own_bytes) {
            access->size = bytes;
            FOR_LANES (lane) access->offsets[lane] &= ~(bytes - 1);
        }
        event->wavefronts[i] = (uint8_t)count_wavefronts(access);
        event->fewest_wavefronts[i] = (uint8_t)fewest_wavefronts(access);
        if (bytes == own_bytes) event->request.wavefronts = event->wavefronts[i];
    }
}

VECTORISED Event describe_access(const Access *access, Operation *operation, uint16_t array,
                                 Touches *touches) {
    Event event = {operation, 1, EVENT_ACCESS, (uint8_t)lane_count(access->lanes),
                   .request = {(uint32_t)touches->count, .space = access->space}};
    Access copy = *access;
    if (access->texels)
        describe_texels(access, &event, array, touches);
    else if (access->space == SPACE_GLOBAL)
        describe_global(&copy, &event, array, touches);
    else if (access->space == SPACE_LOCAL)
        describe_local(access, &event, touches);
    else if (access->space != SPACE_SHARED)
        event.request = (Request){access->low / CONSTANT_LINE_BYTES, 0,
                                  (uint8_t)count_distinct(access), SPACE_CONST};
    else if (access->instruction->action == DO_ATOMIC)
        describe_shared_atomic(access, &event);
    else
        describe_shared(&copy, &event);
    return event;
}
