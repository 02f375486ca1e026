// Device printf: its formats, its return value, and when its text appears.
#include <math.h>

#include "../support/check.h"

__global__ void integers(int small, long long large) {
    printf("%d %i %u %x %X %o %c %%\n", -small, small, -small, -small, 0xabc, small, 'A' + 2);
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.4d] [%#x] [%#o]\n", small, small, -small, small,
           small, small, small, small);
    printf("%ld %lu %lld %llu %llx\n", (long)-large, (unsigned long)large, -large, -large, large);
    printf("%hd %hu\n", (short)-small, (unsigned short)-small);
    printf("%d %lld %c %f %d\n", 1, large, 'x', 2.5, 3); // padding between the arguments
}

__global__ void floats(float single, double wide) {
    printf("%f %e %g %E %G %a\n", single, single, single, wide, wide, 0.75);
    printf("[%10.3f] [%-10.2e] [%+.0f] [%#.0f] [%08.2f] [%.17g] [%lf]\n", single, single, single,
           single, -single, wide, single * 2.0);
    printf("%f %f %f %g\n", INFINITY, -INFINITY, NAN, -0.0);
}

__global__ void strings(const char *in_global) {
    printf("[%s] [%8s] [%-8s] [%.2s] [%s]\n", "text", "right", "left", "cut", in_global);
    printf("%p %p\n", (void *)0x1234, (void *)0xabcdef012345);
    printf("tab\t, quote \", backslash \\ and UTF-8 \xc3\xa9\n");
    printf("one line ");
    printf("in two calls\n");
    const int with_none = printf("no arguments\n");
    const int with_three = printf("%d %d %s\n", 1, 2, "three");
    printf("returned %d and %d\n", with_none, with_three);
}

__global__ void in_turns(void) {
    for (unsigned turn = 0; turn < blockDim.x; turn += 13) {
        if (threadIdx.x == turn) printf("thread %u\n", threadIdx.x);
        __syncthreads();
    }
}

__global__ void from_every_thread(void) {
    printf("the same line\n");
}

int main(void) {
    char *d_text;
    CHECK(cudaMalloc(&d_text, 7));
    CHECK(cudaMemcpy(d_text, "global", 7, cudaMemcpyHostToDevice));
    integers<<<1, 1>>>(42, 0x123456789abLL);
    floats<<<1, 1>>>(3.14159F, 1e-100 / 3);
    strings<<<1, 1>>>(d_text);
    CHECK(cudaDeviceSynchronize());
    in_turns<<<1, 64>>>();
    puts("the host prints first, since device text waits for a synchronisation");
    CHECK(cudaDeviceSynchronize());
    from_every_thread<<<2, 3>>>();
    CHECK(cudaStreamSynchronize(0));
    puts("done");
    CHECK(cudaFree(d_text));
    return 0;
}
