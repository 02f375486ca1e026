// Works out what a request to the texture unit asks of L1: its lines, and its passes.
//
// The unit takes a few lanes at a time. A pass reads one tiled sector from each of four banks, or
// in linear memory one word from each of sixteen. These rules were fitted on an H100, to
// benchmarks/timing/texture_micro.
#include "observers/counts/texels.h"
#include "observers/time/trace.h"

enum { SECTOR_BANKS = 4, WORD_BANKS = 16, LINES_IN_A_PASS = 2 };

typedef struct {
    uint32_t items[MOST_TAPS * WARP_SIZE / 4];
    unsigned count;
} Set;

static bool add_new(Set *set, uint32_t item) {
    for (unsigned i = 0; i < set->count; i++)
        if (set->items[i] == item) return false;
    set->items[set->count++] = item;
    return true;
}

// Lines that lie one above the other swap their banks, so that a column has no conflict.
static unsigned bank_of(uint32_t sector, const TexelGrid *grid) {
    const uint32_t row = sector / LINE_SECTORS / (uint32_t)MAX((grid->pitch + 31) / 32, 1);
    return (sector ^ (row & 1)) % SECTOR_BANKS;
}

static unsigned sector_passes(const TexelRequest *request, Lanes group) {
    unsigned depths[2][SECTOR_BANKS] = {0}, deepest = 0;
    Set sectors;
    sectors.count = 0;
    for (unsigned i = 0; i < request->tap_count; i++) {
        const Tap *tap = &request->taps[i];
        const unsigned slice = i / PLANE_TAPS % 2; // each has banks of its own
        FOR_ACTIVE (lane, tap->lanes & group) {
            if (!add_new(&sectors, tap->sectors[lane])) continue;
            const unsigned depth =
                ++depths[slice][bank_of(tap->sectors[lane], &request->texture->grid)];
            deepest = MAX(deepest, depth);
        }
    }
    return deepest;
}

static unsigned word_passes(const TexelRequest *request, Lanes group) {
    const unsigned size = MAX(texel_bytes(request->texture->grid.format), BANK_BYTES);
    unsigned depths[WORD_BANKS] = {0}, deepest = 0;
    Set words, lines;
    words.count = lines.count = 0;
    FOR_ACTIVE (lane, request->taps->lanes & group) {
        const uint32_t offset = request->taps->offsets[lane];
        add_new(&lines, offset / LINE_BYTES);
        depths[offset / size % WORD_BANKS] += add_new(&words, offset / size);
        deepest = MAX(deepest, depths[offset / size % WORD_BANKS]);
    }
    return MAX(deepest, lines.count / LINES_IN_A_PASS);
}

// Each plane of taps takes a pass, except that narrow texels' two slices share one. Results of 16
// bytes take two passes to return, unless the filter has made them from narrower texels.
static unsigned fewest_passes(const Access *access) {
    const TexelRequest *request = access->texels;
    const bool is_wide = access->size == WIDE_TEXEL_BYTES;
    if (texel_form(access->instruction).job == TEXELS_GATHER) return 2;
    if (!request->texture->sampling.filters) return request->tap_count << is_wide;
    return request->tap_count / PLANE_TAPS >>
           (request->texture->grid.geometry == GEOMETRY_3D && !is_wide);
}

static unsigned count_passes(const Access *access) {
    const TexelRequest *request = access->texels;
    const TexelGroups groups = texel_groups(access);
    const unsigned fewest = fewest_passes(access) * groups.trips;
    unsigned passes = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += groups.lanes) {
        const Lanes group = request->lanes & (Lanes)(low_bits(groups.lanes) << first);
        if (!group) continue;
        const bool is_linear = request->texture->grid.geometry == GEOMETRY_BUFFER;
        const unsigned conflicts = (is_linear ? word_passes : sector_passes)(request, group);
        passes += MAX(conflicts, is_linear ? 1 : fewest);
    }
    return passes;
}

void describe_texels(const Access *access, Event *event, uint16_t array, Touches *touches) {
    const TexelRequest *request = access->texels;
    Request *made = &event->request;
    unsigned sectors = 0;
    for (const Tap *tap = request->taps; tap < request->taps + request->tap_count; tap++)
        FOR_ACTIVE (lane, tap->lanes) {
            const uint32_t sector = sector_of_tap(access, tap, lane);
            unsigned at = 0;
            while (at < made->count &&
                   touches->items[made->first + at].line != sector / LINE_SECTORS)
                at++;
            if (at == UINT8_MAX) continue;
            if (at == made->count) {
                LIST_PUSH(*touches, (Touch){sector / LINE_SECTORS, .array = array});
                made->count++;
            }
            uint8_t *touched = &touches->items[made->first + at].sectors;
            sectors += !(*touched >> sector % LINE_SECTORS & 1);
            *touched |= (uint8_t)(1U << sector % LINE_SECTORS);
        }
    // Neighbouring warps use the rest of a tile.
    event->useful_bytes =
        (uint16_t)(request->texture->grid.is_array
                       ? sectors * SECTOR_BYTES
                       : MIN(sectors * SECTOR_BYTES,
                             lane_count(request->lanes) * request->tap_count * access->size));
    made->wavefronts = (uint8_t)MIN(count_passes(access), UINT8_MAX);
}
