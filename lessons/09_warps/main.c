// Lesson 09: threads run in warps of 32, and a warp pays for every path that its lanes take.
#include "common/lesson.h"
#include "kernels/branching.h"

// The inputs repeat every DISTINCT floats, but for their signs, which spares the CPU reference.
enum { STEPS = 2048, DISTINCT = 101 };

typedef struct {
    void (*launch)(const float *d_in, float *d_out, int n, int steps, int block_size);
    int steps, block_size;
    int on_a, on_b; // so many threads in a row take path A, then so many take B, and so on
} Trial;

typedef struct {
    double instructions, lanes, seconds;
} Cost;

typedef struct {
    int n;
    float *h_values, *expected, *d_in, *d_out;
} Arrays;

static float iterate_on_cpu(float x, int steps) {
    float c = x < 0 ? C_NEGATIVE : C_POSITIVE;
    for (int step = 0; step < steps; step++) x = fmaf(x, x, c);
    return x;
}

static void arrange_signs(const Arrays *v, Trial trial) {
    float inputs[2][DISTINCT], answers[2][DISTINCT];
    for (int path = 0; path < 2; path++) {
        for (int k = 0; k < DISTINCT; k++) {
            inputs[path][k] = (path == 0 ? -1.0f : 1.0f) * (k + 1) / DISTINCT;
            answers[path][k] = iterate_on_cpu(inputs[path][k], trial.steps);
        }
    }
    //! [arrange]
    for (int i = 0; i < v->n; i++) {
        int path = i % (trial.on_a + trial.on_b) >= trial.on_a; // 0 for A, 1 for B
        v->h_values[i] = inputs[path][i % DISTINCT];            // below zero for A
        v->expected[i] = answers[path][i % DISTINCT];
    }
    //! [arrange]
}

static Cost measure(const char *name, const Arrays *v, Trial trial) {
    size_t bytes = v->n * sizeof(float);
    arrange_signs(v, trial);
    CUDA_CHECK(cudaMemcpy(v->d_in, v->h_values, bytes, cudaMemcpyHostToDevice));
    poison_device(v->d_out, bytes);

    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) trial.launch(v->d_in, v->d_out, v->n, trial.steps, trial.block_size);
    CUDA_CHECK(cudaMemcpy(v->h_values, v->d_out, bytes, cudaMemcpyDeviceToHost));
    verify_floats(name, v->h_values, v->expected, v->n, EXACTLY);

    double instructions = counted("warp_instructions");
    return (Cost){instructions, counted("thread_instructions") / instructions, timer.seconds};
}

static Table *cost_table(const char *id, const char *title, const char *label_heading) {
    Table *table = table_new(id, title, label_heading);
    table_column(table, "warp instructions", "", FROM_COUNTS);
    table_column(table, "active lanes", "", FROM_COUNTS);
    table_column(table, "time", "s", FROM_GPU);
    return table;
}

static Cost add_row(Table *table, const char *name, const Arrays *v, Trial trial) {
    Cost cost = measure(name, v, trial);
    table_row(table, name, cost.instructions, cost.lanes, cost.seconds);
    return cost;
}

static void compare_arrangements(const Arrays *v) {
    Table *table = cost_table("signs", "Two paths of equal length", "threads in a row");
    Cost agreed = add_row(table, "all A", v, (Trial){launch_two_loops, STEPS, 256, 1, 0});
    Cost by_run[65];
    const int runs[] = {64, 48, 32, 16, 1};
    for (size_t r = 0; r < sizeof runs / sizeof *runs; r++) {
        int run = runs[r];
        by_run[run] = add_row(table, labelled("%d A, %d B", run, run), v,
                              (Trial){launch_two_loops, STEPS, 256, run, run});
    }
    Cost stray = add_row(table, "31 A, 1 B", v, (Trial){launch_two_loops, STEPS, 256, 31, 1});
    show_bars(table, "time");

    claim_at_most(FROM_COUNTS, "a branch between whole warps adds no instructions",
                  by_run[32].instructions / agreed.instructions, 1.01);
    claim_at_least(FROM_COUNTS, "one stray lane in each warp doubles them",
                   stray.instructions / agreed.instructions, 1.95);
    claim_at_least(FROM_GPU, "runs of 16 take much longer than runs of 32",
                   by_run[16].seconds / by_run[32].seconds, 1.5);
}

static void compare_remedies(const Arrays *v) {
    Table *table = cost_table("remedy", "Signs that alternate", "kernel");
    Cost two = add_row(table, "two loops", v, (Trial){launch_two_loops, STEPS, 256, 1, 1});
    Cost one = add_row(table, "one loop", v, (Trial){launch_one_loop, STEPS, 256, 1, 1});
    show_bars(table, "time");
    claim_at_least(FROM_COUNTS, "choosing a value in place of a path halves the instructions",
                   two.instructions / one.instructions, 1.95);

    Cost agreed = measure("short paths", v, (Trial){launch_two_loops, 1, 256, 32, 32});
    Cost split = measure("short paths", v, (Trial){launch_two_loops, 1, 256, 1, 1});
    show_figure("short_paths", "With paths of one step, alternating signs against runs of 32",
                split.seconds / agreed.seconds, "x", FROM_GPU);
}

static void compare_block_sizes(const Arrays *v) {
    Table *table = cost_table("blocks", "Every thread on path A", "block");
    Cost by_size[65];
    const int sizes[] = {64, 48, 33, 32, 16};
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
        by_size[sizes[s]] = add_row(table, labelled("%d threads", sizes[s]), v,
                                    (Trial){launch_two_loops, STEPS, sizes[s], 1, 0});
    show_bars(table, "time");
    claim_exactly(FROM_COUNTS, "a block of 16 leaves half its warp empty", by_size[16].lanes, 16);
}

static const Lesson lesson = {
    .size_means = "floats, one for each thread",
    .gpu_size = 1 << 23,
    .sim_size = 3072,
    .bytes_per_element = 2 * sizeof(float),
};

int main(int argc, char **argv) {
    Arrays v = {.n = lesson_begin(argc, argv, &lesson)};
    size_t bytes = v.n * sizeof(float);
    v.h_values = poisoned_memory(bytes);
    v.expected = poisoned_memory(bytes);
    CUDA_CHECK(cudaMalloc((void **)&v.d_in, bytes));
    CUDA_CHECK(cudaMalloc((void **)&v.d_out, bytes));

    compare_arrangements(&v);
    compare_remedies(&v);
    compare_block_sizes(&v);

    CUDA_CHECK(cudaFree(v.d_in));
    CUDA_CHECK(cudaFree(v.d_out));
    free(v.h_values);
    free(v.expected);
    return lesson_end();
}
