// The tables and claims of lesson 24.
#include "report.h"

#include "common/lesson.h"
#include "common/predict.h"

void report_work(int n) {
    double loads = counted("global_load_requests") / ceil(n / 32.0);
    Table *work = table_new("work", "What a thread of the general kernel does", "");
    table_column(work, "count", "", FROM_COUNTS);
    table_row(work, "multiply-adds", counted("fp32_operations") / 2 / n);
    table_row(work, "loads", loads);
    show_table(work);
    claim_exactly(FROM_COUNTS, "it loads x, and then every coefficient", loads, 1 + TERMS);
}

void report_skipped(const char *reason) {
    claim_skip("the driver loads and runs code given to it as text", reason);
}

void report_launches(LaunchTimes times) {
    Table *table = table_new("launches", "The host's time to queue one launch", "through");
    table_column(table, "time", "s", FROM_GPU);
    table_row(table, "the runtime", times.runtime);
    table_row(table, "the driver API", times.driver);
    show_bars(table, "time");
    claim_at_most(FROM_GPU, "the runtime adds little to a launch", times.runtime / times.driver, 2);
}

void report_kernels(double general, double generated, int n) {
    Table *kernels = table_new("kernels", "Evaluating the polynomial", "kernel");
    table_column(kernels, "time", "s", FROM_GPU);
    table_column(kernels, "rate", "FLOP/s", FROM_GPU);
    table_row(kernels, "general", general, 2.0 * TERMS * n / general);
    table_row(kernels, "generated", generated, 2.0 * TERMS * n / generated);
    show_bars(kernels, "time");
    claim_at_least(FROM_GPU, "the generated kernel is faster", general / generated, 1.3);
}

void report_compiling(CompileTimes times, double saving) {
    Table *table = table_new("compiling", "Getting the generated kernel ready", "step");
    table_column(table, "time", "s", FROM_GPU);
    table_row(table, "compile the source", times.compile);
    table_row(table, "load its PTX", times.load_ptx);
    table_row(table, "load its cubin", times.load_cubin);
    show_bars(table, "time");
    claim_at_least(FROM_GPU, "PTX takes far longer to load than machine code",
                   times.load_ptx / times.load_cubin, 3);

    double cost = times.compile + times.load_cubin;
    show_figure("break_even", "Launches before compiling has paid for itself",
                saving > 0 ? ceil(cost / saving) : NAN, "", FROM_GPU);
}

#if defined(HAVE_DRIVER) && defined(HAVE_NVRTC)
void report_targets(const char *source) {
    static const int targets[] = {75, 80, 90, 100, 120};
    int card = this_card(), surprises = 0;
    const char *title = labelled("What this sm_%d card loads (1) and refuses (0)", card);
    Table *table = table_new("targets", title, "built for");
    table_column(table, "cubin", "", FROM_GPU);
    table_column(table, "PTX", "", FROM_GPU);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        int target = targets[i];
        if (!nvrtc_knows(target)) continue;
        // The simulator's checked run shows no such figures, and would report each refusal.
        Loads loads = can_time() ? try_target(source, target) : (Loads){0};
        table_row(table, labelled("sm_%d", target), loads.cubin, loads.ptx);
        surprises += loads.cubin != (target <= card && target / 10 == card / 10);
        surprises += loads.ptx != (target <= card);
    }
    show_table(table);
    claim_exactly(FROM_GPU, "no load breaks the two rules of what fits a card", surprises, 0);
}
#endif
