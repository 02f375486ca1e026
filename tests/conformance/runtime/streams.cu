// Streams, events, host functions and callbacks.
#include "../support/buffers.cuh"

static void double_first(void *values) {
    *(int *)values *= 2;
}

static void note_status(cudaStream_t, cudaError_t status, void *note) {
    *(int *)note = 100 + status;
}

static void properties(void) {
    cudaStream_t stream;
    int least, greatest, priority;
    unsigned flags;
    CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    VALUE(least == 0 && greatest < 0);
    CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -1000));
    CHECK(cudaStreamGetPriority(stream, &priority));
    CHECK(cudaStreamGetFlags(stream, &flags));
    VALUE(priority == greatest);
    VALUE(flags);
    SHOW(cudaStreamQuery(stream));
    CHECK(cudaStreamDestroy(stream));
}

static void ordering(void) {
    int *d_values = filled_buffer(0);
    cudaStream_t blocking, independent;
    cudaEvent_t event;
    CHECK(cudaStreamCreate(&blocking));
    CHECK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming | cudaEventBlockingSync));
    scale_and_add<<<1, COUNT, 0, blocking>>>(d_values, 1);
    scale_and_add<<<1, COUNT>>>(d_values, 2);
    scale_and_add<<<1, COUNT, 0, cudaStreamPerThread>>>(d_values, 3);
    scale_and_add<<<1, COUNT, 0, cudaStreamLegacy>>>(d_values, 4);
    print_device("ordered by the default stream", d_values);

    CHECK(cudaStreamWaitEvent(independent, event)); // never recorded, so nothing to wait for
    for (int round = 0; round < 3; round++) {       // a wait takes the event's latest record
        scale_and_add<<<1, COUNT, 0, independent>>>(d_values, round);
        CHECK(cudaEventRecord(event, independent));
        CHECK(cudaStreamWaitEvent(blocking, event));
        scale_and_add<<<1, COUNT, 0, blocking>>>(d_values, -round);
        CHECK(cudaEventRecord(event, blocking));
        CHECK(cudaStreamWaitEvent(independent, event));
    }
    CHECK(cudaEventDestroy(event)); // what is queued still runs
    CHECK(cudaStreamDestroy(blocking));
    CHECK(cudaStreamSynchronize(independent));
    print_device("ordered by events", d_values);
    CHECK(cudaStreamDestroy(independent));
    CHECK(cudaFree(d_values));
}

static void host_work(void) {
    int *d_values = filled_buffer(21), *pinned, note = 0;
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMallocHost(&pinned, BYTES));
    CHECK(cudaMemcpyAsync(pinned, d_values, BYTES, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaLaunchHostFunc(stream, double_first, pinned));
    CHECK(cudaMemcpyAsync(d_values, pinned, BYTES, cudaMemcpyHostToDevice, stream));
    CHECK(cudaStreamAddCallback(stream, note_status, &note, 0));
    CHECK(cudaStreamSynchronize(stream));
    VALUE(pinned[0]);
    VALUE(note);
    print_device("after a host function", d_values);
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(d_values));
}

static void timing_and_polling(void) {
    int *d_values = filled_buffer(0);
    cudaEvent_t start, stop;
    float forwards, backwards;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventRecord(start));
    scale_and_add<<<1, COUNT>>>(d_values, 1);
    CHECK(cudaEventRecord(stop));
    while (cudaEventQuery(stop) == cudaErrorNotReady) continue;
    SHOW(cudaGetLastError());
    SHOW(cudaEventQuery(start));
    CHECK(cudaEventElapsedTime(&forwards, start, stop));
    CHECK(cudaEventElapsedTime(&backwards, stop, start));
    VALUE(forwards > 0);
    VALUE(backwards < 0);
    scale_and_add<<<1, COUNT>>>(d_values, 2);
    while (cudaStreamQuery(0) == cudaErrorNotReady) continue;
    print_device("after polling", d_values);
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    CHECK(cudaFree(d_values));
}

int main(void) {
    properties();
    ordering();
    host_work();
    timing_and_polling();
    return 0;
}
