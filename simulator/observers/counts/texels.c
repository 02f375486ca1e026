#include "observers/counts/texels.h"

enum { USUAL_GROUP = 4, WIDEST_GROUP = 8 };

TexelGroups texel_groups(const Access *access) {
    const Texture *texture = access->texels->texture;
    const bool is_wide = access->size == WIDE_TEXEL_BYTES;
    if (texture->is_surface || texture->grid.geometry == GEOMETRY_BUFFER)
        return (TexelGroups){is_wide ? USUAL_GROUP : WIDEST_GROUP, 1};
    if (!texture->sampling.filters) return (TexelGroups){USUAL_GROUP, 1};
    return (TexelGroups){USUAL_GROUP >> (is_wide + (texture->grid.geometry == GEOMETRY_3D)),
                         1 + is_wide};
}

// Marks the lanes whose sector the lane `distance` round has too. Within one tap, only the later
// lane of the two is marked.
ALWAYS_INLINE void note_repeats(uint32_t repeats[restrict WARP_SIZE], const uint32_t *own,
                                const uint32_t *other, unsigned distance, bool is_same_tap) {
    for (unsigned first = 0; first < WARP_SIZE; first += WIDEST_GROUP) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < WIDEST_GROUP; i++)
            repeats[first + i] |= ones_if(own[first + i] == other[first + (i ^ distance)]) &
                                  ones_if(!is_same_tap || (i ^ distance) < i);
    }
}

VECTORISED unsigned count_texel_sectors(const Access *access) {
    const TexelRequest *request = access->texels;
    const TexelGroups groups = texel_groups(access);
    uint32_t sectors[MOST_TAPS][WARP_SIZE];
    unsigned count = 0;
    for (unsigned i = 0; i < request->tap_count; i++) {
        const Tap *tap = &request->taps[i];
        uint32_t repeats[WARP_SIZE], *own = sectors[i];
        FOR_LANES (lane) {
            repeats[lane] = ones_if(!(tap->lanes & lane_bit[lane]));
            own[lane] = sector_of_tap(access, tap, lane) | repeats[lane];
        }
#pragma GCC unroll 8
        for (unsigned distance = 0; distance < WIDEST_GROUP; distance++) {
            if (distance >= groups.lanes) continue;
            for (unsigned k = 0; k < i; k++)
                note_repeats(repeats, own, sectors[k], distance, false);
            note_repeats(repeats, own, own, distance, true);
        }
        FOR_LANES (lane) count += !repeats[lane];
    }
    return count * groups.trips;
}
