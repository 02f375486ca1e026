#include "libraries/cublas/handles.h"

#include "libraries/cublas/rates.h"
#include "runtime/queue.h"

cublasStatus_t require_blas_handle(cublasHandle_t handle) {
    if (handle_is(handle, HANDLE_CUBLAS)) return CUBLAS_STATUS_SUCCESS;
    return refuse_blas(CUBLAS_STATUS_NOT_INITIALIZED,
                       "Make one with cublasCreate(), and destroy it only after its last use.",
                       "is given a handle that was never created, or has been destroyed");
}

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    LOCKED;
    REQUIRE_GIVEN(handle);
    context_create();
    runtime_errors_become(CUBLAS_STATUS_NOT_INITIALIZED);
    TRY_BLAS(status_for(context_status()));
    TRY_BLAS(status_for(forbid_unless_relaxed()));
    *handle = heap_allocate(1, sizeof **handle);
    handle_set(*handle, HANDLE_CUBLAS);
    SPEND(recorded_create_seconds());
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    NEEDS_HANDLE;
    run_until(work_of_device(handle_device(handle))); // as freeing its workspace does
    handle_set(handle, HANDLE_NONE);
    free(handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    NEEDS_HANDLE;
    handle->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

// No routine here needs one, so it is only checked.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes) {
    NEEDS_HANDLE;
    const Allocation *allocation = memory_at((uintptr_t)workspace);
    if (workspace && bytes &&
        !(allocation && allocation_holds(allocation, (uintptr_t)workspace, bytes)))
        return refuse_value("is given %zu bytes that are not all in one allocation", bytes);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t require_mode(unsigned mode, unsigned last) {
    return mode <= last ? CUBLAS_STATUS_SUCCESS
                        : refuse_value("is given %d, which is not a mode", (int)mode);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    NEEDS_HANDLE;
    TRY_BLAS(require_mode(mode, CUBLAS_POINTER_MODE_DEVICE));
    handle->pointer_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
    NEEDS_HANDLE;
    TRY_BLAS(require_mode(mode, CUBLAS_ATOMICS_ALLOWED));
    handle->atomics_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    enum { EMULATED_FP32 = 4, EMULATED_FP64 = 8 };
    NEEDS_HANDLE;
    const unsigned plain = mode & ~(unsigned)CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    if (plain & (EMULATED_FP32 | EMULATED_FP64)) lack("cuBLAS's emulated arithmetic");
    TRY_BLAS(require_mode(plain, CUBLAS_TF32_TENSOR_OP_MATH));
    handle->math_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its arguments
#define GETTER(name, Type, parameter, field)                      \
    cublasStatus_t name(cublasHandle_t handle, Type *parameter) { \
        NEEDS_HANDLE;                                             \
        REQUIRE_GIVEN(parameter);                                 \
        *parameter = handle->field;                               \
        return CUBLAS_STATUS_SUCCESS;                             \
    }
// NOLINTEND(bugprone-macro-parentheses)
GETTER(cublasGetStream, cudaStream_t, stream, stream)
GETTER(cublasGetPointerMode, cublasPointerMode_t, mode, pointer_mode)
GETTER(cublasGetMathMode, cublasMath_t, mode, math_mode)
GETTER(cublasGetAtomicsMode, cublasAtomicsMode_t, mode, atomics_mode)

size_t cublasGetCudartVersion(void) {
    return CUDART_VERSION;
}

// The library takes its toolkit's version.
static const int version_parts[] = {[MAJOR_VERSION] = CUDART_VERSION / 1000,
                                    [MINOR_VERSION] = CUDART_VERSION % 1000 / 10,
                                    [PATCH_LEVEL] = 0};

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version) {
    LOCKED;
    (void)handle;
    REQUIRE_GIVEN(version);
    *version = 10000 * version_parts[MAJOR_VERSION] + 100 * version_parts[MINOR_VERSION];
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
    LOCKED;
    REQUIRE_GIVEN(value);
    if ((size_t)type >= COUNT_OF(version_parts))
        return refuse_value("asks for property %d, and there is none", (int)type);
    *value = version_parts[type];
    return CUBLAS_STATUS_SUCCESS;
}
