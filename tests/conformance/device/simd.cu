// The SIMD intrinsics, on two halfwords and on four bytes.
#include "../support/exact.cuh"

#define OF_ONE(name)              \
    NAMED(#name "2", name##2(a)); \
    NAMED(#name "4", name##4(a))
#define OF_TWO(name)                 \
    NAMED(#name "2", name##2(a, b)); \
    NAMED(#name "4", name##4(a, b))
#define SIGNED_AND_UNSIGNED(name) \
    OF_TWO(name##s);              \
    OF_TWO(name##u)

__device__ void arithmetic(Probe &p) {
    OPERANDS(unsigned, b32);
    OF_ONE(__vabs);
    OF_ONE(__vabsss);
    OF_ONE(__vneg);
    OF_ONE(__vnegss);
    OF_TWO(__vadd);
    OF_TWO(__vaddss);
    OF_TWO(__vaddus);
    OF_TWO(__vsub);
    OF_TWO(__vsubss);
    OF_TWO(__vsubus);
    OF_TWO(__vhaddu);
    SIGNED_AND_UNSIGNED(__vabsdiff);
    SIGNED_AND_UNSIGNED(__vavg);
    SIGNED_AND_UNSIGNED(__vmax);
    SIGNED_AND_UNSIGNED(__vmin);
    SIGNED_AND_UNSIGNED(__vsad);
    EXPR(__vimax3_s32(a, b, c));
    EXPR(__vimin3_u16x2(a, b, c));
    EXPR(__vimax_s16x2_relu(a, b));
}

__device__ void comparisons(Probe &p) {
    OPERANDS(unsigned, b32);
    OF_TWO(__vcmpeq);
    OF_TWO(__vcmpne);
    OF_TWO(__vseteq);
    OF_TWO(__vsetne);
    SIGNED_AND_UNSIGNED(__vcmpge);
    SIGNED_AND_UNSIGNED(__vcmplt);
    SIGNED_AND_UNSIGNED(__vsetgt);
    SIGNED_AND_UNSIGNED(__vsetle);
}

__device__ static void run_operations(Probe &p) {
    arithmetic(p);
    comparisons(p);
}
