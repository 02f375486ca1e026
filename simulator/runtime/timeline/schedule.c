// The simulator runs work late and out of order, so a job's place comes only from when the host
// queued it and what it depends on. Of the jobs at the front of their streams, the one that is
// ready first books the card next. A kernel's length is known only once it has run, so while other
// work is still queued a plan is provisional: the next wait makes it afresh, with the new jobs in
// it.
//
// A job is linked to those that it directly follows, and to a marker that stands for all that the
// host had waited for. The gap after a job that it follows only indirectly can add a few
// microseconds, so it is linked to those too, but only in the first few streams.
#include "runtime/timeline/schedule.h"

#include "machine/peers.h"
#include "support/priority_queue.h"

enum { MOST_PROVISIONAL_PLANS = 32, STEPS_KEPT = 4096, STREAMS_LINKED = 32 };

// Entries are numbered from 1.
typedef struct {
    Job job;
    uint64_t serial;    // 0 for the marker of a wait
    size_t from, to;    // its stretch of `links`
    size_t unplaced;    // where in that stretch the plan has got to
    size_t waiter;      // an entry that the plan has found to need this one
    size_t next_waiter; // another that needs the same one as this does
    Period period;
    Engine seen_as; // a marker looks like the job that it last waited for
    bool is_placed;
} Entry;

static LIST(Entry) entries;  // since the card was last idle
static LIST(size_t) numbers; // of the entries, by serial
static LIST(size_t) links;
static LIST(size_t) open_entries, just_run; // those that have run and are not final, and the latest
static size_t latest_wait;
static uint64_t first_serial, not_run;
static PriorityQueue ready_entries;
static Capacity final_use[MAX_DEVICES], planned_use[MAX_DEVICES];
static Nanoseconds final_end, planned_end;

static Entry *entry_at(size_t number) {
    return &entries.items[number - 1];
}

static size_t number_of(uint64_t serial) {
    return serial >= first_serial ? numbers.items[serial - first_serial] : 0;
}

static void link_to(size_t number) {
    if (number) LIST_PUSH(links, number);
}

static bool link_indirectly(uint32_t stream, uint64_t serial) {
    link_to(number_of(serial));
    return stream < STREAMS_LINKED;
}

// It takes the links that have been made since the entry before.
static size_t add_entry(Job job, uint64_t serial) {
    const size_t from = entries.count ? entry_at(entries.count)->to : 0;
    link_to(latest_wait);
    LIST_PUSH(entries, (Entry){job, serial, from, .to = links.count});
    return entries.count;
}

void schedule_add(const StreamOp *op, Job job, const uint64_t *follows, size_t count) {
    if (!entries.count) first_serial = op->serial;
    if (just_run.count) {
        FOR_EACH (number, just_run) link_to(*number);
        just_run.count = 0;
        latest_wait = add_entry((Job){.engine = ENGINE_MARKER}, 0);
        LIST_PUSH(open_entries, latest_wait);
    }
    clock_each_beyond(&op->after, &(VectorClock){0}, link_indirectly);
    for (size_t i = 0; i < count; i++) link_to(number_of(follows[i]));
    LIST_PUSH(numbers, add_entry(job, op->serial));
    not_run++;
}

void schedule_run(uint64_t serial) {
    LIST_PUSH(open_entries, number_of(serial));
    LIST_PUSH(just_run, number_of(serial));
    not_run--;
}

Job *schedule_job(uint64_t serial) {
    return &entry_at(number_of(serial))->job;
}

static double gap_between(const Entry *earlier, const Job *later) {
    Engine from = earlier->seen_as, to = later->engine;
    if (!card || from == ENGINE_MARKER || to == ENGINE_MARKER) return 0;
    if (from == ENGINE_HOST || to == ENGINE_HOST) return card->wake_seconds;
    // So a pair of events shows the same round a kernel, whether or not the card was busy.
    if (from == ENGINE_EVENT && to == ENGINE_SMS)
        return MAX(card->timed_launch_seconds - card->event_gap_seconds, 0);
    if (from == ENGINE_EVENT && to != ENGINE_EVENT) return 0; // a copy's length includes its gap
    if (to == ENGINE_EVENT) return card->event_gap_seconds;
    if (from != to) return card->engine_gap_seconds;
    if (to != ENGINE_SMS) return 0;
    return later->graph && later->graph == earlier->job.graph ? card->graph_gap_seconds
                                                              : card->kernel_gap_seconds;
}

// Works out when a job is ready, or leaves it with the first unplaced one that it follows.
static void find_ready(size_t number) {
    Entry *entry = entry_at(number);
    for (; entry->unplaced < entry->to; entry->unplaced++) {
        Entry *earlier = entry_at(links.items[entry->unplaced]);
        if (!earlier->is_placed) {
            entry->next_waiter = earlier->waiter;
            earlier->waiter = number;
            return;
        }
        Nanoseconds ready = earlier->period.end + nanoseconds_in(gap_between(earlier, &entry->job));
        if (ready <= entry->period.start) continue;
        entry->period.start = ready;
        if (entry->job.engine == ENGINE_MARKER) entry->seen_as = earlier->seen_as;
    }
    priority_push(&ready_entries, entry->period.start, number);
}

static void place(Entry *entry) {
    entry->period = capacity_book(&planned_use[entry->job.device], entry->job.shares,
                                  entry->period.start, entry->job.length);
    entry->is_placed = true;
    planned_end = MAX(planned_end, entry->period.end);
    for (size_t number; (number = entry->waiter);) {
        entry->waiter = entry_at(number)->next_waiter;
        find_ready(number);
    }
}

bool schedule_is_empty(void) {
    return !entries.count;
}

Nanoseconds schedule_plan(void) {
    for (int i = 0; i < device_count; i++)
        capacity_copy(&planned_use[i], &final_use[i], STEPS_KEPT);
    planned_end = final_end;
    FOR_EACH (number, open_entries) {
        Entry *entry = entry_at(*number);
        entry->is_placed = false;
        entry->unplaced = entry->from;
        entry->period.start = entry->job.arrival;
        entry->seen_as = entry->job.engine;
    }
    FOR_EACH (number, open_entries) find_ready(*number);
    while (ready_entries.count) place(entry_at(priority_pop(&ready_entries)));
    return planned_end;
}

Nanoseconds schedule_start(uint64_t serial) {
    return entry_at(number_of(serial))->period.start;
}

void schedule_publish(void (*timed)(uint64_t serial, Period period, bool is_final)) {
    static unsigned provisional_plans;
    bool is_final = !not_run || ++provisional_plans == MOST_PROVISIONAL_PLANS;
    FOR_EACH (number, open_entries) {
        const Entry *entry = entry_at(*number);
        if (entry->serial) timed(entry->serial, entry->period, is_final);
    }
    if (!is_final) return;
    open_entries.count = 0;
    provisional_plans = 0;
    final_end = planned_end;
    // The host has waited for all of this, so what it queues from now on comes later.
    for (int i = 0; i < device_count; i++)
        capacity_copy(&final_use[i], &planned_use[i], not_run ? STEPS_KEPT : 0);
    if (!not_run) entries.count = numbers.count = links.count = just_run.count = latest_wait = 0;
}
