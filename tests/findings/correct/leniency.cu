// The correct neighbours of the mistakes in faulty/leniency.cu.
#include "../cases.cuh"

static size_t limit(cudaLimit which) {
    size_t value;
    CHECK(cudaDeviceGetLimit(&value, which));
    return value;
}
// expect: clean
CASE(limits_are_rounded_and_reset) {
    int *d_pooled;
    CHECK(cudaMallocAsync(&d_pooled, sizeof *d_pooled, 0));
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 2001));
    CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64));
    REQUIRE(limit(cudaLimitStackSize) == 2016 && limit(cudaLimitMallocHeapSize) == 4 << 20);
    CHECK(cudaDeviceReset());
    REQUIRE(limit(cudaLimitStackSize) == 1024 && limit(cudaLimitMallocHeapSize) == 8 << 20);
    CHECK(cudaFree(d_pooled));
}

__global__ void add_to(const int *in, int *sum) {
    *sum += *in;
}
// expect: clean
CASE(streams_that_follow_a_blocking_copy) {
    int value = 1, *pinned, *d_in = unwritten(1), *d_sum = zeroed(1);
    cudaStream_t blocking = new_stream(), non_blocking = new_stream(cudaStreamNonBlocking);
    CHECK(cudaMemcpy(d_in, &value, sizeof value, cudaMemcpyHostToDevice));
    value = 10; // the source is the program's again
    add_to<<<1, 1, 0, blocking>>>(d_in, d_sum);

    CHECK(cudaMemcpy(d_in, &value, sizeof value, cudaMemcpyHostToDevice));
    CHECK(cudaStreamSynchronize(0));
    add_to<<<1, 1, 0, non_blocking>>>(d_in, d_sum);
    CHECK(cudaStreamSynchronize(non_blocking));

    CHECK(cudaMallocHost(&pinned, sizeof *pinned));
    *pinned = 100;
    CHECK(cudaMemcpy(d_in, pinned, sizeof *pinned, cudaMemcpyHostToDevice));
    add_to<<<1, 1, 0, non_blocking>>>(d_in, d_sum);
    CHECK(cudaFreeHost(pinned));
    REQUIRE(fetch(d_sum) == 111);
}

__device__ int setting;
// expect: clean
CASE(program_ends_with_a_blocking_copy) {
    const int value = 1;
    CHECK(cudaMemcpyToSymbol(setting, &value, sizeof value));
    exit(0);
}

__global__ void print_plainly(size_t size) {
    printf("%llu %ld %hd %*d %lf %%zu\n", (unsigned long long)size, 1L, (short)2, 4, 3, 0.5);
}
// expect: clean
CASE(text_appears_at_a_wait_and_not_at_a_query) {
    FILE *usual = stdout;
    stdout = tmpfile();
    print_plainly<<<1, 1>>>(5);
    while (cudaStreamQuery(0) == cudaErrorNotReady) continue;
    const long at_query = ftell(stdout);
    CHECK(cudaStreamSynchronize(0));
    const long at_wait = ftell(stdout);
    fclose(stdout);
    stdout = usual;
    REQUIRE(at_query == 0 && at_wait == (long)strlen("5 1 2    3 0.500000 %zu\n"));
}

enum Way { VOLATILE_LOAD, LOAD_PAST_L1, FENCE_IN_EACH_THREAD };
template <Way WAY> __global__ void last_block_reads(int *parts, unsigned *done, int *total) {
    __shared__ bool is_last;
    if (THREAD == 0) {
        parts[blockIdx.x] = 1;
        __threadfence();
        is_last = atomicAdd(done, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last) return;
    if (WAY == VOLATILE_LOAD) {
        atomicAdd(total, ((volatile int *)parts)[THREAD]);
    } else if (WAY == LOAD_PAST_L1) {
        atomicAdd(total, __ldcg(&parts[THREAD]));
    } else {
        __threadfence();
        atomicAdd(total, parts[THREAD]);
    }
}
// expect: clean
CASE(readers_that_get_past_the_cache) {
    int *d_parts = unwritten(40), *d_total = zeroed(1);
    last_block_reads<VOLATILE_LOAD><<<40, 40>>>(d_parts, zeroed<unsigned>(1), d_total);
    last_block_reads<LOAD_PAST_L1><<<40, 40>>>(d_parts, zeroed<unsigned>(1), d_total);
    last_block_reads<FENCE_IN_EACH_THREAD><<<40, 40>>>(d_parts, zeroed<unsigned>(1), d_total);
    REQUIRE(fetch(d_total) == 120);
}

__device__ __noinline__ int count_down(int depth) {
    volatile int scratch[20];
    for (int i = 0; i < 20; i++) scratch[i] = 1;
    if (depth == 0) return 0;
    const int below = count_down(depth - 1);
    return below + scratch[depth % 20];
}
__global__ void recurse(int depth, int *out) {
    *out = count_down(depth);
}
// expect: clean
CASE(recursion_within_the_stack) {
    int *d_out = unwritten(1);
    recurse<<<1, 1>>>(4, d_out);
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 16384));
    recurse<<<1, 1>>>(60, d_out);
    REQUIRE(fetch(d_out) == 60);
}

__device__ __noinline__ int pick_from_a_large_array(int index) {
    volatile int values[2000];
    values[index] = index;
    return values[index];
}
__global__ void call_once(int index, int *out) {
    *out = pick_from_a_large_array(index);
}
// expect: clean
CASE(large_frame_without_recursion) {
    call_once<<<1, 1>>>(1999, unwritten(1));
}

__global__ void add_terms(float *sum) {
    if (THREAD == 0) atomicAdd(sum, 1.0F / (float)(blockIdx.x + 1));
}
// expect: clean
CASE(float_atomics_come_in_no_fixed_order) {
    enum { TERMS = 3000, RUNS = 6 };
    float in_order = 0, *d_sums = zeroed<float>(RUNS);
    int like_the_loop = 0, like_the_first = 0;
    for (int i = 0; i < TERMS; i++) in_order += 1.0F / (float)(i + 1);
    for (int run = 0; run < RUNS; run++) {
        add_terms<<<TERMS, 1>>>(d_sums + run);
        REQUIRE(fabsf(fetch(d_sums + run) - in_order) < 1e-3F);
        like_the_loop += fetch(d_sums + run) == in_order;
        like_the_first += fetch(d_sums + run) == fetch(d_sums);
    }
    REQUIRE(like_the_loop < RUNS / 2 && like_the_first < RUNS);
}

__global__ void add_then_look(float *sum, float *out) {
    atomicAdd(sum, 1.0F);
    __syncthreads();
    out[THREAD] = *sum;
    __syncthreads();
    atomicAdd(sum, 1.0F);
    __syncthreads();
    if (THREAD == 0) *sum = -1;
}
// expect: clean
CASE(float_atomics_arrive_before_what_follows_them) {
    float *d_sum = zeroed<float>(1), *d_out = unwritten<float>(64);
    add_then_look<<<1, 64>>>(d_sum, d_out);
    REQUIRE(fetch(d_out) == 64 && fetch(d_sum) == -1);
}

template <class T> __global__ void subtract_products(const T *in, T *out, T *kept) {
    const T rounded = in[0];
    in += 1;
    out[0] = in[0] * in[1] - in[2] * in[3];
    out[1] = rounded - in[4] * in[5];
    out[2] = -(in[6] * in[7]) - -rounded;
    const T stored = in[8] * in[9];
    out[3] = stored - rounded;
    *kept = stored;
    const T shared = in[10] * in[11];
    out[4] = shared - rounded;
    out[5] = rounded - shared;
    const T first = in[12] * in[13];
    out[6] = first - in[14] * in[15];
    kept[1] = first;
}
// Each product is the same. The signs are those of the instructions that ptxas makes.
template <class T> static void check_fusing(T a, T b) {
    const T rounded = opaque(a * b), error = fma(a, b, -rounded);
    const T expected[] = {error, -error, -error, 0, error, -error, -error};
    T in[17] = {rounded}, *d_in = unwritten<T>(17), *d_out = unwritten<T>(7);
    for (int i = 1; i < 17; i++) in[i] = i % 2 ? a : b;
    CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    subtract_products<<<1, 1>>>(d_in, d_out, unwritten<T>(2));
    REQUIRE(error != 0);
    for (int i = 0; i < 7; i++) REQUIRE(fetch(d_out + i) == expected[i]);
}
// expect: clean
// build: optimised
CASE(products_are_fused_into_subtractions) {
    check_fusing(1.7F, 2.3F);
    check_fusing(1.7, 2.3);
}

// Whether a call waits for a kernel that was queued before it. The answers are an H100's.
#define WAITS_FOR(stream, call)                                                        \
    (add_to<<<1, 1, 0, (stream)>>>(d_in, d_sum), CHECK(cudaEventRecord(done, stream)), \
     CHECK(call), has_happened(done))

static bool has_happened(cudaEvent_t event) {
    const bool has = cudaEventQuery(event) == cudaSuccess;
    CHECK(cudaEventSynchronize(event));
    return has;
}
// expect: clean
CASE(which_calls_wait) {
    enum { STAGED = 2 << 20, LARGE = STAGED + 1024 };
    static char pageable[LARGE];
    char *d_bytes = unwritten<char>(LARGE);
    int *d_in = zeroed(1), *d_sum = zeroed(1);
    const cudaStream_t stream = new_stream(), idle = new_stream();
    const cudaEvent_t done = new_event();
    REQUIRE(WAITS_FOR(stream, cudaMemcpy(d_bytes, pageable, 8, cudaMemcpyDefault)));
    REQUIRE(
        !WAITS_FOR(stream, cudaMemcpyAsync(d_bytes, pageable, STAGED, cudaMemcpyDefault, stream)));
    REQUIRE(
        WAITS_FOR(stream, cudaMemcpyAsync(d_bytes, pageable, LARGE, cudaMemcpyDefault, stream)));
    REQUIRE(WAITS_FOR(stream, cudaStreamSynchronize(0)));
    REQUIRE(!WAITS_FOR(0, cudaStreamSynchronize(idle)));
    REQUIRE(!WAITS_FOR(0, cudaStreamQuery(idle)));
}
