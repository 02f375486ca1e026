// Each kind of memory, the copies between them, symbols and pointer attributes.
#include "../support/buffers.cuh"

__device__ int device_table[COUNT] = {1, 2, 3};
__constant__ int constant_table[COUNT];
__managed__ int managed_total = 7;

__global__ void use_symbols(void) {
    device_table[threadIdx.x] += constant_table[threadIdx.x];
    atomicAdd(&managed_total, device_table[threadIdx.x]);
}

__global__ void add_rows(char *rows, size_t pitch) {
    ((int *)(rows + blockIdx.x * pitch))[threadIdx.x] += (int)(100 * blockIdx.x + threadIdx.x);
}

static void print_attributes(const char *name, const void *pointer) {
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, pointer));
    printf("%s: type %d, on the device %d, on the host %d\n", name, attributes.type,
           attributes.devicePointer != NULL, attributes.hostPointer == pointer);
}

static void device_memory(void) {
    int *d_first = filled_buffer(10), *d_second = filled_buffer(500), host[COUNT], other[COUNT];
    VALUE((size_t)d_second % 256);
    print_attributes("device", d_first + 5);
    print_attributes("pageable", host);
    CHECK(cudaMemset((char *)d_first + 3, 0x1a5, 10));
    print_device("cudaMemset", d_first);
    CHECK(cudaMemcpy(d_second + 7, d_first, 41, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpy(host, d_second, BYTES, cudaMemcpyDefault));
    CHECK(cudaMemcpy(other, host, BYTES, cudaMemcpyHostToHost));
    print_host("three directions", other);
    CHECK(cudaMemcpyAsync(d_first, host, BYTES, cudaMemcpyHostToDevice));
    host[0] = -1; // a pageable source is staged before the call returns
    CHECK(cudaMemcpyAsync(other, d_first, BYTES, cudaMemcpyDeviceToHost));
    CHECK(cudaStreamSynchronize(0));
    print_host("asynchronous and pageable", other);
    CHECK(cudaFree(d_first));
    CHECK(cudaFree(d_second));
}

static void use_mapped(const char *name, int *host) {
    int *mapped;
    CHECK(cudaHostGetDevicePointer(&mapped, host, 0));
    for (int i = 0; i < COUNT; i++) host[i] = i * i;
    scale_and_add<<<1, COUNT>>>(mapped, 1);
    CHECK(cudaDeviceSynchronize());
    print_host(name, host);
    print_attributes(name, host + 1);
}

static void host_memory(void) {
    int *pinned, *mapped, *registered = (int *)aligned_alloc(4096, 4096);
    unsigned flags;
    CHECK(cudaMallocHost(&pinned, BYTES));
    CHECK(cudaHostAlloc(&mapped, BYTES, cudaHostAllocMapped | cudaHostAllocPortable));
    CHECK(cudaHostRegister(registered, 4096, cudaHostRegisterMapped));
    CHECK(cudaHostGetFlags(&flags, mapped));
    VALUE(flags & cudaHostAllocMapped);
    use_mapped("pinned", pinned);
    use_mapped("mapped", mapped);
    use_mapped("registered", registered);
    CHECK(cudaHostUnregister(registered));
    print_attributes("unregistered", registered);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFreeHost(mapped));
    free(registered);
}

static void managed_memory(void) {
    int *managed;
    CHECK(cudaMallocManaged(&managed, BYTES));
    print_attributes("managed", managed);
    CHECK(cudaMemset(managed, 1, BYTES));
    CHECK(cudaDeviceSynchronize());
    managed[3] = 3;
#if CUDART_VERSION >= 13000
    const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
#else
    const int device = 0;
#endif
    CHECK(cudaMemAdvise(managed, BYTES, cudaMemAdviseSetPreferredLocation, device));
#if CUDART_VERSION >= 13000
    CHECK(cudaMemPrefetchAsync(managed, BYTES, device, 0));
#else
    CHECK(cudaMemPrefetchAsync(managed, BYTES, device));
#endif
    scale_and_add<<<1, COUNT>>>(managed, 2);
    CHECK(cudaDeviceSynchronize());
    print_host("managed", managed);
    CHECK(cudaFree(managed));
}

static void pitched_memory(void) {
    int host[8][12] = {{0}};
    char *rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&rows, &pitch, 10 * sizeof(int), 8));
    VALUE(pitch);
    CHECK(cudaMemset2D(rows, pitch, 2, 10 * sizeof(int), 8));
    CHECK(cudaMemcpy2D(rows + pitch, pitch, host, sizeof host[0], 12, 3, cudaMemcpyHostToDevice));
    add_rows<<<8, 10>>>(rows, pitch);
    CHECK(cudaMemcpy2DAsync(host, sizeof host[0], rows, pitch, 40, 8, cudaMemcpyDeviceToHost));
    CHECK(cudaDeviceSynchronize());
    print_host("pitched", host);
    CHECK(cudaFree(rows));
}

static void pitched_volume(void) {
    int host[2][4][12] = {{{0}}};
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(10 * sizeof(int), 4, 2);
    copy.dstPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 12, 4);
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMalloc3D(&copy.srcPtr, copy.extent));
    CHECK(cudaMemset3D(copy.srcPtr, 1, copy.extent));
    add_rows<<<8, 10>>>((char *)copy.srcPtr.ptr, copy.srcPtr.pitch);
    CHECK(cudaMemcpy3D(&copy));
    print_host("volume", host);
    CHECK(cudaFree(copy.srcPtr.ptr));
}

static void stream_ordered_memory(void) {
    int host[COUNT], *d_values;
    cudaStream_t stream;
    cudaMemPool_t pool;
    unsigned long long threshold = 1 << 20;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    CHECK(cudaMallocAsync(&d_values, BYTES, stream));
    CHECK(cudaMemsetAsync(d_values, 1, BYTES, stream));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_values, 4);
    CHECK(cudaMemcpyAsync(host, d_values, BYTES, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaFreeAsync(d_values, stream));
    CHECK(cudaStreamSynchronize(stream));
    print_host("stream-ordered", host);
    CHECK(cudaStreamDestroy(stream));
}

static void symbols(void) {
    int host[COUNT] = {40, 50, 60}, *address;
    size_t size;
    CHECK(cudaMemcpyToSymbol(constant_table, host, 12, 8));
    CHECK(cudaMemcpyToSymbolAsync(device_table, host, 4, 20));
    managed_total += 1;
    use_symbols<<<1, COUNT>>>();
    CHECK(cudaMemcpyFromSymbolAsync(host, device_table, BYTES - 4, 4));
    CHECK(cudaDeviceSynchronize());
    print_host("symbols", host);
    VALUE(managed_total);
    CHECK(cudaGetSymbolSize(&size, constant_table));
    VALUE(size);
    CHECK(cudaGetSymbolAddress((void **)&address, device_table));
    scale_and_add<<<1, COUNT>>>(address, 5);
    print_device("symbol by address", address);
    print_attributes("symbol", address);
}

int main(void) {
    device_memory();
    host_memory();
    managed_memory();
    pitched_memory();
    pitched_volume();
    stream_ordered_memory();
    symbols();
    return 0;
}
