// Arrive-and-wait barriers, the copies and pipelines that are built on them, and grid barriers.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

#include "../support/buffers.cuh"

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

// A barrier has a constructor. nvcc only warns of that in shared memory, but clang-tidy refuses it.
#ifdef __NVCC__
#pragma nv_diag_suppress static_var_with_dynamic_init
#define SHARED_OBJECT __shared__
#else
#define SHARED_OBJECT
#endif

enum { THREADS = 96, TILES = 7, BLOCKS = 6, ALL = THREADS * TILES * BLOCKS };

static __device__ const int *tile_of(const int *in, int tile) {
    return in + (blockIdx.x * TILES + tile) * THREADS;
}

static __device__ void give(int *out, unsigned value) {
    out[blockIdx.x * THREADS + threadIdx.x] = (int)value;
}

static __device__ unsigned with_opposite(unsigned sum, const int *tile) {
    return 3 * sum + tile[THREADS - 1 - threadIdx.x];
}

static __device__ bool parity_has_passed(__mbarrier_t *barrier, unsigned parity) {
    unsigned passed;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2;"
                 "selp.b32 %0, 1, 0, p; }"
                 : "=r"(passed)
                 : "r"((unsigned)__cvta_generic_to_shared(barrier)), "r"(parity)
                 : "memory");
    return passed;
}

__global__ void count_by_hand() {
    __shared__ __mbarrier_t barrier;
    __mbarrier_init(&barrier, 6);
    printf("new: parities %d %d\n", parity_has_passed(&barrier, 0), parity_has_passed(&barrier, 1));
    __mbarrier_token_t first, second;
    const unsigned address = (unsigned)__cvta_generic_to_shared(&barrier);
    asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;" : "=l"(first) : "r"(address));
    asm volatile("mbarrier.arrive_drop.noComplete.shared.b64 %0, [%1], 3;"
                 : "=l"(second)
                 : "r"(address));
    unsigned pending[2];
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(pending[0]) : "l"(first));
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(pending[1]) : "l"(second));
    printf("pending %u, then %u; passed %d\n", pending[0], pending[1],
           __mbarrier_test_wait(&barrier, first));
    for (int i = 0; i < 7; i++) {
        __mbarrier_token_t token =
            i == 2 ? __mbarrier_arrive_and_drop(&barrier) : __mbarrier_arrive(&barrier);
        printf("arrival %d: passed %d, parities %d %d\n", i, __mbarrier_test_wait(&barrier, token),
               parity_has_passed(&barrier, 0), parity_has_passed(&barrier, 1));
    }
    __mbarrier_inval(&barrier);
}

__global__ void arrive_then_wait(const int *in, int *out) {
    SHARED_OBJECT Barrier barrier;
    __shared__ int tile[THREADS];
    if (threadIdx.x == 0) init(&barrier, THREADS);
    __syncthreads();
    unsigned sum = 0;
    for (int t = 0; t < TILES; t++) {
        tile[threadIdx.x] = tile_of(in, t)[threadIdx.x];
        Barrier::arrival_token token = barrier.arrive();
        sum += t;
        barrier.wait(std::move(token)); // NOLINT(performance-move-const-arg): it takes an rvalue
        sum = with_opposite(sum, tile);
        barrier.arrive_and_wait();
    }
    give(out, sum);
}

__global__ void drop_out(const int *in, int *out) {
    SHARED_OBJECT Barrier barrier;
    __shared__ int sums[THREADS];
    if (threadIdx.x == 0) init(&barrier, THREADS);
    __syncthreads();
    unsigned sum = sums[threadIdx.x] = tile_of(in, 0)[threadIdx.x];
    for (unsigned half = THREADS / 2; half >= 3; half /= 2) {
        if (threadIdx.x >= half) {
            barrier.arrive_and_drop();
            break;
        }
        barrier.arrive_and_wait();
        sum = sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    give(out, sum);
}

// The first 16 lanes fill two buffers in turn, and all the other threads read them.
__global__ void producer_and_consumers(const int *in, int *out) {
    SHARED_OBJECT Barrier empty[2], full[2];
    __shared__ int tiles[2][THREADS];
    if (threadIdx.x < 2) init(&empty[threadIdx.x], THREADS), init(&full[threadIdx.x], THREADS);
    __syncthreads();
    unsigned sum = 0;
    if (threadIdx.x < 16) {
        for (int t = 0; t < TILES; t++) {
            empty[t % 2].arrive_and_wait();
            for (int i = threadIdx.x; i < THREADS; i += 16) tiles[t % 2][i] = tile_of(in, t)[i];
            (void)full[t % 2].arrive();
        }
    } else {
        (void)empty[0].arrive(), (void)empty[1].arrive();
        for (int t = 0; t < TILES; t++) {
            full[t % 2].arrive_and_wait();
            sum = with_opposite(sum, tiles[t % 2]);
            (void)empty[t % 2].arrive();
        }
    }
    give(out, sum);
}

__global__ void copy_with_barrier(const int *in, int *out) {
    SHARED_OBJECT Barrier barrier;
    __shared__ alignas(16) int tile[THREADS];
    cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, THREADS);
    block.sync();
    unsigned sum = 0;
    for (int t = 0; t < TILES; t++) {
        if (t % 2)
            cuda::memcpy_async(block, tile, tile_of(in, t), sizeof tile, barrier);
        else if (threadIdx.x == 40)
            cuda::memcpy_async(tile, tile_of(in, t), cuda::aligned_size_t<16>(sizeof tile),
                               barrier);
        barrier.arrive_and_wait();
        sum = with_opposite(sum, tile);
        block.sync();
    }
    give(out, sum);
}

template <bool has_roles> __global__ void pipeline(const int *in, int *out) {
    enum { STAGES = 3 };
    SHARED_OBJECT cuda::pipeline_shared_state<cuda::thread_scope_block, STAGES> state;
    __shared__ int tiles[STAGES][THREADS];
    cg::thread_block block = cg::this_thread_block();
    const bool produces = !has_roles || threadIdx.x < 32, consumes = !has_roles || !produces;
    auto pipe =
        has_roles ? cuda::make_pipeline(block, &state, 32) : cuda::make_pipeline(block, &state);
    unsigned sum = 0;
    for (int t = 0, fetched = 0; t < TILES; t++) {
        for (; produces && fetched < TILES && fetched < t + STAGES; fetched++) {
            pipe.producer_acquire();
            for (int i = threadIdx.x; i < THREADS; i += has_roles ? 32 : THREADS)
                cuda::memcpy_async(&tiles[fetched % STAGES][i], tile_of(in, fetched) + i,
                                   sizeof(int), pipe);
            pipe.producer_commit();
        }
        if (!consumes) continue;
        pipe.consumer_wait();
        sum = with_opposite(sum, tiles[t % STAGES]);
        pipe.consumer_release();
    }
    give(out, sum);
}

__global__ void copy_with_primitives(const int *in, int *out) {
    __shared__ __mbarrier_t barriers[2];
    __shared__ int tiles[3][THREADS];
    if (threadIdx.x < 2) __mbarrier_init(&barriers[threadIdx.x], THREADS);
    __syncthreads();
    __pipeline_memcpy_async(&tiles[0][threadIdx.x], tile_of(in, 0) + threadIdx.x, sizeof(int));
    __pipeline_arrive_on(&barriers[0]);
    const __mbarrier_token_t token = __mbarrier_arrive(&barriers[0]);
    __pipeline_memcpy_async(&tiles[1][threadIdx.x], tile_of(in, 1) + threadIdx.x, sizeof(int));
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(
                     (unsigned)__cvta_generic_to_shared(&barriers[1]))
                 : "memory");
    while (!__mbarrier_test_wait(&barriers[0], token)) continue;
    unsigned sum = with_opposite(0, tiles[0]);
    while (!parity_has_passed(&barriers[1], 0)) continue;
    sum = with_opposite(sum, tiles[1]);
    cg::memcpy_async(cg::this_thread_block(), tiles[2], tile_of(in, 2), sizeof tiles[2]);
    cg::wait(cg::this_thread_block());
    give(out, with_opposite(sum, tiles[2]));
}

template <bool is_split> __global__ void exchange_across_grid(const int *in, int *out) {
    cg::grid_group grid = cg::this_grid();
    const unsigned rank = grid.thread_rank(), size = grid.size();
    unsigned sum = in[rank] + grid.is_valid();
    for (int t = 0; t < TILES; t++) {
        out[rank] = (int)sum;
        grid.sync();
        sum = 3 * sum + out[(rank + 100 * t + 1) % size];
        if (is_split)
            grid.barrier_wait(grid.barrier_arrive());
        else
            grid.sync();
    }
    out[rank] = (int)sum;
}

static int *d_in, *d_out;

static void show(const char *name) {
    int out[BLOCKS * THREADS];
    CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    CHECK(cudaMemset(d_out, 0, sizeof out));
    print_host(name, out, sizeof out);
}
#define RUN(kernel) (kernel<<<BLOCKS, THREADS>>>(d_in, d_out), show(#kernel))

static void launch_cooperatively(void) {
    cudaDeviceProp properties;
    int is_supported;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    CHECK(cudaDeviceGetAttribute(&is_supported, cudaDevAttrCooperativeLaunch, 0));
    VALUE(properties.cooperativeLaunch);
    VALUE(is_supported);

    void *arguments[] = {&d_in, &d_out};
    SHOW(cudaLaunchCooperativeKernel((void *)exchange_across_grid<false>, dim3(3, 2), dim3(32, 3),
                                     arguments));
    show("cooperative");

    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {BLOCKS, THREADS, 0, 0, &attribute, 1};
    SHOW(cudaLaunchKernelEx(&config, exchange_across_grid<true>, d_in, d_out));
    show("by attribute");

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    SHOW(cudaLaunchCooperativeKernel((void *)exchange_across_grid<false>, BLOCKS, THREADS,
                                     arguments, 0, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK(cudaGraphLaunch(executable, stream));
    show("in a graph");
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
}

int main(void) {
    static int in[ALL];
    for (int i = 0; i < ALL; i++) in[i] = i * i % 1009;
    CHECK(cudaMalloc(&d_in, sizeof in));
    CHECK(cudaMalloc(&d_out, BLOCKS * THREADS * sizeof(int)));
    CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    count_by_hand<<<1, 1>>>();
    CHECK(cudaDeviceSynchronize());
    RUN(arrive_then_wait);
    RUN(drop_out);
    RUN(producer_and_consumers);
    RUN(copy_with_barrier);
    RUN(pipeline<false>);
    RUN(pipeline<true>);
    RUN(copy_with_primitives);
    launch_cooperatively();
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    return 0;
}
