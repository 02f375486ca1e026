// Where undefined values come from, and the findings about them.
#include "observers/checks/shadow.h"

typedef enum { FROM_VARIABLE, FROM_LOCAL, FROM_GLOBAL, FROM_SHARED, FROM_SHUFFLE } Source;

/** One place in the program, with the latest warp that got an undefined value there. */
typedef struct {
    Source source;
    SourceLine line;
    bool is_fragment;
    uint64_t block, allocation_address;
    uint32_t warp, size;
    Lanes lanes;
    bool has_copies_in_flight, follows_barrier;
    uint32_t details[WARP_SIZE]; // offsets, or a shuffle's source lanes
    uint32_t masks[WARP_SIZE];
} Origin;

static PER_WORKER LIST(Origin) origins;
static PER_WORKER Map by_site;

void origins_free(void) {
    LIST_FREE(origins);
    map_free(&by_site);
}

void origins_reset(void) {
    origins_free();
    LIST_EXTEND(origins, ORIGIN_LOCAL + 1);
    origins.items[ORIGIN_LOCAL].source = FROM_LOCAL;
}

static OriginId origin_at(Source source, const Instruction *site) {
    uint64_t *id = map_at(&by_site, (uintptr_t)site + source);
    if (!*id && origins.count == MAX_ORIGINS) return ORIGIN_VARIABLE;
    if (!*id) {
        *id = origins.count;
        LIST_PUSH(origins, (Origin){source, site->source, .is_fragment = site->matrix});
    }
    return (OriginId)*id;
}

OriginId origin_of_use(const Instruction *site, bool is_local_memory) {
    return origin_at(is_local_memory ? FROM_LOCAL : FROM_VARIABLE, site);
}

static Origin *set_warp(OriginId id, const Warp *warp, Lanes lanes) {
    Origin *origin = &origins.items[id];
    origin->block = warp->block->index;
    origin->warp = warp->index;
    origin->lanes = lanes;
    return origin;
}

OriginId origin_of_read(const Access *access, Lanes lanes, uint32_t element_offset) {
    OriginId earlier = access->allocation
                           ? 0
                           : unwritten_origin(access->warp->block,
                                              access->offsets[first_lane(lanes)] + element_offset);
    if (earlier) return earlier;
    OriginId id = origin_at(access->allocation ? FROM_GLOBAL : FROM_SHARED, access->site);
    Origin *origin = set_warp(id, access->warp, lanes);
    origin->allocation_address = access->allocation ? access->allocation->address : 0;
    origin->size = access->instruction->type ? element_bytes(access->instruction) : access->size;
    origin->has_copies_in_flight = access->warp->async_copies.count;
    origin->follows_barrier = block_shadow(access->warp->block)->has_passed_barrier;
    FOR_LANES (lane) origin->details[lane] = access->offsets[lane] + element_offset;
    return id;
}

OriginId origin_of_shuffle(const Collective *collective, const Instruction *site, Lanes lanes) {
    OriginId id = origin_at(FROM_SHUFFLE, site);
    Origin *origin = set_warp(id, collective->warp, lanes);
    FOR_LANES (lane) origin->details[lane] = collective->sources[lane];
    memcpy(origin->masks, collective->masks, sizeof origin->masks);
    return id;
}

bool origin_is_memory(OriginId id) {
    return origins.items[id].source >= FROM_GLOBAL;
}

// The latest work to write to an allocation, other than what is running. Its serial is 0 if none.
static const StreamOp *earlier_writer(const Allocation *allocation) {
    const AllocationShadow *shadow = allocation_shadow(allocation);
    return shadow->last_writer.serial == running.op->serial ? &shadow->writer_before
                                                            : &shadow->last_writer;
}

void finding_last_writer(Finding *finding, const Allocation *allocation) {
    const AllocationShadow *shadow = allocation_shadow(allocation);
    const StreamOp *writer = earlier_writer(allocation), *given = &shadow->last_given_to;
    if (writer->serial && writer->kind == OP_LAUNCH)
        finding_at(finding, host_line(writer->site), "%s() wrote only some of it, with %s",
                   writer->name, describe_launch(writer));
    else if (writer->serial && writer->kind == OP_ROUTINE)
        finding_at(finding, host_line(writer->site), "%s wrote only some of it", writer->name);
    else if (writer->serial)
        finding_at(finding, host_line(writer->site), "%s wrote only %s of it", writer->name,
                   describe_count(shadow->last_write_size, "byte"));
    if (given->serial > writer->serial && given->serial != running.op->serial)
        finding_at(finding, host_line(given->site), "%s() was given it, with %s, but wrote none",
                   given->name, describe_launch(given));
}

bool blame_short_write(Finding *finding, const Allocation *allocation) {
    const AllocationShadow *shadow = allocation_shadow(allocation);
    const StreamOp *writer = earlier_writer(allocation);
    if (blame_refusal(finding, allocation)) return true;
    if (may_be_pointer_size(allocation->size) &&
        blame_pointer_size(finding, allocation->made_at.host))
        return true;
    if (!writer->serial || writer->kind == OP_LAUNCH) return false;
    if (writer->kind == OP_ROUTINE)
        finding_advise(finding, 20,
                       "Check the sizes that %s is given. It leaves out what lies between columns, "
                       "if the leading dimension is more than the rows.",
                       writer->name);
    else if (!may_be_pointer_size(shadow->last_write_size) ||
             !blame_pointer_size(finding, writer->site))
        finding_advise(finding, 1,
                       "%s covers only part of it. Its size is in bytes: the number of elements "
                       "times the size of one.",
                       writer->name);
    return true;
}

static void explain_read(Finding *finding, const Origin *origin, const char *thread,
                         unsigned lane) {
    const Allocation *allocation =
        origin->source == FROM_GLOBAL ? memory_near(origin->allocation_address) : NULL;
    bool is_shared = origin->source == FROM_SHARED;
    finding_title(finding, "%s() reads %s memory that nothing has written", running.op->name,
                  is_shared ? "shared" : "global");
    finding_at(finding, origin->line, "%s reads %s", thread,
               allocation || is_shared
                   ? describe_element(allocation, origin->details[lane], origin->size)
                   : "it");
    if (allocation) {
        finding_last_writer(finding, allocation);
        finding_allocation(finding, allocation);
    }
    if (allocation && blame_short_write(finding, allocation)) return;
    if (allocation && earlier_writer(allocation)->serial)
        finding_advise(finding, 3,
                       "Make the earlier launch write every element that this one reads, or read "
                       "fewer.");
    else if (!is_shared)
        finding_advise(finding, 1,
                       "New memory need not be zero. Fill it first with cudaMemset() or "
                       "cudaMemcpy(), whose sizes are in bytes.");
    else if (origin->has_copies_in_flight)
        finding_advise(finding, 23,
                       "An asynchronous copy has not arrived until it is waited for. Wait for its "
                       "group, barrier or pipeline before reading.");
    else
        finding_advise(finding, 12,
                       "Shared memory starts with whatever was there. Write every element that "
                       "will be read, %s.",
                       origin->follows_barrier ? "even those past the end of the data"
                                               : "then call __syncthreads()");
}

static void explain_shuffle(Finding *finding, const Origin *origin, const char *thread,
                            unsigned lane) {
    finding_title(finding, "a shuffle reads from a lane that takes no part, in %s()",
                  running.op->name);
    finding_at(finding, origin->line, "%s reads lane %u, which %s", thread, origin->details[lane],
               has_lane(origin->masks[lane], origin->details[lane])
                   ? "has exited or does not exist"
                   : scratch_text("is not in mask 0x%08x", origin->masks[lane]));
    finding_advise(finding, 21,
                   "Such a value is undefined. Have every lane that is read make the call, and "
                   "name it in the mask.");
}

static void explain_variable(Finding *finding, const Origin *origin, const char *thread,
                             SourceLine line) {
    const char *what =
        origin->source == FROM_LOCAL ? "an element of a local array or struct" : "a variable";
    if (origin->is_fragment) what = "a fragment";
    finding_title(finding, "%s() uses %s that was never given a value", running.op->name, what);
    finding_at(finding, line, "%s uses it", thread);
    finding_advise(
        finding, 10,
        "As in C, a local variable does not start at zero. Give it a value where it is declared.");
    if (origin->is_fragment)
        finding_advise(finding, 23, "A fragment does not start at zero. Fill it or load it first.");
}

void report_undefined(OriginId id, const Warp *warp, unsigned lane, const Instruction *site,
                      const char *use) {
    static const char *const kinds[] = {"uninitialised-value", "uninitialised-value",
                                        "uninitialised-read", "uninitialised-read",
                                        "bad-warp-mask"};
    const Origin *origin = &origins.items[id];
    if (origin->source == FROM_SHUFFLE && report_mismatch(warp)) return;
    if (origin->source <= FROM_LOCAL && mismatch_is_reported(warp)) return;
    SourceLine line = origin->line.file ? origin->line : site->source;
    Finding *finding = finding_start(kinds[origin->source], SEVERITY_ERROR, line_key(line));
    if (!finding) return;

    const char *user = blame_lane(finding, warp, lane);
    if (origin->source >= FROM_GLOBAL) {
        unsigned reader = has_lane(origin->lanes, lane) ? lane : first_lane(origin->lanes);
        const char *thread =
            blame_thread(finding, origin->block, origin->warp * WARP_SIZE + reader);
        (origin->source == FROM_SHUFFLE ? explain_shuffle : explain_read)(finding, origin, thread,
                                                                          reader);
    } else {
        explain_variable(finding, origin, user, line);
    }
    if (use && line_key(line) != line_key(site->source))
        finding_at(finding, site->source, "%s %s", user, use);
    if (origin->source == FROM_GLOBAL || origin->source == FROM_SHARED)
        finding_hold(finding, raced_at(line));
    else
        finding_publish(finding);
}
