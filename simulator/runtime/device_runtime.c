// The runtime calls that kernels can make, which NVIDIA's libcudadevrt would supply. In a kernel,
// <<<...>>> becomes three steps: getting a buffer, storing the arguments in it, and launching it.
#include "base/base.h"
#include "observers/checks/causes.h"
#include "runtime/children.h"
#include "runtime/launch.h"

#define PREFIX "__cudaCDP2"

enum { BUFFER_CHUNK_BYTES = 256 << 10, BUFFER_ALIGNMENT = 64, MOST_DESCENDANTS = 1 << 18 };

/** A call by one thread. */
typedef struct {
    Caller caller;
    const char *name;
    uint64_t arguments[6]; ///< the first 8 bytes of each
} Call;

/** A launch whose arguments are being stored. */
typedef struct {
    uint64_t function;
    Configuration asked;
} Prepared;

static Map last_errors; // by thread
static Map buffers;     // by address, one more than an index into `prepared`
static LIST(Prepared) prepared;
// No part of these is used twice, so two threads never seem to race there.
static LIST(Allocation *) chunks;
static uint64_t chunk_used;

void device_runtime_grid_ends(void) {
    map_free(&last_errors);
    map_free(&buffers);
    prepared.count = 0;
}

void device_runtime_family_ends(void) {
    FOR_EACH (chunk, chunks) memory_release(*chunk, (Site){0});
    chunks.count = 0;
}

static void warn(const Call *call, Refusal refusal, const char *verb, const char *cause) {
    const Caller *caller = &call->caller;
    checks_device_call_fails(caller->warp, caller->instruction, caller->lane,
                             (DeviceRefusal){refusal.kernel, call->name, verb,
                                             cudaGetErrorName(refusal.error), cause, refusal.advice,
                                             refusal.lesson});
}

static cudaError_t refuse_call_with(const Call *call, Refusal refusal, const char *cause) {
    *map_at(&last_errors, caller_key(&call->caller)) = refusal.error;
    warn(call, refusal, "fails", cause);
    return refusal.error;
}

static cudaError_t refuse_call(const Call *call, cudaError_t error, const char *cause) {
    return refuse_call_with(call, (Refusal){error, .lesson = 6}, cause);
}

// The first argument of most calls says where the answer goes.
static cudaError_t answer(const Call *call, const void *value, uint32_t size) {
    if (!call->arguments[0])
        return refuse_call(call, cudaErrorInvalidValue, "gives it NULL for its result");
    write_device(&call->caller, call->arguments[0], value, size);
    return cudaSuccess;
}

static cudaError_t answer_int(const Call *call, int value) {
    return answer(call, &value, sizeof value);
}

static cudaError_t answer_word(const Call *call, uint64_t value) {
    return answer(call, &value, sizeof value);
}

static cudaError_t bad_handle(const Call *call) {
    return refuse_call_with(
        call,
        (Refusal){cudaErrorInvalidValue,
                  "A grid can use only the streams and events that it has made itself: "
                  "not the host's, nor its parent's.",
                  .lesson = 15},
        "gives it a stream or an event that is not this grid's");
}

static cudaError_t find_ordinary_stream(const Call *call, uint64_t handle, DeviceStream **stream) {
    if (is_only_for_launches(handle))
        return refuse_call(call, cudaErrorInvalidValue,
                           "gives it a stream that is only for launches");
    *stream = device_stream(&call->caller, handle);
    return *stream ? cudaSuccess : bad_handle(call);
}

static uint64_t new_buffer(const Call *call, uint64_t size) {
    size = round_up(MIN(MAX(size, 1), MAX_PARAMETER_BYTES), BUFFER_ALIGNMENT);
    if (!chunks.count || chunk_used + size > BUFFER_CHUNK_BYTES) {
        Allocation *chunk = memory_allocate(
            (Allocation){.size = BUFFER_CHUNK_BYTES, .name = "the arguments of child launches"});
        if (!chunk) {
            refuse_call(call, cudaErrorMemoryAllocation, "finds the device's memory full");
            return 0;
        }
        LIST_PUSH(chunks, chunk);
        chunk_used = 0;
    }
    chunk_used += size;
    return chunks.items[chunks.count - 1]->address + chunk_used - size;
}

// The grid, the block and the shared memory are three arguments in a row.
static Configuration configuration_from(const Call *call, unsigned first) {
    Configuration asked = {.shared_bytes = (uint32_t)call->arguments[first + 2],
                           .site = running.op->site};
    read_argument(&call->caller, first, &asked.grid, sizeof asked.grid);
    read_argument(&call->caller, first + 1, &asked.block, sizeof asked.block);
    return asked;
}

static uint64_t get_buffer(const Call *call) {
    return new_buffer(call, call->arguments[1]);
}

static uint64_t prepare_launch(const Call *call) {
    const Function *function = function_at(call->arguments[0]);
    const uint64_t buffer = new_buffer(call, function ? function->ptx->parameter_bytes : 0);
    LIST_PUSH(prepared, (Prepared){call->arguments[0], configuration_from(call, 1)});
    *map_at(&buffers, buffer) = prepared.count;
    return buffer;
}

static cudaError_t find_child_kernel(const Call *call, uint64_t address, KernelEntry **entry) {
    *entry = kernel_entry_of(function_at(address));
    return *entry ? cudaSuccess
                  : refuse_call(call, cudaErrorInvalidDeviceFunction,
                                "gives it something that is not a __global__ function");
}

static bool points_into_stack(const Warp *warp, uint64_t word) {
    const uint32_t start = local_start(word), size = local_size(word);
    return is_local_address(word) && size && start + size <= warp->stack_bytes &&
           word - local_address(start, size) <= size;
}

// In the child, such a pointer would name the child's own memory.
static void forbid_private_pointers(const Caller *caller, const Task *task) {
    for (size_t at = 0; at + sizeof(uint64_t) <= task->byte_count; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)task->bytes + at, sizeof word);
        const bool is_shared = shared_offset(caller->warp, word) != UINT32_MAX;
        if (!is_shared && !points_into_stack(caller->warp, word)) continue;
        raise_fault(caller->warp, caller->instruction,
                    (Fault){FAULT_PRIVATE_POINTER, .lane = caller->lane, .text = task->name,
                            .space = is_shared ? SPACE_SHARED : SPACE_LOCAL},
                    LAUNCH_WRONG_SPACE);
        return;
    }
}

static cudaError_t require_room(const Call *call, const char *kernel) {
    const Caller *caller = &call->caller;
    const size_t limit = device_limit(cudaLimitDevRuntimePendingLaunchCount);
    if (backlog.so_far >= MAX(MOST_DESCENDANTS, limit))
        raise_fault(caller->warp, caller->instruction,
                    (Fault){FAULT_ENDLESS_LAUNCHES, .lane = caller->lane, .extent = backlog.so_far},
                    LAUNCH_STUCK);
    if (backlog.unordered < limit) return cudaSuccess;
    const Refusal refusal = {cudaErrorLaunchPendingCountExceeded,
                             "Launch fewer and larger grids, or raise the limit first with "
                             "cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, count).",
                             6, .kernel = kernel};
    if (backlog.pending >= limit)
        return refuse_call_with(call, refusal, "finds too many launches pending");
    warn(call, refusal, "may fail",
         "may find too many launches pending, if the others are slow to end");
    return cudaSuccess;
}

static cudaError_t launch_child(const Call *call, const Prepared *launch, uint64_t buffer,
                                uint64_t handle) {
    KernelEntry *entry;
    Refusal refusal;
    TRY(find_child_kernel(call, launch->function, &entry));
    const char *problem = launch_problem(entry, &launch->asked, &refusal);
    if (problem) {
        refusal.error = cudaErrorInvalidConfiguration;
        return refuse_call_with(call, refusal, problem);
    }
    const size_t bytes = entry->kernel->entry->ptx->parameter_bytes;
    const Allocation *chunk = memory_at(buffer);
    if (bytes && !(chunk && allocation_holds(chunk, buffer, bytes)))
        return refuse_call(call, cudaErrorInvalidValue, "gives it no buffer of arguments");
    DeviceStream *stream = device_stream(&call->caller, handle);
    if (!stream) return bad_handle(call);
    TRY(require_room(call, entry->kernel->name));

    Task task = launch_task(entry, &launch->asked);
    if (bytes) memcpy(task.bytes, chunk->data + (buffer - chunk->address), bytes);
    forbid_private_pointers(&call->caller, &task);
    child_queue(&call->caller, stream, task);
    return cudaSuccess;
}

static uint64_t launch_prepared(const Call *call) {
    const uint64_t number = map_get(&buffers, call->arguments[0]);
    if (!number) return refuse_call(call, cudaErrorInvalidValue, "gives it no buffer of arguments");
    return launch_child(call, &prepared.items[number - 1], call->arguments[0], call->arguments[1]);
}

static uint64_t launch_buffer(const Call *call) {
    return launch_child(call, &(Prepared){call->arguments[0], configuration_from(call, 2)},
                        call->arguments[1], call->arguments[5]);
}

static uint64_t create_stream(const Call *call) {
    if ((unsigned)call->arguments[1] & ~cudaStreamNonBlocking)
        return refuse_call(call, cudaErrorInvalidValue,
                           "gives it flags other than cudaStreamNonBlocking");
    return answer_word(call, device_stream_create());
}

static uint64_t create_event(const Call *call) {
    if ((unsigned)call->arguments[1] != cudaEventDisableTiming)
        return refuse_call(call, cudaErrorInvalidValue,
                           "gives it flags other than cudaEventDisableTiming");
    return answer_word(call, device_event_create());
}

static uint64_t destroy_stream(const Call *call) {
    return device_stream_destroy(call->arguments[0]) ? cudaSuccess : bad_handle(call);
}

static uint64_t destroy_event(const Call *call) {
    return device_event_destroy(call->arguments[0]) ? cudaSuccess : bad_handle(call);
}

static uint64_t record_event(const Call *call) {
    DeviceEvent *event = device_event(call->arguments[0]);
    DeviceStream *stream = NULL;
    if (!event) return bad_handle(call);
    TRY(find_ordinary_stream(call, call->arguments[1], &stream));
    device_event_record(event, stream);
    return cudaSuccess;
}

static uint64_t wait_for_event(const Call *call) {
    const DeviceEvent *event = device_event(call->arguments[1]);
    DeviceStream *stream = NULL;
    if (!event) return bad_handle(call);
    TRY(find_ordinary_stream(call, call->arguments[0], &stream));
    device_stream_wait(stream, event);
    return cudaSuccess;
}

static cudaError_t queue_transfer(const Call *call, OpKind kind, uint64_t handle) {
    const uint64_t to = call->arguments[0], from = call->arguments[1], size = call->arguments[2];
    DeviceStream *stream = device_stream(&call->caller, handle);
    if (!stream) return bad_handle(call);
    if (!size || !require_global_range(&call->caller, to, size, true) ||
        (kind == OP_COPY && !require_global_range(&call->caller, from, size, false)))
        return cudaSuccess;
    TRY(require_room(call, NULL));
    child_queue(&call->caller, stream,
                (Task){kind, kind == OP_COPY ? "cudaMemcpyAsync" : "cudaMemsetAsync",
                       running.op->site,
                       .transfer = {.to.address = to,
                                    .from.address = kind == OP_COPY ? from : 0,
                                    .width = size,
                                    .height = 1,
                                    .depth = 1}});
    return cudaSuccess;
}

static uint64_t copy(const Call *call) {
    const unsigned direction = (unsigned)call->arguments[3];
    if (direction != cudaMemcpyDeviceToDevice && direction != cudaMemcpyDefault)
        return refuse_call(call, cudaErrorInvalidMemcpyDirection,
                           "asks for a copy to or from the host");
    return queue_transfer(call, OP_COPY, call->arguments[4]);
}

// An H100 with CUDA 13.0 ignores the value.
static uint64_t fill(const Call *call) {
    if ((uint8_t)call->arguments[1])
        checks_device_call_fails(
            call->caller.warp, call->caller.instruction, call->caller.lane,
            (DeviceRefusal){NULL, call->name, "fills", "zeros", "asks for another value",
                            "Called in a kernel, it ignores its value, as it does on an H100. "
                            "Launch a kernel that stores the value instead.",
                            6});
    return queue_transfer(call, OP_FILL, call->arguments[3]);
}

static uint64_t allocate(const Call *call) {
    if (!call->arguments[1]) return refuse_call(call, cudaErrorInvalidValue, "asks for no bytes");
    const uint64_t address = device_heap_take(&call->caller, call->arguments[1]);
    TRY(answer_word(call, address));
    if (address) return cudaSuccess;
    return refuse_call_with(call,
                            (Refusal){cudaErrorMemoryAllocation,
                                      "Kernels allocate from a small heap. Enlarge it first with "
                                      "cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes).",
                                      .lesson = 6},
                            "finds the heap full");
}

static uint64_t release(const Call *call) {
    device_heap_return(&call->caller, call->arguments[0]);
    return cudaSuccess;
}

static uint64_t peek_at_error(const Call *call) {
    return map_get(&last_errors, caller_key(&call->caller));
}

static uint64_t take_error(const Call *call) {
    const uint64_t error = peek_at_error(call);
    if (error) *map_at(&last_errors, caller_key(&call->caller)) = cudaSuccess;
    return error;
}

static uint64_t text_on_device(const char *text) {
    static Map copies;
    uint64_t *address = map_at(&copies, hash_mix(hash_mix(0, (uintptr_t)text), current_device));
    const Allocation like = {.size = strlen(text) + 1, .name = "the text of an error"};
    const Allocation *copy = *address ? NULL : memory_allocate(like);
    if (copy) memcpy(copy->data, text, like.size);
    return copy ? *address = copy->address : *address;
}

static uint64_t error_name(const Call *call) {
    return text_on_device(cudaGetErrorName((cudaError_t)call->arguments[0]));
}

static uint64_t error_string(const Call *call) {
    return text_on_device(cudaGetErrorString((cudaError_t)call->arguments[0]));
}

static uint64_t get_device(const Call *call) {
    return answer_int(call, running.op->device);
}

static uint64_t count_devices(const Call *call) {
    int count = 0;
    cudaGetDeviceCount(&count);
    return answer_int(call, count);
}

static uint64_t get_attribute(const Call *call) {
    const int attribute = (int)call->arguments[1];
    int value = 0;
    if (attribute < 1 || attribute >= cudaDevAttrMax)
        return refuse_call(call, cudaErrorInvalidValue,
                           "asks for an attribute that does not exist");
    cudaDeviceGetAttribute(&value, (enum cudaDeviceAttr)attribute, 0);
    return answer_int(call, value);
}

static uint64_t get_limit(const Call *call) {
    if ((unsigned)call->arguments[1] > cudaLimitPersistingL2CacheSize)
        return refuse_call(call, cudaErrorInvalidValue, "asks for a limit that does not exist");
    return answer_word(call, device_limit((enum cudaLimit)call->arguments[1]));
}

static uint64_t get_occupancy(const Call *call) {
    KernelEntry *entry;
    TRY(find_child_kernel(call, call->arguments[1], &entry));
    return answer_int(call,
                      (int)blocks_per_sm(entry, (uint32_t)call->arguments[2], call->arguments[3]));
}

typedef struct {
    const char *name;
    uint64_t (*perform)(const Call *call);
    int stream; ///< one more than the index of that argument, or 0
} Entry;

static const Entry entries[] = {
    {"GetParameterBufferV2", .perform = prepare_launch},
    {"LaunchDeviceV2", launch_prepared, 2},
    {"GetParameterBuffer", .perform = get_buffer},
    {"LaunchDevice", launch_buffer, 6},
    {"StreamCreateWithFlags", .perform = create_stream},
    {"StreamDestroy", .perform = destroy_stream},
    {"StreamWaitEvent", wait_for_event, 1},
    {"EventCreateWithFlags", .perform = create_event},
    {"EventDestroy", .perform = destroy_event},
    {"EventRecord", record_event, 2},
    {"EventRecordWithFlags", record_event, 2},
    {"MemcpyAsync", copy, 5},
    {"MemsetAsync", fill, 4},
    {"Malloc", .perform = allocate},
    {"Free", .perform = release},
    {"GetLastError", .perform = take_error},
    {"PeekAtLastError", .perform = peek_at_error},
    {"GetErrorName", .perform = error_name},
    {"GetErrorString", .perform = error_string},
    {"GetDevice", .perform = get_device},
    {"GetDeviceCount", .perform = count_devices},
    {"DeviceGetAttribute", .perform = get_attribute},
    {"DeviceGetLimit", .perform = get_limit},
    {"OccupancyMaxActiveBlocksPerMultiprocessor", .perform = get_occupancy},
    {"OccupancyMaxActiveBlocksPerMultiprocessorWithFlags", .perform = get_occupancy},
};

// With --default-stream per-thread, a call that takes a stream has _ptsz after its name.
static const Entry *entry_named(const char *symbol) {
    if (strncmp(symbol, PREFIX, strlen(PREFIX)) != 0) return NULL;
    symbol += strlen(PREFIX);
    for (const Entry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
        const size_t length = strlen(entry->name);
        if (strncmp(symbol, entry->name, length) == 0 &&
            (!symbol[length] || (entry->stream && same_text(symbol + length, "_ptsz"))))
            return entry;
    }
    return NULL;
}

static void call_runtime(Warp *warp, Instruction *instruction, Lanes lanes) {
    const char *symbol = callee_name(instruction);
    const Entry *entry = entry_named(symbol);
    FOR_ACTIVE (lane, entry ? lanes : 0) {
        Call call = {{warp, instruction, lane}, .name = entry->name};
        for (unsigned i = 0; i < COUNT_OF(call.arguments); i++)
            read_argument(&call.caller, i, &call.arguments[i], sizeof(uint64_t));
        if (ends_with(symbol, "_ptsz") && !call.arguments[entry->stream - 1])
            call.arguments[entry->stream - 1] = (uintptr_t)cudaStreamPerThread;
        give_result(&call.caller, entry->perform(&call));
        if (warp->launch->status) return;
    }
}

static Effect *effect_named(const char *symbol) {
    return entry_named(symbol) ? call_runtime : NULL;
}

__attribute__((constructor)) static void offer_calls_to_kernels(void) {
    runtime_call_named = effect_named;
}
