// Contexts. They all share the runtime's device, so each is only a record of what it owns, and of
// whether it still exists. Each thread has a stack of them, whose top is its current one.
#include "base/text.h"
#include "libraries/driver/driver.h"
#include "runtime/queue.h"

enum { API_VERSION = 3020 };

typedef struct CUctx_st {
    CUdevice device;
    unsigned flags;
    bool is_primary, is_live;
    unsigned retains; // of a primary context, by the program
    bool is_runtimes; // the runtime retains it too
    HostSite *destroyed_at;
} Context;

typedef struct {
    const void *thing;
    Context *context; // NULL once it has been released
    void (*release)(void *thing);
} Possession;

static bool is_initialised;
static Context primaries[MAX_DEVICES];
static Map known; // contexts that have been made, live or not
static unsigned live_counts[MAX_DEVICES];
static LIST(Possession) possessions;
static Map possession_numbers; // from 1
static _Thread_local LIST(Context *) stack;

CUresult require_init(void) {
    if (is_initialised) return CUDA_SUCCESS;
    return fail_advising(CUDA_ERROR_NOT_INITIALIZED, "Call cuInit(0) first.",
                         "comes before cuInit()");
}

CUcontext current_context(void) {
    return stack.count ? stack.items[stack.count - 1] : NULL;
}

// The runtime's device is that of the current context.
static void push(Context *context) {
    LIST_PUSH(stack, context);
    current_device = (uint8_t)context->device;
}

static void pop(void) {
    if (stack.count) stack.count--;
    if (stack.count) current_device = (uint8_t)current_context()->device;
}

static CUresult require_live(const Context *context) {
    if (context->is_live) return CUDA_SUCCESS;
    return result_of(refuse_with((Refusal){(cudaError_t)CUDA_ERROR_CONTEXT_IS_DESTROYED,
                                           .lesson = 25, .other_site = context->destroyed_at,
                                           .other_remark = "has destroyed it"},
                                 "needs a context that no longer exists"));
}

static CUresult require_context(const Context *context) {
    if (map_get(&known, (uintptr_t)context)) return CUDA_SUCCESS;
    return fail_with(context ? CUDA_ERROR_INVALID_CONTEXT : CUDA_ERROR_INVALID_VALUE,
                     "is given something that is not a context");
}

static CUresult require_any_current(void) {
    TRY(require_init());
    if (stack.count) return require_live(current_context());
    return fail_advising(CUDA_ERROR_INVALID_CONTEXT,
                         live_counts[current_device]
                             ? "Each thread has a current context of its own. Call "
                               "cuCtxSetCurrent() in this one first."
                             : "Make one with cuCtxCreate(), or with "
                               "cuDevicePrimaryCtxRetain() and cuCtxSetCurrent().",
                         "is called by a thread that has no current context");
}

CUresult require_current(void) {
    TRY(require_any_current());
    return result_of(context_status());
}

static Possession *possession_of(const void *thing) {
    uint64_t number = map_get(&possession_numbers, (uintptr_t)thing);
    return number ? &possessions.items[number - 1] : NULL;
}

void context_adopt(const void *thing, void (*release)(void *thing)) {
    if (!thing) return;
    uint64_t *number = map_at(&possession_numbers, (uintptr_t)thing);
    if (!*number) *number = possessions.count + 1;
    LIST_EXTEND(possessions, *number);
    possessions.items[*number - 1] = (Possession){thing, current_context(), release};
}

void context_disown(const void *thing) {
    Possession *possession = possession_of(thing);
    if (possession) possession->context = NULL;
}

// NULL if the runtime made it.
static Context *known_context_of(const void *thing) {
    const Possession *possession = possession_of(thing);
    return is_default_handle(thing) ? current_context() : possession ? possession->context : NULL;
}

CUcontext context_of(const void *thing) {
    return known_context_of(thing) ? known_context_of(thing) : current_context();
}

CUresult require_same_context(const void *first, const void *second, const char *which) {
    const Context *one = known_context_of(first), *other = known_context_of(second);
    if (!one || !other || one == other) return CUDA_SUCCESS;
    return fail_advising(CUDA_ERROR_INVALID_HANDLE,
                         "A module, a stream or an event belongs to the context that was current "
                         "when it was made. Make them all in one, and make that one current.",
                         "is given %s of different contexts", which);
}

static void start(Context *context) {
    if (context->is_live) return;
    *map_at(&known, (uintptr_t)context) = true;
    context->is_live = true;
    live_counts[context->device]++;
}

static void release_possessions(Context *context) {
    context->is_live = false;
    context->destroyed_at = host_site_here();
    live_counts[context->device]--;
    FOR_EACH (possession, possessions) {
        if (possession->context != context) continue;
        possession->context = NULL;
        possession->release((void *)possession->thing);
    }
}

// The last one takes with it what the runtime has made, and its settings. A fault outlasts it.
static void destroy(Context *context) {
    if (!context->is_live) return;
    ON_DEVICE((uint8_t)context->device);
    run_until(NULL);
    release_possessions(context);
    if (!live_counts[context->device] && !context_error()) cudaDeviceReset();
}

static Context *primary_of(CUdevice device) {
    primaries[device].device = device;
    primaries[device].is_primary = true;
    return &primaries[device];
}

static void replace_current(Context *context) {
    pop();
    if (context) push(context);
}

// The runtime works in the thread's current context, or else in the device's primary one.
static void follow_runtime(RuntimeNews news) {
    is_initialised = true;
    advice_translator = NULL;
    if (news == RUNTIME_IS_CALLED) return;
    Context *current = current_context(), *primary = primary_of(current_device);
    if (news == RUNTIME_RESETS_CONTEXT) {
        if (primary->is_live) release_possessions(primary);
        return;
    }
    if (!current || (current->device != current_device && same_text(api_name(), "cudaSetDevice")))
        replace_current(current = primary);
    current->is_runtimes = true;
    if (current->is_primary) start(current);
}

__attribute__((constructor)) static void listen_to_runtime(void) {
    runtime_listener = follow_runtime;
}

CUresult cuInit(unsigned Flags) {
    DRIVER_CALL;
    REQUIRE_FLAGS(Flags, 0);
    if (!is_initialised) advice_translator = in_drivers_terms;
    is_initialised = true;
    return CUDA_SUCCESS;
}

static CUresult require_context_flags(unsigned flags) {
    REQUIRE_FLAGS(flags, CU_CTX_FLAGS_MASK);
    if (__builtin_popcount(flags & CU_CTX_SCHED_MASK) <= 1) return CUDA_SUCCESS;
    return fail_with(CUDA_ERROR_INVALID_VALUE, "is given more than one way of waiting");
}

static CUresult create(CUcontext *context, unsigned flags, CUdevice device) {
    REQUIRE_POINTER(context);
    TRY(require_device(device));
    TRY(require_context_flags(flags));
    if (live_counts[device]) SPEND(card->context_seconds);
    TRY(cudaSetDevice(device));
    TRY(context_status());
    *context = heap_copy(&(Context){device, .flags = flags}, sizeof **context);
    start(*context);
    push(*context);
    return CUDA_SUCCESS;
}

// Which of these three a program gets depends on its toolkit.
EXPORTED CUresult cuCtxCreate_v2(CUcontext *pctx, unsigned flags, CUdevice dev) {
    NEEDS_INIT;
    return create(pctx, flags, dev);
}

EXPORTED CUresult cuCtxCreate_v3(CUcontext *pctx, CUexecAffinityParam *paramsArray, int numParams,
                                 unsigned flags, CUdevice dev) {
    NEEDS_INIT;
    if (paramsArray && numParams) lack("contexts with a share of the device");
    return create(pctx, flags, dev);
}

#if CUDA_VERSION >= 12050
CUresult cuCtxCreate_v4(CUcontext *pctx, CUctxCreateParams *ctxCreateParams, unsigned flags,
                        CUdevice dev) {
    NEEDS_INIT;
    if (ctxCreateParams && (ctxCreateParams->execAffinityParams || ctxCreateParams->cigParams))
        lack("contexts with a share of the device");
    return create(pctx, flags, dev);
}
#endif

static CUresult destroy_for_program(Context *context) {
    TRY(require_context(context));
    if (context->is_primary)
        return fail_advising(CUDA_ERROR_INVALID_CONTEXT,
                             "Call cuDevicePrimaryCtxRelease() instead.",
                             "is given a primary context");
    TRY(require_live(context));
    destroy(context);
    if (context == current_context()) pop();
    return CUDA_SUCCESS;
}

CUresult cuCtxDestroy(CUcontext ctx) {
    NEEDS_INIT;
    return destroy_for_program(ctx);
}

CUresult cuCtxDetach(CUcontext ctx) {
    NEEDS_INIT;
    return destroy_for_program(ctx);
}

CUresult cuCtxPushCurrent(CUcontext ctx) {
    NEEDS_INIT;
    TRY(require_context(ctx));
    push(ctx);
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *pctx) {
    NEEDS_INIT;
    if (!stack.count) return require_any_current();
    if (pctx) *pctx = current_context();
    pop();
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext ctx) {
    NEEDS_INIT;
    if (ctx) TRY(require_context(ctx));
    replace_current(ctx);
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *pctx) {
    NEEDS_INIT;
    REQUIRE_POINTER(pctx);
    *pctx = current_context();
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device) {
    DRIVER_CALL;
    TRY(require_any_current());
    REQUIRE_POINTER(device);
    *device = current_context()->device;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetFlags(unsigned *flags) {
    NEEDS_CURRENT;
    REQUIRE_POINTER(flags);
    *flags = current_context()->flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetApiVersion(CUcontext ctx, unsigned *version) {
    NEEDS_INIT;
    TRY(ctx ? require_context(ctx) : require_any_current());
    REQUIRE_POINTER(version);
    *version = API_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuCtxEnablePeerAccess(CUcontext peerContext, unsigned Flags) {
    NEEDS_CURRENT;
    TRY(require_context(peerContext));
    return result_of(cudaDeviceEnablePeerAccess(peerContext->device, Flags));
}

CUresult cuCtxDisablePeerAccess(CUcontext peerContext) {
    NEEDS_CURRENT;
    TRY(require_context(peerContext));
    return result_of(cudaDeviceDisablePeerAccess(peerContext->device));
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev) {
    NEEDS_INIT;
    REQUIRE_POINTER(pctx);
    TRY(require_device(dev));
    ON_DEVICE((uint8_t)dev);
    context_create();
    *pctx = primary_of(dev);
    (*pctx)->retains++;
    start(*pctx);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev) {
    NEEDS_INIT;
    TRY(require_device(dev));
    Context *primary = primary_of(dev);
    if (!primary->retains && !primary->is_runtimes)
        return fail_with(CUDA_ERROR_INVALID_CONTEXT, "releases a context that is not retained");
    if (primary->retains)
        primary->retains--;
    else
        primary->is_runtimes = false;
    if (!primary->retains && !primary->is_runtimes) destroy(primary);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxReset(CUdevice dev) {
    NEEDS_INIT;
    TRY(require_device(dev));
    destroy(primary_of(dev));
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice dev, unsigned flags) {
    NEEDS_INIT;
    TRY(require_device(dev));
    TRY(require_context_flags(flags));
    primary_of(dev)->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice dev, unsigned *flags, int *active) {
    NEEDS_INIT;
    TRY(require_device(dev));
    REQUIRE_POINTER(flags);
    REQUIRE_POINTER(active);
    *flags = primary_of(dev)->flags;
    *active = primary_of(dev)->is_live;
    return CUDA_SUCCESS;
}
