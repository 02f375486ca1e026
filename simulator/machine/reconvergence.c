// Reconvergence. Before a path diverges at a branch, it opens a join point at the branch's
// immediate post-dominator, the first instruction that every way onward must pass. A call opens one
// at the instruction after it. Join points nest, so each path points into a tree of them. Lanes
// that arrive wait there, in no path, and the last to arrive lets them all go on as one. If the
// others are in turn waiting for those that have arrived, as may happen on any GPU since Volta,
// release_early() lets them go on alone.
#include "machine/executor.h"

JoinPoint *open_join(Warp *warp, Instruction *resume) {
    JoinPoint *join = warp->spare_joins;
    if (join) {
        warp->spare_joins = join->parent;
    } else {
        join = heap_allocate(1, sizeof *join);
        LIST_PUSH(warp->joins, join);
    }
    Path *path = warp->path;
    *join = (JoinPoint){.parent = path->join, .resume = path->place, .expected = path->lanes};
    join->resume.next = resume;
    return path->join = join;
}

static void release(Warp *warp, JoinPoint *join) {
    if (join->arrived)
        warp->paths[warp->path_count++] =
            (Path){join->resume, join->parent, join->arrived, PATH_READY};
    join->expected &= ~join->arrived;
    join->arrived = 0;
    if (join->expected) return;
    free(join->saved_registers);
    join->saved_registers = NULL;
    join->parent = warp->spare_joins;
    warp->spare_joins = join;
}

void arrive(Warp *warp, Path *path, JoinPoint *join) {
    Lanes lanes = path->lanes;
    JoinPoint *inner = path->join;
    remove_path(warp, path);
    while (inner != join) {
        JoinPoint *outer = inner->parent;
        inner->expected &= ~lanes;
        if (inner->arrived == inner->expected) release(warp, inner);
        inner = outer;
    }
    if (join) {
        join->arrived |= lanes;
        if (join->arrived == join->expected) release(warp, join);
        return;
    }
    warp->live &= ~lanes;
    warp->block->live_threads -= lanes == ALL_LANES ? WARP_SIZE : lane_count(lanes);
    NOTIFY(exits, warp, lanes);
    release_barriers(warp->block);
}

bool release_early(Warp *warp) {
    for (unsigned i = 0; i < warp->path_count; i++) {
        for (JoinPoint *join = warp->paths[i].join; join; join = join->parent) {
            if (!join->arrived) continue;
            release(warp, join);
            return true;
        }
    }
    return false;
}
