// Turns stored texels into a fetch's results, with the arithmetic of an H100's filter.
//
// The filter works in fixed point. It aligns the floats of one slice to the largest that has any
// weight, cuts off the bits that do not fit, and rounds their sum to the texels' own format.
// It gives normalised integers 16 bits, whatever they had.
#include "machine/float_format.h"
#include "machine/texels.h"

#include <float.h>
#include <math.h>

enum { HALF_NAN = 0x7fffe000 };

typedef struct {
    int fraction_bits, least_exponent; // of a result
    int aligned_bits;                  // of fraction, that the largest texel has in the filter
} Precision;

static const Precision of_float = {23, -126, 27}, of_half = {10, -14, 14}, of_srgb = {10, -14, 7};

ALWAYS_INLINE double power_of_two(int exponent) {
    return double_of_bits((uint64_t)(exponent + 1023) << 52);
}

ALWAYS_INLINE int exponent_of(double value, Precision precision) {
    return MAX((int)(bits_of_double(value) >> 52 & 0x7ff) - 1023, precision.least_exponent);
}

// Halves go away from zero.
ALWAYS_INLINE double round_at(double value, int last_place) {
    const double units = (double)(int64_t)(fabs(value) * power_of_two(-last_place) + 0.5);
    return copysign(units * power_of_two(last_place), value);
}

static double linear_from_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double srgb_from_linear(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// The card's table gives each eight codes one exponent, that of the last of them.
enum { LAST_OF_GROUP = 7, LEAST_SRGB_EXPONENT = -7 };
static float srgb_values[256];

__attribute__((constructor)) static void fill_srgb_values(void) {
    for (unsigned code = 0; code < COUNT_OF(srgb_values); code++) {
        const double last = linear_from_srgb((code | LAST_OF_GROUP) / 255.);
        const int exponent = MAX(exponent_of(last, of_srgb), LEAST_SRGB_EXPONENT);
        srgb_values[code] =
            (float)round_at(linear_from_srgb(code / 255.), exponent - of_srgb.aligned_bits);
    }
}

static bool is_srgb(const Texture *texture, unsigned channel) {
    const TexelFormat format = texture->grid.format;
    const bool is_alpha = channel && channel + 1 == format.channels;
    return texture->sampling.is_srgb && texture->sampling.normalises_values && !is_alpha &&
           format.kind == CHANNEL_UNSIGNED && format.channel_bytes == 1;
}

ALWAYS_INLINE int32_t largest_of(TexelFormat format) {
    return (int32_t)low_bits(8 * format.channel_bytes - (format.kind == CHANNEL_SIGNED));
}

ALWAYS_INLINE int32_t integer_of(uint32_t stored, TexelFormat format) {
    const unsigned spare = format.kind == CHANNEL_SIGNED ? 32 - 8 * format.channel_bytes : 0;
    return (int32_t)(stored << spare) >> spare;
}

// A NaN keeps its payload.
ALWAYS_INLINE uint32_t widen_half(uint32_t half) {
    const uint32_t shifted = (half & 0x7fff) << 13;
    const uint32_t magnitude = (half & 0x7c00) == 0x7c00
                                   ? shifted | 0x7f800000
                                   : bits_of_float(float_of_bits(shifted) * 0x1p112F);
    return (half & 0x8000) << 16 | magnitude;
}

uint32_t border_channel(const Texture *texture, unsigned channel) {
    const TexelFormat format = texture->grid.format;
    const uint32_t given = texture->sampling.border[channel];
    const uint32_t mask = (uint32_t)low_bits((uint64_t)8 * format.channel_bytes);
    if (texture->grid.geometry == GEOMETRY_BUFFER) return 0;
    if (format.kind == CHANNEL_FLOAT && format.channel_bytes == 2)
        return (uint32_t)float_encode(float_of_bits(given), TYPE_F16, ROUND_ZERO);
    if (!texture->sampling.normalises_values) return given & mask;
    const double least = format.kind == CHANNEL_SIGNED ? -1 : 0, largest = largest_of(format);
    const double value =
        isnan(float_of_bits(given)) ? 0 : fmin(fmax(float_of_bits(given), least), 1);
    if (is_srgb(texture, channel)) return (uint32_t)lround(largest * srgb_from_linear(value));
    // It is cut to four bits more than the format has, and then a half is rounded down.
    const double steps = 16 * (largest + 1), cut = floor(fabs(value) * steps) / steps;
    return (uint32_t)(int32_t)copysign(ceil(cut * largest - 0.5), value) & mask;
}

VECTORISED void convert_channel(Channel results, const Channel values, const Texture *texture,
                                unsigned channel) {
    const TexelFormat format = texture->grid.format;
    const float largest = (float)largest_of(format);
    if (format.kind == CHANNEL_FLOAT && format.channel_bytes == 2)
        FOR_LANES (lane) results[lane] = widen_half(values[lane]);
    else if (is_srgb(texture, channel))
        FOR_LANES (lane) results[lane] = bits_of_float(srgb_values[values[lane]]);
    else if (texture->sampling.normalises_values)
        FOR_LANES (lane)
            results[lane] =
                bits_of_float(MAX((float)integer_of(values[lane], format) / largest, -1.F));
    else
        FOR_LANES (lane) results[lane] = (uint32_t)integer_of(values[lane], format);
}

ALWAYS_INLINE void filter_integers(Channel results, Channel *values, const Mixture *mixture) {
    const TexelFormat format = mixture->texture->grid.format;
    const bool is_signed = format.kind == CHANNEL_SIGNED;
    int32_t sums[WARP_SIZE] = {0};
    for (unsigned i = 0; i < mixture->tap_count; i++)
        FOR_LANES (lane)
            sums[lane] +=
                (int32_t)mixture->taps[i].weights[lane] * integer_of(values[i][lane], format);
    FOR_LANES (lane) {
        const int32_t sum = sums[lane];
        int32_t wide = (sum + WHOLE_WEIGHT / 2) >> WEIGHT_BITS;
        // A byte's sum is stretched to the 16-bit range with shifts, which for signed is not exact.
        if (format.channel_bytes == 1)
            wide = sum + (is_signed ? (sum + (sum >> 12) * 16 + 64) >> 7 : wide);
        results[lane] =
            bits_of_float(MAX((float)wide / (is_signed ? INT16_MAX : UINT16_MAX), -1.F));
    }
}

/** The weighted sum of the texels of one slice, and the exponent that they were aligned to. */
typedef struct {
    double sums[WARP_SIZE];
    int32_t exponents[WARP_SIZE];
} Slice;

// A texel with no weight counts as -0, which changes no sum. Infinities and NaNs are summed apart.
// Each texel has the exponent of its float in `scales`.
ALWAYS_INLINE void sum_slice(Slice *restrict slice, float specials[restrict WARP_SIZE],
                             Channel *floats, Channel *scales, const Tap *restrict taps,
                             unsigned count, Precision precision) {
    const uint32_t sign = 1U << 31, infinity = 0x7f800000;
    FOR_LANES (lane) {
        slice->exponents[lane] = precision.least_exponent;
        slice->sums[lane] = -0.;
    }
    for (unsigned i = 0; i < count; i++)
        FOR_LANES (lane) {
            const uint32_t bits = floats[i][lane], field = bits & infinity;
            const uint32_t is_special = ones_if(field == infinity),
                           has_weight = ones_if(taps[i].weights[lane]);
            const uint32_t is_normal = ones_if(field) & ~is_special & has_weight;
            const int32_t exponent =
                (int32_t)((scales[i][lane] & infinity & is_normal) >> 23) - 127;
            specials[lane] +=
                float_of_bits(bits & is_special & ones_if(taps[i].users & lane_bit[lane]));
            slice->exponents[lane] = MAX(slice->exponents[lane], exponent);
            floats[i][lane] = (bits & (is_normal | sign)) | (sign & ~has_weight);
        }
    for (unsigned i = 0; i < count; i++)
        FOR_LANES (lane) {
            const double value = float_of_bits(floats[i][lane]);
            const int last_place = slice->exponents[lane] - precision.aligned_bits;
            const double units = copysign((int32_t)(value * power_of_two(-last_place)), value);
            slice->sums[lane] += units * (int32_t)taps[i].weights[lane] * power_of_two(last_place);
        }
}

// Slices are added in fixed point too, with a shifter that moves four bits at a time.
ALWAYS_INLINE void add_slice(Slice *total, const Slice *next, Precision precision) {
    FOR_LANES (lane) {
        const int exponent = MAX(total->exponents[lane], next->exponents[lane]);
        const int last_place = ((exponent - 1) & ~3) + 1 - precision.aligned_bits;
        const double scale = power_of_two(-last_place);
        total->sums[lane] = (floor(total->sums[lane] * scale) + floor(next->sums[lane] * scale)) *
                            power_of_two(last_place);
        total->exponents[lane] = exponent;
    }
}

ALWAYS_INLINE void filter_floats(Channel results, Channel *floats, Channel *scales,
                                 const Mixture *mixture, Precision precision, uint32_t nan) {
    const unsigned each =
        mixture->texture->sampling.filters ? MIN(mixture->tap_count, PLANE_TAPS) : 1;
    float specials[WARP_SIZE] = {0};
    Slice total, next;
    sum_slice(&total, specials, floats, scales, mixture->taps, each, precision);
    for (unsigned first = each; first < mixture->tap_count; first += each) {
        sum_slice(&next, specials, floats + first, scales + first, mixture->taps + first, each,
                  precision);
        add_slice(&total, &next, precision);
    }
    FOR_LANES (lane) {
        const double mean = total.sums[lane] / WHOLE_WEIGHT;
        double result = round_at(mean, exponent_of(mean, precision) - precision.fraction_bits);
        if (fabs(result) < FLT_MIN) result = copysign(0, result);
        results[lane] = bits_of_float(isinf(specials[lane]) ? specials[lane] : (float)result);
        if (isnan(specials[lane])) results[lane] = nan;
    }
}

VECTORISED void filter_channel(Channel results, Channel *values, const Mixture *mixture,
                               unsigned channel) {
    const bool is_encoded = is_srgb(mixture->texture, channel);
    const TexelFormat format = mixture->texture->grid.format;
    if (format.kind != CHANNEL_FLOAT && !is_encoded) {
        filter_integers(results, values, mixture);
        return;
    }
    Channel scales[MOST_TAPS];
    for (unsigned i = 0; i < mixture->tap_count && format.channel_bytes < 4; i++) {
        if (is_encoded)
            FOR_LANES (lane)
                scales[i][lane] = bits_of_float(srgb_values[values[i][lane] | LAST_OF_GROUP]);
        convert_channel(values[i], values[i], mixture->texture, channel);
    }
    if (is_encoded)
        filter_floats(results, values, scales, mixture, of_srgb, HALF_NAN);
    else if (format.channel_bytes == 2)
        filter_floats(results, values, values, mixture, of_half, HALF_NAN);
    else
        filter_floats(results, values, values, mixture, of_float, INT32_MAX);
}

// A gathered texel goes through the filter too, with all the weight.
void gather_channel(Channel results, Channel *values, const Texture *texture, unsigned channel) {
    if (texture->grid.format.kind != CHANNEL_FLOAT && !texture->sampling.normalises_values) {
        convert_channel(results, *values, texture, channel);
        return;
    }
    Tap whole = {.users = ALL_LANES};
    FOR_LANES (lane) whole.weights[lane] = WHOLE_WEIGHT;
    filter_channel(results, values, &(Mixture){texture, &whole, 1}, channel);
}
