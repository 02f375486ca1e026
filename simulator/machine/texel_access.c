// What the instructions for textures and surfaces share: finding the object, and reaching memory.
#include "machine/executor.h"
#include "machine/texels.h"

void raise_texel_fault(Warp *warp, Instruction *instruction, unsigned lane, TexelFault fault,
                       LaunchStatus status) {
    raise_fault(warp, instruction,
                (Fault){FAULT_TEXELS, .lane = lane, .texels = &fault,
                        .address = read_lane(warp->registers, instruction->in[0], lane)},
                status);
}

// The card takes some kinds for others. For the rest it gives zeros, and no error.
static bool has_geometry(const Texture *texture, Geometry wanted) {
    enum {
        FLAT = 1 << GEOMETRY_1D | 1 << GEOMETRY_2D | 1 << GEOMETRY_2D_LAYERED,
        CUBES = 1 << GEOMETRY_CUBEMAP | 1 << GEOMETRY_CUBEMAP_LAYERED,
        PLANES = 1 << GEOMETRY_2D | 1 << GEOMETRY_2D_LAYERED | CUBES
    };
    static const unsigned of_textures[GEOMETRY_BUFFER + 1] = {[GEOMETRY_1D] = FLAT,
                                                              [GEOMETRY_2D] = FLAT,
                                                              [GEOMETRY_2D_LAYERED] = FLAT,
                                                              [GEOMETRY_CUBEMAP] = CUBES,
                                                              [GEOMETRY_CUBEMAP_LAYERED] = CUBES};
    static const unsigned of_surfaces[GEOMETRY_BUFFER + 1] = {
        [GEOMETRY_1D] = 1 << GEOMETRY_1D_LAYERED,
        [GEOMETRY_1D_LAYERED] = 1 << GEOMETRY_1D,
        [GEOMETRY_2D] = PLANES | 1 << GEOMETRY_3D,
        [GEOMETRY_2D_LAYERED] = PLANES};
    return texture->grid.geometry == wanted ||
           (texture->is_surface ? of_surfaces : of_textures)[wanted] >> texture->grid.geometry & 1;
}

// Work that was queued before an object was destroyed still has it, as on a card.
static bool is_usable(const Texture *texture, const Instruction *instruction,
                      TexelProblem *problem) {
    const TexelForm form = texel_form(instruction);
    if (!texture)
        *problem = TEXELS_NO_OBJECT;
    else if (texture->destroyed_at && running.op->serial > texture->last_user)
        *problem = TEXELS_DESTROYED;
    else if (texture->is_surface != form.is_for_surface)
        *problem = TEXELS_WRONG_OBJECT;
    else if (has_flag(instruction, FLAG_TEXELS) && !has_geometry(texture, form.geometry))
        *problem = TEXELS_WRONG_GEOMETRY;
    else
        return true;
    return false;
}

ALWAYS_INLINE Lanes lanes_naming(const Warp *warp, Operand object, uint64_t handle) {
    const void *handles = warp->registers + object.offset;
    if (object.width != 8)
        return object.width == 4 ? lanes_with(handles, (uint32_t)handle) : ALL_LANES;
    Lanes alike = 0;
    FOR_LANES (lane) alike |= lane_bit[lane] & ones_if(((const uint64_t *)handles)[lane] == handle);
    return alike;
}

VECTORISED void for_each_object(Warp *warp, Instruction *instruction, Lanes lanes,
                                TexelEffect *effect) {
    while (lanes && !warp->launch->status) {
        const uint64_t handle = read_lane(warp->registers, instruction->in[0], first_lane(lanes));
        const Lanes alike = lanes & lanes_naming(warp, instruction->in[0], handle);
        const Texture *texture = texture_of(handle);
        TexelFault fault = {0};
        lanes &= ~alike;
        if (is_usable(texture, instruction, &fault.problem)) {
            effect(warp, instruction, alike, texture);
            continue;
        }
        if (!warp->launch->forgives_addresses)
            raise_texel_fault(warp, instruction, first_lane(alike), fault, LAUNCH_FINE);
        for (unsigned i = 0; i < instruction->output_count; i++)
            broadcast(warp, instruction->out[i], alike, 0);
    }
}

static void observe_tap(Access *access) {
    for (unsigned i = 0; i < access->texels->tap; i++)
        access->is_continued |= access->texels->taps[i].lanes != 0;
    NOTIFY(access, access);
}

VECTORISED bool access_tap(Access *access, Warp *warp, Instruction *instruction,
                           const TexelRequest *request, uint32_t size) {
    const Tap *tap = &request->taps[request->tap];
    _Alignas(32) uint64_t addresses[WARP_SIZE];
    FOR_LANES (lane) addresses[lane] = request->texture->grid.address + tap->offsets[lane];
    start_access(access, warp, instruction, tap->lanes, size);
    access->texels = request;
    access->writes = instruction->action == DO_STORE;
    access->reads = !access->writes;
    // Only a texture that is far longer than its memory reaches into a second allocation.
    if (!resolve_access(access, addresses, observe_tap) || warp->launch->status) access->lanes = 0;
    return access->lanes;
}

// The card counts the layers of a 1D array as rows, and has no size along an axis that is absent.
static uint32_t size_along(const TexelGrid *grid, unsigned axis, bool is_surface) {
    const Extent extent = grid->extent;
    const Geometry geometry = grid->geometry;
    if (axis == 0) return extent.x;
    if (geometry == GEOMETRY_1D_LAYERED) return axis == 1 ? extent.z : 0;
    if (axis == 1)
        return axis_count(geometry) > 1 || (geometry == GEOMETRY_1D && !is_surface) ? extent.y : 0;
    if (is_cubemap(geometry) && !is_surface)
        return is_layered(geometry) ? extent.z / CUBE_FACES : 0;
    return geometry == GEOMETRY_3D || is_layered(geometry) || is_cubemap(geometry) ? extent.z : 0;
}

static void answer_query(Warp *warp, Instruction *instruction, Lanes lanes,
                         const Texture *texture) {
    const TexelForm form = texel_form(instruction);
    FOR_ACTIVE (lane, lanes) {
        const uint64_t level =
            form.level_input ? read_lane(warp->registers, instruction->in[form.level_input], lane)
                             : 0;
        uint32_t size = 0;
        if (level < texture->grid.level_count) {
            const TexelGrid grid = grid_level(&texture->grid, (unsigned)level);
            size = size_along(&grid, form.channel, texture->is_surface);
        }
        write_lane(warp->registers, instruction->out[0], lane, size);
    }
}

void query_size(Warp *warp, Instruction *instruction, Lanes lanes) {
    for_each_object(warp, instruction, lanes, answer_query);
}
