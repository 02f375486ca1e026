// What the runtime answers to misuse of host memory, pitches, attributes and stream capture.
#include "../support/buffers.cuh"

__global__ void __launch_bounds__(64) bounded(void) {}
__device__ int table[4];

static void host_memory(int *device) {
    int *pinned, *mapped, *none, *pageable = (int *)aligned_alloc(4096, 4096);
    CHECK(cudaMallocHost(&pinned, BYTES));
    TRY(cudaFree(pinned));
    TRY(cudaFreeHost(device));
    TRY(cudaFreeHost(pageable));
    TRY(cudaFreeHost(NULL));
    TRY(cudaHostGetDevicePointer(&mapped, pageable, 0));
    TRY(cudaHostUnregister(pageable));
    TRY(cudaHostRegister(pageable, 4096, 0));
    TRY(cudaHostRegister(pageable, 4096, 0));
    TRY(cudaHostUnregister(pageable));
    TRY(cudaHostRegister(NULL, 4096, 0));
    TRY(cudaMallocHost(&none, 0));
    TRY(cudaMallocManaged(&none, 0));
    TRY(cudaMallocManaged(&none, 16, 77));
    TRY(cudaMalloc((void **)NULL, 16));
    TRY(cudaFreeHost(pinned));
    free(pageable);
}

static void copies(int *device) {
    int host[2 * COUNT] = {0};
    size_t size;
    TRY(cudaMemcpy(device, host, 16, (cudaMemcpyKind)9));
    TRY(cudaMemcpy(host, device + 1, BYTES, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyAsync(device, host, BYTES + 1, cudaMemcpyHostToDevice));
    TRY(cudaMemset(device, 0, BYTES + 1));
    TRY(cudaMemset(NULL, 0, 0));
    TRY(cudaMemcpy2D(device, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2D(device, BYTES, host, 16, 16, 2, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyToSymbol(table, host, 8, 12));
    TRY(cudaMemcpyToSymbol(table, host, 8, 0, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyFromSymbol(host, table, 20));
    TRY(cudaGetSymbolSize(&size, host));
}

static void attributes_and_flags(void) {
    cudaDeviceProp properties;
    cudaStream_t stream;
    cudaEvent_t event;
    int value;
    TRY(cudaGetDeviceProperties(&properties, 99));
    TRY(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, -1));
    TRY(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)0, 0));
    TRY(cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    TRY(cudaStreamCreateWithFlags(&stream, 77));
    TRY(cudaEventCreateWithFlags(&event, 1 << 20));
    TRY(cudaEventRecord(NULL));
    TRY(cudaStreamDestroy(NULL));
    bounded<<<1, 65>>>();
    show_status(cudaGetLastError(), "launch beyond __launch_bounds__");
    bounded<<<1, 0>>>();
    TRY(cudaSetDevice(99)); // the later error replaces the earlier
    SHOW(cudaGetLastError());
}

// Shows what a call answers during capture, and whether the capture survives it.
#define CAPTURING(call)                                                 \
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)); \
    TRY(call);                                                          \
    end_capture(stream)

static void end_capture(cudaStream_t stream) {
    cudaGraph_t graph = NULL;
    TRY(cudaStreamEndCapture(stream, &graph));
    if (graph) CHECK(cudaGraphDestroy(graph));
}

static void capture(int *device) {
    cudaStream_t stream, side;
    cudaEvent_t event;
    int host, *none;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&event));
    end_capture(stream);
    TRY(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    CAPTURING(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CAPTURING(cudaStreamSynchronize(stream));
    CAPTURING(cudaStreamQuery(stream));
    CAPTURING(cudaDeviceSynchronize());
    CAPTURING(cudaMalloc(&none, 16));
    CAPTURING(cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost));

    puts("a fork that never joins:");
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(event, stream));
    CHECK(cudaStreamWaitEvent(side, event));
    fill<<<1, COUNT, 0, side>>>(device, 0);
    end_capture(stream);
}

int main(void) {
    int *device = filled_buffer(0);
    host_memory(device);
    copies(device);
    attributes_and_flags();
    capture(device);
    TRY(cudaFree(device));
    return 0;
}
