// The observer that gives advice on speed. As each launch ends, rules look at its counts, at the
// evidence gathered here and, if there is a card, at its prediction. Counts decide whether a cause
// is there at all, so that a toy program is advised as a large one would be. The prediction says
// how much time is at stake, and drops advice that would gain none because another unit is the
// bottleneck. docs/profile.md lists the kinds.
#include "base/scan.h"
#include "observers/advice/rules.h"
#include "observers/list.h"

enum { MOST_PRINTED = 2 };

static bool prints;

static void launch_ends(Launch *launch) {
    evidence_launch_ends();
    host_launch_ends();
    // The counts of a failed launch, a debugging build or a library's kernel would only mislead.
    if (launch->status || launch->kernel->entry->image->ptx->is_debug || !launch_lines.count)
        return;
    if (!evidence.blocks || (card && !evidence.prediction)) return;
    advise_on_idle_lanes();
    advise_on_grid();
    advise_on_spills();
    advise_on_accesses();
    advise_on_atomics();
    advise_on_fp64();
}

// A program with an error has something more urgent to hear.
static void program_ends(bool *has_failed) {
    (void)has_failed;
    host_ends();
    if (!prints || findings_count(SEVERITY_ERROR)) return;
    const AdviceList *ranked = advice_ranked();
    for (size_t i = 0; i < MIN(ranked->count, MOST_PRINTED); i++) {
        char *text = finding_text(&ranked->items[i]->finding);
        fprintf(stderr, "%s%s", i ? "" : "\n", text);
        free(text);
    }
    if (ranked->count > MOST_PRINTED)
        fprintf(stderr, "./workbook profile gives %s of advice.\n",
                describe_count(ranked->count - MOST_PRINTED, "more item"));
}

bool advice_stop_printing(void) {
    bool would_have = prints;
    prints = false;
    return would_have;
}

void advice_install(void) {
    prints = same_text(environment_or("WORKBOOK_SIM_ADVICE", ""), "1");
    unsetenv("WORKBOOK_SIM_ADVICE"); // programs that this one starts give none
    if (!prints && !environment_or("WORKBOOK_SIM_REPORT", NULL) &&
        !environment_or("WORKBOOK_SIM_TRACE", NULL))
        return;
    counts_keep_lines();
    observer_add((Observer){.queued = host_queued,
                            .program_ends = program_ends,
                            .clock_read = host_reads_clock,
                            .op_starts = host_op_starts,
                            .launch_starts = evidence_launch_starts,
                            .launch_ends = launch_ends,
                            .block_starts = evidence_block_starts,
                            .access = evidence_access,
                            .objects_to_split = never_objects,
                            .worker_ends = evidence_worker_ends,
                            .split_ends = evidence_split_ends,
                            .record = evidence_record,
                            .repeat = evidence_repeat});
}
