// Lesson 21: add up an array in six ways, from one atomic an element to the speed of CUB.
#include "common/lesson.h"
#include "kernels/baseline_cub.h"
#include "kernels/reduction.h"

typedef void Sum(const float *d_in, float *d_sum, int n);

enum { ATOMIC, TREE, PACKED, SHUFFLE, BATCHED, FLOAT4, RUNGS };
static const struct {
    const char *name;
    Sum *launch;
} rungs[RUNGS] = {{"atomic", launch_sum_atomic},   {"tree", launch_sum_tree},
                  {"packed", launch_sum_packed},   {"shuffle", launch_sum_shuffle},
                  {"batched", launch_sum_batched}, {"float4", launch_sum_float4}};

typedef struct {
    int n;
    float *d_in, *d_sum;
    double expected;
} Problem;

static float read_sum(const Problem *p) {
    float sum = NAN;
    CUDA_CHECK(cudaMemcpy(&sum, p->d_sum, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}

// Checks one way to add up, and returns its time. Counts start with its launch.
static double run(const char *name, Sum *launch, const Problem *p) {
    poison_device(p->d_sum, sizeof(float));
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch(p->d_in, p->d_sum, p->n);
    verify_number(name, read_sum(p), p->expected, EXACTLY);
    return timer.seconds;
}

static void climb_ladder(const Problem *p) {
    Table *work = table_new("work", "Work for each 1,024 floats", "rung");
    table_column(work, "atomics", "", FROM_COUNTS);
    table_column(work, "barriers", "", FROM_COUNTS);
    table_column(work, "shared stores", "", FROM_COUNTS);
    table_column(work, "shuffles", "", FROM_COUNTS);
    table_column(work, "global loads", "", FROM_COUNTS);
    table_column(work, "sectors", "", FROM_COUNTS);
    Table *speed = table_new("speed", "Adding up the array", "rung");
    table_column(speed, "time", "s", FROM_GPU);
    table_column(speed, "bandwidth", "B/s", FROM_GPU);

    double bytes = 4.0 * p->n, share = 1024.0 / p->n;
    double seconds[RUNGS], atomics[RUNGS], stores[RUNGS];
    for (int r = 0; r < RUNGS; r++) {
        seconds[r] = run(rungs[r].name, rungs[r].launch, p);
        atomics[r] = share * counted("global_atomics");
        stores[r] = share * counted("shared_store_requests");
        table_row(work, rungs[r].name, atomics[r], share * counted("barriers"), stores[r],
                  share * counted("shuffles"), share * counted("global_load_requests"),
                  share * counted("global_load_sectors"));
        table_row(speed, rungs[r].name, seconds[r], bytes / seconds[r]);
    }
    double cub = NAN;
#ifdef HAVE_GPU
    cub = run("CUB", launch_sum_cub, p);
    table_row(speed, "CUB", cub, bytes / cub);
#endif
    show_table(work);
    show_bars(speed, "bandwidth");
    show_headline((Headline){"reduction", labelled("Sum of %d floats", p->n), "B/s",
                             bytes / seconds[FLOAT4], "cub::DeviceReduce", bytes / cub, 1, 0});

    claim_exactly(FROM_COUNTS, "a tree leaves one atomic a block", atomics[TREE], 1);
    claim_at_least(FROM_COUNTS, "packing the tree cuts its shared stores to a third",
                   stores[TREE] / stores[PACKED], 3);
    claim_exactly(FROM_COUNTS, "shuffles leave one shared store a warp", stores[SHUFFLE], 32);
    claim_at_least(FROM_GPU, "a tree is many times as fast as an atomic for each element",
                   seconds[ATOMIC] / seconds[TREE], 5);
    claim_at_least(FROM_GPU, "batching beats the best tree", seconds[SHUFFLE] / seconds[BATCHED],
                   1.1);
    claim_at_least(FROM_GPU, "the last rung is near CUB's speed", cub / seconds[FLOAT4], 0.8);
}

static void count_by_voting(const Problem *p, const float *h_in) {
    unsigned expected = 0, count = 0, *d_count = NULL;
    for (int i = 0; i < p->n; i++) expected += h_in[i] > 0;
    CUDA_CHECK(cudaMalloc((void **)&d_count, sizeof count));
    poison_device(d_count, sizeof count);
    launch_count_positive(p->d_in, d_count, p->n);
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    verify_unsigned("the count of positive floats", &count, &expected, 1);
    CUDA_CHECK(cudaFree(d_count));
}

#ifdef HAVE_GPU
static int distinct_sums(Sum *launch, const Problem *p) {
    float seen[20];
    int distinct = 0;
    for (int i = 0; i < (lesson_is_quick() ? 1 : 20); i++) {
        launch(p->d_in, p->d_sum, p->n);
        float sum = read_sum(p);
        bool is_new = true;
        for (int j = 0; j < distinct; j++) is_new = is_new && seen[j] != sum;
        if (is_new) seen[distinct++] = sum;
    }
    return distinct;
}

// With fractions the order of the additions matters, and atomics do not fix an order.
static void repeat_with_fractions(const Problem *p, float *h_in) {
    fill_random_floats(h_in, p->n, 2);
    CUDA_CHECK(cudaMemcpy(p->d_in, h_in, p->n * sizeof(float), cudaMemcpyHostToDevice));
    Table *repeats = table_new("repeats", "Adding up the same fractions 20 times", "rung");
    table_column(repeats, "different answers", "", FROM_GPU);
    table_row(repeats, "float4", distinct_sums(launch_sum_float4, p));
    table_row(repeats, "CUB", distinct_sums(launch_sum_cub, p));
    show_table(repeats);
}
#endif

static const Lesson lesson = {
    .size_means = "floats to add up",
    .gpu_size = 1 << 28,
    .sim_size = 1 << 18,
    .bytes_per_element = sizeof(float),
};

int main(int argc, char **argv) {
    Problem p = {.n = lesson_begin(argc, argv, &lesson)};

    //! [input]
    // Whole numbers from -8 to 8. Every partial sum is exact, so every order gives one answer.
    float *h_in = random_floats(p.n, 1);
    for (int i = 0; i < p.n; i++) {
        h_in[i] = (float)(int)(8.9f * h_in[i]);
        p.expected += h_in[i];
    }
    //! [input]
    CUDA_CHECK(cudaMalloc((void **)&p.d_in, p.n * sizeof(float)));
    CUDA_CHECK(cudaMalloc((void **)&p.d_sum, sizeof(float)));
    CUDA_CHECK(cudaMemcpy(p.d_in, h_in, p.n * sizeof(float), cudaMemcpyHostToDevice));

    climb_ladder(&p);
    count_by_voting(&p, h_in);
#ifdef HAVE_GPU
    repeat_with_fractions(&p, h_in);
#endif

    CUDA_CHECK(cudaFree(p.d_in));
    CUDA_CHECK(cudaFree(p.d_sum));
    free(h_in);
    return lesson_end();
}
