// Lesson 15: cut a job into chunks, so that copies in, kernels and copies out run at once.
#include "common/lesson.h"
#include "kernels/scramble.h"
#include "lessons/15_streams/pipeline.h"

#include <string.h>

enum { CHUNKS = 16, TRIAL_ROUNDS = 500, UNTIMED_ROUNDS = 8 };

static Streams streams_new(void) {
    //! [create]
    Streams streams;
    CUDA_CHECK(cudaStreamCreate(&streams.in));
    CUDA_CHECK(cudaStreamCreate(&streams.compute));
    CUDA_CHECK(cudaStreamCreate(&streams.out));
    //! [create]
    return streams;
}

static void streams_free(Streams streams) {
    CUDA_CHECK(cudaStreamDestroy(streams.in));
    CUDA_CHECK(cudaStreamDestroy(streams.compute));
    CUDA_CHECK(cudaStreamDestroy(streams.out));
}

static double time_stage(void (*stage)(Job, cudaStream_t), Job job) {
    Timer timer = {.clock = UNTIL_DONE};
    while (timing(&timer)) stage(job, NULL);
    return timer.seconds;
}

// The rounds that make the kernel take as long as the copy in, on this card.
static int balanced_rounds(Job job) {
    if (on_simulator() || lesson_is_quick()) return UNTIMED_ROUNDS;
    memset(job.h_in, 1, job.n * sizeof(unsigned));
    job.rounds = TRIAL_ROUNDS;
    double copy = time_stage(copy_in, job);
    return (int)ceil(TRIAL_ROUNDS * copy / time_stage(compute, job));
}

// Shows each stage alone. Returns the time of the slowest.
static double show_stages(Job job, Streams streams) {
    double in = time_stage(copy_in, job);
    double kernel = time_stage(compute, job);
    double out = time_stage(copy_out, job);
    Timer both = {.clock = UNTIL_DONE};
    while (timing(&both)) {
        copy_in(job, streams.in);
        copy_out(job, streams.out);
    }
    Table *table = table_new("stages", "The stages, each on the whole array", "");
    table_column(table, "time", "s", FROM_GPU);
    table_row(table, "copy in", in);
    table_row(table, "kernel", kernel);
    table_row(table, "copy out", out);
    table_row(table, "both copies at once", both.seconds);
    show_bars(table, "time");
    return fmax(kernel, fmax(in, out));
}

typedef struct {
    double queued, done; // seconds until the host is free again, and until the GPU is
} Times;

// Checks one run from poisoned arrays, where a stage that starts early shows, then times it.
static Times time_pipeline(Job job, int chunks, Streams streams, const unsigned *expected) {
    size_t bytes = job.n * sizeof(unsigned);
    poison_device(job.d_in, bytes);
    poison_device(job.d_out, bytes);
    memset(job.h_out, 0xFF, bytes);
    counts_start();
    queue_pipeline(job, chunks, streams);
    CUDA_CHECK(cudaDeviceSynchronize()); // waits for every stream
    verify_unsigned("the pipeline's result", job.h_out, expected, job.n);
    if (on_simulator()) return (Times){NAN, NAN};

    Timer done = {.clock = UNTIL_DONE}, queued = {.clock = UNTIL_RETURN, .once = true};
    while (timing(&done)) queue_pipeline(job, chunks, streams);
    while (timing(&queued)) queue_pipeline(job, chunks, streams);
    return (Times){queued.seconds, done.seconds};
}

static Times time_pageable(Job job, Streams streams, const unsigned *expected) {
    size_t bytes = job.n * sizeof(unsigned);
    job.h_in = memcpy(poisoned_memory(bytes), job.h_in, bytes);
    job.h_out = poisoned_memory(bytes);
    Times times = time_pipeline(job, CHUNKS, streams, expected);
    free(job.h_in);
    free(job.h_out);
    return times;
}

// Adds a row to the main table. Returns its speed-up.
static double add_way(Table *table, const char *name, Times times, Times serial) {
    table_row(table, name, times.queued, times.done, serial.done / times.done);
    return serial.done / times.done;
}

static void show_chunk_counts(Job job, Streams streams, const unsigned *expected, double serial,
                              double slowest) {
    Table *table = table_new("chunks", "Speed-up against the number of chunks", "chunks");
    table_column(table, "predicted", "x", FROM_GPU);
    table_column(table, "measured", "x", FROM_GPU);
    table_column(table, "launches", "", FROM_COUNTS);
    table_column(table, "copied", "B", FROM_COUNTS);
    for (int chunks = 1; chunks <= (lesson_is_quick() ? 4 : 1024); chunks *= 4) {
        double predicted = slowest + (serial - slowest) / chunks;
        double measured = time_pipeline(job, chunks, streams, expected).done;
        table_row(table, labelled("%d", chunks), serial / predicted, serial / measured,
                  counted("launches"),
                  counted("bytes_host_to_device") + counted("bytes_device_to_host"));
    }
    show_bars(table, "measured");
}

// A deliberate mistake, run only with `--child missing_wait`: three streams, and no events.
static int leave_out_waits(const char *argument) {
    (void)argument;
    Job job = job_new(on_simulator() ? 1 << 10 : 1 << 22, UNTIMED_ROUNDS);
    unsigned *expected = poisoned_memory(job.n * sizeof(unsigned));
    scramble_example(job.h_in, expected, job.n, job.rounds);
    Streams streams = streams_new();
    poison_device(job.d_in, job.n * sizeof(unsigned));
    compute(job, NULL); // a kernel's first launch is slow enough to hide the mistake
    CUDA_CHECK(cudaDeviceSynchronize());

    copy_in(job, streams.in);
    compute(job, streams.compute);
    copy_out(job, streams.out);
    CUDA_CHECK(cudaDeviceSynchronize());
    verify_unsigned("the result without waits", job.h_out, expected, job.n);

    streams_free(streams);
    job_free(job);
    free(expected);
    return 0;
}

static const Lesson lesson = {
    .size_means = "values to scramble",
    .gpu_size = 1 << 25,
    .sim_size = 1 << 17,
    .bytes_per_element = 3 * sizeof(unsigned), // two arrays on the device, five on the host
    .children = {{"missing_wait", leave_out_waits}},
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    Job job = job_new(n, 0);
    job.rounds = balanced_rounds(job);
    unsigned *expected = poisoned_memory(n * sizeof(unsigned));
    scramble_example(job.h_in, expected, n, job.rounds);

    Streams three = streams_new();
    Streams one = {three.in, three.in, three.in};
    Streams with_default = {three.in, NULL, three.out}; // NULL is the default stream

    int engines = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&engines, cudaDevAttrAsyncEngineCount, 0));
    show_figure("engines", "Copy engines", engines, "", FROM_GPU);
    show_figure("rounds", "Rounds that balance the stages", job.rounds, "", FROM_GPU);
    double slowest = show_stages(job, three);

    Table *ways = table_new("ways", "The whole job: in one piece, then in 16 chunks", "");
    table_column(ways, "host busy", "s", FROM_GPU);
    table_column(ways, "all done", "s", FROM_GPU);
    table_column(ways, "speed-up", "x", FROM_GPU);
    Times serial = time_pipeline(job, 1, one, expected);
    add_way(ways, "one piece", serial, serial);
    double in_one = add_way(ways, "one stream", time_pipeline(job, CHUNKS, one, expected), serial);
    Times overlapped = time_pipeline(job, CHUNKS, three, expected);
    double copied = counted("bytes_host_to_device") + counted("bytes_device_to_host");
    double in_three = add_way(ways, "three streams", overlapped, serial);
    double in_default = add_way(ways, "kernel in the default stream",
                                time_pipeline(job, CHUNKS, with_default, expected), serial);
    add_way(ways, "pageable host memory", time_pageable(job, three, expected), serial);
    show_bars(ways, "speed-up");

    show_timeline("overlapped", "Three streams", job, three);
    show_timeline("default", "The kernel in the default stream", job, with_default);
    show_chunk_counts(job, three, expected, serial.done, slowest);

    double bytes = (double)n * sizeof(unsigned);
    show_headline((Headline){.id = "overlap",
                             .what = labelled("Copy and compute overlapped, %d values", n),
                             .unit = "B/s",
                             .ours = bytes / overlapped.done,
                             .baseline_name = "the serial version",
                             .baseline = bytes / serial.done,
                             .at_least = 2});

    claim_exactly(FROM_COUNTS, "the pipeline still copies every byte once each way", copied,
                  2 * bytes);
    claim_at_most(FROM_GPU, "chunks in one stream gain nothing", in_one, 1.1);
    if (engines >= 2 || on_simulator()) {
        claim_at_least(FROM_GPU, "three streams overlap the stages", in_three, 1.5);
        claim_at_least(FROM_GPU, "the default stream spoils that", in_three / in_default, 1.15);
    } else {
        claim_skip("three streams overlap the stages", "this card cannot copy both ways at once");
    }

    streams_free(three);
    job_free(job);
    free(expected);
    return lesson_end();
}
