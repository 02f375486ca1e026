// A thread's values that live in local memory: registers that ptxas spills, which only the machine
// code shows, and arrays that it cannot keep in registers at all.
#include "observers/advice/rules.h"

#define LOCAL_REQUEST_BYTES (4.0 * WARP_SIZE)
enum { MOST_REGISTERS = 255, LEAST_LOCAL_REQUESTS = 8 };
#define LOCAL_MEMORY_IS_SLOW "Local memory lies in device memory, and is as slow as global memory."

static void advise_on_register_spills(const Prediction *prediction) {
    const Demand *total = &prediction->total;
    double spills = WORK_OF_LOCAL_REQUEST * total->spill_bytes / LOCAL_REQUEST_BYTES;
    if (spills <= 0) return;
    double rest = WORK_OF_INSTRUCTION * total->warp_instructions +
                  WORK_OF_SECTOR * total->l1_bytes / SECTOR_BYTES +
                  WORK_OF_WAVEFRONT * total->shared_wavefronts;
    const LineDemand *worst = NULL;
    FOR_EACH (line, prediction->lines)
        if (line->line.file && line->demand.spill_bytes > (worst ? worst->demand.spill_bytes : 0))
            worst = line;
    SourceLine line = worst ? worst->line : host_line(running.op->site);
    Finding *finding =
        advise_launch("register-spills", line, share_at_stake(spills / (spills + rest), ~0U));
    if (!finding) return;
    const Resources *resources = &prediction->resources;
    finding_title(finding, "%s() spills registers: each thread keeps %s in local memory",
                  finding->kernel, describe_count(resources->stack_bytes, "byte"));
    if (worst) finding_at(finding, line, "most of the spills are here");
    finding_launch(finding);
    finding_note(finding, "It has more live values than its %u registers hold. %s",
                 resources->registers, LOCAL_MEMORY_IS_SLOW);
    bool is_bounded =
        resources->registers < MOST_REGISTERS && evidence.launch->kernel->entry->ptx->max_threads;
    finding_advise(finding, 10, "%s",
                   is_bounded ? "Loosen its __launch_bounds__, which limit its registers, or keep "
                                "fewer values at once."
                              : "Keep fewer values at once: give each thread less to do, shorten "
                                "its arrays, or unroll less.");
}

static void advise_on_local_arrays(void) {
    const LineCounts *load = line_with_most(COUNT_local_load_requests),
                     *store = line_with_most(COUNT_local_store_requests);
    double requests = 0;
    FOR_EACH (line, launch_lines)
        requests += (double)(line->counts.of[COUNT_local_load_requests] +
                             line->counts.of[COUNT_local_store_requests]);
    // The arguments of printf are only stored, and ptxas may do away with an array that PTX has.
    if (!load || requests < LEAST_LOCAL_REQUESTS * warps_run()) return;
    if (evidence.prediction && !evidence.prediction->resources.stack_bytes) return;
    uint64_t bytes = 0;
    FOR_EACH (function, evidence.launch->kernel->functions)
        if ((*function)->code->executions) bytes += (*function)->ptx->local_bytes;
    Finding *finding =
        advise_launch("local-array", load->line,
                      share_at_stake(WORK_OF_LOCAL_REQUEST * requests / evidence.work, ~0U));
    if (!finding) return;
    finding_title(finding, "%s() spills an array: each thread keeps %s in local memory",
                  finding->kernel, describe_count(bytes, "byte"));
    finding_at(finding, load->line, "loads from local memory");
    if (store && store != load) finding_at(finding, store->line, "stores to it");
    finding_note(finding,
                 "An array stays in registers only if it is small, and each index is known "
                 "when it is compiled. " LOCAL_MEMORY_IS_SLOW);
    finding_advise(
        finding, 10, "%s",
        bytes > sizeof(float) * MOST_REGISTERS / 2
            ? "Work on a few elements at a time, so that no thread needs all of them."
            : "Index it by constants, in loops that unroll, or keep it in shared memory. Write "
              "`a[i] += i == k`, since `if (i == k) a[i]++` can be compiled back to `a[k]++`.");
}

void advise_on_spills(void) {
    if (evidence.prediction) advise_on_register_spills(evidence.prediction);
    // A kernel that calls the runtime must keep its handles and answers in local memory.
    if (!evidence.launch->kernel->calls_runtime) advise_on_local_arrays();
}
