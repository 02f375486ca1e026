// Findings about textures and surfaces, beyond those that any access to memory can get.
#include "machine/texels.h"
#include "machine/claims.h"
#include "observers/checks/shadow.h"

static const char *noun_of(bool is_surface) {
    return is_surface ? "surface" : "texture";
}

static const char *describe_shape(Geometry geometry) {
    static const char *const shapes[] = {
        "a 1D array",         "2D",        "a 3D array",        "a layered 1D array",
        "a layered 2D array", "a cubemap", "a layered cubemap", "linear memory"};
    return shapes[geometry];
}

// The CUDA function that does a job on some geometry.
static const char *function_for(TexelJob job, Geometry geometry) {
    static const char *const stems[] = {
        "1D", "2D", "3D", "1DLayered", "2DLayered", "Cubemap", "CubemapLayered", "1Dfetch"};
    static const char *const endings[] = {"", "gather", "read", "write"};
    if (job == TEXELS_GATHER && geometry != GEOMETRY_2D) job = TEXELS_FETCH;
    return scratch_text("%s%s%s()", job >= TEXELS_READ ? "surf" : "tex", stems[geometry],
                        endings[job]);
}

const char *describe_texel(const Allocation *array, uint64_t offset) {
    const Extent size = array->texels, at = extent_position(size, offset / array->texel_bytes);
    if (at.z >= size.z) return "a texel of a smaller level";
    if (size.z > 1) return scratch_text("texel (%u, %u, %u)", at.x, at.y, at.z);
    return size.y > 1 ? scratch_text("texel (%u, %u)", at.x, at.y) : scratch_text("texel %u", at.x);
}

static void bad_object(Finding *finding, const Fault *fault, const Texture *texture,
                       const char *thread) {
    const TexelForm form = texel_form(fault->instruction);
    const char *noun = noun_of(form.is_for_surface), *kernel = running.op->name;
    if (!texture) {
        finding_title(finding, "%s() uses a %s object that was never created", kernel, noun);
        finding_at(finding, fault->site->source, "%s names object 0x%llx", thread,
                   (unsigned long long)fault->address);
        finding_advise(finding, 6,
                       "Check that cudaCreate%sObject() succeeded, and that the kernel is given "
                       "the object that it made.",
                       form.is_for_surface ? "Surface" : "Texture");
    } else if (fault->texels->problem == TEXELS_DESTROYED) {
        finding_title(finding, "%s() uses a %s object that has been destroyed", kernel, noun);
        finding_at(finding, fault->site->source, "%s uses it", thread);
        finding_at(finding, host_line(texture->destroyed_at), "has destroyed it");
        finding_advise(finding, 6, "Destroy it after the last launch that uses it.");
    } else {
        finding_title(finding, "%s() takes a %s object for a %s", kernel,
                      noun_of(texture->is_surface), noun);
        finding_at(finding, fault->site->source, "%s uses it as a %s", thread, noun);
        finding_advise(finding, 10,
                       "Both kinds of object are plain integers, so the compiler cannot tell them "
                       "apart. Check the order of the arguments.");
    }
}

static void wrong_geometry(Finding *finding, const Fault *fault, const Texture *texture,
                           const char *thread) {
    const TexelForm form = texel_form(fault->instruction);
    const Geometry geometry = texture->grid.geometry;
    finding_title(finding, "%s() uses a %s of the wrong shape", running.op->name,
                  noun_of(texture->is_surface));
    finding_at(finding, fault->site->source, "%s calls %s, but the %s is %s", thread,
               function_for(form.job, form.geometry), noun_of(texture->is_surface),
               describe_shape(geometry));
    finding_advise(finding, 10, "A GPU gives no error, and mostly reads zeros. Use %s.%s",
                   function_for(form.job, geometry),
                   form.geometry == GEOMETRY_1D && geometry == GEOMETRY_2D
                       ? " Or give the array a height of 0, which makes it 1D."
                       : "");
}

static void wrong_type(Finding *finding, const Fault *fault, const Texture *texture,
                       const char *thread) {
    const bool wants_floats = type_is_float(fault->instruction->type);
    finding_title(finding, "%s() reads a texture as the wrong type", running.op->name);
    finding_at(finding, fault->site->source, "%s asks for %s, and the bits are not converted",
               thread,
               wants_floats ? "floats, but the texture gives integers"
                            : "integers, but the texture gives floats");
    finding_advise(
        finding, 10, "%s",
        wants_floats ? "Fetch the texels' own type, or set readMode to cudaReadModeNormalizedFloat."
        : texture->sampling.normalises_values
            ? "Fetch floats, or set readMode to cudaReadModeElementType."
            : "Fetch floats: a texture widens its halves.");
}

static void bad_place(Finding *finding, const Fault *fault, const Texture *surface,
                      const char *thread) {
    const Instruction *instruction = fault->instruction;
    const TexelForm form = texel_form(instruction);
    const TexelGrid *grid = &surface->grid;
    const int32_t *at = fault->texels->at;
    const unsigned size = type_bytes(instruction->type) * instruction->vector_length;
    const char *place = scratch_text("byte %d", at[0]);
    if (axis_count(form.geometry) > 1) place = scratch_text("%s of row %d", place, at[1]);
    if (form.geometry >= GEOMETRY_3D)
        place = scratch_text("%s of %s %d", place, form.layer_input ? "layer" : "slice", at[2]);
    const bool writes = form.job == TEXELS_WRITE;
    finding_at(finding, fault->site->source, "%s %s %s at %s", thread, writes ? "writes" : "reads",
               describe_count(size, "byte"), place);
    if (fault->texels->problem == TEXELS_MISALIGNED) {
        finding_title(finding, "misaligned surface access in %s()", running.op->name);
        finding_advise(finding, 10,
                       "A surface's x counts bytes, and not texels. Multiply it by %u.", size);
        return;
    }
    finding_title(finding, "%s out of bounds of a surface in %s()", writes ? "write" : "read",
                  running.op->name);
    finding_note(finding, "The surface has %s of %s%s.", describe_count(grid->extent.y, "row"),
                 describe_count(grid->pitch, "byte"),
                 grid->extent.z > 1 ? scratch_text(", %u deep", grid->extent.z) : "");
    finding_advise(finding, 3,
                   "Check the coordinates against its size; only x is in bytes. Or pass "
                   "cudaBoundaryModeClamp or cudaBoundaryModeZero.");
}

static void uneven_rows(Finding *finding, const Fault *fault, const Texture *surface,
                        const char *thread) {
    finding_title(
        finding, "the simulator does not have surface accesses whose size does not divide a row's");
    finding_at(finding, fault->site->source, "%s makes one, in rows of %s", thread,
               describe_count(surface->grid.pitch, "byte"));
    finding_advise(finding, 0, SIMULATORS_LIMIT);
}

void explain_texel_fault(const Fault *fault) {
    static const struct {
        const char *kind;
        void (*explain)(Finding *finding, const Fault *fault, const Texture *texture,
                        const char *thread);
    } wordings[] = {[TEXELS_NO_OBJECT] = {"bad-texture", bad_object},
                    [TEXELS_DESTROYED] = {"use-after-free", bad_object},
                    [TEXELS_WRONG_OBJECT] = {"bad-texture", bad_object},
                    [TEXELS_WRONG_GEOMETRY] = {"bad-texture", wrong_geometry},
                    [TEXELS_WRONG_TYPE] = {"bad-texture", wrong_type},
                    [TEXELS_MISALIGNED] = {"misaligned-access", bad_place},
                    [TEXELS_OUTSIDE] = {"out-of-bounds", bad_place},
                    [TEXELS_UNEVEN_ROWS] = {"unsupported", uneven_rows}};
    const TexelProblem problem = fault->texels->problem;
    const Texture *texture = texture_of(fault->address);
    Finding *finding = finding_start(
        wordings[problem].kind, problem == TEXELS_WRONG_TYPE ? SEVERITY_WARNING : SEVERITY_ERROR,
        hash_mix(line_key(fault->site->source), problem));
    if (!finding) return;
    wordings[problem].explain(finding, fault, texture,
                              blame_lane(finding, fault->warp, fault->lane));
    if (texture) finding_at(finding, host_line(texture->made_at), "creates the object");
    finding_launch(finding);
    finding_publish(finding);
}

void advise_on_texel_race(Finding *finding) {
    finding_advise(finding, 14,
                   "A texture or a surface need not show what its own launch writes, even after a "
                   "barrier. Write to a second array, and swap the two between launches.");
}

static const Event *write_in_this_launch(const Allocation *allocation, uint32_t offset,
                                         unsigned *lane) {
    const ShadowPage *page = allocation_shadow(allocation)->pages[offset >> PAGE_BITS];
    for (unsigned plane = 0; page && plane < PLANE_COUNT; plane++) {
        const Stamp stamp = page->planes[plane][offset % PAGE_BYTES >> page->shift];
        if (stamp < global_history.floor) continue;
        const Event *event = history_event(&global_history, stamp);
        *lane = stamp_lane(stamp);
        if (event->op == running.op && event->flags & EVENT_WRITES) return event;
    }
    return NULL;
}

// An H100's surface reads do see their own SM's writes, though CUDA does not promise it.
static void report_stale(const Access *access, unsigned lane, const Event *write, unsigned writer) {
    const bool is_surface = access->texels->texture->is_surface;
    const SourceLine line = access->site->source;
    Finding *finding = finding_start(
        "stale-texture", is_surface ? SEVERITY_WARNING : SEVERITY_ERROR, line_key(line));
    if (!finding) return;
    finding_title(finding, "%s() reads its own writes through a %s", running.op->name,
                  noun_of(is_surface));
    finding_at(finding, ((const Instruction *)write->site)->source, "%s writes %s",
               describe_thread(running.op, write->block, write->warp * WARP_SIZE + writer),
               describe_element(access->allocation, access->offsets[lane], access->size));
    finding_at(finding, line, "%s reads it, and may get the old value",
               blame_lane(finding, access->warp, lane));
    finding_allocation(finding, access->allocation);
    advise_on_texel_race(finding);
    finding_hold(finding, raced_at(line));
}

// A write that is not even ordered before the read is a race, whose finding takes this one's place.
void texels_access(const Access *access) {
    if (access->writes) return;
    if (on_worker && claims_of(access)->is_tracked)
        FOR_ACTIVE (lane, access->lanes)
            if (block_has_written(claims_of(access), access->offsets[lane], 1))
                worker_give_up("it reads its own writes through a texture or a surface");
    if (on_worker || access->allocation->written_in != access->warp->launch->number) return;
    FOR_ACTIVE (lane, access->lanes) {
        unsigned writer;
        const Event *write =
            write_in_this_launch(access->allocation, access->offsets[lane], &writer);
        if (!write) continue;
        report_stale(access, lane, write, writer);
        return;
    }
}
