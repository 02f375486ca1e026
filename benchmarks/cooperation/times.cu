// Times barriers, pipelines, grid barriers and child launches with events, and prints a row for
// each. compare.sh sets the simulator's rows beside a GPU's.
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <stdio.h>

#include <algorithm>

namespace cg = cooperative_groups;

// A barrier has a constructor. nvcc only warns of that in shared memory, but clang-tidy refuses it.
#ifdef __NVCC__
#pragma nv_diag_suppress static_var_with_dynamic_init
#define SHARED_OBJECT __shared__
#else
#define SHARED_OBJECT
#endif

enum { TILE = 256, MOST_TILES = 32, MOST_BLOCKS = 528 };

__global__ void block_barriers(int turns) {
    SHARED_OBJECT cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    __syncthreads();
    for (int i = 0; i < turns; i++) barrier.arrive_and_wait();
}

template <int STAGES> __global__ void pipeline(const float *in, float *out, int tiles) {
    SHARED_OBJECT cuda::pipeline_shared_state<cuda::thread_scope_block, STAGES> state;
    __shared__ float staged[STAGES][TILE];
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state);
    float sum = 0;
    for (int tile = 0, fetched = 0; tile < tiles; tile++) {
        for (; fetched < tiles && fetched < tile + STAGES; fetched++) {
            pipe.producer_acquire();
            cuda::memcpy_async(&staged[fetched % STAGES][threadIdx.x],
                               in + (blockIdx.x * tiles + fetched) * TILE + threadIdx.x,
                               sizeof(float), pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        for (int i = 0; i < 8; i++) sum += staged[tile % STAGES][(threadIdx.x + 33 * i) % TILE];
        pipe.consumer_release();
    }
    out[blockIdx.x * TILE + threadIdx.x] = sum;
}

__global__ void grid_barriers(int turns) {
    for (int i = 0; i < turns; i++) cg::this_grid().sync();
}

__global__ void __launch_bounds__(1024, 2) smooth(float *from, float *to, int turns) {
    cg::grid_group grid = cg::this_grid();
    const unsigned i = grid.thread_rank(), size = grid.size();
    for (int turn = 0; turn < turns; turn++) {
        to[i] = (from[i] + from[(i + 1000) % size]) / 2;
        grid.sync();
        float *const old = from;
        from = to, to = old;
    }
}

__global__ void leaf(int cycles) {
    for (long long start = clock64(); cycles && clock64() - start < cycles;) continue;
}

enum Stream { IN_ORDER, AT_ONCE, TAIL };

static __device__ cudaStream_t stream_of(Stream stream) {
    return stream == IN_ORDER ? 0 : stream == TAIL ? cudaStreamTailLaunch : cudaStreamFireAndForget;
}

__global__ void fan(int children, Stream stream, int cycles) {
    for (int i = 0; i < children; i++) leaf<<<1, 32, 0, stream_of(stream)>>>(cycles);
}

__global__ void chain(int depth, Stream stream) {
    if (depth) chain<<<1, 1, 0, stream_of(stream)>>>(depth - 1, stream);
}

__global__ void tree(int depth) {
    for (int i = 0; i < 2 && depth; i++) {
        cudaStream_t stream;
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        tree<<<1, 1, 0, stream>>>(depth - 1);
        cudaStreamDestroy(stream);
    }
}

static int repeats = 9;

template <class Work> static void show(const char *name, int a, int b, Work work) {
    static cudaEvent_t start, stop;
    if (!start) cudaEventCreate(&start), cudaEventCreate(&stop);
    float times[9];
    for (int i = -1; i < repeats; i++) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(stop);
        if (cudaEventSynchronize(stop) || cudaGetLastError()) exit(1);
        cudaEventElapsedTime(&times[std::max(i, 0)], start, stop);
    }
    std::sort(times, times + repeats);
    printf("%s\t%d\t%d\t%.1f\n", name, a, b, 1000 * times[repeats / 2]);
}

static void time_barriers(float *in, float *out) {
    for (int blocks : {1, 264})
        for (int threads : {32, 256, 1024})
            show("block_barriers", blocks, threads,
                 [=] { block_barriers<<<blocks, threads>>>(50); });
    for (int blocks : {1, 132, 528}) {
        show("pipeline", blocks, 1, [=] { pipeline<1><<<blocks, TILE>>>(in, out, MOST_TILES); });
        show("pipeline", blocks, 4, [=] { pipeline<4><<<blocks, TILE>>>(in, out, MOST_TILES); });
    }
    const int shapes[][2] = {{1, 256},    {132, 256}, {528, 256}, {1056, 256},
                             {264, 1024}, {1056, 32}, {4224, 32}};
    for (const int *shape : shapes) {
        int turns = 40;
        void *arguments[] = {&in, &out, &turns};
        show("grid_barriers", shape[0], shape[1], [&] {
            cudaLaunchCooperativeKernel((void *)grid_barriers, shape[0], shape[1], arguments + 2);
        });
        show("smooth", shape[0], shape[1],
             [&] { cudaLaunchCooperativeKernel((void *)smooth, shape[0], shape[1], arguments); });
    }
}

static void time_children(void) {
    for (Stream stream : {IN_ORDER, AT_ONCE, TAIL}) {
        for (int count : {0, 1, 4, 20})
            show("chain", stream, count, [=] { chain<<<1, 1>>>(count, stream); });
        for (int count : {8, 256}) {
            show("one_thread", stream, count, [=] { fan<<<1, 1>>>(count, stream, 0); });
            show("one_block", stream, count, [=] { fan<<<1, count>>>(1, stream, 0); });
            show("many_blocks", stream, count, [=] { fan<<<count, 1>>>(1, stream, 0); });
            show("long_children", stream, count, [=] { fan<<<count, 1>>>(1, stream, 200000); });
        }
    }
    for (int depth : {1, 3, 6, 9}) show("tree", 0, depth, [=] { tree<<<1, 1>>>(depth); });
}

// With any argument, each is timed once, which is enough for the simulator.
int main(int argc, char **) {
    const size_t bytes = sizeof(float) * MOST_BLOCKS * MOST_TILES * TILE;
    float *in, *out;
    if (argc > 1) repeats = 1;
    if (cudaMalloc(&in, bytes) || cudaMalloc(&out, bytes) || cudaMemset(in, 0, bytes)) return 1;
    puts("case\ta\tb\tmicroseconds");
    time_barriers(in, out);
    time_children();
    return cudaFree(in) || cudaFree(out);
}
