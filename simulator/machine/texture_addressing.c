// Turns a fetch's coordinates into texels and their weights, by the rules that an H100 follows.
//
// A normalised coordinate is first cut to a fixed-point number. A place in texels then keeps 8 bits
// of fraction. The whole weight is divided between the two slices, each slice's part between the
// two columns, and each column's between the two rows, and is rounded at every step.
#include "machine/texels.h"

#include <float.h>
#include <math.h>

enum { OUTSIDE = -1 };

/** The two texels that each lane falls between, along one axis. */
typedef struct {
    int32_t indexes[2][WARP_SIZE]; // or OUTSIDE
    uint32_t fractions[WARP_SIZE]; // of the way to the second
} Neighbours;

/** For each face of a cube, the axes along its rows, down its columns and out of it, from 1. */
static const int face_axes[CUBE_FACES][3] = {{-3, -2, 1}, {3, -2, -1}, {1, 3, 2},
                                             {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

static float component(const float direction[3], int axis) {
    return axis < 0 ? -direction[-axis - 1] : direction[axis - 1];
}

// Of axes that are as long as each other, the last one wins.
static unsigned face_towards(const float direction[3]) {
    unsigned longest = 2;
    for (unsigned axis = 2; axis--;)
        if (fabsf(direction[axis]) > fabsf(direction[longest])) longest = axis;
    return 2 * longest + (direction[longest] < 0);
}

// Leaves each coordinate on the face between -1 and 1.
static void project_on_cube(Coordinates *coordinates, unsigned lane) {
    const float direction[3] = {coordinates->along[0][lane], coordinates->along[1][lane],
                                coordinates->along[2][lane]};
    const unsigned face = face_towards(direction);
    const float scale = 1 / fabsf(direction[face / 2]);
    for (unsigned axis = 0; axis < 2; axis++)
        coordinates->along[axis][lane] = component(direction, face_axes[face][axis]) * scale;
    coordinates->layers[lane] = coordinates->layers[lane] * CUBE_FACES + face;
}

VECTORISED void find_coordinates(Coordinates *coordinates, const Warp *warp,
                                 const Instruction *instruction, const TexelGrid *grid) {
    const TexelForm form = texel_form(instruction);
    const bool is_cube = is_cubemap(form.geometry);
    for (unsigned axis = 0; axis < 3; axis++)
        if (is_cube || axis < axis_count(form.geometry))
            memcpy(coordinates->along[axis], input_lanes(warp, instruction, form.x_input + axis),
                   sizeof coordinates->along[axis]);
        else
            FOR_LANES (lane) coordinates->along[axis][lane] = 0;
    const uint32_t *layers = input_lanes(warp, instruction, form.layer_input);
    const uint32_t last = form.layer_input ? grid->extent.z / (is_cube ? CUBE_FACES : 1) - 1 : 0;
    FOR_LANES (lane) coordinates->layers[lane] = last ? MIN(layers[lane], last) : 0;
    if (is_cube)
        FOR_LANES (lane) project_on_cube(coordinates, lane);
}

// The steps from 0 to 1 of a normalised coordinate, which depend on the longest side.
static double coordinate_steps(const TexelGrid *grid) {
    const Extent extent = grid->extent;
    const uint32_t size =
        MAX(MAX(extent.x, extent.y), grid->geometry == GEOMETRY_3D ? extent.z : 0);
    const uint32_t longest_usual = grid->geometry == GEOMETRY_3D ? 16384 : 65536;
    return size <= 8192 ? 0x1p21 : size <= longest_usual ? 0x1p22 : 0x1p23;
}

ALWAYS_INLINE int32_t round_down(double value) {
    const int32_t towards_zero = (int32_t)value;
    return towards_zero - (value < towards_zero);
}

// Gives places in texels that lie no more than one period from the first.
ALWAYS_INLINE void find_places(double places[WARP_SIZE], const float coordinates[WARP_SIZE],
                               const Texture *texture, AddressMode mode, uint32_t size,
                               double steps) {
    const double step_length = size / steps;
    const bool is_cube = is_cubemap(texture->grid.geometry);
    const float period = mode == ADDRESS_WRAP ? 1 : 2;
    const float repeats = !is_cube && (mode == ADDRESS_WRAP || mode == ADDRESS_MIRROR);
    float tame[WARP_SIZE];
    FOR_LANES (lane) { // a NaN is 0, and a float this large is even
        const float coordinate = fabsf(coordinates[lane]) >= FLT_MIN ? coordinates[lane] : 0;
        tame[lane] = MIN(MAX(coordinate, -0x1p30F), 0x1p30F);
    }
    if (!texture->sampling.normalises_coordinates) {
        FOR_LANES (lane) places[lane] = MIN(MAX(tame[lane], -2.F), (float)size + 2);
        return;
    }
    FOR_LANES (lane) {
        // Whole periods go first, since adding one to a tiny negative number would round it.
        const float near = tame[lane] - repeats * period * (float)(int32_t)(tame[lane] / period);
        const double cut = round_down(MIN(MAX(near, -2.F), 2.F) * (is_cube ? steps / 2 : steps)) +
                           (is_cube ? steps / 2 : 0);
        places[lane] = (cut + (cut < 0 ? repeats * period * steps : 0)) * step_length;
    }
}

ALWAYS_INLINE void bring_into_range(int32_t indexes[WARP_SIZE], AddressMode mode, int32_t size) {
    if (mode == ADDRESS_WRAP)
        FOR_LANES (lane)
            indexes[lane] += indexes[lane] < 0 ? size : indexes[lane] >= size ? -size : 0;
    if (mode == ADDRESS_MIRROR)
        FOR_LANES (lane) indexes[lane] = MIN(indexes[lane], 2 * size - 1 - indexes[lane]);
    if (mode == ADDRESS_BORDER)
        FOR_LANES (lane)
            indexes[lane] = indexes[lane] < size ? MAX(indexes[lane], OUTSIDE) : OUTSIDE;
    else
        FOR_LANES (lane) indexes[lane] = MIN(MAX(indexes[lane], 0), size - 1);
}

// A seamless cubemap looks for what lies outside a face.
static AddressMode address_mode(const Texture *texture, unsigned axis, bool interpolates) {
    if (!texture->sampling.is_seamless) return texture->sampling.address_modes[axis];
    return interpolates ? ADDRESS_BORDER : ADDRESS_CLAMP;
}

ALWAYS_INLINE void find_neighbours(Neighbours *found, const float coordinates[WARP_SIZE],
                                   const Texture *texture, const TexelGrid *grid, unsigned axis,
                                   bool gathers) {
    const uint32_t size = axis == 0 ? grid->extent.x : axis == 1 ? grid->extent.y : grid->extent.z;
    const bool interpolates = gathers || texture->sampling.filters;
    const AddressMode mode = address_mode(texture, axis, interpolates);
    // A texel's centre is half a texel in, and the fraction is rounded.
    const double shift = interpolates ? 0.5 - WHOLE_WEIGHT / 2. : 0;
    const bool stops_at_edge = mode == ADDRESS_CLAMP && !gathers;
    const int32_t least = stops_at_edge ? 0 : INT32_MIN,
                  most = stops_at_edge ? (int32_t)(size - 1) * WHOLE_WEIGHT : INT32_MAX;
    double places[WARP_SIZE];
    find_places(places, coordinates, texture, mode, size, coordinate_steps(grid));
    FOR_LANES (lane) {
        const int32_t fixed =
            MIN(MAX(round_down(places[lane] * WHOLE_WEIGHT + shift), least), most);
        found->indexes[0][lane] = fixed >> WEIGHT_BITS;
        found->indexes[1][lane] = (fixed >> WEIGHT_BITS) + 1;
        found->fractions[lane] = interpolates ? (uint32_t)fixed & (WHOLE_WEIGHT - 1) : 0;
    }
    for (int side = 0; side <= interpolates; side++)
        bring_into_range(found->indexes[side], mode, (int32_t)size);
}

ALWAYS_INLINE void take_as_given(Neighbours *found, const uint32_t indexes[WARP_SIZE]) {
    FOR_LANES (lane) {
        found->indexes[0][lane] = found->indexes[1][lane] = (int32_t)indexes[lane];
        found->fractions[lane] = 0;
    }
}

ALWAYS_INLINE uint32_t part_of(uint32_t weight, uint32_t fraction) {
    return (weight * fraction + WHOLE_WEIGHT / 2) >> WEIGHT_BITS;
}

// The taps of a slice go along its first row and then along its second.
ALWAYS_INLINE void weigh_slice(Tap *taps, const Neighbours *axes, const uint32_t shares[WARP_SIZE],
                               unsigned slice) {
    FOR_LANES (lane) {
        const uint32_t front = part_of(shares[lane], WHOLE_WEIGHT - axes[2].fractions[lane]);
        const uint32_t share = slice ? shares[lane] - front : front, down = axes[1].fractions[lane];
        const uint32_t right = part_of(share, axes[0].fractions[lane]), left = share - right;
        const uint32_t first = part_of(left, WHOLE_WEIGHT - down), last = part_of(right, down);
        taps[0].weights[lane] = first;
        taps[1].weights[lane] = right - last;
        taps[2].weights[lane] = left - first;
        taps[3].weights[lane] = last;
    }
}

// Points a tap that has left its face by one edge at the texel across that edge. `at` is in halves
// of a texel from the middle of the face.
static void cross_edge(Tap *tap, unsigned lane, const TexelGrid *grid, const float at[2],
                       uint32_t layer) {
    const float size = (float)grid->extent.x, out[3] = {at[0], at[1], size};
    float direction[3];
    for (unsigned i = 0; i < 3; i++) {
        const int axis = face_axes[layer % CUBE_FACES][i];
        direction[abs(axis) - 1] = axis < 0 ? -out[i] : out[i];
    }
    const unsigned face = face_towards(direction);
    uint32_t texel[2];
    for (unsigned i = 0; i < 2; i++)
        texel[i] = (uint32_t)MIN((component(direction, face_axes[face][i]) + size) / 2, size - 1);
    place_tap(tap, lane, grid, texel[0] * texel_bytes(grid->format), texel[1],
              layer - layer % CUBE_FACES + face);
    tap->lanes |= lane_bit[lane];
}

// Only three texels meet at a corner of a cube, and they share the weight of the fourth.
static void join_faces(Tap *taps, unsigned lane, const TexelGrid *grid, const Neighbours *axes) {
    const float size = (float)grid->extent.x;
    for (unsigned i = 0; i < PLANE_TAPS; i++) {
        const unsigned sides[2] = {i & 1, i >> 1};
        unsigned edges = 0;
        float at[2];
        for (unsigned axis = 0; axis < 2; axis++) {
            const int32_t index = axes[axis].indexes[sides[axis]][lane];
            edges += index == OUTSIDE;
            at[axis] = 2 * (index == OUTSIDE && sides[axis] ? size : (float)index) + 1 - size;
        }
        if (edges == 1) cross_edge(&taps[i], lane, grid, at, (uint32_t)axes[2].indexes[0][lane]);
        if (edges < 2) continue;
        const uint32_t third = (taps[i].weights[lane] + 1) / 3;
        taps[i ^ 1].weights[lane] += third;
        taps[i ^ 2].weights[lane] += third;
        taps[i ^ 3].weights[lane] += taps[i].weights[lane] - 2 * third;
        taps[i].weights[lane] = 0;
        for (unsigned k = 0; k < PLANE_TAPS; k++)
            if (taps[k].weights[lane]) taps[k].users |= lane_bit[lane];
    }
}

ALWAYS_INLINE void place_corner(Tap *restrict tap, const TexelGrid *restrict grid,
                                const Neighbours *restrict axes, unsigned corner, Lanes users) {
    const int32_t *x = axes[0].indexes[corner & 1], *y = axes[1].indexes[corner >> 1 & 1],
                  *z = axes[2].indexes[corner >> 2];
    Lanes inside = 0;
    FOR_LANES (lane) {
        place_tap(tap, lane, grid, (uint32_t)x[lane] * texel_bytes(grid->format), (uint32_t)y[lane],
                  (uint32_t)z[lane]);
        inside |= lane_bit[lane] & ones_if((x[lane] | y[lane] | z[lane]) >= 0);
    }
    tap->lanes = inside;
    for (unsigned axis = 0; axis < 3; axis++)
        if (corner >> axis & 1) users &= ~lanes_with(axes[axis].fractions, 0);
    tap->users = users;
}

// A 1D texture is one row of a 2D one, read at y = 0. That matters only if a border is above it.
VECTORISED void add_taps(TexelRequest *request, const Coordinates *coordinates, unsigned level,
                         const uint32_t shares[WARP_SIZE], bool gathers) {
    static const uint32_t zeros[WARP_SIZE];
    const Texture *texture = request->texture;
    const TexelGrid grid = grid_level(&texture->grid, level);
    const bool interpolates = gathers || texture->sampling.filters;
    const bool has_slices = grid.geometry == GEOMETRY_3D;
    Neighbours axes[3];
    find_neighbours(&axes[0], coordinates->along[0], texture, &grid, 0, gathers);
    if (grid.geometry == GEOMETRY_1D_LAYERED ||
        (grid.extent.y == 1 && !has_slices &&
         address_mode(texture, 1, interpolates) != ADDRESS_BORDER))
        take_as_given(&axes[1], zeros);
    else
        find_neighbours(&axes[1], coordinates->along[1], texture, &grid, 1, gathers);
    if (has_slices)
        find_neighbours(&axes[2], coordinates->along[2], texture, &grid, 2, gathers);
    else
        take_as_given(&axes[2], coordinates->layers);

    Tap *taps = request->taps + request->tap_count;
    const unsigned count = interpolates ? PLANE_TAPS << has_slices : 1;
    request->tap_count += count;
    const Lanes users = request->lanes & ~lanes_with(shares, 0);
    for (unsigned i = 0; i < count; i++) place_corner(&taps[i], &grid, axes, i, users);
    if (!interpolates) memcpy(taps->weights, shares, sizeof taps->weights);
    for (unsigned slice = 0; slice < count / PLANE_TAPS; slice++)
        weigh_slice(taps + (size_t)slice * PLANE_TAPS, axes, shares, slice);
    if (interpolates && texture->sampling.is_seamless)
        FOR_ACTIVE (lane, request->lanes) join_faces(taps, lane, &grid, axes);

    const uint32_t start = (uint32_t)(grid.address - texture->grid.address);
    for (Tap *tap = taps; tap < taps + count; tap++) {
        tap->lanes &= gathers ? request->lanes : tap->users;
        FOR_LANES (lane) {
            tap->offsets[lane] += start;
            tap->sectors[lane] += start / SECTOR_BYTES;
        }
    }
}

VECTORISED void add_indexed_tap(TexelRequest *request, const int32_t indexes[WARP_SIZE]) {
    const TexelGrid grid = request->texture->grid;
    Tap *tap = &request->taps[request->tap_count++];
    Lanes inside = 0;
    FOR_LANES (lane) {
        tap->offsets[lane] = (uint32_t)indexes[lane] * texel_bytes(grid.format);
        tap->sectors[lane] = tap->offsets[lane] / SECTOR_BYTES;
        tap->weights[lane] = WHOLE_WEIGHT;
        inside |= lane_bit[lane] & ones_if((uint32_t)indexes[lane] < grid.extent.x);
    }
    tap->users = request->lanes;
    tap->lanes = inside & request->lanes;
}
