// The main program for operations that PTX or the math library define only within a bound. One list
// runs twice: on the device it computes, and on the host it compares with long double references.
#ifndef CONFORMANCE_APPROXIMATE_CUH
#define CONFORMANCE_APPROXIMATE_CUH

#include <math.h>

#include "check.h"
#include "samples.cuh"

enum { MAX_OPERATIONS = 128 };

struct Cursor {
    double (*results)[SAMPLES];
    int sample, count;
};

struct Verdict {
    const char *name;
    int compared, outside;
};

static Verdict verdicts[MAX_OPERATIONS];
static bool verbose;

/// Whether a result is within `ulps` units in the last place, or `absolute`, of its reference.
static bool is_near(double result, long double reference, FloatFormat format, double ulps,
                    double absolute) {
    if (isnan(result) || isnan(reference)) return isnan(result) && isnan(reference);
    const int bias = (int)low_bits(format.exponent_bits - 1);
    const long double overflow = ldexpl(1, bias + 1); // stands in for infinity
    const long double got = fmaxl(-overflow, fminl(result, overflow));
    const long double wanted = fmaxl(-overflow, fminl(reference, overflow));
    const int exponent = fabsl(wanted) < ldexpl(1, 1 - bias) ? 1 - bias : ilogbl(wanted);
    return fabsl(got - wanted) <= fmaxl(ldexpl(ulps, exponent - format.fraction_bits), absolute);
}

/// The host's half of NEAR_IF.
inline void judge(Cursor &at, const char *name, bool applies, double a, double b,
                  long double reference, FloatFormat format, double ulps, double absolute) {
    const double result = at.results[at.count][at.sample];
    Verdict *verdict = &verdicts[at.count++];
    verdict->name = name;
    if (!applies) return;
    const bool near = is_near(result, reference, format, ulps, absolute);
    verdict->compared++;
    verdict->outside += !near;
    if (!verbose && (near || verdict->outside > 3)) return;
    printf("%s [%d] %a %a -> %a, reference %a%s\n", name, at.sample, a, b, result,
           (double)reference, near ? "" : " OUTSIDE");
}

/// Where `applies` holds, `value` is near `reference`. The operands are a and b on the device, and
/// x and y, which REFERENCE_OPERANDS declares, in the reference. Bounds in ulps are stated from the
/// correctly rounded result, which is itself half an ulp away.
#ifdef __CUDA_ARCH__
#define NEAR_IF(applies, name, value, reference, format, ulps, absolute) \
    (at.results[at.count++][at.sample] = (double)(value))
#define REFERENCE_OPERANDS (void)0
#else
#define NEAR_IF(applies, name, value, reference, format, ulps, absolute) \
    judge(at, name, applies, (double)x, (double)y, reference, format, (ulps) + 0.5, absolute)
#define REFERENCE_OPERANDS const long double x = (double)a, y = (double)b
#endif

/// Defined by the program that includes this file.
__host__ __device__ static void run_operations(Cursor &at, const Sample &s);

__global__ void __launch_bounds__(BLOCK)
    compute(const Sample *samples, double (*results)[SAMPLES]) {
    Cursor at = {results, (int)(blockIdx.x * blockDim.x + threadIdx.x), 0};
    run_operations(at, samples[at.sample]);
}

int main(int argc, char **argv) {
    static Sample samples[SAMPLES];
    static double results[MAX_OPERATIONS][SAMPLES];
    Sample *d_samples;
    double (*d_results)[SAMPLES];
    verbose = argc > 1 && strcmp(argv[1], "--verbose") == 0;

    make_samples(samples);
    CHECK(cudaMalloc(&d_samples, sizeof samples));
    CHECK(cudaMalloc(&d_results, sizeof results));
    CHECK(cudaMemcpy(d_samples, samples, sizeof samples, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(d_results, 0, sizeof results));
    compute<<<SAMPLES / BLOCK, BLOCK>>>(d_samples, d_results);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_samples));
    CHECK(cudaFree(d_results));

    for (int i = 0; i < SAMPLES; i++) {
        Cursor at = {results, i, 0};
        run_operations(at, samples[i]);
    }
    int outside = 0;
    for (int k = 0; k < MAX_OPERATIONS && verdicts[k].name; k++) {
        const Verdict *v = &verdicts[k];
        printf("%s: %d of %d within bounds\n", v->name, v->compared - v->outside, v->compared);
        outside += v->outside;
    }
    return outside > 0;
}

#endif
