// The runtime's own calls for loading code and for kernels' handles, which are the driver's.
#include "libraries/driver/modules.h"

static CUresult handle_of_kernel(CUfunction *handle, const void *kernel) {
    REQUIRE_POINTER(handle);
    KernelEntry *entry;
    *handle = pointer_from((uintptr_t)kernel);
    return (CUresult)find_kernel(kernel, &entry);
}

// The errors that these can give have the same numbers in both APIs.
#define RUNTIME_CALL(name, parameters, call)        \
    EXPORTED cudaError_t name parameters {          \
        LOCKED;                                     \
        const cudaError_t error = context_status(); \
        return error ? error : (cudaError_t)(call); \
    }

// NOLINTBEGIN(readability-non-const-parameter): cuda_runtime_api.h declares them so
// clang-format off
RUNTIME_CALL(cudaGetFuncBySymbol, (cudaFunction_t *functionPtr, const void *symbolPtr),
             handle_of_kernel(functionPtr, symbolPtr))
RUNTIME_CALL(cudaGetKernel, (CUkernel *kernelPtr, const void *entryFuncAddr),
             handle_of_kernel((CUfunction *)kernelPtr, entryFuncAddr))

#if CUDART_VERSION >= 12080
#define JIT_OPTIONS \
    ((void)libraryOptions, (void)libraryOptionValues, (void)numLibraryOptions, \
     (JitOptions){numJitOptions, (CUjit_option *)jitOptions, jitOptionsValues})
RUNTIME_CALL(cudaLibraryLoadData,
             (cudaLibrary_t *library, const void *code, enum cudaJitOption *jitOptions, void **jitOptionsValues,
              unsigned numJitOptions, enum cudaLibraryOption *libraryOptions, void **libraryOptionValues,
              unsigned numLibraryOptions),
             loaded_from_data((CUmodule *)library, code, JIT_OPTIONS, true))
RUNTIME_CALL(cudaLibraryLoadFromFile,
             (cudaLibrary_t *library, const char *fileName, enum cudaJitOption *jitOptions, void **jitOptionsValues,
              unsigned numJitOptions, enum cudaLibraryOption *libraryOptions, void **libraryOptionValues,
              unsigned numLibraryOptions),
             loaded_from_file((CUmodule *)library, fileName, JIT_OPTIONS, true))
RUNTIME_CALL(cudaLibraryUnload, (cudaLibrary_t library), loaded_remove((CUmodule)library))
RUNTIME_CALL(cudaLibraryGetKernel, (cudaKernel_t *pKernel, cudaLibrary_t library, const char *name),
             loaded_function((CUfunction *)pKernel, (CUmodule)library, name))
RUNTIME_CALL(cudaLibraryGetGlobal, (void **dptr, size_t *bytes, cudaLibrary_t library, const char *name),
             loaded_variable((CUdeviceptr *)dptr, bytes, (CUmodule)library, name))
RUNTIME_CALL(cudaLibraryGetManaged, (void **dptr, size_t *bytes, cudaLibrary_t library, const char *name),
             loaded_variable((CUdeviceptr *)dptr, bytes, (CUmodule)library, name))
#endif
// NOLINTEND(readability-non-const-parameter)
