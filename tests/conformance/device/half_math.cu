// Division and the math functions of half and bfloat16, which go through approximate instructions.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/approximate.cuh"

#define FUNCTION(applies, call, reference)                                                  \
    NEAR_IF(applies, is_half ? "half " #call : "bfloat16 " #call, (float)(call), reference, \
            is_half ? F16 : BF16, 1, 0)

template <class T, bool is_half> __host__ __device__ void functions(Cursor &at, T a, T b) {
    REFERENCE_OPERANDS;
    FUNCTION(true, a / b, x / y);
    FUNCTION(true, hsqrt(a), sqrtl(x));
    FUNCTION(true, hrsqrt(a), 1 / sqrtl(x));
    FUNCTION(true, hrcp(a), 1 / x);
    FUNCTION(true, hexp(a), expl(x));
    FUNCTION(true, hexp2(a), exp2l(x));
    FUNCTION(true, hlog(a), logl(x));
    FUNCTION(true, hlog2(a), log2l(x));
    FUNCTION(fabsl(x) < 100, hsin(a), sinl(x));
    FUNCTION(fabsl(x) < 100, hcos(a), cosl(x));
}

__host__ __device__ static void run_operations(Cursor &at, const Sample &s) {
    functions<half, true>(at, __ushort_as_half(s.of_f16[0]), __ushort_as_half(s.of_f16[1]));
    functions<nv_bfloat16, false>(at, __ushort_as_bfloat16(s.of_bf16[0]),
                                  __ushort_as_bfloat16(s.of_bf16[1]));
}
