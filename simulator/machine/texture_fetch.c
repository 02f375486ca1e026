// tex and tld4: each picks its levels, reads its taps from memory, and makes its four results.
#include "machine/executor.h"
#include "machine/texels.h"

#include <math.h>

ALWAYS_INLINE void read_channel(Channel values, const Access *access, unsigned channel,
                                unsigned bytes, uint32_t border) {
    const uint8_t *data = access->data + (size_t)channel * bytes;
    FOR_LANES (lane) {
        uint32_t value = 0;
        memcpy(&value, data + access->offsets[lane], bytes);
        values[lane] = value;
    }
    if (access->lanes != ALL_LANES)
        FOR_LANES (lane) values[lane] = access->lanes & lane_bit[lane] ? values[lane] : border;
}

// Fills in some channels, from `first` on, of every tap.
ALWAYS_INLINE void read_taps(Channel (*values)[MOST_TAPS], Warp *warp, Instruction *instruction,
                             TexelRequest *request, unsigned first, unsigned count) {
    const Texture *texture = request->texture;
    const unsigned bytes = texture->grid.format.channel_bytes;
    for (request->tap = 0; request->tap < request->tap_count; request->tap++) {
        Tap *tap = &request->taps[request->tap];
        Access access;
        FOR_LANES (lane) tap->offsets[lane] += first * bytes;
        const bool reads =
            tap->lanes && access_tap(&access, warp, instruction, request, count * bytes);
        for (unsigned i = 0; i < count; i++) {
            uint32_t *into = values[i][request->tap];
            const uint32_t border =
                reads && access.lanes == ALL_LANES ? 0 : border_channel(texture, first + i);
            if (!reads)
                FOR_LANES (lane) into[lane] = border;
            else if (bytes == 4)
                read_channel(into, &access, i, 4, border);
            else if (bytes == 2)
                read_channel(into, &access, i, 2, border);
            else
                read_channel(into, &access, i, 1, border);
        }
    }
}

VECTORISED static void serve(Warp *warp, Instruction *instruction, TexelRequest *request) {
    const TexelForm form = texel_form(instruction);
    const Texture *texture = request->texture;
    const unsigned channels = texture->grid.format.channels;
    const bool gathers = form.job == TEXELS_GATHER;
    const unsigned count = gathers ? form.channel < channels : channels;
    _Alignas(32) Channel values[MAX_CHANNELS][MOST_TAPS];
    if (count) read_taps(values, warp, instruction, request, form.channel, count);
    for (unsigned i = 0; i < MAX_CHANNELS; i++) {
        _Alignas(32) Channel results;
        if ((gathers ? 0 : i) >= count)
            FOR_LANES (lane) results[lane] = 0;
        else if (gathers)
            gather_channel(results, &values[0][i], texture, form.channel);
        else if (request->tap_count == 1)
            convert_channel(results, values[i][0], texture, i);
        else
            filter_channel(results, values[i],
                           &(Mixture){texture, request->taps, request->tap_count}, i);
        const Operand out = instruction->out[gathers ? gathered_output(i) : i];
        if (out.width) blend(warp->registers + out.offset, results, 4, request->lanes);
    }
}

static int32_t fixed_level(float level) {
    enum { BEYOND_ALL = 64 };
    return isnan(level) ? 0
                        : (int32_t)(fminf(fmaxf(level, -BEYOND_ALL), BEYOND_ALL) * WHOLE_WEIGHT);
}

// The level of detail, with as many bits of fraction as a weight. A fetch that gives none asks for
// the finest level.
static uint32_t level_of_detail(const Texture *texture, const float *given) {
    const Sampling *sampling = &texture->sampling;
    int32_t level = fixed_level(given ? *given : -INFINITY) + fixed_level(sampling->level_bias);
    level = MIN(MAX(level, fixed_level(sampling->least_level)), fixed_level(sampling->most_level));
    level = MIN(MAX(level, 0), (int32_t)(texture->grid.level_count - 1) * WHOLE_WEIGHT);
    return (uint32_t)(sampling->filters_levels ? level
                                               : (level + WHOLE_WEIGHT / 2) & -WHOLE_WEIGHT);
}

// Lanes whose finer level is the same make one request.
static void fetch_from_levels(Warp *warp, Instruction *instruction, Lanes lanes,
                              const Texture *texture, const Coordinates *coordinates) {
    const TexelForm form = texel_form(instruction);
    const float *given = form.level_input ? input_lanes(warp, instruction, form.level_input) : NULL;
    uint32_t levels[WARP_SIZE], finer[WARP_SIZE], coarser[WARP_SIZE];
    FOR_LANES (lane) {
        const uint32_t detail = level_of_detail(texture, given ? &given[lane] : NULL);
        levels[lane] = detail / WHOLE_WEIGHT;
        coarser[lane] = detail % WHOLE_WEIGHT;
        finer[lane] = WHOLE_WEIGHT - coarser[lane];
    }
    while (lanes) {
        const uint32_t level = levels[first_lane(lanes)];
        TexelRequest request;
        start_request(&request, texture, lanes & lanes_with(levels, level));
        add_taps(&request, coordinates, level, finer, false);
        if (texture->sampling.filters_levels)
            add_taps(&request, coordinates, MIN(level + 1, texture->grid.level_count - 1), coarser,
                     false);
        serve(warp, instruction, &request);
        lanes &= ~request.lanes;
    }
}

// Floats and integers of 32 bits may be read as each other on purpose. Narrower ones cannot.
static bool has_wrong_type(const Texture *texture, const Instruction *instruction) {
    const TexelFormat format = texture->grid.format;
    const bool gives_floats = format.kind == CHANNEL_FLOAT || texture->sampling.normalises_values;
    return format.channel_bytes < 4 && gives_floats != type_is_float(instruction->type);
}

static void fetch(Warp *warp, Instruction *instruction, Lanes lanes, const Texture *texture) {
    const TexelForm form = texel_form(instruction);
    if (has_wrong_type(texture, instruction))
        raise_texel_fault(warp, instruction, first_lane(lanes),
                          (TexelFault){TEXELS_WRONG_TYPE, {0}}, LAUNCH_FINE);
    TexelRequest request;
    start_request(&request, texture, lanes);
    if (form.geometry == GEOMETRY_BUFFER) {
        add_indexed_tap(&request, input_lanes(warp, instruction, form.x_input));
        serve(warp, instruction, &request);
        return;
    }
    Coordinates coordinates;
    find_coordinates(&coordinates, warp, instruction, &texture->grid);
    if (texture->grid.level_count > 1 && form.job != TEXELS_GATHER) {
        fetch_from_levels(warp, instruction, lanes, texture, &coordinates);
        return;
    }
    uint32_t whole[WARP_SIZE];
    FOR_LANES (lane) whole[lane] = WHOLE_WEIGHT;
    add_taps(&request, &coordinates, 0, whole, form.job == TEXELS_GATHER);
    serve(warp, instruction, &request);
}

void fetch_texels(Warp *warp, Instruction *instruction, Lanes lanes) {
    for_each_object(warp, instruction, lanes, fetch);
}
