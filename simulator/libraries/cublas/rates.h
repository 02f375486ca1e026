/** @file How long cuBLAS's routines take on the card, from times that were recorded on an H100. */
#ifndef SIM_CUBLAS_RATES_H
#define SIM_CUBLAS_RATES_H

#include <stdbool.h>

typedef struct {
    const char *routine; ///< a table in times.inc
    double sides[3];     ///< as many as that table has
    double operations;
    double bytes;              ///< the least that it reads and writes
    bool is_untransposed_int8; ///< all but A transposed times B, which alone has fast kernels
} Workload;

/** What the device spends on it. */
double recorded_seconds(const Workload *workload);
/** What the host spends in the call, beyond a launch. The first product loads its kernels. */
double recorded_call_seconds(const Workload *workload);
/** What it takes to bring a scalar result to the host, beyond waiting for it. */
double recorded_result_seconds(void);
/** What cublasCreate() takes. The first call loads the library. */
double recorded_create_seconds(void);

#endif
