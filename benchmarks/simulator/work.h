// What the two sides of the benchmark share: sizes, data, scalar references and timing.
// Each prints, for each kernel: name, its seconds, the scalar loop's seconds, and their ratio.
#ifndef WORK_H
#define WORK_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef TEN_TIMES // 544 is the multiple of 16 whose cube is nearest to ten times that of 256
enum { N = 10 << 20, SIDE = 544 };
#else
enum { N = 1 << 20, SIDE = 256 };
#endif
enum { TILE = 16, BLOCK = 256, WIDTH = 1024, MATH_N = N / 4 };

#ifdef __clang__
#define SCALAR __attribute__((noinline)) static void
#else
#define SCALAR __attribute__((noinline, optimize("O2", "no-tree-vectorize"))) static void
#endif

static float a[N], b[N], want[N], got[N];

// Small integers keep every sum exact, whatever its order.
static void fill_inputs(void) {
    for (int i = 0; i < N; i++) {
        a[i] = (float)(rand() % 17 - 8);
        b[i] = (float)(rand() % 13 - 6);
    }
}

SCALAR add_scalar(void) {
    for (int i = 0; i < N; i++) want[i] = a[i] + b[i];
}

SCALAR matmul_scalar(void) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        float sum = 0;
        for (int k = 0; k < SIDE; k++) sum += a[i / SIDE * SIDE + k] * b[k * SIDE + i % SIDE];
        want[i] = sum;
    }
}

SCALAR reduce_scalar(void) {
    for (int i = 0; i < N / BLOCK; i++) {
        float sum = 0;
        for (int k = 0; k < BLOCK; k++) sum += a[i * BLOCK + k];
        want[i] = sum;
    }
}

SCALAR transpose_scalar(void) {
    for (int i = 0; i < N; i++) want[i % WIDTH * (N / WIDTH) + i / WIDTH] = a[i];
}

SCALAR row_sums_scalar(void) {
    for (int row = 0; row < N / WIDTH; row++) {
        float sum = 0;
        for (int k = 0; k < WIDTH; k++) sum += a[row * WIDTH + k];
        want[row] = sum;
    }
}

SCALAR float_math_scalar(void) {
    for (int i = 0; i < MATH_N; i++) want[i] = sinf(a[i]) + expf(b[i]) / powf(a[i] + 9, 1.5F);
}

SCALAR double_math_scalar(void) {
    for (int i = 0; i < MATH_N; i++)
        want[i] = (float)(sin((double)a[i]) + exp((double)b[i]) / pow(a[i] + 9.0, 1.5));
}

// Processor time, of which other programs on the machine take none.
static double best_seconds(void (*work)(void), int runs) {
    double best = 1e30;
    for (int run = 0; run < runs; run++) {
        clock_t start = clock();
        work();
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds < best) best = seconds;
    }
    return best;
}

/** Returns whether the device's outputs, which `fetch` puts in `got`, are right. */
static bool compare(const char *name, void (*device)(void), int runs, void (*scalar)(void),
                    void (*fetch)(size_t), int outputs) {
    double on_device = best_seconds(device, runs), on_host = best_seconds(scalar, 5);
    printf("%s %.6f %.6f %.1f\n", name, on_device, on_host, on_device / on_host);
    fetch(outputs * sizeof(float));
    for (int i = 0; i < outputs; i++)
        if (!(fabsf(got[i] - want[i]) <= 1e-5F * (1 + fabsf(want[i])))) return false;
    return true;
}

#endif
