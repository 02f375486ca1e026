// The main program for a file of cases. It runs the case that its argument names, or else all.
// Cases.cmake describes the comments that say what each case should get.
#ifndef FINDINGS_CASES_CUH
#define FINDINGS_CASES_CUH

#include <string.h>

#include "../conformance/support/check.h"

#define ALL_LANES 0xffffffffU
#define THREAD ((int)threadIdx.x)
#define GLOBAL_THREAD ((int)(blockIdx.x * blockDim.x + threadIdx.x))

enum { MAX_CASES = 64, MAX_BUFFERS = 16 };

struct Case {
    const char *name;
    void (*run)(void);
};

static Case cases[MAX_CASES];
static int case_count;
static void *buffers[MAX_BUFFERS];
static int buffer_count;

#define CASE(name)                                                                             \
    static void name(void);                                                                    \
    [[maybe_unused]] static const Case name##_entry = cases[case_count++] = Case{#name, name}; \
    static void name(void)

/// Stops with status 3 unless the condition holds.
#define REQUIRE(condition) \
    ((condition) ? (void)0 : (printf("line %d: %s is false\n", __LINE__, #condition), exit(3)))

/// Device memory that nothing has written. It is freed when the case ends.
template <class T = int> T *unwritten(size_t count) {
    REQUIRE(buffer_count < MAX_BUFFERS);
    CHECK(cudaMalloc(&buffers[buffer_count], count * sizeof(T)));
    return (T *)buffers[buffer_count++];
}

/// Device memory full of zeros, ready for use in any stream.
template <class T = int> T *zeroed(size_t count) {
    T *d_values = unwritten<T>(count);
    CHECK(cudaMemset(d_values, 0, count * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return d_values;
}

template <class T> T fetch(const T *d_value) {
    T value;
    CHECK(cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

inline cudaEvent_t new_event(void) {
    cudaEvent_t event;
    CHECK(cudaEventCreate(&event));
    return event;
}

/// Hides a value from the optimiser.
template <class T> T opaque(T value) {
    volatile T copy = value;
    return copy;
}

int main(int argc, char **argv) {
    int ran = 0;
    for (int i = 0; i < case_count; i++) {
        if (argc > 1 && strcmp(argv[1], cases[i].name) != 0) continue;
        cases[i].run();
        CHECK(cudaDeviceSynchronize());
        while (buffer_count > 0) CHECK(cudaFree(buffers[--buffer_count]));
        ran++;
    }
    REQUIRE(ran > 0);
    return 0;
}

#endif
