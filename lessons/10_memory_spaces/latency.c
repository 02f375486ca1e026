// How long one load takes, from each kind of memory.
#include "common/lesson.h"
#include "kernels/memory_latency.h"
#include "lessons/10_memory_spaces/ladder.h"

static Chase *d_result;

static void prepare(void) {
    poison_device(d_result, sizeof *d_result);
    counts_start();
}

// Checks where the chain ended, and returns the cycles for each step.
static double finish(const char *name, unsigned expected_end) {
    Chase result;
    CUDA_CHECK(cudaMemcpy(&result, d_result, sizeof result, cudaMemcpyDeviceToHost));
    verify_unsigned(name, &result.end, &expected_end, 1);
    return (double)result.cycles / CHASE_STEPS;
}

static unsigned end_of_chain(unsigned words) {
    return 2ULL * CHASE_STEPS * hop_for(words) % words;
}

static double chase_registers(void) {
    unsigned hop = hop_for(SMALL_TABLE), at = 0;
    for (int step = 0; step < 2 * CHASE_STEPS; step++) at = at * hop + 1;
    prepare();
    launch_chase_registers(d_result, hop);
    return finish("the chain in registers", at);
}

static double chase_small(const char *name, void (*launch)(Chase *, unsigned)) {
    prepare();
    launch(d_result, hop_for(SMALL_TABLE));
    return finish(name, end_of_chain(SMALL_TABLE));
}

static double chase_global(const Tables *tables, unsigned words) {
    launch_fill_table(tables->d_table, words, hop_for(words));
    prepare();
    launch_chase_global(d_result, tables->d_table, words);
    return finish(labelled("the chain through %u words", words), end_of_chain(words));
}

static void add_loads(Table *loads, const char *name) {
    table_row(loads, name, counted("local_load_requests"), counted("shared_load_requests"),
              counted("constant_load_requests"));
}

static void chase_on_chip(Table *latency) {
    Table *loads = table_new("loads", "Where the 4,000 steps of a chain went", "chain in");
    table_column(loads, "local loads", "", FROM_COUNTS);
    table_column(loads, "shared loads", "", FROM_COUNTS);
    table_column(loads, "constant loads", "", FROM_COUNTS);

    table_row(latency, "registers", chase_registers());
    add_loads(loads, "registers");
    table_row(latency, "local", chase_small("the local chain", launch_chase_local));
    add_loads(loads, "a plain array");
    double local_loads = counted("local_load_requests");
    table_row(latency, "shared", chase_small("the shared chain", launch_chase_shared));
    add_loads(loads, "a __shared__ array");
    table_row(latency, "constant", chase_small("the constant chain", launch_chase_constant));
    add_loads(loads, "a __constant__ array");

    show_table(loads);
    claim_exactly(FROM_COUNTS, "an array indexed at run time is in local memory", local_loads,
                  2 * CHASE_STEPS);
}

// The same kernel on ever larger tables. The curve is recorded for the README's plot.
static void grow_table(const Tables *tables) {
    Table *curve = table_new("ladder", "Latency of a global load, as the table grows", "");
    table_column(curve, "size of the table", "B", FROM_INPUT);
    table_column(curve, "latency", "cycles", FROM_GPU);
    for (unsigned words = tables->in_l1; words <= tables->in_dram; words *= 2) {
        table_row(curve, "", 4.0 * words, chase_global(tables, words));
        unsigned between = words + words / 2;
        if (between < tables->in_dram)
            table_row(curve, "", 4.0 * between, chase_global(tables, between));
    }
    show_bars(curve, "latency");
}

double measure_latency(const Tables *tables) {
    CUDA_CHECK(cudaMalloc((void **)&d_result, sizeof *d_result));
    Table *latency = table_new("latency", "One step of a chain", "memory");
    table_column(latency, "latency", "cycles", FROM_GPU);
    chase_on_chip(latency);

    double l1 = chase_global(tables, tables->in_l1);
    double l2 = chase_global(tables, tables->in_l2);
    double dram = chase_global(tables, tables->in_dram);
    table_row(latency, "global, in L1", l1);
    table_row(latency, "global, in L2", l2);
    table_row(latency, "global, in DRAM", dram);
    show_bars(latency, "latency");
    claim_at_least(FROM_GPU, "L2 is several times as far away as L1", l2 / l1, 2.5);
    claim_at_least(FROM_GPU, "DRAM is further still", dram / l2, 1.2);

    if (!lesson_is_quick()) grow_table(tables);
    CUDA_CHECK(cudaFree(d_result));
    return dram;
}
