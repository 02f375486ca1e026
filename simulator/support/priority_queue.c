#include "support/priority_queue.h"

static bool precedes(struct Ranked a, struct Ranked b) {
    return a.rank < b.rank || (a.rank == b.rank && a.value < b.value);
}

void priority_push(PriorityQueue *queue, int64_t rank, uint64_t value) {
    const struct Ranked added = {rank, value};
    size_t at = queue->count;
    LIST_PUSH(*queue, added);
    for (; at && precedes(added, queue->items[(at - 1) / 2]); at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = added;
}

uint64_t priority_pop(PriorityQueue *queue) {
    struct Ranked *items = queue->items;
    const struct Ranked first = items[0], moved = items[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && precedes(items[child + 1], items[child]);
        if (!precedes(items[child], moved)) break;
        items[at] = items[child];
    }
    items[at] = moved;
    return first.value;
}
