// The steps that the host takes, in order: queuing work, waiting for it, and touching its memory.
// With a card, each piece of work and each call also has its stretch of predicted time.
#include "observers/trace/trace.h"

enum {
    MOST_STEPS = 1 << 20,
    FIRST_STEPS_SHOWN = 160,
    LAST_STEPS_SHOWN = 40,
    SHOWN_AROUND_A_RACE = 4,
    MOST_RACERS_SHOWN = 32,
    SHOWN_AS_A_STREAM_STARTS = 16,
    MOST_STREAM_STARTS_SHOWN = 8,
    MOST_DEPENDENCIES = 16,
    MOST_CALLS_SHOWN = 1000
};

typedef struct {
    const char *kind, *name, *to, *from;
    HostSite *site;
    uint64_t bytes, serial;
    int64_t stream;         // -1 for the host's own steps
    uint32_t awaited_by;    // the number of the wait that is shown as its, or 0
    uint32_t run_by;        // of the wait that ran it, which for a staged copy is a later one
    uint32_t after, before; // the stretch of `dependencies` that is its own
    bool is_racing, is_shown;
    Interval interval;
} Step;

typedef struct {
    const char *name;
    Interval interval;
    uint32_t step; // the latest, or 0
    bool is_waiting;
} HostCall;

// Steps are numbered from 1.
static LIST(Step) steps;
static LIST(HostCall) calls;
static LIST(uint32_t) dependencies;
static Map by_serial, host_accesses;
static uint64_t steps_taken;
static uint32_t present_wait, first_dependency; // of the step that is being added
static VectorClock started;

static Step *step_numbered(uint64_t number) {
    return &steps.items[number - 1];
}

// What the host has already waited for is implied by that wait.
static bool add_dependency(uint32_t slot, uint64_t serial) {
    (void)slot;
    uint64_t number = map_get(&by_serial, serial);
    if (number && !step_numbered(number)->awaited_by) LIST_PUSH(dependencies, (uint32_t)number);
    return dependencies.count - first_dependency < MOST_DEPENDENCIES;
}

// Returns its number, or 0 if there is no more room.
static uint32_t add_step(Step step, const VectorClock *after) {
    if (++steps_taken > MOST_STEPS) return 0;
    step.after = first_dependency = (uint32_t)dependencies.count;
    if (after) clock_each_beyond(after, &started, add_dependency);
    step.before = (uint32_t)dependencies.count;
    LIST_PUSH(steps, step);
    return (uint32_t)steps.count;
}

static const char *memory_name(const Allocation *allocation) {
    static const char *const names[] = {[MEMORY_DEVICE] = "device",
                                        [MEMORY_PINNED] = "pinned host",
                                        [MEMORY_REGISTERED] = "pinned host",
                                        [MEMORY_MANAGED] = "managed"};
    return allocation ? names[allocation->kind] : "host";
}

void timeline_queued(const StreamOp *op, Traffic traffic) {
    static const char *const kinds[] = {[OP_LAUNCH] = "launch", [OP_COPY] = "copy",
                                        [OP_FILL] = "fill",     [OP_ALLOCATE] = "allocate",
                                        [OP_FREE] = "free",     [OP_HOST_FUNCTION] = "function",
                                        [OP_EVENT] = "event",   [OP_ROUTINE] = "launch"};
    Step step = {kinds[op->kind],
                 op->name,
                 memory_name(traffic.to),
                 memory_name(traffic.from),
                 op->site,
                 traffic.bytes,
                 op->serial,
                 .stream = op->stream_number};
    uint32_t number = add_step(step, &op->after);
    if (number) *map_at(&by_serial, op->serial) = number;
}

void timeline_stream_waits(uint32_t stream_number, const char *call, const VectorClock *tail) {
    add_step((Step){"event", call, .site = host_site_here(), .stream = stream_number}, tail);
}

void timeline_host_waits(const char *call, bool has_work) {
    // A synchronise with nothing to wait for may be on the wrong stream, so one of a run is kept.
    bool follows_wait = steps.count == present_wait;
    if (!has_work && (follows_wait || !strstr(call, "Synchronize"))) return;
    Step step = {"wait", call, .site = host_site_here(), .stream = -1};
    if (strcmp(call, "on_program_exit") == 0)
        step = (Step){"exit", "the program ends", .stream = -1};
    else if (strncmp(call, "cuda", 4) != 0)
        step.name = "the host polls or sleeps";
    present_wait = add_step(step, NULL);
}

// A blocking copy is shown as waited for by its own call, unless it turns out to race.
void timeline_staged(const char *call) {
    timeline_host_waits(call, true);
    if (present_wait) step_numbered(present_wait - 1)->awaited_by = present_wait;
}

void timeline_op_starts(const StreamOp *op, bool precedes_all) {
    (void)precedes_all;
    clock_set(&started, op->stream, op->serial);
    uint64_t number = map_get(&by_serial, op->serial);
    if (!number) return;
    Step *step = step_numbered(number);
    step->run_by = present_wait;
    if (!step->awaited_by) step->awaited_by = present_wait;
}

void timeline_op_timed(uint64_t serial, Interval interval) {
    uint64_t number = map_get(&by_serial, serial);
    if (number) step_numbered(number)->interval = interval;
}

void timeline_host_timed(const char *call, Interval interval, bool is_waiting) {
    if (calls.count < MOST_STEPS)
        LIST_PUSH(calls, (HostCall){call, interval, (uint32_t)steps.count, is_waiting});
}

static uint64_t host_access_key(HostSite *site, uint64_t last_queued) {
    return hash_mix(hash_mix(1, (uintptr_t)site), last_queued);
}

// Only one that turns out to race is shown.
void timeline_host_access(const HostAccess *access) {
    uint64_t key = host_access_key(access->site, access->last_queued);
    if (running.op || map_get(&host_accesses, key)) return;
    uint32_t number =
        add_step((Step){"touch", access->writes ? "the host writes" : "the host reads",
                        .site = access->site, .stream = -1},
                 NULL);
    if (number) *map_at(&host_accesses, key) = number;
}

json_int_t timeline_keep(const Event *event) {
    uint64_t number = event->op
                          ? map_get(&by_serial, event->op->serial)
                          : map_get(&host_accesses, host_access_key(event->site, event->block));
    if (!number) return 0;
    Step *step = step_numbered(number);
    step->is_racing = true;
    step->awaited_by = step->run_by;
    return (json_int_t)number;
}

static bool is_idle_touch(const Step *step) {
    return !step->is_racing && strcmp(step->kind, "touch") == 0;
}

static void show_around(size_t index, size_t before, size_t after) {
    for (size_t near = index - MIN(index, before); near <= index + after && near < steps.count;
         near++)
        steps.items[near].is_shown = !is_idle_touch(&steps.items[near]);
}

// Shows the start, the end, races, the launches that are drawn, and each stream's first use.
static void choose_steps(void) {
    size_t racers = 0, streams = 0;
    int64_t newest_stream = 0;
    show_around(0, 0, FIRST_STEPS_SHOWN - 1);
    show_around(steps.count, LAST_STEPS_SHOWN, 0);
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = &steps.items[i];
        if (step->is_racing && racers++ < MOST_RACERS_SHOWN)
            show_around(i, SHOWN_AROUND_A_RACE, SHOWN_AROUND_A_RACE);
        if (step->stream > newest_stream && streams++ < MOST_STREAM_STARTS_SHOWN)
            show_around(i, 0, SHOWN_AS_A_STREAM_STARTS);
        newest_stream = MAX(newest_stream, step->stream);
    }
    FOR_EACH (launch, traced_launches) {
        uint64_t number = map_get(&by_serial, launch->op.serial);
        if (number) show_around(number - 1, 1, 1);
    }
    FOR_EACH (step, steps)
        if (step->is_shown && step->awaited_by) step_numbered(step->awaited_by)->is_shown = true;
}

static json_t *with_interval(json_t *json, Interval interval) {
    if (interval.end <= interval.start) return json;
    json_object_set_new(json, "start", json_real(interval.start));
    json_object_set_new(json, "end", json_real(interval.end));
    return json;
}

static json_t *step_json(const Step *step) {
    json_t *json = json_pack("{s:I,s:s,s:o,s:o}", "step", (json_int_t)(step - steps.items) + 1,
                             "kind", step->kind, "name", trace_text_json(step->name), "at",
                             trace_line_json(host_line(step->site)));
    if (step->stream < 0) return json;
    json_t *after = json_array();
    for (uint32_t i = step->after; i < step->before; i++)
        json_array_append_new(after,
                              json_pack("[i,I]", dependencies.items[i],
                                        (json_int_t)step_numbered(dependencies.items[i])->stream));
    json_object_set_new(json, "stream", json_integer(step->stream));
    json_object_set_new(json, "after", after);
    json_object_set_new(json, "awaited_by", json_integer(step->awaited_by));
    if (strcmp(step->kind, "launch") == 0)
        json_object_set_new(json, "launch", json_integer(traced_launch_of(step->serial)));
    if (step->bytes) {
        json_object_set_new(json, "bytes", json_integer((json_int_t)step->bytes));
        json_object_set_new(json, "to", json_string(step->to));
        json_object_set_new(json, "from", json_string(step->from));
    }
    return with_interval(json, step->interval);
}

static void add_gap(json_t *timeline, uint64_t count) {
    if (count)
        json_array_append_new(timeline,
                              json_pack("{s:s,s:I}", "kind", "gap", "count", (json_int_t)count));
}

json_t *timeline_json(void) {
    json_t *timeline = json_array();
    uint64_t left_out = 0;
    choose_steps();
    FOR_EACH (step, steps) {
        left_out += !step->is_shown && !is_idle_touch(step);
        if (!step->is_shown) continue;
        add_gap(timeline, left_out);
        left_out = 0;
        json_array_append_new(timeline, step_json(step));
    }
    add_gap(timeline, steps_taken - steps.count);
    return timeline;
}

json_t *timeline_calls_json(void) {
    json_t *shown = json_array();
    FOR_EACH (call, calls) {
        if (!call->step || !step_numbered(call->step)->is_shown) continue;
        if (json_array_size(shown) == MOST_CALLS_SHOWN) break;
        json_t *json =
            json_pack("{s:o,s:b}", "name", trace_text_json(call->name), "waits", call->is_waiting);
        json_array_append_new(shown, with_interval(json, call->interval));
    }
    return shown;
}
