// Launches that several cores must run just as one does. cores_test.sh compares the two, and checks
// that the log holds what each `log:` line says. A case is split after its first block, unless it
// says `large`.
#include "../findings/cases.cuh"

#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

enum { BLOCKS = 40, THREADS = 64, N = BLOCKS * THREADS, LATE = 29, LARGE = 1 << 19 };

template <class T> static void show(const T *d_values, size_t count = N) {
    static unsigned char bytes[LARGE * sizeof(float)];
    CHECK(cudaMemcpy(bytes, d_values, count * sizeof(T), cudaMemcpyDefault));
    unsigned hash = 0;
    for (size_t i = 0; i < count * sizeof(T); i++) hash = 31 * hash + bytes[i];
    printf("%08x\n", hash);
}

static float *numbers(size_t count = N) {
    static float values[LARGE];
    for (size_t i = 0; i < count; i++) values[i] = (float)(rand() % 100003) / 100003;
    float *d_values = unwritten<float>(count);
    CHECK(cudaMemcpy(d_values, values, count * sizeof(float), cudaMemcpyHostToDevice));
    return d_values;
}

// Each block updates its own part of `values`, and one of them does one thing more.
typedef enum {
    NOTHING,
    READS_EARLIER,
    READS_FIRST,
    READS_LATER,
    READS_OTHER_WARP,
    READS_OTHER_LANE,
    WRITES_SAME_BYTE,
    WRITES_INPUT,
    READS_OTHER,
    WRITES_THEN_READS_OTHER,
    OVERRUNS,
    PRINTS,
    MAKES_NAN,
    READS_SUM,
    TAKES_TICKET,
    LOOPS_FOR_EVER,
} Extra;

__global__ void update(float *values, float *input, float *other, float *sum, Extra extra) {
    const int i = GLOBAL_THREAD;
    float value = values[i];
    for (int turn = 0; turn < (blockIdx.x % 3 ? 2 : 40); turn++) value = value / 2 + input[i];
    atomicAdd(sum, value);
    if (blockIdx.x == LATE) {
        if (extra == READS_EARLIER) value += values[i - 3 * THREADS];
        if (extra == READS_FIRST) value += values[THREAD];
        if (extra == READS_LATER) value += values[i + 3 * THREADS];
        if (extra == READS_OTHER_WARP) value += values[i ^ 32];
        if (extra == READS_OTHER_LANE) value += values[i ^ 1];
        if (extra == WRITES_SAME_BYTE) ((char *)other)[THREAD / 2] = (char)THREAD;
        if (extra == WRITES_INPUT) input[i] = value;
        if (extra == WRITES_THEN_READS_OTHER) *(volatile float *)&other[i] = value;
        if (extra == READS_OTHER || extra == WRITES_THEN_READS_OTHER)
            value += *(volatile float *)&other[i];
        if (extra == OVERRUNS) values[N + THREAD] = 0;
        if (extra == PRINTS && THREAD == 0) printf("%f\n", value);
        if (extra == MAKES_NAN) value = sqrtf(-value);
        if (extra == READS_SUM) value += *sum;
        if (extra == TAKES_TICKET) value += atomicAdd(sum, 1);
        while (extra == LOOPS_FOR_EVER && value >= 0) value = value / 2 + 1;
    }
    values[i] = value;
}

static void run_update(Extra extra, float *other = unwritten<float>(N)) {
    float *values = numbers(), *input = numbers(), *sum = zeroed<float>(1);
    update<<<BLOCKS, THREADS>>>(values, input, other, sum, extra);
    show(values);
    show(input);
    show(sum, 1);
}

// log: update() ran on 4
CASE(in_place) {
    run_update(NOTHING);
}
// log: update() ran on 4
CASE(input_written_late) {
    run_update(WRITES_INPUT);
}
// log: update() ran on 4
CASE(reads_what_it_wrote) {
    run_update(WRITES_THEN_READS_OTHER);
}
// log: blocks meet
CASE(race_with_earlier_block) {
    run_update(READS_EARLIER);
}
// log: blocks meet
CASE(race_with_first_block) {
    run_update(READS_FIRST);
}
// log: blocks meet
CASE(race_with_later_block) {
    run_update(READS_LATER);
}
// log: threads meet
CASE(race_between_warps) {
    run_update(READS_OTHER_WARP);
}
// log: threads meet
CASE(race_within_warp) {
    run_update(READS_OTHER_LANE);
}
// log: threads meet
CASE(race_on_byte) {
    run_update(WRITES_SAME_BYTE);
}
// log: may be unwritten
CASE(unwritten_read) {
    run_update(READS_OTHER);
}
// log: a fault
CASE(overrun) {
    run_update(OVERRUNS);
}
// log: it prints
CASE(prints) {
    run_update(PRINTS);
}
// log: a NaN
CASE(makes_nan) {
    run_update(MAKES_NAN);
}
// log: because
CASE(reads_sum) {
    run_update(READS_SUM);
}
// log: the result of an atomic
CASE(takes_ticket) {
    run_update(TAKES_TICKET);
}
// log: a very long block
CASE(endless) {
    setenv("WORKBOOK_SIM_BUDGET", "100000", 1);
    run_update(LOOPS_FOR_EVER);
}

// log: update() ran on 4
// log: may be unwritten
CASE(managed) {
    float *values, *input, *untouched;
    CHECK(cudaMallocManaged(&values, N * sizeof(float)));
    CHECK(cudaMallocManaged(&input, N * sizeof(float)));
    CHECK(cudaMallocManaged(&untouched, N * sizeof(float)));
    for (int i = 0; i < N; i++) values[i] = input[i] = 1.0f / (float)(i + 3);
    float *sum = zeroed<float>(1);
    update<<<BLOCKS, THREADS>>>(values, input, untouched, sum, NOTHING);
    update<<<BLOCKS, THREADS>>>(values, input, untouched, sum, READS_OTHER);
    show(values);
    CHECK(cudaFree(values));
    CHECK(cudaFree(input));
    CHECK(cudaFree(untouched));
}

// log: another stream
CASE(two_streams) {
    float *values = numbers(), *input = numbers(), *sum = zeroed<float>(1);
    update<<<BLOCKS, THREADS, 0, new_stream()>>>(values, input, NULL, sum, NOTHING);
    update<<<BLOCKS, THREADS, 0, new_stream()>>>(values, input, NULL, sum, NOTHING);
    show(values);
}

// Threads hand values on through shared memory and then through global memory.
__global__ void exchange(const float *input, float *out, int blind_block, int lazy_block) {
    __shared__ float tile[THREADS];
    __shared__ __mbarrier_t barrier;
    if (THREAD == 0) __mbarrier_init(&barrier, THREADS);
    __pipeline_memcpy_async(&tile[THREAD], &input[GLOBAL_THREAD], sizeof(float));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    float value = tile[THREAD ^ 33];
    value += __shfl_xor_sync(ALL_LANES, value, 1);
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (blockIdx.x != blind_block && !__mbarrier_test_wait(&barrier, token)) continue;
    tile[THREAD] = value;
    if (blockIdx.x == lazy_block) return;
    out[GLOBAL_THREAD] = value;
    __syncthreads();
    value = out[GLOBAL_THREAD ^ 47] + tile[0];
    __syncthreads();
    out[GLOBAL_THREAD] = value;
}

static void run_exchange(int blind_block, int lazy_block) {
    float *out = unwritten<float>(N);
    exchange<<<BLOCKS, THREADS>>>(numbers(), out, blind_block, lazy_block);
    show(out);
}

// log: exchange() ran on 4
CASE(barriers) {
    run_exchange(-1, -1);
}
// log: it has a finding
CASE(shared_race) {
    run_exchange(LATE, -1);
}
// log: exchange() ran on 4
CASE(leaves_a_gap) {
    run_exchange(-1, LATE);
}

// The local array is read before it is written, which an optimised build cannot see.
__global__ void tally(const float *input, int *bins, float *sums, unsigned char *shades) {
    const float value = input[GLOBAL_THREAD];
    const int bin = (int)(value * 16);
    volatile int left_over[16];
    atomicAdd(&bins[bin], 1 + left_over[bin]);
    left_over[(bin + 1) % 16] = bin;
    atomicMax(&bins[16], (int)(value * 1e6f));
    atomicExch(&bins[17], GLOBAL_THREAD);
    atomicAdd(&sums[bin % 2], value);
    shades[THREAD * gridDim.x + blockIdx.x] = (unsigned char)(value * 255);
}

static void run_tally(int count) {
    int *bins = zeroed(18);
    float *sums = zeroed<float>(2);
    unsigned char *shades = unwritten<unsigned char>(count);
    tally<<<count / THREADS, THREADS>>>(numbers(count), bins, sums, shades);
    show(bins, 18);
    show(sums, 2);
    show(shades, count);
}

// log: tally() ran on 4
CASE(atomics) {
    run_tally(N);
}
// large
// log: tally() ran on 4
CASE(many_atomics) {
    run_tally(LARGE / 2);
}

// large
// log: update() ran on 4
CASE(many_blocks) {
    float *values = numbers(LARGE / 4), *sum = zeroed<float>(1);
    update<<<LARGE / 4 / THREADS, THREADS>>>(values, numbers(LARGE / 4), NULL, sum, NOTHING);
    show(values, LARGE / 4);
    show(sum, 1);
}

__global__ void chain(volatile int *turns, float *values) {
    if (THREAD > 0) return;
    const int awaited = blockIdx.x == LATE ? LATE + 1 : 0;
    while (blockIdx.x && !turns[awaited]) continue;
    __threadfence();
    values[blockIdx.x] += values[awaited];
    __threadfence();
    atomicExch((int *)&turns[blockIdx.x], 1);
}

// log: because
CASE(blocks_wait) {
    float *values = numbers();
    chain<<<BLOCKS, THREADS>>>(zeroed(BLOCKS), values);
    show(values);
}

__global__ void allocate(int *out) {
    int *own = (int *)malloc(sizeof(int));
    out[blockIdx.x] = own != NULL;
    free(own);
}

// log: an instruction that needs one
CASE(device_heap) {
    int *out = unwritten(BLOCKS);
    allocate<<<BLOCKS, 1>>>(out);
    show(out, BLOCKS);
}

// A random program. Each thread has 16 bytes of each array, but a step may reach for others.
typedef struct {
    int action, array, bytes, stride, flip, shift, only_block;
} Step;
enum { LOAD, STORE, ADD, ADD_FLOAT, BARRIER, ACTIONS, STEPS = 4, ARRAYS = 3, OWN_BYTES = 16 };
typedef struct {
    Step steps[STEPS];
    char *arrays[ARRAYS];
} Program;

__global__ void obey(Program program, unsigned *out) {
    unsigned value = GLOBAL_THREAD * 2654435761U >> 4;
    for (const Step &step : program.steps) {
        if (step.action == BARRIER) __syncthreads();
        if (step.only_block && step.only_block != blockIdx.x) continue;
        char *at = program.arrays[step.array] +
                   (((GLOBAL_THREAD ^ step.flip) + step.shift) % N * step.stride & -step.bytes);
        if (step.action == LOAD)
            value += step.bytes == 1 ? *at : step.bytes == 4 ? *(int *)at : ((int4 *)at)->w;
        if (step.action == STORE && step.bytes == 1) *at = (char)value;
        if (step.action == STORE && step.bytes == 4) *(unsigned *)at = value;
        if (step.action == STORE && step.bytes == 16) *(uint4 *)at = {value, 1, 2, value};
        if (step.action == ADD) atomicAdd((unsigned *)at, value);
        if (step.action == ADD_FLOAT) atomicAdd((float *)at, 1.0f / (float)(value | 1));
    }
    out[GLOBAL_THREAD] = value;
}

static int rarely(int limit) {
    return rand() % 4 ? 0 : rand() % limit;
}

static Step random_step(void) {
    const int action = rand() % ACTIONS, bytes = 1 << 2 * (action >= ADD ? 1 : rand() % 3);
    return {action,     rand() % ARRAYS, bytes,         rarely(2) ? bytes : OWN_BYTES,
            rarely(64), rarely(100),     rarely(BLOCKS)};
}

// log: obey() ran on 4
// log: blocks meet
// log: threads meet
// log: may be unwritten
CASE(random_programs) {
    const char *seed = getenv("WORKBOOK_TEST_SEED");
    srand(seed ? strtoul(seed, NULL, 10) : 1);
    unsigned *out = unwritten<unsigned>(N);
    for (int round = 0; round < 150; round++) {
        Program program;
        for (Step &step : program.steps) step = random_step();
        for (char *&array : program.arrays) {
            CHECK(cudaMalloc(&array, N * OWN_BYTES));
            if (!rarely(2)) CHECK(cudaMemset(array, 0, N * OWN_BYTES));
        }
        obey<<<BLOCKS, THREADS>>>(program, out);
        show(out);
        for (char *array : program.arrays) {
            show(array, N * OWN_BYTES);
            CHECK(cudaFree(array));
        }
    }
}
