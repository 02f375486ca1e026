// Vector clocks agree with plain arrays, and the priority queue with sorting.
#include "harness.h"
#include "support/priority_queue.h"

enum { CLOCKS = 6, STREAMS = 700, CHANGES = 20000, RANKS = 50 };

static VectorClock clocks[CLOCKS];
static uint64_t arrays[CLOCKS][STREAMS], visited[STREAMS];

static bool note_visit(uint32_t stream, uint64_t serial) {
    visited[stream] = serial;
    return true;
}

static void compare(unsigned a, unsigned b) {
    uint64_t latest = 0;
    bool is_within = true;
    memset(visited, 0, sizeof visited);
    clock_each_beyond(&clocks[a], &clocks[b], note_visit);
    for (uint32_t stream = 0; stream < STREAMS; stream++) {
        const uint64_t serial = arrays[a][stream];
        assert_int_equal(clock_get(&clocks[a], stream), serial);
        assert_int_equal(visited[stream], serial > arrays[b][stream] ? serial : 0);
        is_within &= serial <= arrays[b][stream];
        latest = MAX(latest, serial);
    }
    assert_int_equal(clock_is_within(&clocks[a], &clocks[b]), is_within);
    assert_int_equal(clock_latest(&clocks[a]), latest);
}

static void clocks_agree_with_arrays(void **state) {
    (void)state;
    for (uint64_t serial = 1; serial <= CHANGES; serial++) {
        const unsigned a = random_below(CLOCKS), b = random_below(CLOCKS),
                       change = random_below(16);
        const uint32_t stream = random_below(1 + (STREAMS - 1) / (1U << random_below(8)));
        if (change == 0) {
            clock_free(&clocks[a]);
            memset(arrays[a], 0, sizeof arrays[a]);
        } else if (change == 1) {
            clock_assign(&clocks[a], &clocks[b]);
            memmove(arrays[a], arrays[b], sizeof arrays[a]);
        } else if (change < 7) {
            clock_join(&clocks[a], &clocks[b]);
            for (size_t i = 0; i < STREAMS; i++) arrays[a][i] = MAX(arrays[a][i], arrays[b][i]);
        } else {
            clock_set(&clocks[a], stream, arrays[a][stream] = serial);
        }
        if (serial % 8 == 0) compare(a, b), compare(b, a);
    }
}

static void the_queue_gives_the_lowest_rank_first(void **state) {
    (void)state;
    PriorityQueue queue = {0};
    int64_t ranks[STREAMS];
    for (uint64_t value = 0; value < STREAMS; value++)
        priority_push(&queue, ranks[value] = random_below(RANKS), value);
    for (int64_t rank = 0; rank < RANKS; rank++)
        for (uint64_t value = 0; value < STREAMS; value++)
            if (ranks[value] == rank) assert_int_equal(priority_pop(&queue), value);
    assert_int_equal(queue.count, 0);
    LIST_FREE(queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(clocks_agree_with_arrays),
                                       cmocka_unit_test(the_queue_gives_the_lowest_rank_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
