// A BLAS that has only gemm, for A times the transpose of B, and prints a line for each call.
#include <stdio.h>

// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type
#define GEMM(name, Real)                                                                        \
    void name(const char *transa, const char *transb, const int *m, const int *n, const int *k, \
              const Real *alpha, const Real *a, const int *lda, const Real *b, const int *ldb,  \
              const Real *beta, Real *c, const int *ldc) {                                      \
        printf("%s %c%c\n", #name, *transa, *transb);                                           \
        for (int j = 0; j < *n; j++)                                                            \
            for (int i = 0; i < *m; i++) {                                                      \
                Real sum = 0;                                                                   \
                for (int l = 0; l < *k; l++) sum += a[i + l * *lda] * b[j + l * *ldb];          \
                c[i + j * *ldc] = *alpha * sum + *beta * c[i + j * *ldc];                       \
            }                                                                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)
GEMM(sgemm_, float)
GEMM(dgemm_, double)
