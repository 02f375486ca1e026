/** @file The attributes of streams, launches and kernel nodes. Most change no result or time. */
#ifndef SIM_HINTS_H
#define SIM_HINTS_H

#include "runtime/api.h"

enum { GREATEST_PRIORITY = -5, MAX_POLICY_WINDOW_BYTES = 128 << 20 };

typedef struct {
    int priority;
    struct cudaAccessPolicyWindow window;
    unsigned sync_policy; ///< only of a stream; 0 until it is set
    bool is_cooperative;  ///< only of a kernel
} Hints;

typedef enum { HINTS_OF_STREAM, HINTS_OF_KERNEL } HintsOwner;

cudaError_t hints_set(Hints *hints, HintsOwner owner, cudaLaunchAttributeID id,
                      const cudaLaunchAttributeValue *value);
cudaError_t hints_get(const Hints *hints, HintsOwner owner, cudaLaunchAttributeID id,
                      cudaLaunchAttributeValue *value);

#endif
