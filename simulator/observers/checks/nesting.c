// The order of the work that kernels queue, and the wording of what goes wrong with it. That work
// is a tree. What a grid does comes before a descendant if it came before the launch of the child
// that leads there, or if that child is a tail launch. Of two other grids, one comes first if the
// same is true of their two ancestors that are siblings, whose streams decide it.
#include "observers/checks/shadow.h"

// By a child's op, a Map from sync_snapshot() of what came before it was queued.
static Map snapshots;
static LIST(Map *) owned_snapshots;

/** How an earlier grid stands to the running work. Any other value is a snapshot's address. */
enum { UNKNOWN, IS_BEFORE, IS_CONCURRENT };
static Map relations;

void nesting_child_queued(const StreamOp *child, Warp *warp, unsigned lane) {
    Map *snapshot = heap_allocate(1, sizeof *snapshot);
    sync_snapshot(snapshot, warp, lane);
    LIST_PUSH(owned_snapshots, snapshot);
    *map_at(&snapshots, (uintptr_t)child) = (uintptr_t)snapshot;
}

void nesting_op_starts(void) {
    map_free(&relations);
}

void nesting_settled(void) {
    FOR_EACH (snapshot, owned_snapshots) {
        map_free(*snapshot);
        free(*snapshot);
    }
    owned_snapshots.count = 0;
    map_free(&snapshots);
}

static uint32_t depth_of(const StreamOp *op) {
    return op->nesting ? op->nesting->depth : 0;
}

static bool is_earlier_sibling(const Nesting *a, const Nesting *b) {
    if (a->stream == b->stream) return a->number < b->number;
    return b->is_tail || (a->slot && a->number <= clock_get(&b->after, a->slot));
}

// No grid runs after its descendants, so `now` is no ancestor of `earlier`.
static uint64_t relate(const StreamOp *earlier, const StreamOp *now) {
    for (; depth_of(now) > depth_of(earlier); now = now->nesting->parent)
        if (now->nesting->parent == earlier)
            return now->nesting->is_tail ? IS_BEFORE : map_get(&snapshots, (uintptr_t)now);
    while (depth_of(earlier) > depth_of(now)) earlier = earlier->nesting->parent;
    while (earlier->nesting->parent != now->nesting->parent) {
        earlier = earlier->nesting->parent;
        now = now->nesting->parent;
    }
    return is_earlier_sibling(earlier->nesting, now->nesting) ? IS_BEFORE : IS_CONCURRENT;
}

bool precedes_in_family(const Event *earlier, unsigned lane) {
    uint64_t *relation = map_at(&relations, (uintptr_t)earlier->op);
    if (*relation == UNKNOWN) *relation = relate(earlier->op, running.op);
    return *relation > IS_CONCURRENT ? snapshot_covers(pointer_from(*relation), earlier, lane)
                                     : *relation == IS_BEFORE;
}

void finding_child(Finding *finding, const StreamOp *child) {
    const Nesting *nesting = child->nesting;
    finding_at(finding, nesting->site->source, "%s of %s() %s",
               describe_thread(nesting->parent, nesting->block, nesting->thread),
               nesting->parent->name,
               child->kind == OP_LAUNCH
                   ? scratch_text("launches %s() with %s", child->name, describe_launch(child))
                   : scratch_text("calls %s", child->name));
}

void describe_family_race(Finding *finding, const StreamOp *earlier, const StreamOp *later) {
    const bool is_ancestor = relate(earlier, later) != IS_CONCURRENT;
    finding_title(finding, "race between %s", is_ancestor ? "a grid and its child" : "child grids");
    if (is_ancestor)
        finding_advise(finding, 15,
                       "A child may start at once, and its parent cannot wait for it. What other "
                       "threads write for it needs __syncthreads() before the launch, or from "
                       "other blocks, __threadfence() and a flag. Use its results in a kernel "
                       "launched into cudaStreamTailLaunch.");
    else
        finding_advise(
            finding, 15,
            "Children run in order only within one stream, and each block has a default "
            "stream of its own. Give them different elements, put both in one stream, or "
            "launch the second into cudaStreamTailLaunch.");
}

void explain_private_pointer(Finding *finding, const Fault *fault, const char *thread) {
    const bool is_shared = fault->space == SPACE_SHARED;
    finding_title(finding, "%s() gives %s a pointer to %s memory", running.op->name,
                  fault->text ? scratch_text("its child %s()", fault->text) : "a copy or a fill",
                  is_shared ? "shared" : "local");
    finding_at(finding, fault->site->source, "%s passes the address of a %s", thread,
               is_shared ? "__shared__ variable" : "local variable");
    finding_advise(finding, 10,
                   "Only the %s that owns that memory can reach it. Pass the value itself, or put "
                   "it in global memory.",
                   is_shared ? "block" : "thread");
}

void explain_endless_launches(Finding *finding, const Fault *fault, const char *thread) {
    finding_title(finding, "%s() keeps launching kernels", running.op->name);
    finding_at(finding, fault->site->source, "%s launches yet another", thread);
    finding_note(finding, "One launch by the host has led to %s more.",
                 describe_number(fault->extent));
    finding_advise(finding, 3,
                   "Check that the recursion ends. If the work really is that long, raise "
                   "cudaLimitDevRuntimePendingLaunchCount above the number of launches.");
}

void checks_device_call_fails(const Warp *warp, Instruction *call, unsigned lane,
                              DeviceRefusal refusal) {
    const SourceLine line = site_at(&warp->path->place, call)->source;
    Finding *finding =
        finding_start(refusal.kernel ? "launch-error" : "api-error", SEVERITY_WARNING,
                      hash_mix(line_key(line) + (uintptr_t)refusal.verb, (uintptr_t)refusal.error));
    if (!finding) return;
    finding_title(finding, "%s in %s() %s with %s",
                  refusal.kernel ? scratch_text("the launch of %s()", refusal.kernel)
                                 : scratch_text("cuda%s", refusal.call),
                  running.op->name, refusal.verb, refusal.error);
    finding_at(finding, line, "%s %s", blame_lane(finding, warp, lane), refusal.cause);
    finding_launch(finding);
    finding_advise(finding, refusal.lesson, "%s",
                   refusal.advice ? refusal.advice
                                  : "The call does nothing but return that error.");
    finding_publish(finding);
}
