/** @file The sectors that a request to the texture unit asks L1 for. */
#ifndef SIM_COUNTS_TEXELS_H
#define SIM_COUNTS_TEXELS_H

#include "machine/texels.h"

/** The sector of its allocation that a lane's tap lies in: tiled in an array, or else as usual. */
ALWAYS_INLINE uint32_t sector_of_tap(const Access *access, const Tap *tap, unsigned lane) {
    const TexelGrid *grid = &access->texels->texture->grid;
    return (uint32_t)((grid->address - access->allocation->address) / SECTOR_BYTES) +
           (grid->is_array ? tap->sectors[lane] : tap->offsets[lane] / SECTOR_BYTES);
}

enum { WIDE_TEXEL_BYTES = 16 };

/** How the unit divides a request: the more bytes a lane needs, the fewer lanes go together. */
typedef struct {
    unsigned lanes; ///< in each group
    unsigned trips; ///< that a group makes to L1
} TexelGroups;

TexelGroups texel_groups(const Access *access);
/** The distinct sectors of each trip, added up, over all the taps of an access's request. */
unsigned count_texel_sectors(const Access *access);

#endif
