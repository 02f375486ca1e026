// Built with --default-stream per-thread, so that stream 0 is each host thread's own.
#include "../support/buffers.cuh"

#include <pthread.h>

enum { THREADS = 3 };

static int results[THREADS][COUNT];
static unsigned long long ids[THREADS];

static void *work(void *argument) {
    int index = (int)(size_t)argument, *d_values;
    CHECK(cudaMallocAsync(&d_values, BYTES, 0));
    CHECK(cudaMemset(d_values, index, BYTES));
    scale_and_add<<<1, COUNT>>>(d_values, 1);
    scale_and_add<<<1, COUNT, 0, cudaStreamPerThread>>>(d_values, 2);
    CHECK(cudaMemcpy2D(results[index], 16, d_values, 16, 16, BYTES / 16, cudaMemcpyDeviceToHost));
    CHECK(cudaFreeAsync(d_values, 0));
    CHECK(cudaStreamGetId(0, &ids[index]));
    CHECK(cudaStreamSynchronize(0));
    return NULL;
}

static void threads(void) {
    pthread_t workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) pthread_create(&workers[i], NULL, work, (void *)i);
    for (size_t i = 0; i < THREADS; i++) pthread_join(workers[i], NULL);
    print_host("threads", results, sizeof results);
    unsigned long long own, named, legacy;
    CHECK(cudaStreamGetId(0, &own));
    CHECK(cudaStreamGetId(cudaStreamPerThread, &named));
    CHECK(cudaStreamGetId(cudaStreamLegacy, &legacy));
    VALUE(own == named);
    VALUE(own == legacy);
    VALUE(own == ids[0]);
}

// The legacy stream still waits for it, and it for the legacy stream.
static void with_the_legacy_stream(int *d_values) {
    scale_and_add<<<1, COUNT>>>(d_values, 1);
    scale_and_add<<<1, COUNT, 0, cudaStreamLegacy>>>(d_values, 2);
    scale_and_add<<<1, COUNT>>>(d_values, 3);
    print_device("with the legacy stream", d_values);
}

// Unlike the legacy stream, it can be captured, and used while another stream is.
static void captures(int *d_values) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStream_t other;
    CHECK(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    scale_and_add<<<1, COUNT>>>(d_values, 4);
    CHECK(cudaMemsetAsync(d_values, 0, 8));
    CHECK(cudaStreamEndCapture(0, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamCreate(&other));
    CHECK(cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < 2; i++) CHECK(cudaGraphLaunch(executable, 0));
    CHECK(cudaStreamEndCapture(other, &graph));
    print_device("captured", d_values);
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaStreamDestroy(other));
}

int main(void) {
    int *d_values = filled_buffer(1);
    threads();
    with_the_legacy_stream(d_values);
    captures(d_values);
    CHECK(cudaFree(d_values));
    return 0;
}
