#include "kernels/scramble.h"

#include "common/check.h"

//! [scramble]
// Compiled for both processors. Each round needs the one before, so none can be skipped.
__host__ __device__ static unsigned scrambled(unsigned x, int rounds) {
    for (int round = 0; round < rounds; round++) x = (x ^ (x >> 15)) * 2654435761u + 1;
    return x;
}

__global__ void scramble(const unsigned *in, unsigned *out, int n, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = scrambled(in[i], rounds);
}
//! [scramble]

void launch_scramble(const unsigned *d_in, unsigned *d_out, int n, int rounds,
                     cudaStream_t stream) {
    scramble<<<(n + 255) / 256, 256, 0, stream>>>(d_in, d_out, n, rounds);
    CUDA_CHECK_LAUNCH();
}

void scramble_on_cpu(const unsigned *in, unsigned *out, int n, int rounds) {
    for (int i = 0; i < n; i++) out[i] = scrambled(in[i], rounds);
}

void scramble_example(unsigned *in, unsigned *expected, int n, int rounds) {
    const int period = 4099; // a prime, so that a misplaced block or chunk does not look right
    for (int i = 0; i < n; i++) {
        in[i] = i % period;
        expected[i] = i < period ? scrambled(in[i], rounds) : expected[i - period];
    }
}
