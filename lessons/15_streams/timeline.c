// The pipeline again, with a timed event before and after every stage, to draw what ran when.
#include "common/lesson.h"
#include "lessons/15_streams/pipeline.h"

enum { CHUNKS = 6, STAGES = 3 };

typedef struct {
    cudaEvent_t start, end;
} Span;

static const struct {
    const char *name;
    void (*queue)(Job, cudaStream_t);
} stages[STAGES] = {{"copy in", copy_in}, {"kernel", compute}, {"copy out", copy_out}};

static void queue_chunk(Job chunk, Streams streams, const Span spans[STAGES]) {
    cudaStream_t stream_of[STAGES] = {streams.in, streams.compute, streams.out};
    for (int stage = 0; stage < STAGES; stage++) {
        cudaStream_t stream = stream_of[stage];
        if (stage > 0) CUDA_CHECK(cudaStreamWaitEvent(stream, spans[stage - 1].end, 0));
        CUDA_CHECK(cudaEventRecord(spans[stage].start, stream));
        stages[stage].queue(chunk, stream);
        CUDA_CHECK(cudaEventRecord(spans[stage].end, stream));
    }
}

void show_timeline(const char *id, const char *title, Job job, Streams streams) {
    int chunks = job.n < CHUNKS ? job.n : CHUNKS;
    Span spans[CHUNKS][STAGES] = {0};
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        for (int stage = 0; stage < STAGES; stage++) {
            CUDA_CHECK(cudaEventCreate(&spans[chunk][stage].start));
            CUDA_CHECK(cudaEventCreate(&spans[chunk][stage].end));
        }
    }
    for (int pass = 0; pass < 2; pass++) { // the first is a warm-up
        for (int chunk = 0; chunk < chunks; chunk++)
            queue_chunk(chunk_of(job, chunk, chunks), streams, spans[chunk]);
        CUDA_CHECK(cudaDeviceSynchronize());
    }

    Table *timeline = timeline_new(id, title);
    cudaEvent_t origin = spans[0][0].start;
    for (int chunk = 0; chunk < chunks; chunk++) {
        for (int stage = 0; stage < STAGES; stage++) {
            Span span = spans[chunk][stage];
            timeline_span(timeline, labelled("chunk %d", chunk + 1), stages[stage].name,
                          seconds_between(origin, span.start), seconds_between(origin, span.end));
        }
    }
    show_table(timeline);

    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        for (int stage = 0; stage < STAGES; stage++) {
            CUDA_CHECK(cudaEventDestroy(spans[chunk][stage].start));
            CUDA_CHECK(cudaEventDestroy(spans[chunk][stage].end));
        }
    }
}
