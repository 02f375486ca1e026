// What the host does that costs time, or mismeasures it: asynchronous copies of pageable memory,
// and a clock that is read before the work that it times has finished.
#include "observers/advice/rules.h"

#define PAGEABLE_BYTES_PER_SECOND 1e10 // only to rank advice when no card is modelled
enum { LEAST_PAGEABLE_BYTES = 1024 };  // less is a result or a parameter, with nothing to overlap

static void advise_on_pageable(const StreamOp *op, Traffic traffic) {
    bool is_inward = !traffic.from;
    if (!is_on_device(is_inward ? traffic.to : traffic.from) || (!is_inward && traffic.to)) return;
    if (traffic.bytes < LEAST_PAGEABLE_BYTES || !strstr(op->name, "Async")) return;
    SourceLine line = host_line(op->site);
    Finding *finding = advice_add("pageable-async-copy", line_key(line),
                                  (double)traffic.bytes / PAGEABLE_BYTES_PER_SECOND);
    if (!finding) return;
    finding_title(finding, "%s is given pageable memory, so the host waits for it", op->name);
    finding_at(finding, line, "copies %s %s pageable memory", describe_count(traffic.bytes, "byte"),
               is_inward ? "from" : "to");
    finding_note(finding,
                 "The driver must pass pageable memory through a pinned buffer of its own, "
                 "so the copy is slower and hardly overlaps other work.");
    finding_advise(
        finding, 15,
        "Allocate the host's array with cudaMallocHost, or pin it with cudaHostRegister.");
}

static uint32_t first_stream;
static bool has_second_stream;

bool launches_share_card(void) {
    return has_second_stream;
}

/** Two readings of a clock, between which work was queued that nothing waited for. */
typedef struct {
    HostSite *start, *stop;
    uint64_t first_serial; ///< of that work
    StreamOp last;         ///< of it, without its clock
    double seconds;        ///< that its kernels take
    bool has_run;
    bool is_read_again; ///< after it has run, by a program that means to time both
    bool is_over;       ///< later readings are about something else
} Timing;

static Timing present, suspect;

static void judge_suspect(void) {
    SourceLine line = host_line(suspect.stop);
    if (!line.file || suspect.is_read_again) return;
    Finding *finding = advice_add("clock-read-early", line_key(line), suspect.seconds);
    if (!finding) return;
    finding_title(finding, "a clock is read with work still queued, so the timing leaves that out");
    finding_at(finding, line, "reads the clock");
    finding_at(finding, host_line(suspect.last.site), "queues %s%s, and returns at once",
               suspect.last.name, suspect.last.kind == OP_LAUNCH ? "()" : "");
    finding_note(finding, "The time between the two readings is only that of queuing the work.");
    finding_advise(finding, 5,
                   "Call cudaDeviceSynchronize() before you read the clock, or time the work with "
                   "events.");
}

// Another reading after the wait completes the timing, unless it starts the next of a loop.
static void follow_suspect(const HostSite *site) {
    if (!suspect.has_run || suspect.is_over) return;
    suspect.is_over = true;
    suspect.is_read_again = site != suspect.start;
}

void host_reads_clock(HostSite *site, const StreamOp *queued) {
    follow_suspect(site);
    // A loop that reads the clock at one place only is watching the time, and not timing.
    bool is_timing = present.start && present.start != site;
    if (is_timing && queued && present.first_serial && !present.has_run) {
        judge_suspect();
        suspect = present;
        suspect.stop = site;
    }
    present = (Timing){.start = site};
}

void host_queued(const StreamOp *op, Traffic traffic) {
    // A fill is far more often the setting up between two timings than the thing that is timed.
    if (op->kind != OP_LAUNCH && op->kind != OP_ROUTINE && op->kind != OP_COPY) return;
    suspect.is_over = true;
    if (!present.first_serial || present.has_run) present.first_serial = op->serial;
    present.has_run = false;
    present.last = *op;
    present.last.after = (VectorClock){0};

    if (op->kind == OP_COPY) advise_on_pageable(op, traffic);
    if (op->kind != OP_LAUNCH || !op->stream_number) return;
    has_second_stream |= first_stream && op->stream_number != first_stream;
    first_stream = op->stream_number;
}

void host_op_starts(const StreamOp *op, bool precedes_all) {
    (void)precedes_all;
    present.has_run |= op->serial == present.last.serial;
    suspect.has_run |= op->serial == suspect.last.serial;
}

void host_launch_ends(void) {
    uint64_t serial = running.op->serial;
    if (serial >= suspect.first_serial && serial <= suspect.last.serial)
        suspect.seconds += launch_seconds();
}

void host_ends(void) {
    judge_suspect();
    suspect = (Timing){0};
}
