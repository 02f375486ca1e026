#ifndef CONFORMANCE_STEPS_H
#define CONFORMANCE_STEPS_H

#ifdef __cplusplus
extern "C" {
#endif

/// Each queues one kernel on `count` values in device memory.
void launch_add(int *d_values, int count);
void launch_multiply(int *d_values, int count, int factor);

#ifdef __cplusplus
}
#endif

#endif
