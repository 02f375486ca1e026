// The main program for operations whose results PTX defines to the bit. It prints a hash for each
// operation or, with --verbose, every operand and result. All NaNs of a type count as one value.
#ifndef CONFORMANCE_EXACT_CUH
#define CONFORMANCE_EXACT_CUH

#include "check.h"
#include "probe.cuh"

/// Defined by the program that includes this file.
__device__ static void run_operations(Probe &p);

__global__ void __launch_bounds__(BLOCK) probe_samples(const Sample *samples, Table *table) {
    const int i = sample_index();
    Probe p = {&samples[i], table->scratch[i], "", table, 0};
    run_operations(p);
    if (i == 0) table->count = p.count;
}

static b64 without_payload(b64 bits, FloatFormat format) {
    const b64 magnitude = low_bits(format.exponent_bits + format.fraction_bits);
    const b64 infinity = low_bits(format.exponent_bits) << format.fraction_bits;
    return (bits & magnitude) > infinity ? magnitude : bits;
}

static b64 canonical(b64 bits, Kind kind) {
    if (kind == KIND_INTEGER) return bits;
    if (kind == KIND_F32) return without_payload(bits, F32);
    if (kind == KIND_F64) return without_payload(bits, F64);
    const FloatFormat format = kind == KIND_F16 || kind == KIND_F16X2 ? F16 : BF16;
    return without_payload(bits >> 16, format) << 16 | without_payload(bits & 0xffff, format);
}

static void print_operation(const Operation *operation, const Outcome *outcomes, bool verbose) {
    b64 hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Outcome *o = &outcomes[i];
        const b64 result = canonical(o->result, operation->kind);
        if (verbose)
            printf("%s [%d] %llx %llx %llx -> %llx\n", operation->name, i, o->a, o->b, o->c,
                   result);
        hash = (hash ^ result) * 0x9e3779b97f4a7c15 + 1;
        hash ^= hash >> 29;
    }
    printf("%016llx %s\n", hash, operation->name);
}

int main(int argc, char **argv) {
    static Sample samples[SAMPLES];
    static Operation operations[MAX_OPERATIONS];
    static Outcome outcomes[SAMPLES];
    const bool verbose = argc > 1 && strcmp(argv[1], "--verbose") == 0;
    Sample *d_samples;
    Table *d_table;
    int count;

    make_samples(samples);
    CHECK(cudaMalloc(&d_samples, sizeof samples));
    CHECK(cudaMalloc(&d_table, sizeof *d_table));
    CHECK(cudaMemcpy(d_samples, samples, sizeof samples, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(d_table->operations, 0, sizeof operations));
    probe_samples<<<SAMPLES / BLOCK, BLOCK>>>(d_samples, d_table);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&count, &d_table->count, sizeof count, cudaMemcpyDeviceToHost));
    if (count > MAX_OPERATIONS) {
        printf("%d operations, but the table holds %d\n", count, MAX_OPERATIONS);
        return 3;
    }
    CHECK(cudaMemcpy(operations, d_table->operations, sizeof operations, cudaMemcpyDeviceToHost));
    for (int k = 0; k < count; k++) {
        CHECK(cudaMemcpy(outcomes, d_table->outcomes[k], sizeof outcomes, cudaMemcpyDeviceToHost));
        print_operation(&operations[k], outcomes, verbose);
    }
    CHECK(cudaFree(d_samples));
    CHECK(cudaFree(d_table));
    return 0;
}

#endif
