// Lesson 14: threads that update one word need atomics, and are fastest when they seldom meet.
#include "common/lesson.h"
#include "kernels/baseline_cub.h"
#include "kernels/counter.h"
#include "kernels/histogram.h"
#include "kernels/mask_bytes.h"

#include <stdio.h>
#include <string.h>

enum { COUNTING_THREADS = 100000 };

// A deliberate mistake, run only in a child: every thread does `*counter += 1`.
static int lose_updates(const char *argument) {
    (void)argument;
    unsigned count = 0, *d_counter = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_counter, sizeof count));
    CUDA_CHECK(cudaMemset(d_counter, 0, sizeof count));
    launch_count_racy(d_counter, COUNTING_THREADS);
    CUDA_CHECK(cudaMemcpy(&count, d_counter, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_counter));
    printf("The counter reached: %u of %d\n", count, COUNTING_THREADS);
    return 0;
}

// How many updates are lost is a matter of timing, so only a real GPU can say.
static double count_racily(void) {
    if (on_simulator() || lesson_is_quick()) return NAN;
    const char *line = strstr(run_child("lost_update", NULL).output, "The counter reached:");
    verify_that("the child reports its counter", line != NULL);
    return line ? strtod(strchr(line, ':') + 1, NULL) : NAN;
}

static int by_value(const void *a, const void *b) {
    unsigned x = *(const unsigned *)a, y = *(const unsigned *)b;
    return (x > y) - (x < y);
}

static double count_atomically(void) {
    static unsigned tickets[COUNTING_THREADS], expected[COUNTING_THREADS];
    unsigned count = 0, *d_counter = NULL, *d_tickets = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_counter, sizeof count));
    CUDA_CHECK(cudaMalloc((void **)&d_tickets, sizeof tickets));
    CUDA_CHECK(cudaMemset(d_counter, 0, sizeof count));
    launch_count_atomic(d_counter, d_tickets, COUNTING_THREADS);
    CUDA_CHECK(cudaMemcpy(&count, d_counter, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(tickets, d_tickets, sizeof tickets, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_counter));
    CUDA_CHECK(cudaFree(d_tickets));

    // Who gets which ticket is up to the hardware, but each must be handed out exactly once.
    qsort(tickets, COUNTING_THREADS, sizeof *tickets, by_value);
    for (int i = 0; i < COUNTING_THREADS; i++) expected[i] = i;
    verify_unsigned("the sorted tickets", tickets, expected, COUNTING_THREADS);
    verify_number("the atomic counter", count, COUNTING_THREADS, EXACTLY);
    return count;
}

static void compare_counters(void) {
    Table *table = table_new("counter", "100,000 threads each add 1 to a counter", "with");
    double racy = count_racily();
    table_column(table, "result", "", FROM_GPU);
    table_row(table, "+=", racy);
    table_row(table, "atomicAdd", count_atomically());
    show_table(table);
    claim_at_most(FROM_GPU, "a plain += loses most updates", racy / COUNTING_THREADS, 0.5);
}

static const Lesson lesson = {
    .size_means = "bytes to count",
    .gpu_size = 1 << 30,
    .sim_size = 1 << 20,
    .bytes_per_element = 1,
    .children = {{"lost_update", lose_updates}},
};

typedef void Histogram(const unsigned char *d_bytes, unsigned *d_bins, int n);

enum { GLOBAL, PRIVATISED, WIDE, TUNED, CUB, VERSIONS };
static const struct {
    const char *name;
    Histogram *launch;
} versions[VERSIONS] = {
    {"global", launch_histogram_global}, {"privatised", launch_histogram_privatised},
    {"wide", launch_histogram_wide},     {"tuned", launch_histogram_tuned},
#ifdef HAVE_GPU
    {"CUB", launch_histogram_cub},
#endif
};

// Each input is the one before it with more bits cleared.
enum { UNIFORM, EIGHT_VALUES, ALL_ZERO, INPUTS };
static const unsigned char masks[INPUTS] = {0xFF, 0xE0, 0x00};

// The first `n` bytes of the input, and their histogram before any bits are cleared.
typedef struct {
    int n;
    unsigned bins[HISTOGRAM_BINS];
} Reference;

static Reference histogram_on_cpu(const unsigned char *bytes, int n) {
    Reference reference = {.n = n};
    for (int i = 0; i < n; i++) reference.bins[bytes[i]]++;
    return reference;
}

// Checks one version on one input, and returns its bandwidth. Counts start with its launch.
static double run(int version, int input, const unsigned char *d_bytes,
                  const Reference *reference) {
    unsigned bins[HISTOGRAM_BINS], expected[HISTOGRAM_BINS] = {0}, *d_bins = NULL;
    for (int b = 0; b < HISTOGRAM_BINS; b++) expected[b & masks[input]] += reference->bins[b];
    CUDA_CHECK(cudaMalloc((void **)&d_bins, sizeof bins));
    poison_device(d_bins, sizeof bins);

    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) versions[version].launch(d_bytes, d_bins, reference->n);
    CUDA_CHECK(cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost));
    verify_unsigned(versions[version].name, bins, expected, HISTOGRAM_BINS);
    CUDA_CHECK(cudaFree(d_bins));
    return reference->n / timer.seconds;
}

static void show_speeds(double rate[VERSIONS][INPUTS], int n) {
    Table *speed = table_new("speed", "Bytes counted each second", "version");
    table_column(speed, "uniform", "B/s", FROM_GPU);
    table_column(speed, "multiples of 32", "B/s", FROM_GPU);
    table_column(speed, "all zero", "B/s", FROM_GPU);
    for (int v = 0; v < VERSIONS && versions[v].launch; v++)
        table_row(speed, versions[v].name, rate[v][UNIFORM], rate[v][EIGHT_VALUES],
                  rate[v][ALL_ZERO]);
    show_bars(speed, "uniform");
    show_headline((Headline){"histogram", labelled("Histogram of %d uniform bytes", n), "B/s",
                             rate[TUNED][UNIFORM], "cub::DeviceHistogram", rate[CUB][UNIFORM], 1.1,
                             0});
    show_headline((Headline){"histogram_skewed", labelled("Histogram of %d equal bytes", n), "B/s",
                             rate[TUNED][ALL_ZERO], "cub::DeviceHistogram", rate[CUB][ALL_ZERO], 0,
                             0});

    claim_at_least(FROM_GPU, "privatised bins are many times as fast as global ones",
                   rate[PRIVATISED][UNIFORM] / rate[GLOBAL][UNIFORM], 4);
    claim_at_least(FROM_GPU, "global atomics are slower on one address than on 256",
                   rate[GLOBAL][UNIFORM] / rate[GLOBAL][ALL_ZERO], 1.3);
}

static void compare_histograms(unsigned char *d_bytes, const unsigned char *h_bytes, int n) {
    // The global version would need seconds for a large input, so it gets only the start of one.
    Reference whole = histogram_on_cpu(h_bytes, n);
    Reference start = histogram_on_cpu(h_bytes, n < 1 << 22 ? n : 1 << 22);
    Table *work = table_new("work", "Work to count uniform bytes", "version");
    table_column(work, "global atomics", "", FROM_COUNTS);
    table_column(work, "shared atomics", "", FROM_COUNTS);
    table_column(work, "global load requests", "", FROM_COUNTS);

    double rate[VERSIONS][INPUTS] = {{0}}, atomics[VERSIONS] = {0};
    for (int input = 0; input < INPUTS; input++) {
        if (input != UNIFORM) launch_mask_bytes(d_bytes, n, masks[input]);
        for (int v = 0; v < VERSIONS && versions[v].launch; v++) {
            rate[v][input] = run(v, input, d_bytes, v == GLOBAL ? &start : &whole);
            if (input != UNIFORM || v == CUB) continue;
            atomics[v] = counted("global_atomics");
            table_row(work, versions[v].name, atomics[v], counted("shared_atomics"),
                      counted("global_load_requests"));
        }
    }
    show_table(work);
    show_speeds(rate, n);

    int sms = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    claim_exactly(FROM_COUNTS, "global bins take an atomic for each byte", atomics[GLOBAL], n);
    claim_exactly(FROM_COUNTS, "privatised bins take one for each bin of each block",
                  atomics[PRIVATISED], 2 * sms * HISTOGRAM_BINS);
}

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    compare_counters();

    unsigned char *h_bytes = random_bytes(n, 1), *d_bytes = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_bytes, n));
    CUDA_CHECK(cudaMemcpy(d_bytes, h_bytes, n, cudaMemcpyHostToDevice));
    compare_histograms(d_bytes, h_bytes, n);

    CUDA_CHECK(cudaFree(d_bytes));
    free(h_bytes);
    return lesson_end();
}
