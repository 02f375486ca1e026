// Lesson 22: running totals in five ways, from a warp's shuffles to one pass over any length.
#include "common/lesson.h"
#include "kernels/baseline_cub.h"
#include "kernels/scan.h"

// The reference. Each step needs the one before, so it looks as if only one thread could do it.
static void scan_on_cpu(const unsigned *in, unsigned *out, int n) {
    unsigned total = 0;
    for (int i = 0; i < n; i++) {
        total += in[i];
        out[i] = total;
    }
}

typedef void Scan(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

enum { BLOCKS, TILES, TOTALS_FIRST, LOOK_BACK, SPACED, RUNGS };
static const struct {
    const char *name;
    Scan *launch;
} rungs[RUNGS] = {{"blocks", launch_scan_blocks},
                  {"tiles", launch_scan_tiles},
                  {"totals first", launch_scan_totals_first},
                  {"look-back", launch_scan_look_back},
                  {"spaced", launch_scan_spaced}};

typedef struct {
    int n;
    size_t bytes;
    unsigned *d_in, *d_out, *h_out, *expected;
    void *d_scratch;
} Problem;

// Checks one way to scan, and returns its time. Counts start with its first launch.
static double run(const char *name, Scan *launch, const Problem *p) {
    poison_device(p->d_out, p->bytes);
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch(p->d_in, p->d_out, p->n, p->d_scratch);
    CUDA_CHECK(cudaMemcpy(p->h_out, p->d_out, p->bytes, cudaMemcpyDeviceToHost));
    verify_unsigned(name, p->h_out, p->expected, p->n);
    return timer.seconds;
}

#ifdef HAVE_GPU
static void scan_with_cub(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch) {
    (void)d_scratch; // the baseline keeps its own
    launch_scan_cub(d_in, d_out, n);
}
#endif

static void climb_ladder(const Problem *p) {
    Table *work = table_new("work", "Global memory traffic for each number", "rung");
    table_column(work, "bytes read", "", FROM_COUNTS);
    table_column(work, "bytes written", "", FROM_COUNTS);
    table_column(work, "launches in all", "", FROM_COUNTS);
    Table *speed = table_new("speed", "Scanning the array", "rung");
    table_column(speed, "time", "s", FROM_GPU);
    table_column(speed, "useful bandwidth", "B/s", FROM_GPU);

    double useful = 2.0 * p->bytes; // each number read once and written once
    double seconds[RUNGS], moved[RUNGS];
    for (int r = 0; r < RUNGS; r++) {
        seconds[r] = run(rungs[r].name, rungs[r].launch, p);
        double read = 32 * counted("global_load_sectors") / p->n;
        double written = 32 * counted("global_store_sectors") / p->n;
        moved[r] = round(read + written);
        table_row(work, rungs[r].name, read, written, counted("launches"));
        table_row(speed, rungs[r].name, seconds[r], useful / seconds[r]);
    }
    double cub = NAN;
#ifdef HAVE_GPU
    cub = run("CUB", scan_with_cub, p);
    table_row(speed, "CUB", cub, useful / cub);
#endif
    Timer copy = {.clock = GPU_EVENTS};
    while (timing(&copy))
        CUDA_CHECK(cudaMemcpy(p->d_out, p->d_in, p->bytes, cudaMemcpyDeviceToDevice));
    table_row(speed, "a plain copy", copy.seconds, useful / copy.seconds);

    show_table(work);
    show_bars(speed, "useful bandwidth");
    show_headline((Headline){"scan", labelled("Scan of %d unsigned", p->n), "B/s",
                             useful / seconds[SPACED], "cub::DeviceScan", useful / cub, 0.95, 0});

    claim_exactly(FROM_COUNTS, "scanning, then adding, moves 16 bytes a number", moved[TILES], 16);
    claim_exactly(FROM_COUNTS, "finding totals first moves 12", moved[TOTALS_FIRST], 12);
    claim_exactly(FROM_COUNTS, "looking back moves 8", moved[SPACED], 8);
    claim_at_least(FROM_GPU, "half the traffic is much faster", seconds[TILES] / seconds[SPACED],
                   1.3);
    claim_at_least(FROM_GPU, "the last rung is near CUB's speed", cub / seconds[SPACED], 0.75);
}

static const Lesson lesson = {
    .size_means = "numbers to scan",
    .gpu_size = 1 << 28,
    .sim_size = 1 << 20,
    .bytes_per_element = 2 * sizeof(unsigned) + 1, // the scratch memory is well under a byte
};

int main(int argc, char **argv) {
    Problem p = {.n = lesson_begin(argc, argv, &lesson)};
    p.bytes = p.n * sizeof(unsigned);
    unsigned *h_in = random_unsigned(p.n, 1000, 1);
    p.h_out = poisoned_memory(p.bytes);
    p.expected = poisoned_memory(p.bytes);
    scan_on_cpu(h_in, p.expected, p.n);

    CUDA_CHECK(cudaMalloc((void **)&p.d_in, p.bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_out, p.bytes));
    CUDA_CHECK(cudaMalloc(&p.d_scratch, scan_scratch_bytes(p.n)));
    CUDA_CHECK(cudaMemcpy(p.d_in, h_in, p.bytes, cudaMemcpyHostToDevice));

    climb_ladder(&p);

    CUDA_CHECK(cudaFree(p.d_in));
    CUDA_CHECK(cudaFree(p.d_out));
    CUDA_CHECK(cudaFree(p.d_scratch));
    free(h_in);
    free(p.h_out);
    free(p.expected);
    return lesson_end();
}
