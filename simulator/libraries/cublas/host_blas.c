#include "libraries/cublas/host_blas.h"

#include "base/base.h"
#include "runtime/api.h"

#include <dlfcn.h>

// Fortran's interface, which every BLAS has. The last two are the lengths of the first two.
typedef void Gemm(const char *transa, const char *transb, const int *m, const int *n, const int *k,
                  const void *alpha, const void *a, const int *lda, const void *b, const int *ldb,
                  const void *beta, void *c, const int *ldc, size_t, size_t);

static Gemm *sgemm, *dgemm;

static bool open_blas(const char *name) {
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) return false;
    sgemm = (Gemm *)dlsym(library, "sgemm_");
    dgemm = (Gemm *)dlsym(library, "dgemm_");
    return sgemm && dgemm;
}

bool has_host_blas(void) {
    // A plain libblas may be Netlib's reference, which is many times slower than our own loop.
    static const char *const names[] = {"libopenblas.so.0", "libblis.so.4", "libmkl_rt.so.2"};
    static bool has_looked, is_found;
    if (has_looked) return is_found;
    has_looked = true;
    const char *choice = environment_or("WORKBOOK_SIM_BLAS", NULL);
    for (size_t i = 0; !choice && !is_found && i < COUNT_OF(names); i++)
        is_found = open_blas(names[i]);
    if (!choice || same_text(choice, "none")) return is_found;
    is_found = open_blas(choice);
    if (is_found) return true;
    fprintf(stderr,
            "error: WORKBOOK_SIM_BLAS must be none, or a library that has sgemm_ and dgemm_: %s\n",
            dlerror());
    end_program(STATUS_USAGE);
}

void host_blas_multiply(const View *c, const void *a, const void *b, int64_t depth) {
    static const float floats[] = {0, 1};
    static const double doubles[] = {0, 1};
    const int m = (int)c->rows, n = (int)c->columns, k = (int)depth;
    if (c->type == CUDA_R_32F)
        sgemm("N", "T", &m, &n, &k, &floats[1], a, &m, b, &n, &floats[0], c->data, &m, 1, 1);
    else
        dgemm("N", "T", &m, &n, &k, &doubles[1], a, &m, b, &n, &doubles[0], c->data, &m, 1, 1);
}
