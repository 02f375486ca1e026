/**
 * @file How every call of the driver API begins, and how one fails. Most are made of the runtime's
 * calls, and so have its checks, counts and times. None may call another by its public name: a
 * program that loads the driver by hand has variables with those names.
 */
#ifndef SIM_DRIVER_H
#define SIM_DRIVER_H

#include "runtime/device_choice.h"
#include "runtime/modules.h"

#define CUDA_ENABLE_DEPRECATED
#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

enum { DRIVER_LESSON = 24 };

// errors.c
/** The driver's error for one of the runtime's, or for its own. Most have the same number. */
CUresult result_of(unsigned error);
const char *driver_error_name(cudaError_t error);

// advice.c
const char *in_drivers_terms(const char *advice);

#undef TRY
#define TRY(call)                               \
    do {                                        \
        const unsigned failure = (call);        \
        if (failure) return result_of(failure); \
    } while (0)
#undef REQUIRE_POINTER
#define REQUIRE_POINTER(pointer)                                         \
    do {                                                                 \
        if (pointer) break;                                              \
        refuse(cudaErrorInvalidValue, "is given NULL for %s", #pointer); \
        return CUDA_ERROR_INVALID_VALUE;                                 \
    } while (0)

/** Fails the present call with a warning that gives the cause. The advice may be NULL. */
#define fail_advising(error, advice, ...)                                                   \
    result_of(refuse_with((Refusal){(cudaError_t)(error), advice, .lesson = DRIVER_LESSON}, \
                          __VA_ARGS__))
#define fail_with(error, ...) fail_advising(error, NULL, __VA_ARGS__)

/** Begins a call that needs nothing, one that needs cuInit(), or one that needs a context. */
#define DRIVER_CALL \
    LOCKED;         \
    api_name_errors_with(driver_error_name)
#define NEEDS_INIT \
    DRIVER_CALL;   \
    TRY(require_init())
#define NEEDS_CURRENT \
    DRIVER_CALL;      \
    TRY(require_current())

/** Begins a call that works in a stream. Only a default one needs a current context. */
#define NEEDS_STREAM(stream) \
    DRIVER_CALL;             \
    TRY(is_default_handle(stream) ? require_current() : require_init())

/** Each defines a call that is just one of the runtime's, with one of those beginnings. */
#define FORWARD_AFTER(beginning, name, parameters, call) \
    CUresult name parameters {                           \
        beginning;                                       \
        return result_of(call);                          \
    }
#define FORWARD(...) FORWARD_AFTER(NEEDS_CURRENT, __VA_ARGS__)
#define FORWARD_IN(stream, ...) FORWARD_AFTER(NEEDS_STREAM(stream), __VA_ARGS__)
#define FORWARD_ANYWHERE(...) FORWARD_AFTER(NEEDS_INIT, __VA_ARGS__)

static inline bool is_default_handle(const void *stream) {
    return !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
}

// contexts.c
CUresult require_init(void);
/** Fails unless this thread has a context that works. */
CUresult require_current(void);
CUcontext current_context(void);
/** Gives what a call has made to the current context, whose end will `release` it. */
void context_adopt(const void *thing, void (*release)(void *thing));
void context_disown(const void *thing);
/** The context that made a thing. What the runtime made counts as the current one's. */
CUcontext context_of(const void *thing);
/** Fails unless two things, which may be default streams, can have the same context. */
CUresult require_same_context(const void *first, const void *second, const char *which);

// modules.c
/** Fails unless the handle is a loaded kernel's, or one that the runtime knows. */
CUresult require_function(CUfunction function);
/** The module that a kernel came from, or NULL if it is the runtime's or serves any context. */
CUmodule module_of(CUfunction function);

// launch.c
/** Reports what is wrong with the array of a loaded kernel's arguments, unless that is NULL. */
void check_arguments(CUfunction function, void **arguments);

// copies.c
/** Puts a copy in the runtime's terms. */
CUresult describe_copy(const CUDA_MEMCPY3D *given, struct cudaMemcpy3DParms *copy);

// textures.c
CUresult array_element_bytes(CUarray array, size_t *bytes);

// virtual_memory.c
bool is_mapped_by_hand(CUdeviceptr address);

#endif
