// Barriers and warp collectives that only some of their threads reach. The machine does not wait
// for a thread that has exited, so one that goes round a barrier causes no deadlock. It is caught
// by its last access or branch: if that comes after the barrier on every way through the function,
// the thread went round the barrier rather than returning before it.
#include "observers/checks/shadow.h"

void divergence_access(const Access *access) {
    WarpShadow *shadow = warp_shadow(access->warp);
    bool adds_lanes =
        shadow->last_access.site == access->site && shadow->last_access.epoch == present_epoch;
    shadow->last_access.lanes = access->lanes | (adds_lanes ? shadow->last_access.lanes : 0);
    shadow->last_access.site = access->site;
    shadow->last_access.epoch = present_epoch;
}

static void add_exited(const Warp *warp, const Instruction *site, Lanes lanes) {
    BlockShadow *block = block_shadow(warp->block);
    for (unsigned i = 0; i < block->exited_count; i++)
        if (block->exited[i].site == site) return;
    if (lanes && block->exited_count < COUNT_OF(block->exited))
        block->exited[block->exited_count++] =
            (ExitedThread){site, warp->index * WARP_SIZE + first_lane(lanes)};
}

// The last access and the last test of threads that exit show where they had got to.
void divergence_exit(Warp *warp, Lanes lanes) {
    const WarpShadow *shadow = warp_shadow(warp);
    if (shadow->last_access.epoch >= block_shadow(warp->block)->barrier_epoch)
        add_exited(warp, shadow->last_access.site, lanes & shadow->last_access.lanes);
    add_exited(warp, warp->last_branch, lanes & warp->last_branch_lanes);
}

static bool may_return_before(const Instruction *instruction) {
    SourceLine start = instruction->function->code->source, end = instruction->source;
    if (start.file != end.file || start.line > end.line) start.line = 1; // it was inlined
    return source_may_hold(end.file, start.line, end.line, "return");
}

static bool is_only_after(const Instruction *later, const Instruction *waited_on) {
    if (later->is_merged || later->source.file != waited_on->source.file ||
        later->source.line <= waited_on->source.line)
        return false;
    // Within a loop, it may belong to the turn before.
    if (!post_dominates(later, waited_on) || can_reach(later, waited_on)) return false;
    // The optimiser may join a store before a `return` with a later one, and the two look alike.
    return waited_on->function->image->ptx->is_debug || !may_return_before(waited_on);
}

// A thread may return before a barrier. It may not go round it, on to the code that comes after.
static bool went_round(const Instruction *later, const Instruction *waited_on) {
    static Map answers;
    worker_lock();
    uint64_t *answer =
        map_at(&answers, hash_mix(hash_mix(0, (uintptr_t)later), (uintptr_t)waited_on));
    if (!*answer) *answer = 1 + is_only_after(later, waited_on);
    const bool has_gone_round = *answer - 1;
    worker_unlock();
    return has_gone_round;
}

// The optimiser may copy a barrier, so two are the same if they come from the same source.
static bool is_same_barrier(const Path *a, const Path *b) {
    if (a->place.call_hash != b->place.call_hash) return false;
    if (a->place.next == b->place.next) return true;
    const PtxLocation *left = a->place.next->ptx->location, *right = b->place.next->ptx->location;
    for (; left && right && left != right; left = left->inlined_at, right = right->inlined_at)
        if (left->file != right->file || left->line != right->line || left->column != right->column)
            return false;
    return left == right;
}

static void report_barrier(const Warp *warp, const Path *path, const Instruction *other,
                           uint32_t other_thread, const char *what) {
    const Instruction *site = site_at(&path->place, path->place.next);
    Finding *finding = finding_start("divergent-barrier", SEVERITY_ERROR,
                                     line_key(site->source) + line_key(other->source));
    if (!finding) return;
    finding_title(finding, "only some threads of a block reach a barrier in %s()",
                  running.op->name);
    finding_at(finding, site->source, "%s waits here",
               blame_lane(finding, warp, first_lane(path->lanes)));
    finding_at(finding, other->source, "%s %s",
               describe_thread(running.op, warp->block->index, other_thread), what);
    finding_advise(finding, 12,
                   "Every thread of a block must reach the same __syncthreads(). Move it out of "
                   "the branch or loop that only some take.");
    finding_publish(finding);
}

void divergence_barrier(Block *block, const Barrier *barrier) {
    if (barrier->needed) return; // a counted barrier is meant to join different code
    const Warp *first_warp = NULL;
    const Path *first = NULL;
    for (const Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
            if (path->state != PATH_AT_BARRIER) continue;
            if (!first) first = path, first_warp = warp;
            if (!is_same_barrier(first, path))
                report_barrier(first_warp, first, site_at(&path->place, path->place.next),
                               warp->index * WARP_SIZE + first_lane(path->lanes),
                               "waits at another, and the two release each other");
        }
    }
    BlockShadow *shadow = block_shadow(block);
    for (unsigned i = 0; first && i < shadow->exited_count; i++)
        if (went_round(shadow->exited[i].site, site_at(&first->place, first->place.next)))
            report_barrier(first_warp, first, shadow->exited[i].site, shadow->exited[i].thread,
                           "has gone round it, and on to here");
    shadow->exited_count = 0;
}

static unsigned branch_depth(const Path *path) {
    unsigned depth = 0;
    for (const JoinPoint *join = path->join; join; join = join->parent) depth += !join->callee;
    return depth;
}

// Lanes that skip a shuffle answer it with their next one, and stay a call ahead from then on. What
// goes wrong is the last shuffle of all, so the first is remembered to take the blame.
static void note_mismatch(const Collective *collective) {
    WarpShadow *shadow = warp_shadow(collective->warp);
    if (collective->path_count < 2 || shadow->mismatch.site) return;
    const Path *inner = collective->paths[0], *outer = inner;
    for (unsigned i = 1; i < collective->path_count; i++) {
        const Path *path = collective->paths[i];
        if (branch_depth(path) > branch_depth(inner)) inner = path;
        if (branch_depth(path) < branch_depth(outer)) outer = path;
    }
    const Instruction *site = site_at(&inner->place, inner->place.next),
                      *other = site_at(&outer->place, outer->place.next);
    if (line_key(site->source) == line_key(other->source)) return;
    shadow->mismatch.site = site;
    shadow->mismatch.other = other;
    shadow->mismatch.lane = first_lane(inner->lanes);
    shadow->mismatch.other_lane = first_lane(outer->lanes);
    shadow->mismatch.mask = collective->masks[shadow->mismatch.lane];
}

static void report_absent(const Warp *warp, const Instruction *site, unsigned lane, uint32_t mask,
                          const Instruction *later, unsigned absent_lane) {
    Finding *finding = finding_start("bad-warp-mask", SEVERITY_ERROR, line_key(site->source));
    if (!finding) return;
    finding_title(finding, "a mask names lanes that never come, in %s()", running.op->name);
    finding_at(finding, site->source, "%s waits here for the lanes in mask 0x%08x",
               blame_lane(finding, warp, lane), mask);
    finding_at(finding, later->source, "lane %u has gone round it, and on to here", absent_lane);
    finding_advise(finding, 21,
                   "Move the call out of the branch, or name only the lanes that take the branch.");
    finding_publish(finding);
}

bool report_mismatch(const Warp *warp) {
    const WarpShadow *shadow = warp_shadow(warp);
    if (shadow->mismatch.site)
        report_absent(warp, shadow->mismatch.site, shadow->mismatch.lane, shadow->mismatch.mask,
                      shadow->mismatch.other, shadow->mismatch.other_lane);
    return shadow->mismatch.site;
}

bool mismatch_is_reported(const Warp *warp) {
    const Instruction *site = warp_shadow(warp)->mismatch.site;
    return site && finding_find("bad-warp-mask", SEVERITY_ERROR, line_key(site->source));
}

void divergence_collective(const Collective *collective) {
    note_mismatch(collective);
    const Warp *warp = collective->warp;
    const Path *path = collective->paths[0];
    const Instruction *site = site_at(&path->place, path->place.next),
                      *access = warp_shadow(warp)->last_access.site;
    unsigned lane = first_lane(path->lanes);
    Lanes absent =
        collective->masks[lane] & ~collective->lanes & warp_shadow(warp)->last_access.lanes;
    if (!absent ||
        warp_shadow(warp)->last_access.epoch < block_shadow(warp->block)->barrier_epoch ||
        !went_round(access, site))
        return;
    if (!report_mismatch(warp))
        report_absent(warp, site, lane, collective->masks[lane], access, first_lane(absent));
}
