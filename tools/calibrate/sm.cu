// An SM's clock, the rate and latency of each of its units, and the cost of barriers and blocks.
// Each operation is repeated in chains, in which a step needs the result of the one before. One
// chain shows the latency. Many at once keep the unit busy, and show its interval.
#include "stopwatch.cuh"

enum { CHAINS = 4, STEPS = 64, SCHEDULERS = 4, MANY_WARPS = 32, TILE_WORDS = 1024 };

static __device__ long long cycles_taken;
static __device__ uint64_t own_address;

// In assembly, the compiler can neither fold a chain nor drop it.
// NOLINTBEGIN(bugprone-macro-parentheses): a constraint is a bare string
#define OPERATION(Name, Type, constraint, text, first)                         \
    struct Name {                                                              \
        typedef Type Value;                                                    \
        static __device__ Value start(unsigned shared_word) {                  \
            return (void)shared_word, (Value)(first);                          \
        }                                                                      \
        static __device__ void step(Value &x, Value a) {                       \
            asm volatile(text : "+" constraint(x) : constraint(a) : "memory"); \
        }                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
OPERATION(Fp32, float, "f", "fma.rn.f32 %0, %0, %1, 0f3f000000;", threadIdx.x);
OPERATION(Integer, unsigned, "r", "shf.l.wrap.b32 %0, %0, %1, 7;", threadIdx.x);
OPERATION(Multiply, unsigned, "r", "mad.lo.u32 %0, %0, %0, %1;", threadIdx.x);
OPERATION(Fp64, double, "d", "fma.rn.f64 %0, %0, %1, 0d3fe0000000000000;", threadIdx.x);
OPERATION(Special, float, "f", "ex2.approx.ftz.f32 %0, %0;", threadIdx.x);
OPERATION(Shuffle, unsigned, "r", "shfl.sync.idx.b32 %0, %0, %0, 31, -1;", threadIdx.x * 5);
OPERATION(Shared, unsigned, "r", "ld.volatile.shared.u32 %0, [%0];", shared_word);
OPERATION(Cached, uint64_t, "l", "ld.global.ca.u64 %0, [%0];", &own_address);
OPERATION(BarrierSync, unsigned, "r", "bar.sync 0;", 0);

template <class Op, int COUNT>
static __global__ void run_chains(typename Op::Value *out, typename Op::Value a, int turns) {
    __shared__ unsigned tile[TILE_WORDS];
    unsigned shared_word = (unsigned)__cvta_generic_to_shared(&tile[threadIdx.x]);
    tile[threadIdx.x] = shared_word;
    own_address = (uint64_t)&own_address;
    typename Op::Value x[COUNT];
    for (int c = 0; c < COUNT; c++) x[c] = Op::start(shared_word) + (out ? c : 0);
    __syncthreads(); // each word holds its own address
    long long start = clock64();
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++)
#pragma unroll
        for (int i = 0; i < COUNT * STEPS; i++) Op::step(x[i % COUNT], a);
    __syncthreads(); // the clock stops when the slowest warp has finished
    if (threadIdx.x == 0 && blockIdx.x == 0) cycles_taken = clock64() - start;
    for (int c = 0; out && c < COUNT; c++) out[c] = x[c];
}

static double last_cycles(void) {
    long long cycles = 0;
    CHECK(cudaMemcpyFromSymbol(&cycles, cycles_taken, sizeof cycles));
    return (double)cycles;
}

// The cycles for one step of all the chains in one block.
template <class Op, int COUNT> static double step_cycles(int warps) {
    const int turns = 200;
    return median_of(5, [&] {
        run_chains<Op, COUNT><<<1, 32 * warps>>>(NULL, 1, turns);
        return last_cycles() / (turns * STEPS);
    });
}

template <class Op> static double latency(void) {
    return step_cycles<Op, 1>(1);
}

template <class Op> static double interval(int units) {
    return step_cycles<Op, CHAINS>(MANY_WARPS) * units / (CHAINS * MANY_WARPS);
}

static __global__ void do_nothing(void) {}

// The cycles from block to block on each SM.
static double block_cycles(const Card *card, size_t shared_bytes) {
    const unsigned each = 2000;
    double seconds = median_of(11, [&] {
        return event_time(0, [&] { do_nothing<<<each * card->sm_count, 32, shared_bytes>>>(); });
    });
    return (seconds - card->timed_launch_seconds) * card->cycles_per_second / each;
}

void measure_sm(Card *card) {
    card->cycles_per_second = median_of(21, [&] {
        double seconds = event_time(0, [&] {
            run_chains<Fp32, CHAINS><<<card->sm_count, 32 * MANY_WARPS>>>(NULL, 1, 2000);
        });
        return last_cycles() / (seconds - card->timed_launch_seconds);
    });
    card->fp32_interval = interval<Fp32>(SCHEDULERS);
    card->integer_interval = interval<Integer>(SCHEDULERS);
    card->multiply_interval = interval<Multiply>(SCHEDULERS);
    card->fp64_interval = interval<Fp64>(SCHEDULERS);
    card->special_interval = interval<Special>(SCHEDULERS);
    card->shuffle_interval = interval<Shuffle>(1);
    card->wavefront_interval = interval<Shared>(1);
    measure_tensor_cores(card);
    card->fp64_latency = latency<Fp64>();
    card->special_latency = latency<Special>();
    card->shuffle_latency = latency<Shuffle>();
    card->shared_latency = latency<Shared>();
    card->l1_latency = latency<Cached>();
    card->barrier_latency = latency<BarrierSync>();
    card->barrier_interval = positive(
        (step_cycles<BarrierSync, 1>(MANY_WARPS) - card->barrier_latency) / (MANY_WARPS - 1));

    // A block that takes all the shared memory has the SM to itself.
    int all_shared = (int)(card->sm_shared_bytes - card->reserved_shared_bytes);
    card->block_interval = block_cycles(card, 0);
    CHECK(
        cudaFuncSetAttribute(do_nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, all_shared));
    card->block_latency = block_cycles(card, all_shared);
}
