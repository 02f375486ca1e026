/** @file How every call of the runtime API begins, and how one fails. */
#ifndef SIM_API_H
#define SIM_API_H

#include "observers/checks/checks.h"
#include "runtime/timeline/host_time.h"

#pragma GCC visibility push(default)
#include <cuda_runtime_api.h>
#include <workbook_sim.h>
#pragma GCC visibility pop

#define EXPORTED __attribute__((visibility("default")))

/** Takes the one lock, which a thread may hold more than once, and names the call. */
const char *api_lock(const char *name);
void api_unlock(const char *const *outer_name);
/** The same, and stops the host's time meanwhile. `site` is where the program made the call. */
const char *api_enter(const char *name, const void *site);
void api_leave(const char *const *outer_name);
/** Calls `function` with the lock held, unless any call is already being made. */
bool api_try(void (*function)(void));
/** The name of the call that is being made. */
const char *api_name(void);
/** How many calls have begun, so far. */
uint64_t api_call_count(void);

/** Until it returns, the present call is a library's, which has its own names for errors, and
 * leaves cudaGetLastError() alone. */
void api_name_errors_with(const char *(*namer)(cudaError_t error));
/** What the program has had the runtime do, for the driver API to follow. */
typedef enum { RUNTIME_IS_CALLED, RUNTIME_USES_CONTEXT, RUNTIME_RESETS_CONTEXT } RuntimeNews;
extern void (*runtime_listener)(RuntimeNews news);

/** The present call lasts until then, in predicted time. It is waiting for the device, or not. */
void api_lasts_until(Nanoseconds until, bool is_waiting);
/** The present call costs the host so much, by a formula of the card's figures. */
#define SPEND(seconds) \
    (card ? api_lasts_until(host_now() + nanoseconds_in(seconds), false) : (void)0)

/** Holds the lock until the function returns. */
#define LOCKED                                                         \
    __attribute__((cleanup(api_leave))) const char *const outer_call = \
        api_enter(__func__, __builtin_return_address(0))
/** The same for what the program did not ask for, and comes too often to stop its time for. */
#define LOCKED_BRIEFLY \
    __attribute__((cleanup(api_unlock))) const char *const outer_call = api_lock(__func__)
/** Returns a failure to the program. */
#define TRY(call)                           \
    do {                                    \
        const cudaError_t failure = (call); \
        if (failure) return failure;        \
    } while (0)
/** Begins a call that needs a working context. */
#define NEEDS_CONTEXT \
    LOCKED;           \
    TRY(context_status())
#define REQUIRE_POINTER(pointer)                                                      \
    TRY((pointer) ? cudaSuccess                                                       \
                  : (refuse(cudaErrorInvalidValue, "is given NULL for %s", #pointer), \
                     cudaErrorInvalidValue))
#define REQUIRE_FLAGS(flags, known)                                                \
    TRY((flags) & ~(unsigned)(known)                                               \
            ? refuse(cudaErrorInvalidValue, "is given unknown flags, 0x%x", flags) \
            : cudaSuccess)

/** Why a call fails. All but the error may be left out. */
typedef struct {
    cudaError_t error;
    const char *advice;
    int lesson;
    const char *kernel;           ///< if the call is its launch
    HostSite *site;               ///< of the launch
    const Allocation *allocation; ///< that the cause speaks of
    HostSite *other_site;
    const char *other_remark;
    bool is_about_size; ///< so that a size taken of a pointer is the better advice
} Refusal;

/** Fails the present call with a warning that gives the cause, and returns the error. */
cudaError_t refuse_with(Refusal refusal, const char *cause, ...) PRINTF_LIKE(2);
#define refuse(error, ...) refuse_with((Refusal){error, .lesson = 6}, __VA_ARGS__)
/** Fails it with no finding, where correct programs expect the error. */
cudaError_t answer_with(cudaError_t error);

/** Spends the time that making the context takes, unless that has been done. */
void context_create(void);
/** Fails the present call if a kernel has broken the context. */
cudaError_t context_status(void);
/** What has broken the context, without failing any call. */
cudaError_t context_error(void);
/** Says whether one of the program's host functions is running, and so may not call CUDA. */
void context_lend(bool is_lent);
/** Work has faulted: every call from now on fails. */
void context_break(cudaError_t error, const StreamOp *op);
/** Forgets the current device's handles. After a fault, the process cannot have another context. */
void context_reset(void);

/** Stops the program, with status 77, at something that the simulator lacks. */
_Noreturn void lack(const char *what);

// report.c
/** Follows the observers in their list, if a report is wanted. */
void report_install(void);

// exit.c
/** Prints what findings are left and writes the report. Returns the status to end with. */
int conclude(int status);
/** Concludes, and exits at once. */
_Noreturn void end_program(int status);

typedef enum {
    HANDLE_NONE,
    HANDLE_STREAM,
    HANDLE_EVENT,
    HANDLE_CUBLAS,
    HANDLE_GRAPH,
    HANDLE_NODE,
    HANDLE_POOL,
    HANDLE_EXECUTABLE
} HandleKind;
/** Says what a pointer given to the program is; HANDLE_NONE once it is destroyed. */
void handle_set(const void *handle, HandleKind kind);
bool handle_is(const void *handle, HandleKind kind);
/** The one that was current when the handle was set. */
uint8_t handle_device(const void *handle);
cudaError_t require_handle(const void *handle, HandleKind kind);

#endif
