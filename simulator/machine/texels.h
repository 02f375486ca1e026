/** @file The instructions for textures and surfaces, and what they tell the observers. */
#ifndef SIM_TEXELS_H
#define SIM_TEXELS_H

#include "machine/events.h"
#include "machine/texture.h"

typedef enum { TEXELS_FETCH, TEXELS_GATHER, TEXELS_READ, TEXELS_WRITE } TexelJob;
typedef enum { BOUNDARY_TRAP, BOUNDARY_CLAMP, BOUNDARY_ZERO } Boundary;

/**
 * What an instruction with FLAG_TEXELS keeps in its `constant`. Input 0 is its object, and a
 * write's values follow as a store's do. The other inputs are given here by number, or 0 if absent.
 */
typedef struct {
    uint8_t job, geometry, boundary;
    uint8_t channel; ///< that is gathered, or the axis that a query asks about
    bool is_for_surface;
    uint8_t layer_input, x_input, level_input;
} TexelForm;
REINTERPRET(form_of_bits, TexelForm, uint64_t)
REINTERPRET(bits_of_form, uint64_t, TexelForm)

static inline TexelForm texel_form(const Instruction *instruction) {
    return form_of_bits(instruction->constant);
}

enum {
    WEIGHT_BITS = 8,
    WHOLE_WEIGHT = 1 << WEIGHT_BITS,
    PLANE_TAPS = 4,
    MOST_TAPS = 16, ///< in two slices of each of two levels
};

/** One of the texels that each lane's result is made of. */
typedef struct {
    Lanes users; ///< that take it in, even if its weight is rounded to 0
    Lanes lanes; ///< those of them that go to memory for it, and not to the border
    uint32_t weights[WARP_SIZE];
    uint32_t offsets[WARP_SIZE]; ///< from the start of the object's texels
    uint32_t sectors[WARP_SIZE]; ///< where it would be if the texels were tiled, as an array's are
} Tap;

/**
 * What some lanes ask of one object. Each tap is an Access, of which all but the first are
 * continued.
 */
struct TexelRequest {
    const Texture *texture;
    Lanes lanes;
    unsigned tap_count;
    unsigned tap; ///< whose access this is
    Tap taps[MOST_TAPS];
};

typedef enum {
    TEXELS_NO_OBJECT,
    TEXELS_DESTROYED,
    TEXELS_WRONG_OBJECT, ///< a texture for a surface, or the other way round
    TEXELS_WRONG_GEOMETRY,
    TEXELS_WRONG_TYPE,
    TEXELS_MISALIGNED,
    TEXELS_OUTSIDE,
    TEXELS_UNEVEN_ROWS, ///< the simulator lacks accesses whose size does not divide a row's
} TexelProblem;

/** The rest of a FAULT_TEXELS, whose `address` is the object's handle. */
struct TexelFault {
    TexelProblem problem;
    int32_t at[3]; ///< in a surface: the byte, the row, and the slice or layer
};

/** Begins a request. Clearing its taps too would cost more than filling them in. */
ALWAYS_INLINE TexelRequest *start_request(TexelRequest *request, const Texture *texture,
                                          Lanes lanes) {
    request->texture = texture;
    request->lanes = lanes;
    request->tap_count = request->tap = 0;
    return request;
}

/**
 * Points a lane's tap at byte `x` of a row. A tiled sector is 16 bytes of each of two rows, and a
 * line is two such sectors each way.
 */
ALWAYS_INLINE void place_tap(Tap *tap, unsigned lane, const TexelGrid *grid, uint32_t x, uint32_t y,
                             uint32_t z) {
    const uint32_t pitch = (uint32_t)grid->pitch, height = grid->extent.y;
    const uint32_t line = (z * ((height + 3) / 4) + y / 4) * ((pitch + 31) / 32) + x / 32;
    tap->offsets[lane] = (z * height + y) * pitch + x;
    tap->sectors[lane] = line * 4 + (y & 2) + (x / 16 & 1);
}

ALWAYS_INLINE const void *input_lanes(const Warp *warp, const Instruction *instruction,
                                      unsigned input) {
    return warp->registers + instruction->in[input].offset;
}

/** The bytes of a tap's read that go into one result. */
static inline uint32_t texel_part_bytes(const Access *access) {
    const Texture *texture = access->texels->texture;
    return texture->is_surface ? type_bytes(access->instruction->type)
                               : texture->grid.format.channel_bytes;
}

/** The result that a tap of a gather gives. They go anticlockwise from the bottom left. */
static inline unsigned gathered_output(unsigned tap) {
    return tap < 2 ? 3 - tap : tap - 2;
}

/** The result that a part of a tap's read goes into. */
static inline unsigned texel_output(const Access *access, unsigned part) {
    return texel_form(access->instruction).job == TEXELS_GATHER
               ? gathered_output(access->texels->tap)
               : part;
}

// texel_access.c
typedef void TexelEffect(Warp *warp, Instruction *instruction, Lanes lanes, const Texture *texture);
/** Calls `effect` for each object that the lanes name. Those that name none that fits get zeros. */
void for_each_object(Warp *warp, Instruction *instruction, Lanes lanes, TexelEffect *effect);
void raise_texel_fault(Warp *warp, Instruction *instruction, unsigned lane, TexelFault fault,
                       LaunchStatus status);
/**
 * Tells the observers of the request's present tap, as an access of `size` bytes. Leaves in `lanes`
 * those that may go ahead, and returns whether there are any.
 */
bool access_tap(Access *access, Warp *warp, Instruction *instruction, const TexelRequest *request,
                uint32_t size);

// texture_addressing.c
/** The lanes' coordinates, with the directions to a cubemap already made into places on a face. */
typedef struct {
    float along[3][WARP_SIZE];
    uint32_t layers[WARP_SIZE]; ///< counting each face as one
} Coordinates;

void find_coordinates(Coordinates *coordinates, const Warp *warp, const Instruction *instruction,
                      const TexelGrid *grid);
/** Adds the taps of one level, among which each lane's share of the whole weight is divided. */
void add_taps(TexelRequest *request, const Coordinates *coordinates, unsigned level,
              const uint32_t shares[WARP_SIZE], bool gathers);
/** The same for integer coordinates, which are neither filtered nor brought into range. */
void add_indexed_tap(TexelRequest *request, const int32_t indexes[WARP_SIZE]);

// texture_filtering.c
/** One channel of one tap, as it is stored. */
typedef uint32_t Channel[WARP_SIZE];

/** A channel of the border colour as the texture's format would store it. */
uint32_t border_channel(const Texture *texture, unsigned channel);
/** Turns stored values into results, with no filter. */
void convert_channel(Channel results, const Channel values, const Texture *texture,
                     unsigned channel);
/** The same for a texel that is gathered. It may change `values`. */
void gather_channel(Channel results, Channel *values, const Texture *texture, unsigned channel);

typedef struct {
    const Texture *texture;
    const Tap *taps;
    unsigned tap_count;
} Mixture;

/** Mixes a value from each tap. It may change `values`. */
void filter_channel(Channel results, Channel *values, const Mixture *mixture, unsigned channel);

#endif
