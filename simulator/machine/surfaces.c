// suld and sust, which move an array's bytes as they are. Their x counts bytes.
#include "machine/executor.h"
#include "machine/texels.h"

enum { LAYER_BITS = 16 };

static void read_place(const Warp *warp, const Instruction *instruction, unsigned lane,
                       int32_t at[3]) {
    const TexelForm form = texel_form(instruction);
    for (unsigned axis = 0; axis < axis_count(form.geometry); axis++)
        at[axis] = ((const int32_t *)input_lanes(warp, instruction, form.x_input + axis))[lane];
    if (form.layer_input)
        at[2] = ((const int32_t *)input_lanes(warp, instruction, form.layer_input))[lane] &
                (int32_t)low_bits(LAYER_BITS);
}

// Returns whether the lane goes to memory, at the place that is left in `at`.
static bool settle_place(Warp *warp, Instruction *instruction, unsigned lane, const TexelGrid *grid,
                         uint32_t size, int32_t at[3]) {
    const Boundary boundary = texel_form(instruction).boundary;
    const int32_t last[3] = {(int32_t)(grid->pitch & ~(uint64_t)(size - 1)) - (int32_t)size,
                             (int32_t)grid->extent.y - 1, (int32_t)grid->extent.z - 1};
    const bool is_aligned = ((uint32_t)at[0] & (size - 1)) == 0;
    bool is_inside = true;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (is_aligned && boundary == BOUNDARY_CLAMP) at[axis] = MAX(MIN(at[axis], last[axis]), 0);
        is_inside &= at[axis] >= 0 && at[axis] <= last[axis];
    }
    if (is_aligned && (is_inside || boundary != BOUNDARY_TRAP)) return is_inside;
    if (!warp->launch->forgives_addresses)
        raise_texel_fault(
            warp, instruction, lane,
            (TexelFault){is_aligned ? TEXELS_OUTSIDE : TEXELS_MISALIGNED, {at[0], at[1], at[2]}},
            is_aligned ? LAUNCH_ILLEGAL_ADDRESS : LAUNCH_MISALIGNED);
    return false;
}

static void use_surface(Warp *warp, Instruction *instruction, Lanes lanes, const Texture *surface) {
    const TexelGrid *grid = &surface->grid;
    const uint32_t each = type_bytes(instruction->type), size = each * instruction->vector_length;
    if (grid->pitch % size && grid_bytes(grid) > grid->pitch) {
        raise_texel_fault(warp, instruction, first_lane(lanes),
                          (TexelFault){TEXELS_UNEVEN_ROWS, {0}}, LAUNCH_UNSUPPORTED);
        return;
    }
    TexelRequest request;
    Tap *tap = start_request(&request, surface, lanes)->taps;
    *tap = (Tap){0};
    request.tap_count = 1;
    FOR_ACTIVE (lane, lanes) {
        int32_t at[3] = {0};
        read_place(warp, instruction, lane, at);
        if (settle_place(warp, instruction, lane, grid, size, at)) {
            tap->lanes |= lane_bit[lane];
            place_tap(tap, lane, grid, (uint32_t)at[0], (uint32_t)at[1], (uint32_t)at[2]);
        }
        if (warp->launch->status) return;
    }

    Access access;
    access_tap(&access, warp, instruction, &request, size);
    warp->launch->changes += access.writes;
    FOR_ACTIVE (lane, access.lanes) {
        uint8_t *place = access_pointer(&access, lane);
        for (unsigned i = 0; i < instruction->vector_length; i++, place += each) {
            uint64_t value =
                access.writes ? read_lane(warp->registers, instruction->in[1 + i], lane) : 0;
            if (access.writes) {
                memcpy(place, &value, each);
            } else {
                memcpy(&value, place, each);
                write_lane(warp->registers, instruction->out[i], lane, value);
            }
        }
    }
    for (unsigned i = 0; i < instruction->output_count && lanes != access.lanes; i++)
        broadcast(warp, instruction->out[i], lanes & ~access.lanes, 0);
}

void access_surface(Warp *warp, Instruction *instruction, Lanes lanes) {
    for_each_object(warp, instruction, lanes, use_surface);
}
