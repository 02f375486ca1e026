// Splits and merges the paths of a warp, each of which is a set of lanes at one instruction.
#include "machine/executor.h"

void split_path(Warp *warp, Lanes lanes, Instruction *next) {
    Path *added = &warp->paths[warp->path_count++];
    *added = *warp->path;
    added->lanes = lanes;
    added->place.next = next;
    warp->path->lanes &= ~lanes;
}

void remove_path(Warp *warp, Path *path) {
    if (path != &warp->paths[--warp->path_count]) *path = warp->paths[warp->path_count];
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
