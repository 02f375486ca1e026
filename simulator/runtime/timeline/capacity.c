#include "runtime/timeline/capacity.h"

// Work does not start on scraps, most of which are only rounding.
static const double slowest_speed = 0.02;

// Returns the index of a new step, which starts at `time` and is split from the end of another.
static uint32_t split(Capacity *capacity, uint32_t at, Nanoseconds time) {
    const struct Step whole = capacity->steps.items[at];
    const uint32_t added = (uint32_t)capacity->steps.count;
    LIST_PUSH(capacity->steps, (struct Step){time, whole.used, at, whole.next});
    capacity->steps.items[at].next = added;
    *(whole.next ? &capacity->steps.items[whole.next].previous : &capacity->last) = added;
    return added;
}

// The first step from `ready` on that may have room. What was too full for the same shares before
// still is, so a long queue of like jobs is not searched again for each.
static uint32_t first_to_try(Capacity *capacity, uint32_t last_start, Nanoseconds ready) {
    const struct Step *steps = capacity->steps.items;
    if (steps[last_start].start >= ready) return last_start;
    uint32_t at = capacity->present;
    while (steps[at].start > ready) at = steps[at].previous;
    while (steps[at].next && steps[steps[at].next].start <= ready) at = steps[at].next;
    return capacity->present = steps[at].start == ready ? at : split(capacity, at, ready);
}

static double speed_within(const Shares *used, const Shares *wanted) {
    double speed = 1;
    for (Resource each = 0; each < RESOURCE_COUNT; each++)
        if (wanted->of[each] > 0) speed = MIN(speed, (1 - used->of[each]) / wanted->of[each]);
    return speed;
}

Period capacity_book(Capacity *capacity, Shares shares, Nanoseconds ready, Nanoseconds length) {
    Period period = {ready, ready};
    if (!length) return period;
    uint64_t *last_start = map_at(&capacity->starts, hash_bytes(0, &shares, sizeof shares));
    double left = (double)length;
    for (uint32_t at = first_to_try(capacity, (uint32_t)*last_start, ready); left >= 0.5;
         at = capacity->steps.items[at].next) {
        const struct Step step = capacity->steps.items[at];
        double speed = speed_within(&step.used, &shares);
        if (speed < slowest_speed) continue;
        if (left == (double)length) period.start = step.start, *last_start = at;
        period.end = step.start + MAX(llround(left / speed), 1);
        if (!step.next || period.end < capacity->steps.items[step.next].start)
            split(capacity, at, period.end);
        else
            period.end = capacity->steps.items[step.next].start;
        left -= speed * (double)(period.end - step.start);
        for (Resource each = 0; each < RESOURCE_COUNT; each++)
            capacity->steps.items[at].used.of[each] += speed * shares.of[each];
    }
    return period;
}

void capacity_copy(Capacity *copy, const Capacity *capacity, size_t most) {
    const uint32_t count =
        capacity->steps.count ? (uint32_t)MIN(capacity->steps.count - 1, most) : 0;
    LIST_RESERVE(copy->steps, count + 1);
    copy->steps.count = count + 1;
    copy->steps.items[0] = (struct Step){INT64_MIN, .next = MIN(count, 1)};
    for (uint32_t to = count, from = capacity->last; to; to--) {
        const struct Step *step = &capacity->steps.items[from];
        copy->steps.items[to] =
            (struct Step){step->start, step->used, to - 1, to < count ? to + 1 : 0};
        from = step->previous;
    }
    copy->present = copy->last = count;
    map_free(&copy->starts);
}
