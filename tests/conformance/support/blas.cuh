// Arrays and status checks for the programs that test cuBLAS.
#ifndef CONFORMANCE_BLAS_CUH
#define CONFORMANCE_BLAS_CUH

#include <cublas_v2.h>

#include "check.h"

static inline void show_blas_status(cublasStatus_t status, const char *call, bool even_success) {
    if (status || even_success) printf("%s -> %s\n", call, cublasGetStatusName(status));
}

/// Prints the status of a call that fails.
#define BLAS(call) show_blas_status(call, #call, false)
/// Prints the status of a call, and clears the runtime's last error.
#define TRY_BLAS(call) (show_blas_status(call, #call, true), (void)cudaGetLastError())

/// An array on the device, which starts with whole numbers from -4 to 4.
template <typename Element> struct Array {
    Element *device, *host;
    int count;

    Array(int size, unsigned seed) : host(new Element[size]), count(size) {
        CHECK(cudaMalloc(&device, count * sizeof(Element)));
        set([&](int) { return (int)((seed = seed * 1664525 + 1013904223) >> 16) % 9 - 4; });
    }
    ~Array() {
        cudaFree(device);
        delete[] host;
    }
    operator Element *() const {
        return device;
    }
    template <typename Function> void set(Function value_at) {
        for (int i = 0; i < count; i++) host[i] = (Element)(float)value_at(i);
        CHECK(cudaMemcpy(device, host, count * sizeof(Element), cudaMemcpyHostToDevice));
        CHECK(cudaDeviceSynchronize());
    }
    double at(int index) {
        CHECK(cudaMemcpy(host, device + index, sizeof(Element), cudaMemcpyDeviceToHost));
        return (float)host[0];
    }
    /// Prints the first elements, and a sum in which every element's place matters.
    void show(const char *name) {
        CHECK(cudaMemcpy(host, device, count * sizeof(Element), cudaMemcpyDeviceToHost));
        double sum = 0;
        for (int i = 0; i < count; i++) sum += (float)host[i] * (1.0 + i % 1009);
        printf("%s:", name);
        for (int i = 0; i < 4; i++) printf(" %g", (float)host[i] + 0.0);
        if (sum == sum) printf(" ... %.17g", sum);
        printf("\n");
    }
};

/// An array on the device of pointers into another, last first.
template <typename Element> struct Pointers {
    Element **device;

    // NOLINTBEGIN(bugprone-sizeof-expression): the elements are pointers
    Pointers(Element *first, int stride, int count) {
        CHECK(cudaMalloc(&device, count * sizeof first));
        for (int i = count; i--; first += stride)
            CHECK(cudaMemcpy(device + i, &first, sizeof first, cudaMemcpyHostToDevice));
    }
    // NOLINTEND(bugprone-sizeof-expression)
    ~Pointers() {
        cudaFree(device);
    }
    operator Element **() const {
        return device;
    }
    void **untyped() const {
        return (void **)device;
    }
};

#endif
