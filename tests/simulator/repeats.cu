// Loops of launches, which repeats_test.sh runs with and without skipping those that are repeats.
// A `launches:` line has an R for each launch that must run and a - for each that must not. A
// `finding:` line has words from a finding, and a case with none must be clean.
#include "../findings/cases.cuh"

#include <cooperative_groups.h>

enum { BLOCKS = 32, THREADS = 128, N = BLOCKS * THREADS, BYTES = N * sizeof(float), TURNS = 5 };
#define LOOP for (int turn = 0; turn < TURNS; turn++)
#define GRID BLOCKS, THREADS

static float inputs[N];

template <class T> static void show(const T *d_values, size_t count = N) {
    static unsigned char bytes[BYTES];
    CHECK(cudaMemcpy(bytes, d_values, count * sizeof(T), cudaMemcpyDefault));
    unsigned hash = 0;
    for (size_t i = 0; i < count * sizeof(T); i++) hash = 31 * hash + bytes[i];
    printf("%08x\n", hash);
}

static float *upload(float *d_values) {
    CHECK(cudaMemcpy(d_values, inputs, BYTES, cudaMemcpyDefault));
    return d_values;
}

static float *numbers(float *d_values = unwritten<float>(N)) {
    for (float &input : inputs) input = (float)(rand() % 100003) / 100003;
    return upload(d_values);
}

static float *managed(size_t count = N) {
    CHECK(cudaMallocManaged(&buffers[buffer_count], count * sizeof(float)));
    return (float *)buffers[buffer_count++];
}

__constant__ float offset;

// Its addresses depend on its input, so the time model cannot tell a repeat by itself.
__global__ void gather(const float *in, float *out, float factor) {
    __shared__ float tile[2 * THREADS];
    tile[2 * THREAD] = in[(int)(in[GLOBAL_THREAD] * N) % N];
    __syncthreads();
    out[GLOBAL_THREAD] = factor * tile[2 * (THREAD ^ 1)] + offset;
}

__global__ void halve(float *values) {
    for (int i = 0; i < 8; i++) values[GLOBAL_THREAD] = sqrtf(values[GLOBAL_THREAD]) / 2;
}

// launches: R----
CASE(same_launch) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP gather<<<GRID>>>(in, out, 2);
    show(out);
}

// launches: RRRR--
CASE(other_arguments_and_shapes) {
    float *in = numbers(), *out = zeroed<float>(N);
    gather<<<GRID>>>(in, out, 2);
    gather<<<GRID>>>(in, out, 3);
    gather<<<BLOCKS - 1, THREADS>>>(in, out, 4);
    LOOP if (turn < 3) gather<<<GRID>>>(in, out, 4);
    show(out);
}

// launches: RR---
CASE(output_cleared_between) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP {
        CHECK(cudaMemsetAsync(out, 0, BYTES));
        gather<<<GRID>>>(in, out, 2);
        show(out);
    }
}

// launches: R--R-
CASE(input_copied_again) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP {
        if (turn == 3) inputs[N - 1] /= 2;
        gather<<<GRID>>>(upload(in), out, 2);
        show(out);
    }
}

// launches: R-R-R
CASE(one_input_changes) {
    float *in = numbers(), *out = unwritten<float>(N), one = 1;
    LOOP {
        if (turn == 2) CHECK(cudaMemcpyToSymbol(offset, &one, sizeof one));
        if (turn == 4) CHECK(cudaMemset(in + 7, 0, 4));
        gather<<<GRID>>>(in, out, 2);
        show(out);
    }
}

// launches: R-R--
CASE(part_of_the_output_is_overwritten) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP {
        if (turn >= 2) CHECK(cudaMemset(out + 7, 0, 4));
        gather<<<GRID>>>(in, out, 2);
        show(out);
    }
}

// launches: RR -- -- -- --
CASE(two_kernels_in_turn) {
    float *in = numbers(), *middle = unwritten<float>(N), *out = unwritten<float>(N);
    LOOP {
        gather<<<GRID>>>(in, middle, 0.5F);
        gather<<<GRID>>>(middle, out, 3);
    }
    show(out);
}

// launches: RR RR -- -- --
CASE(two_kernels_with_one_output) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP for (int factor = 2; factor < 4; factor++) {
        gather<<<GRID>>>(in, out, (float)factor);
        show(out);
    }
}

// launches: RR RR RR RR RR
CASE(swapped_buffers) {
    float *a = numbers(), *b = unwritten<float>(N);
    LOOP {
        gather<<<GRID>>>(a, b, 0.9F);
        gather<<<GRID>>>(b, a, 0.9F);
    }
    show(a);
}

// launches: RRR
CASE(in_place) {
    float *values = numbers();
    LOOP if (turn < 3) halve<<<GRID>>>(values);
    show(values);
}

// launches: RR---
CASE(in_place_on_the_same_input) {
    float *values = numbers();
    LOOP {
        halve<<<GRID>>>(upload(values));
        show(values);
    }
}

// launches: RR---
CASE(in_place_on_a_copy) {
    float *original = numbers(), *values = unwritten<float>(N);
    LOOP {
        CHECK(cudaMemcpy(values, original, BYTES, cudaMemcpyDeviceToDevice));
        halve<<<GRID>>>(values);
        show(values);
    }
}

// launches: RR--R
CASE(managed_memory) {
    float *in = managed(), *out = managed();
    LOOP {
        for (int i = 0; i < N; i++) in[i] = (float)(i + (turn == 4 && i == 9)) / N;
        gather<<<GRID>>>(in, out, 2);
        CHECK(cudaDeviceSynchronize());
        printf("%g\n", out[9]);
    }
}

// launches: RR-R-
CASE(pinned_output_that_the_host_changes) {
    float *in = numbers(), *out;
    CHECK(cudaMallocHost(&out, BYTES));
    LOOP {
        gather<<<GRID>>>(in, out, 2);
        show(out);
        if (turn >= 2) out[5] = 0;
    }
    CHECK(cudaFreeHost(out));
}

// launches: RRRRRR
// finding: nothing has written
CASE(managed_pages_stay_untouched) {
    float *in = managed(8 * N), *out = unwritten<float>(N);
    for (int i = 0; i < N; i++) in[i] = 0.5F;
    LOOP gather<<<GRID>>>(in, out, 2);
    gather<<<GRID>>>(in + 7 * N, out, 2);
}

// launches: RR -- -- -- --
CASE(graph) {
    float *in = numbers(), *middle = unwritten<float>(N), *out = unwritten<float>(N);
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    gather<<<GRID, 0, stream>>>(in, middle, 0.5F);
    gather<<<GRID, 0, stream>>>(middle, out, 3);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&ready, graph, 0));
    LOOP CHECK(cudaGraphLaunch(ready, stream));
    show(out);
}

// launches: R-RR
// finding: race between
CASE(repeat_that_races_with_another_stream) {
    float *in = numbers(), *out = unwritten<float>(N);
    cudaStream_t first = new_stream(), second = new_stream();
    LOOP if (turn < 4) {
        cudaStream_t stream = turn == 3 ? second : first;
        gather<<<GRID, 0, stream>>>(in, out, 2);
        if (turn < 2) CHECK(cudaDeviceSynchronize());
    }
}

// launches: R-R
// finding: nothing has written
CASE(same_bytes_but_unwritten) {
    float *in = zeroed<float>(N), *out = unwritten<float>(N), *fresh = unwritten<float>(N);
    LOOP if (turn < 3) {
        if (turn == 2) CHECK(cudaMemcpy(in, fresh, BYTES / 2, cudaMemcpyDeviceToDevice));
        gather<<<GRID>>>(in, out, 2);
    }
}

// launches: RRRRR
CASE(new_memory_each_time) {
    float *in = numbers(), *out;
    LOOP {
        CHECK(cudaMallocAsync(&out, BYTES, 0));
        gather<<<GRID>>>(in, out, 2);
        show(out);
        CHECK(cudaFreeAsync(out, 0));
    }
}

// launches: R----
// finding: copies back bytes that nothing wrote
CASE(output_with_a_gap) {
    float *in = numbers(), *out = unwritten<float>(N);
    LOOP gather<<<BLOCKS - 1, THREADS>>>(in, out, 2);
    show(out);
}

// launches: R----
// finding: out of bounds
CASE(overrun) {
    float *in = numbers(), *out = unwritten<float>(N - 3);
    LOOP gather<<<GRID>>>(in, out, 2);
}

// launches: RR---
// finding: race on global memory
CASE(one_array_as_input_and_output) {
    float *values = zeroed<float>(N);
    LOOP gather<<<GRID>>>(values, values, 2);
}

typedef enum { NOTHING, RACES, PRINTS, READS_CLOCK, MAKES_NAN, COUNTS, SUMS, SYNCS_GRID } Extra;

__global__ void mix(const float *in, float *out, float *sum, Extra extra) {
    __shared__ float tile[THREADS];
    float value = tile[THREAD] = in[GLOBAL_THREAD];
    if (extra != RACES) __syncthreads();
    value += tile[THREAD / 2];
    if (extra == PRINTS && GLOBAL_THREAD == 0) printf("%g\n", value);
    if (extra == READS_CLOCK) value += (float)clock();
    if (extra == MAKES_NAN) value = sqrtf(value - 0.5F);
    if (extra == COUNTS) atomicAdd((int *)sum, 1);
    if (extra == SUMS) atomicAdd(sum, value);
    if (extra == SYNCS_GRID) cooperative_groups::this_grid().sync();
    out[GLOBAL_THREAD] = value;
}

static void mix_in_a_loop(Extra extra, bool clears = false) {
    float *in = numbers(), *out = unwritten<float>(N), *sum = zeroed<float>(1);
    void *arguments[] = {&in, &out, &sum, &extra};
    LOOP {
        if (clears) CHECK(cudaMemset(sum, 0, sizeof *sum));
        if (extra == SYNCS_GRID)
            CHECK(cudaLaunchCooperativeKernel((void *)mix, GRID, arguments, 0, 0));
        else
            mix<<<GRID>>>(in, out, sum, extra);
        show(sum, 1);
    }
    show(out);
}

// launches: R----
CASE(printf_that_is_not_reached) {
    mix_in_a_loop(NOTHING);
}

// launches: R----
// finding: race on shared memory
CASE(race) {
    mix_in_a_loop(RACES);
}

// launches: RRRRR
CASE(prints) {
    mix_in_a_loop(PRINTS);
}

// launches: RRRRR
CASE(reads_the_clock) {
    mix_in_a_loop(READS_CLOCK);
}

// launches: RRRRR
// finding: makes a NaN
CASE(makes_a_nan) {
    mix_in_a_loop(MAKES_NAN);
}

// launches: RRRRR
CASE(counter_that_grows) {
    mix_in_a_loop(COUNTS);
}

// launches: R----
CASE(counter_that_is_cleared) {
    mix_in_a_loop(COUNTS, true);
}

// launches: R----
CASE(sum_that_grows) {
    mix_in_a_loop(SUMS);
}

// Its last bits still differ from launch to launch.
// launches: R----
CASE(sum_that_is_cleared) {
    mix_in_a_loop(SUMS, true);
}

// The barrier's word has two values in turn.
// launches: RRR--
CASE(cooperative) {
    mix_in_a_loop(SYNCS_GRID);
}
