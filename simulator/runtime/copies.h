/** @file What the calls that copy have in common. */
#ifndef SIM_COPIES_H
#define SIM_COPIES_H

#include "runtime/task.h"

typedef enum { BLOCKING, ASYNC } Form;

/** Checks a copy, queues it, and waits for it if the host would. */
cudaError_t copy(Transfer transfer, enum cudaMemcpyKind kind, Form form, cudaStream_t handle);

/** Defines a call and its Async twin, which takes a stream as well. */
#define WITHOUT_PARENTHESES(...) __VA_ARGS__
#define BOTH_FORMS(name, parameters, function, ...)                                \
    cudaError_t name(WITHOUT_PARENTHESES parameters) {                             \
        LOCKED;                                                                    \
        return function(__VA_ARGS__, BLOCKING, NULL);                              \
    }                                                                              \
    cudaError_t name##Async(WITHOUT_PARENTHESES parameters, cudaStream_t stream) { \
        LOCKED;                                                                    \
        return function(__VA_ARGS__, ASYNC, stream);                               \
    }

#endif
