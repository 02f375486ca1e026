#include "mistakes.h"

#include "common/check.h"
#include "kernels/unchecked.h"

#include <stdio.h>

enum { N = 1000, BYTES = N * sizeof(unsigned) };

// Prints the status of a call, and carries on whatever it is.
static void note(const char *call, cudaError_t status) {
    printf("> %-26s%s = %d\n", call, cudaGetErrorName(status), (int)status);
}

static unsigned *allocate(void) {
    unsigned *d_values = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_values, BYTES));
    return d_values;
}

static void note_right_answers(const unsigned *d_values) {
    unsigned h_values[N] = {0};
    note("cudaMemcpy", cudaMemcpy(h_values, d_values, BYTES, cudaMemcpyDeviceToHost));
    int right = 0;
    for (unsigned i = 0; i < N; i++) right += h_values[i] == i * i;
    printf("> right answers, of 1,000 = %d\n", right);
}

int ask_for_too_much(const char *argument) {
    (void)argument;
    //! [too_much]
    unsigned *d_values = NULL;
    note("cudaMalloc, 1 PiB", cudaMalloc((void **)&d_values, (size_t)1 << 50));
    note("cudaMalloc, 4,000 bytes", cudaMalloc((void **)&d_values, BYTES));
    launch_squares(d_values, N, 256); // nothing wrong with this launch
    note("cudaGetLastError", cudaGetLastError());
    note_right_answers(d_values);
    //! [too_much]
    CUDA_CHECK(cudaFree(d_values));
    return 0;
}

int launch_refused(const char *argument) {
    (void)argument;
    unsigned *d_values = allocate();
    //! [refused]
    launch_squares(d_values, N, 1025); // one thread more than a block can have
    note("cudaDeviceSynchronize", cudaDeviceSynchronize());
    note("cudaGetLastError", cudaGetLastError());
    note("cudaGetLastError again", cudaGetLastError());
    //! [refused]
    CUDA_CHECK(cudaFree(d_values));
    return 0;
}

int fault_in_kernel(const char *argument) {
    (void)argument;
    unsigned *d_values = NULL;
    //! [fault]
    launch_squares(NULL, N, 256); // a good launch, of a kernel that will fail
    note("cudaGetLastError at once", cudaGetLastError());
    note("cudaDeviceSynchronize", cudaDeviceSynchronize());
    note("cudaGetLastError", cudaGetLastError());
    note("cudaGetLastError again", cudaGetLastError());
    note("cudaMalloc", cudaMalloc((void **)&d_values, BYTES));
    //! [fault]
    return 0;
}

int overrun_by_one(const char *argument) {
    (void)argument;
    //! [overrun]
    unsigned *d_values = allocate();      // room for N
    launch_squares(d_values, N + 1, 256); // one too many
    note("cudaGetLastError", cudaGetLastError());
    note("cudaDeviceSynchronize", cudaDeviceSynchronize());
    note_right_answers(d_values);
    //! [overrun]
    (void)cudaFree(d_values); // fails where the overrun was caught
    return 0;
}

int read_stale_answer(const char *argument) {
    (void)argument;
    unsigned *d_other = allocate(); // as in any real program, other memory stays in use
    //! [stale]
    unsigned *d_old = allocate();
    launch_squares(d_old, N, 256); // a version that works
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFree(d_old));

    unsigned *d_new = allocate();
    launch_squares(d_new, N, 1025); // a version that never runs
    note("cudaDeviceSynchronize", cudaDeviceSynchronize());
    note_right_answers(d_new);
    //! [stale]
    CUDA_CHECK(cudaFree(d_new));
    CUDA_CHECK(cudaFree(d_other));
    return 0;
}
