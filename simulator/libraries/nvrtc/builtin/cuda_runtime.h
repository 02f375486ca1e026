// nvcc includes this first, in place of the toolkit's. It sets that header up as NVRTC does: with
// none of the host's headers or macros, and with the few names that NVRTC defines by itself.
#ifndef WORKBOOK_NVRTC_BUILTINS
#define WORKBOOK_NVRTC_BUILTINS
#pragma GCC system_header

#define __CUDACC_RTC__ 1
#undef __NVCC__
#undef __GNUC__
#undef __ELF__
#undef __linux__
#undef __x86_64__
#undef __aarch64__
// libcu++ defines these for NVRTC.
#undef __DBL_MIN__
#undef __DBL_MAX__
#undef __DBL_EPSILON__
#undef __DBL_DENORM_MIN__

#define NULL 0
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_config.h>

#include <builtin_types.h>
#include <crt/common_functions.h>
#include <cuda_runtime_api.h>

// NVRTC has the intrinsics ready compiled, so their headers define them only for nvcc.
#undef __CUDACC_RTC__
#include <crt/device_functions.h>
#include <vector_functions.h>
#define __CUDACC_RTC__ 1

// The same goes for the math library's overloads, which only NVRTC's form of this file has.
#pragma push_macro("__device__")
#pragma push_macro("__forceinline__")
#undef __device__
#undef __forceinline__
#define __device__ __inline__ __attribute__((always_inline)) __location__(device)
#define __forceinline__
#include <crt/math_functions.hpp>
#pragma pop_macro("__forceinline__")
#pragma pop_macro("__device__")

#include_next <cuda_runtime.h>

#if __cplusplus >= 201103L
namespace std {
template <class T> struct __plain {
    typedef T type;
};
template <class T> struct __plain<T &> {
    typedef T type;
};

#ifndef WORKBOOK_NO_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD
template <class T> __host__ __device__ constexpr typename __plain<T>::type &&move(T &&x) noexcept {
    return static_cast<typename __plain<T>::type &&>(x);
}
template <class T>
__host__ __device__ constexpr T &&forward(typename __plain<T>::type &x) noexcept {
    return static_cast<T &&>(x);
}
template <class T>
__host__ __device__ constexpr T &&forward(typename __plain<T>::type &&x) noexcept {
    return static_cast<T &&>(x);
}
#endif

#ifndef WORKBOOK_NO_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST
template <class T> class initializer_list {
    const T *first;
    size_t count;
    __host__ __device__ constexpr initializer_list(const T *first, size_t count)
        : first(first), count(count) {}

  public:
    __host__ __device__ constexpr initializer_list() : first(0), count(0) {}
    __host__ __device__ constexpr size_t size() const {
        return count;
    }
    __host__ __device__ constexpr const T *begin() const {
        return first;
    }
    __host__ __device__ constexpr const T *end() const {
        return first + count;
    }
};
#endif
} // namespace std
#endif

#endif
