/** @file Views of a value's bits. */
#ifndef SIM_BITS_H
#define SIM_BITS_H

#include "support/support.h"

ALWAYS_INLINE float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
ALWAYS_INLINE uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
ALWAYS_INLINE double double_of_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
ALWAYS_INLINE uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/** Device addresses are numbers inside the simulator, and pointers in the CUDA API. */
ALWAYS_INLINE void *pointer_from(uint64_t address) {
    void *pointer;
    memcpy((void *)&pointer, &address, sizeof pointer);
    return pointer;
}

/** The lowest `count` bits set, for any count. */
ALWAYS_INLINE uint64_t low_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/** The lowest `count` bits of `value`, with the highest of them repeated above if `is_signed`. */
ALWAYS_INLINE uint64_t extend_bits(uint64_t value, unsigned count, bool is_signed) {
    uint64_t mask = low_bits(count), top_bit = mask ^ mask >> 1;
    return is_signed && value & top_bit ? value | ~mask : value & mask;
}

#endif
