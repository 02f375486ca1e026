// What orders the threads of a launch. Barriers and __syncwarp are times. Fences and flags are a
// graph: a fence is a node that vouches for what its lanes did before; a flag set after it holds
// that node; and whoever reads the flag comes to know it.
#include "checks/notes.h"

enum { SHORT_SEARCH = 128 };

typedef struct {
    Knowledge parents[2];
    uint32_t time;
    uint32_t search; // the latest to reach it
    uint32_t fence;  // one more than an index into `fences`, or 0
} Node;

typedef struct {
    uint64_t block;
    Knowledge node, previous_in_block;
    Lanes lanes, companions; // the companions had synchronised with the lanes, at `companions_time`
    uint32_t warp, companions_time, warp_time, block_time;
    bool is_block_scope;
} Fence;

static LIST(Node) nodes;
static LIST(Fence) fences;
static Map flags, latest_fence_of_block;
static Map proofs; // for an event that took a long search, the latest node found to know of it
static bool has_flags;

// A search from what one thread knows, back in time. It is resumed while the same is asked.
static struct {
    Knowledge roots[2];
    uint32_t number;
    LIST(Knowledge) frontier; // a heap, latest first
} search;

void ordering_reset(void) {
    nodes.count = fences.count = search.frontier.count = 0;
    search.roots[0] = search.roots[1] = 0;
    has_flags = false;
    map_free(&flags);
    map_free(&proofs);
    map_free(&latest_fence_of_block);
    LIST_PUSH(nodes, (Node){0});
    running.time = 1;
}

bool ordering_has_flags(void) {
    return has_flags;
}

static bool has_parent(Knowledge node, Knowledge parent) {
    return nodes.items[node].parents[0] == parent || nodes.items[node].parents[1] == parent;
}

static Knowledge unite(Knowledge a, Knowledge b) {
    if (!b || a == b || has_parent(a, b)) return a;
    if (!a || has_parent(b, a)) return b;
    Knowledge latest = (Knowledge)nodes.count - 1; // the lanes of a warp often ask the same in turn
    if (!nodes.items[latest].fence && has_parent(latest, a) && has_parent(latest, b)) return latest;
    LIST_PUSH(nodes, (Node){{a, b}, .time = running.time});
    return latest + 1;
}

static Knowledge unite_lanes(Knowledge start, const Knowledge *each, Lanes lanes) {
    Knowledge previous = 0;
    FOR_ACTIVE (lane, lanes) {
        if (each[lane] != previous) start = unite(start, each[lane]);
        previous = each[lane];
    }
    return start;
}

static Knowledge add_fence(const Warp *warp, Lanes lanes, bool is_block_scope) {
    const WarpNotes *notes = warp->notes;
    const BlockNotes *block = warp->block->notes;
    Knowledge known = unite_lanes(block->known, notes->known, lanes),
              earlier = unite_lanes(0, notes->fenced, lanes);
    uint64_t *latest = map_at(&latest_fence_of_block, warp->block->index);
    Fence fence = {warp->block->index,
                   (Knowledge)nodes.count,
                   (Knowledge)*latest,
                   lanes,
                   .warp = warp->index,
                   .warp_time = notes->for_writes.all,
                   .block_time = block->barrier_time,
                   .is_block_scope = is_block_scope};
    FOR_ACTIVE (lane, notes->for_writes.pairs ? lanes : 0) {
        FOR_LANES (other) {
            uint32_t time = notes->for_writes.pairs[lane][other];
            if (time > fence.warp_time) fence.companions |= lane_bit[other];
            fence.companions_time = MAX(fence.companions_time, time);
        }
    }
    LIST_PUSH(fences, fence);
    LIST_PUSH(nodes, (Node){{known, earlier}, ++running.time, .fence = (uint32_t)fences.count});
    return (Knowledge)(*latest = fence.node);
}

// A device-wide fence passes on what its block's own fences vouched for, if its thread knows of
// them.
static void widen_block_fences(const Node *node) {
    Knowledge at = node->parents[0] ? fences.items[node->fence - 1].previous_in_block : 0;
    while (at && fences.items[nodes.items[at].fence - 1].is_block_scope) {
        Fence *earlier = &fences.items[nodes.items[at].fence - 1];
        earlier->is_block_scope = false;
        at = earlier->previous_in_block;
    }
}

void ordering_fence(Warp *warp, Lanes lanes, bool is_block_scope) {
    Knowledge fence = add_fence(warp, lanes, is_block_scope);
    if (!is_block_scope) widen_block_fences(&nodes.items[fence]);
    FOR_ACTIVE (lane, lanes) warp->notes->fenced[lane] = fence;
    warp->notes->has_knowledge = true;
}

// Any atomic or volatile read acquires, as it does in NVIDIA's own examples. A write releases only
// what a fence has vouched for.
void ordering_access(const Access *access) {
    const Instruction *instruction = access->instruction;
    has_flags |= instruction->mode == MODE_CAS || instruction->mode == MODE_EXCHANGE ||
                 instruction->mode == MODE_INC || instruction->action == DO_LOAD;
    const Block *block = access->warp->block;
    bool acquires = access->reads && !has_flag(instruction, FLAG_RESULT_UNUSED) &&
                    !has_flag(access->site, FLAG_RESULT_UNUSED);
    // A load of a whole array is no look at a flag.
    if (acquires && (access->writes || access->high - access->low == access->size))
        FOR_ACTIVE (lane, access->lanes)
            *map_at(&block->notes->sightings, (uintptr_t)access->data + access->offsets[lane]) =
                (uint64_t)running.time << 32 | (access->warp->index * WARP_SIZE + lane);
    if (!fences.count) return;
    WarpNotes *notes = access->warp->notes;
    uint64_t base =
        access->allocation ? access->allocation->address : ~(block->index << 20 | low_bits(20));
    FOR_ACTIVE (lane, access->lanes) {
        uint64_t key = base + access->offsets[lane];
        Knowledge held = (Knowledge)map_get(&flags, key);
        if (acquires && held) {
            notes->known[lane] = unite(notes->known[lane], held);
            notes->acquired[lane] = held;
            notes->has_knowledge = true;
        }
        if (!access->writes) continue;
        Knowledge given =
            unite(access->reads ? held : 0, unite(notes->fenced[lane], block->notes->published));
        if (given != held) *map_at(&flags, key) = given;
    }
}

static void forget_knowledge(WarpNotes *notes) {
    if (!notes->has_knowledge) return;
    memset(notes->known, 0, sizeof notes->known);
    memset(notes->fenced, 0, sizeof notes->fenced);
    memset(notes->acquired, 0, sizeof notes->acquired);
    notes->has_knowledge = false;
}

void ordering_block_starts(Block *block) {
    block->notes->barrier_time = ++running.time;
    block->notes->known = block->notes->published = 0;
    map_free(&block->notes->sightings);
    for (uint32_t w = 0; w < block->warp_count; w++) forget_knowledge(block->warps[w].notes);
}

// A barrier for part of a block is a fence by each warp, which all of them then know.
static void order_some_warps(Block *block, const Barrier *barrier) {
    Knowledge shared = 0;
    for (uint32_t w = 0; w < block->warp_count; w++)
        if (barrier->arrived[w])
            shared = unite(shared, add_fence(&block->warps[w], barrier->arrived[w], true));
    for (uint32_t w = 0; w < block->warp_count; w++) {
        FOR_ACTIVE (lane, barrier->arrived[w]) block->warps[w].notes->known[lane] = shared;
        block->warps[w].notes->has_knowledge = true;
    }
}

bool ordering_barrier(Block *block, const Barrier *barrier) {
    if (barrier->threads < block->live_threads) {
        order_some_warps(block, barrier);
        return false;
    }
    BlockNotes *notes = block->notes;
    for (uint32_t w = 0; w < block->warp_count; w++) {
        WarpNotes *warp = block->warps[w].notes;
        if (!warp->has_knowledge) continue;
        notes->known = unite_lanes(notes->known, warp->known, ALL_LANES);
        notes->published = unite_lanes(notes->published, warp->fenced, ALL_LANES);
        forget_knowledge(warp);
    }
    notes->barrier_time = ++running.time;
    return true;
}

VECTORISED static void synchronise(LaneTimes *times, Lanes group, Lanes live) {
    if (!(live & ~group)) {
        times->all = running.time;
        return;
    }
    if (!times->pairs) times->pairs = allocate(WARP_SIZE, sizeof *times->pairs);
    uint32_t latest[WARP_SIZE];
    FOR_LANES (other) latest[other] = running.time & ones_if(group & lane_bit[other]);
    FOR_ACTIVE (lane, group)
        FOR_LANES (other) latest[other] = MAX(latest[other], times->pairs[lane][other]);
    FOR_ACTIVE (lane, group) memcpy(times->pairs[lane], latest, sizeof latest);
}

// Only __syncwarp orders writes. But a read is over once its value has been through a shuffle or a
// vote, and a lane may pass on that way that it has seen a flag.
void ordering_meeting(const Meeting *meeting) {
    WarpNotes *notes = meeting->warp->notes;
    bool orders_writes = meeting->paths[0]->place.next->constant == COLLECTIVE_SYNC;
    running.time++;
    for (Lanes left = meeting->lanes, group; left; left &= ~group) {
        group = (meeting->masks[first_lane(left)] | lane_bit[first_lane(left)]) & meeting->lanes;
        synchronise(&notes->for_reads, group, meeting->warp->live);
        if (orders_writes) synchronise(&notes->for_writes, group, meeting->warp->live);
        if (!notes->has_knowledge) continue;
        Knowledge known = unite_lanes(0, notes->known, group),
                  fenced = unite_lanes(0, notes->fenced, group);
        FOR_ACTIVE (lane, group) {
            notes->known[lane] = known;
            notes->fenced[lane] = fenced;
        }
    }
}

static void reach(Knowledge node) {
    if (!node || nodes.items[node].search == search.number) return;
    nodes.items[node].search = search.number;
    LIST_PUSH(search.frontier, node);
    Knowledge *heap = search.frontier.items;
    size_t at = search.frontier.count - 1;
    for (; at && heap[(at - 1) / 2] < node; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = node;
}

static Knowledge take_latest(void) {
    Knowledge *heap = search.frontier.items, latest = heap[0], last = heap[--search.frontier.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < search.frontier.count; at = child) {
        child += child + 1 < search.frontier.count && heap[child + 1] > heap[child];
        if (heap[child] <= last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return latest;
}

static bool vouches_for(const Node *node, const Event *event, unsigned lane, const Warp *asker) {
    if (!node->fence) return false;
    const Fence *fence = &fences.items[node->fence - 1];
    if (fence->block != event->block ||
        (fence->is_block_scope && asker->block->index != fence->block))
        return false;
    if (event->time < fence->block_time) return true;
    if (fence->warp != event->warp) return false;
    if (has_lane(fence->lanes, lane)) return event->time < node->time;
    return event->time <
           (has_lane(fence->companions, lane) ? fence->companions_time : fence->warp_time);
}

// What a lock protects was mostly vouched for by its last holder, close behind the flag.
static bool is_near_flag(Knowledge flag, const Event *event, unsigned lane, const Warp *asker) {
    Knowledge queue[2 * SHORT_SEARCH + 1] = {flag};
    for (size_t next = 0, count = 1; next < count && next < SHORT_SEARCH; next++) {
        const Node *node = &nodes.items[queue[next]];
        if (node->time <= event->time) continue;
        if (vouches_for(node, event, lane, asker)) return true;
        if (node->fence) continue;
        queue[count++] = node->parents[0];
        queue[count++] = node->parents[1];
    }
    return false;
}

// Whoever later learns what this lane knows can stop searching there.
static void remember_proof(uint64_t key, const Warp *warp, unsigned lane) {
    Knowledge *own = &warp->notes->known[lane], both = unite(*own, warp->block->notes->known);
    if (*own) *own = both;
    *map_at(&proofs, key) = both;
}

static bool knows_of(const Event *event, unsigned event_lane, const Warp *warp, unsigned lane) {
    Knowledge own = warp->notes->known[lane], common = warp->block->notes->known;
    if (!own && !common) return false;
    if (is_near_flag(warp->notes->acquired[lane], event, event_lane, warp)) return true;
    if (search.roots[0] != own || search.roots[1] != common) {
        search.number++;
        search.frontier.count = 0;
        reach(search.roots[0] = own);
        reach(search.roots[1] = common);
    } else {
        Knowledge at = (Knowledge)map_get(&latest_fence_of_block, event->block);
        for (; nodes.items[at].time > event->time;
             at = fences.items[nodes.items[at].fence - 1].previous_in_block)
            if (nodes.items[at].search == search.number &&
                vouches_for(&nodes.items[at], event, event_lane, warp))
                return true;
    }
    uint64_t key = hash_mix(hash_mix(event->block, (uint64_t)event->time << 32),
                            event->warp * WARP_SIZE + event_lane);
    Knowledge proof = (Knowledge)map_get(&proofs, key);
    if (proof && nodes.items[proof].search == search.number) return true;
    for (size_t steps = 0;
         search.frontier.count && nodes.items[search.frontier.items[0]].time > event->time;
         steps++) {
        Knowledge at = take_latest();
        const Node *node = &nodes.items[at];
        reach(node->parents[0]);
        reach(node->parents[1]);
        if (at != proof && !vouches_for(node, event, event_lane, warp)) continue;
        if (at == proof || (steps > SHORT_SEARCH && event->block != warp->block->index))
            remember_proof(key, warp, lane);
        return true;
    }
    return false;
}

bool ordering_proves(const Event *earlier, unsigned earlier_lane, const Warp *warp, unsigned lane) {
    if (earlier->block == warp->block->index && earlier->warp == warp->index) {
        const LaneTimes *times =
            earlier->flags & EVENT_WRITES ? &warp->notes->for_writes : &warp->notes->for_reads;
        if (earlier->time < times->all ||
            (times->pairs && earlier->time < times->pairs[lane][earlier_lane]))
            return true;
    }
    return knows_of(earlier, earlier_lane, warp, lane);
}

// This is what lets the last block to take a ticket reset the counter with a plain store.
bool ordering_has_seen(const Event *update, const uint8_t *place, const Warp *warp, unsigned lane) {
    const BlockNotes *notes = warp->block->notes;
    uint64_t sighting = map_get(&notes->sightings, (uintptr_t)place);
    uint32_t thread = (uint32_t)sighting;
    Event read = {.block = warp->block->index,
                  .time = (uint32_t)(sighting >> 32),
                  .warp = (uint16_t)(thread / WARP_SIZE)};
    if (update->time > read.time) return false;
    return thread == warp->index * WARP_SIZE + lane || read.time < notes->barrier_time ||
           ordering_proves(&read, thread % WARP_SIZE, warp, lane);
}
