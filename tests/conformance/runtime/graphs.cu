// Graphs made by stream capture.
#include "../support/buffers.cuh"

static cudaStream_t stream;

__global__ void add(int *sums, const int *addends) {
    sums[threadIdx.x] += addends[threadIdx.x];
}

static void count_call(void *calls) {
    ++*(int *)calls;
}

static int capture_status(cudaStream_t of) {
    cudaStreamCaptureStatus status;
    CHECK(cudaStreamIsCapturing(of, &status));
    return status;
}

static cudaGraphExec_t finish_capture(void) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    size_t nodes;
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphGetNodes(graph, NULL, &nodes));
    VALUE(nodes);
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphDestroy(graph)); // the executable graph outlives it
    return executable;
}

static void launch_and_destroy(cudaGraphExec_t executable, int times) {
    for (int i = 0; i < times; i++) CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaStreamSynchronize(stream));
}

static void chain(void) {
    int *d_values = filled_buffer(1), *pinned, calls = 0;
    CHECK(cudaMallocHost(&pinned, BYTES));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    VALUE(capture_status(stream));
    CHECK(cudaMemcpyAsync(d_values, pinned, BYTES, cudaMemcpyHostToDevice, stream));
    CHECK(cudaMemsetAsync(d_values, 0, 8, stream));
    for (int i = 0; i < 3; i++) scale_and_add<<<1, COUNT, 0, stream>>>(d_values, i);
    CHECK(cudaMemcpyAsync(pinned, d_values, BYTES, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaLaunchHostFunc(stream, count_call, &calls));
    cudaGraphExec_t executable = finish_capture();
    VALUE(capture_status(stream));
    print_device("capture runs nothing", d_values);
    for (int i = 0; i < COUNT; i++) pinned[i] = 2 * i; // read at launch, not at capture
    launch_and_destroy(executable, 3);
    print_host("three launches", pinned);
    VALUE(calls);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(d_values));
}

static void fork_and_join(void) {
    int *d_left = filled_buffer(1), *d_right = filled_buffer(1000);
    cudaStream_t side;
    cudaEvent_t forked, joined;
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&forked));
    CHECK(cudaEventCreate(&joined));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    add<<<1, COUNT, 0, stream>>>(d_right, d_left);
    CHECK(cudaEventRecord(forked, stream));
    CHECK(cudaStreamWaitEvent(side, forked));
    VALUE(capture_status(side));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_left, 1);
    scale_and_add<<<1, COUNT, 0, side>>>(d_right, 2);
    CHECK(cudaEventRecord(joined, side));
    CHECK(cudaStreamWaitEvent(stream, joined));
    add<<<1, COUNT, 0, stream>>>(d_left, d_right);
    launch_and_destroy(finish_capture(), 2);
    VALUE(capture_status(side));
    print_device("fork and join", d_left);
    CHECK(cudaEventDestroy(forked));
    CHECK(cudaEventDestroy(joined));
    CHECK(cudaStreamDestroy(side));
    CHECK(cudaFree(d_left));
    CHECK(cudaFree(d_right));
}

static void update(void) {
    int *d_values = filled_buffer(1);
    cudaGraph_t graph;
    cudaGraphExecUpdateResultInfo result;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_values, 1);
    cudaGraphExec_t executable = finish_capture();
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_values, 50);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphExecUpdate(executable, graph, &result));
    VALUE(result.result);
    launch_and_destroy(executable, 1);
    print_device("updated", d_values);
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaFree(d_values));
}

int main(void) {
    CHECK(cudaStreamCreate(&stream));
    chain();
    fork_and_join();
    update();
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launch_and_destroy(finish_capture(), 1);
    CHECK(cudaStreamDestroy(stream));
    return 0;
}
