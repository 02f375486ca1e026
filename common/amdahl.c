#include "common/amdahl.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

double amdahl_speedup(double fraction, double factor) {
    return 1 / ((1 - fraction) + fraction / factor);
}

double amdahl_cap(double fraction) {
    return amdahl_speedup(fraction, INFINITY);
}

double amdahl_overhead_seconds(const AmdahlCosts *costs) {
    double copying =
        costs->transfer_bytes > 0 ? costs->transfer_bytes / costs->bytes_per_second : 0;
    return copying + costs->launches * costs->launch_seconds;
}

// The share of the baseline time that no factor shrinks.
static double fixed_share(double fraction, const AmdahlCosts *costs) {
    if (!costs) return 1 - fraction;
    double overhead = amdahl_overhead_seconds(costs);
    return (1 - fraction) + (overhead > 0 ? overhead / costs->baseline_seconds : 0);
}

double amdahl_real_speedup(double fraction, double factor, const AmdahlCosts *costs) {
    return 1 / (fixed_share(fraction, costs) + fraction / factor);
}

double amdahl_factor_needed(double fraction, double speedup, const AmdahlCosts *costs) {
    double fixed = fixed_share(fraction, costs);
    double share_left = 1 / speedup - fixed;
    if (fraction == 0) return share_left >= 0 ? 1 : INFINITY;
    // 1 - 0.9 rounds to just under 0.1, which must not bring the cap itself within reach.
    double rounding = fixed > 0 ? 2 * DBL_EPSILON : 0;
    return share_left > rounding ? fraction / share_left : INFINITY;
}
