// Lesson 16: the same 200 steps as separate launches, as one graph, and as one kernel.
#include "common/lesson.h"
#include "kernels/scramble.h"

enum { STEPS = 200, SMALL = 1024 };

// STEPS rounds of scrambling on n values, each step reading what the one before wrote.
typedef struct {
    unsigned *d_values;
    int n;
    cudaStream_t stream;
    cudaGraphExec_t graph;
} Chain;

//! [separate]
static void wait_after_each(const Chain *chain) {
    for (int step = 0; step < STEPS; step++) {
        launch_scramble(chain->d_values, chain->d_values, chain->n, 1, chain->stream);
        CUDA_CHECK(cudaStreamSynchronize(chain->stream));
    }
}

static void queue_all(const Chain *chain) {
    for (int step = 0; step < STEPS; step++)
        launch_scramble(chain->d_values, chain->d_values, chain->n, 1, chain->stream);
}
//! [separate]

//! [graph]
static cudaGraphExec_t build_graph(const Chain *chain) {
    cudaGraph_t description = NULL;
    CUDA_CHECK(cudaStreamBeginCapture(chain->stream, cudaStreamCaptureModeGlobal));
    queue_all(chain); // written down, not run
    CUDA_CHECK(cudaStreamEndCapture(chain->stream, &description));

    cudaGraphExec_t graph = NULL;
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&graph, description, 0));
    CUDA_CHECK(cudaGraphDestroy(description));
    return graph;
}

static void replay_graph(const Chain *chain) {
    CUDA_CHECK(cudaGraphLaunch(chain->graph, chain->stream));
}
//! [graph]

static void fuse(const Chain *chain) {
    launch_scramble(chain->d_values, chain->d_values, chain->n, STEPS, chain->stream);
}

enum { WAITING, QUEUED, GRAPH, FUSED, WAYS };

static const struct {
    const char *name;
    void (*run)(const Chain *);
} ways[WAYS] = {{"wait after each", wait_after_each},
                {"queue them all", queue_all},
                {"graph", replay_graph},
                {"fused", fuse}};

typedef struct {
    double seconds, host_seconds; // for the whole chain
    double kernels, bytes;        // counted by the simulator
} Cost;

static Cost measure(int way, const Chain *chain, const unsigned *h_in, const unsigned *expected) {
    size_t bytes = chain->n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpy(chain->d_values, h_in, bytes, cudaMemcpyHostToDevice));
    counts_start();
    ways[way].run(chain);
    CUDA_CHECK(cudaStreamSynchronize(chain->stream));
    double sectors = counted("global_load_sectors") + counted("global_store_sectors");
    Cost cost = {.kernels = counted("launches"), .bytes = 32 * sectors};

    unsigned *h_out = poisoned_memory(bytes);
    CUDA_CHECK(cudaMemcpy(h_out, chain->d_values, bytes, cudaMemcpyDeviceToHost));
    verify_unsigned(ways[way].name, h_out, expected, chain->n);
    free(h_out);

    Timer done = {.clock = UNTIL_DONE}, returned = {.clock = UNTIL_RETURN};
    while (timing(&done)) ways[way].run(chain);
    while (chain->n <= SMALL && timing(&returned)) ways[way].run(chain);
    cost.seconds = done.seconds;
    cost.host_seconds = returned.seconds;
    return cost;
}

// Fills in the cost of each way on n values. Returns the time that building the graph took.
static double measure_all(int n, Cost costs[WAYS]) {
    unsigned *h_in = poisoned_memory(n * sizeof(unsigned));
    unsigned *expected = poisoned_memory(n * sizeof(unsigned));
    scramble_example(h_in, expected, n, STEPS);
    Chain chain = {.n = n};
    CUDA_CHECK(cudaMalloc((void **)&chain.d_values, n * sizeof(unsigned)));
    CUDA_CHECK(cudaStreamCreate(&chain.stream));

    Timer building = {.clock = UNTIL_DONE};
    while (n <= SMALL && timing(&building)) CUDA_CHECK(cudaGraphExecDestroy(build_graph(&chain)));
    chain.graph = build_graph(&chain);
    for (int way = 0; way < WAYS; way++) costs[way] = measure(way, &chain, h_in, expected);

    CUDA_CHECK(cudaGraphExecDestroy(chain.graph));
    CUDA_CHECK(cudaStreamDestroy(chain.stream));
    CUDA_CHECK(cudaFree(chain.d_values));
    free(h_in);
    free(expected);
    return building.seconds;
}

static void show_small(const Cost costs[WAYS], int n) {
    Table *table = table_new("small", labelled("%d steps on %d values", STEPS, n), "");
    table_column(table, "kernels", "", FROM_COUNTS);
    table_column(table, "loaded and stored", "B", FROM_COUNTS);
    table_column(table, "host busy", "s", FROM_GPU);
    table_column(table, "all done", "s", FROM_GPU);
    table_column(table, "a step", "s", FROM_GPU);
    for (int way = 0; way < WAYS; way++) {
        Cost cost = costs[way];
        table_row(table, ways[way].name, cost.kernels, cost.bytes, cost.host_seconds, cost.seconds,
                  cost.seconds / STEPS);
    }
    show_bars(table, "a step");
}

static void add_size(Table *table, int n, const Cost costs[WAYS]) {
    table_row(table, labelled("%d", n), n * sizeof(unsigned), costs[WAITING].seconds / STEPS,
              costs[QUEUED].seconds / STEPS, costs[GRAPH].seconds / STEPS,
              costs[FUSED].seconds / STEPS);
}

static const Lesson lesson = {
    .size_means = "values in the largest array",
    .gpu_size = 1 << 24,
    .sim_size = 1 << 12,
    .bytes_per_element = 2 * sizeof(unsigned), // one array on the device, three on the host
};

int main(int argc, char **argv) {
    int largest = lesson_begin(argc, argv, &lesson);
    int n = largest < SMALL ? largest : SMALL;
    Cost small[WAYS];
    double building = measure_all(n, small);
    show_small(small, n);
    show_figure("building", "Building and destroying the graph", building, "s", FROM_GPU);
    double saved = small[QUEUED].seconds - small[GRAPH].seconds;
    show_figure("repaid", "Replays that repay it", saved > 0 ? ceil(building / saved) : NAN, "",
                FROM_GPU);

    Table *sizes = table_new("sizes", "Time for one step, as the array grows", "values");
    table_column(sizes, "array", "B", FROM_INPUT);
    for (int way = 0; way < WAYS; way++) table_column(sizes, ways[way].name, "s", FROM_GPU);
    add_size(sizes, n, small);
    Cost large[WAYS] = {0};
    while (n < largest) {
        n = n <= largest / 4 ? 4 * n : largest;
        measure_all(n, large);
        add_size(sizes, n, large);
    }
    show_table(sizes);

    claim_exactly(FROM_COUNTS, "a graph leaves the memory traffic as it was",
                  small[GRAPH].bytes / small[QUEUED].bytes, 1);
    claim_exactly(FROM_COUNTS, "fusion divides it by the number of steps",
                  small[QUEUED].bytes / small[FUSED].bytes, STEPS);
    claim_at_least(FROM_GPU, "waiting after each small kernel is slower than queueing them",
                   small[WAITING].seconds / small[QUEUED].seconds, 1.3);
    claim_at_least(FROM_GPU, "a graph frees the host sooner",
                   small[QUEUED].host_seconds / small[GRAPH].host_seconds, 2);
    claim_at_least(FROM_GPU, "fusion beats the graph", small[GRAPH].seconds / small[FUSED].seconds,
                   3);
    claim_at_most(FROM_GPU, "on a large array the graph gains little",
                  large[QUEUED].seconds / large[GRAPH].seconds, 1.25);
    return lesson_end();
}
