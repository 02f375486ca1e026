// What each job means, in plain C.
#include "jobs.h"

#include <math.h>
#include <stddef.h>

void sum_on_cpu(const Inputs *in, int row, double *out) {
    (void)row;
    double sum = 0;
    for (int i = 0; i < in->count; i++) sum += in->h_a[i];
    *out = sum;
}

void product_on_cpu(const Inputs *in, int row, double *out) {
    size_t side = in->side;
    for (size_t col = 0; col < side; col++) out[col] = 0;
    for (size_t i = 0; i < side; i++) {
        double factor = in->h_a[row * side + i];
        for (size_t col = 0; col < side; col++) out[col] += factor * in->h_b[i * side + col];
    }
}

void fourier_on_cpu(const Inputs *in, int row, double *out) {
    const float *signal = in->h_a + (size_t)row * in->points;
    for (int frequency = 0; frequency <= in->points / 2; frequency++) {
        double real = 0, imaginary = 0;
        for (int p = 0; p < in->points; p++) {
            double angle = -2 * M_PI * (frequency * p % in->points) / in->points;
            real += signal[p] * cos(angle);
            imaginary += signal[p] * sin(angle);
        }
        *out++ = real;
        *out++ = imaginary;
    }
}

void distance_on_cpu(const Inputs *in, int row, double *out) {
    (void)row;
    double sum = 0;
    for (int i = 0; i < in->count; i++) {
        double difference = (double)in->h_a[i] - in->h_b[i];
        sum += difference * difference;
    }
    *out = sum;
}
