// A clock is a persistent radix tree over the streams' indexes. Nodes never change, and are counted
// by reference, so setting an entry copies one path. A join returns one of its operands' subtrees
// wherever it can, and joins of inner nodes are remembered. An operation's clock is nearly always
// made from clocks that differ in a few paths from ones joined before, so with many streams it
// costs the tree's height rather than its width.
#include "support/vector_clock.h"

#include "support/map.h"

enum { DIGIT_BITS = 3, WIDTH = 1 << DIGIT_BITS, FEWEST_JOINS_KEPT = 4096, JOINS_PER_STREAM = 4 };

// NULL is a node of zeros. A node below the level of its place stands for the start of that place.
typedef struct ClockNode {
    uint32_t references, level;
    uint64_t id, latest;
    union {
        uint64_t serials[WIDTH]; // at level 0
        struct ClockNode *children[WIDTH];
    };
} ClockNode;

static Map join_places; // by the operands' ids, counted from 1
static LIST(ClockNode *) joins;
static uint32_t highest_stream;

static ClockNode *retain(ClockNode *node) {
    if (node) node->references++;
    return node;
}

static void release(ClockNode *node) {
    if (!node || --node->references) return;
    for (unsigned i = 0; node->level && i < WIDTH; i++) release(node->children[i]);
    free(node);
}

// Takes the references to its children.
static ClockNode *create(ClockNode like) {
    static uint64_t created;
    like.references = 1;
    like.id = ++created;
    like.latest = 0;
    for (unsigned i = 0; i < WIDTH; i++)
        like.latest = MAX(like.latest, like.level ? clock_latest(&(VectorClock){like.children[i]})
                                                  : like.serials[i]);
    return heap_copy(&like, sizeof like);
}

static uint32_t level_of(const ClockNode *node) {
    return node ? node->level : 0;
}

static ClockNode *child_of(ClockNode *node, uint32_t level, unsigned index) {
    if (node && node->level == level) return node->children[index];
    return index ? NULL : node;
}

uint64_t clock_get(const VectorClock *clock, uint32_t stream) {
    for (const ClockNode *node = clock->root; node;) {
        const uint32_t shift = node->level * DIGIT_BITS, index = stream >> shift;
        if (index >= WIDTH) break;
        if (!shift) return node->serials[index];
        node = node->children[index];
        stream -= index << shift;
    }
    return 0;
}

static ClockNode *with_entry(ClockNode *node, uint32_t stream, uint64_t serial) {
    ClockNode made = {.level = level_of(node)};
    while (stream >> made.level * DIGIT_BITS >= WIDTH) made.level++;
    const uint32_t shift = made.level * DIGIT_BITS, index = stream >> shift;
    if (!made.level) {
        if (node) made = *node;
        made.serials[index] = serial;
    }
    for (unsigned i = 0; made.level && i < WIDTH; i++) {
        ClockNode *child = child_of(node, made.level, i);
        made.children[i] =
            i == index ? with_entry(child, stream - (index << shift), serial) : retain(child);
    }
    return create(made);
}

static ClockNode *join(ClockNode *a, ClockNode *b);

// Returns `b` itself if it covers `a`.
static ClockNode *join_entries(ClockNode *a, ClockNode *b) {
    ClockNode made = {.level = MAX(a->level, b->level)};
    bool is_a = true, is_b = true;
    for (unsigned i = 0; i < WIDTH; i++) {
        if (made.level) {
            ClockNode *left = child_of(a, made.level, i), *right = child_of(b, made.level, i);
            made.children[i] = join(left, right);
            is_a &= made.children[i] == left;
            is_b &= made.children[i] == right;
        } else {
            made.serials[i] = MAX(a->serials[i], b->serials[i]);
            is_a &= made.serials[i] == a->serials[i];
            is_b &= made.serials[i] == b->serials[i];
        }
    }
    if (!is_a && !is_b) return create(made);
    for (unsigned i = 0; made.level && i < WIDTH; i++) release(made.children[i]);
    return retain(is_b ? b : a);
}

static ClockNode *join(ClockNode *a, ClockNode *b) {
    if (!a || !b || a == b) return retain(b ? b : a);
    if (!a->level || !b->level) return join_entries(a, b);
    const uint64_t key = hash_mix(hash_mix(0, a->id), b->id), place = map_get(&join_places, key);
    if (place) return retain(joins.items[place - 1]);
    ClockNode *joined = join_entries(a, b);
    LIST_PUSH(joins, retain(joined));
    *map_at(&join_places, key) = joins.count;
    return joined;
}

// Enough are kept that working them out again costs less than filling the table did.
static void limit_joins(void) {
    if (joins.count < FEWEST_JOINS_KEPT + (size_t)JOINS_PER_STREAM * highest_stream) return;
    FOR_EACH (node, joins) release(*node);
    joins.count = 0;
    map_free(&join_places);
}

static void replace_root(VectorClock *clock, ClockNode *root) {
    release(clock->root);
    clock->root = root;
}

void clock_set(VectorClock *clock, uint32_t stream, uint64_t serial) {
    highest_stream = MAX(highest_stream, stream);
    if (clock_get(clock, stream) != serial)
        replace_root(clock, with_entry(clock->root, stream, serial));
}

void clock_join(VectorClock *clock, const VectorClock *other) {
    limit_joins();
    replace_root(clock, join(clock->root, other->root));
}

void clock_assign(VectorClock *clock, const VectorClock *other) {
    replace_root(clock, retain(other->root));
}

void clock_free(VectorClock *clock) {
    replace_root(clock, NULL);
}

uint64_t clock_latest(const VectorClock *clock) {
    return clock->root ? clock->root->latest : 0;
}

static bool is_within(ClockNode *node, ClockNode *bound) {
    if (!node || !bound || node->latest > bound->latest) return !node;
    ClockNode *joined = join(node, bound);
    const bool is_bound = joined == bound;
    release(joined);
    return is_bound;
}

bool clock_is_within(const VectorClock *clock, const VectorClock *bound) {
    limit_joins();
    return is_within(clock->root, bound->root);
}

static bool visit_beyond(ClockNode *node, ClockNode *bound, uint32_t first,
                         bool (*visit)(uint32_t stream, uint64_t serial)) {
    if (is_within(node, bound)) return true;
    const uint32_t level = MAX(node->level, level_of(bound));
    bool goes_on = true;
    for (unsigned i = 0; goes_on && i < WIDTH; i++) {
        if (level)
            goes_on = visit_beyond(child_of(node, level, i), child_of(bound, level, i),
                                   first + (i << level * DIGIT_BITS), visit);
        else if (node->serials[i] > (bound ? bound->serials[i] : 0))
            goes_on = visit(first + i, node->serials[i]);
    }
    return goes_on;
}

void clock_each_beyond(const VectorClock *clock, const VectorClock *bound,
                       bool (*visit)(uint32_t stream, uint64_t serial)) {
    limit_joins();
    visit_beyond(clock->root, bound->root, 0, visit);
}
