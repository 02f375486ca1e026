// Lanes part at a branch and meet again at a join. Those who have arrived wait for the rest, unless
// the rest are waiting for them, as may happen on any GPU since Volta.
#include "machine/executor.h"

Join *open_join(Warp *warp, Instruction *resume) {
    Join *join = warp->spare_joins;
    if (join) {
        warp->spare_joins = join->parent;
    } else {
        join = allocate(1, sizeof *join);
        LIST_PUSH(warp->joins, join);
    }
    Path *path = warp->path;
    *join = (Join){.parent = path->join, .resume = path->place, .expected = path->lanes};
    join->resume.next = resume;
    return path->join = join;
}

Path *split_path(Warp *warp, Lanes lanes, Instruction *next) {
    Path *added = &warp->paths[warp->path_count++];
    *added = *warp->path;
    added->lanes = lanes;
    added->place.next = next;
    warp->path->lanes &= ~lanes;
    return added;
}

void remove_path(Warp *warp, Path *path) {
    *path = warp->paths[--warp->path_count];
}

static void release(Warp *warp, Join *join) {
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

void arrive(Warp *warp, Path *path, Join *join) {
    Lanes lanes = path->lanes;
    Join *inner = path->join;
    remove_path(warp, path);
    while (inner != join) {
        Join *outer = inner->parent;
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
    warp->block->live_threads -= lane_count(lanes);
    if (observer.exits) observer.exits(warp, lanes);
    release_barriers(warp->block);
}

bool release_early(Warp *warp) {
    for (unsigned i = 0; i < warp->path_count; i++) {
        for (Join *join = warp->paths[i].join; join; join = join->parent) {
            if (!join->arrived) continue;
            release(warp, join);
            return true;
        }
    }
    return false;
}

static bool can_merge(const Path *a, const Path *b) {
    return a->state == PATH_READY && b->state == PATH_READY && a->join == b->join &&
           a->place.next == b->place.next && a->place.call_hash == b->place.call_hash;
}

void merge_paths(Warp *warp) {
    for (unsigned i = 0; i < warp->path_count; i++) {
        for (unsigned k = warp->path_count - 1; k > i; k--) {
            if (!can_merge(&warp->paths[i], &warp->paths[k])) continue;
            warp->paths[i].lanes |= warp->paths[k].lanes;
            remove_path(warp, &warp->paths[k]);
        }
    }
}
