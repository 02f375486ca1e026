// The functions that device code calls and the driver supplies: printf, assert, malloc and free.
#include "machine/builtins.h"

enum { HEAP_GRANULE = 16 };
// About what it costs to simulate, so that an endless loop that prints meets the budget as soon.
enum { INSTRUCTIONS_PER_PRINTF = 200 };

Effect *(*runtime_call_named)(const char *name);

static uint8_t *parameter(const Caller *caller, const PtxVariable *variable) {
    return lane_stack(caller->warp, caller->lane) + caller->warp->path->place.frame +
           variable->frame_offset;
}

void read_argument(const Caller *caller, unsigned index, void *bytes, size_t size) {
    const PtxOperand *arguments = call_operands(caller->instruction->ptx).arguments;
    if (index >= arguments->count) return;
    const PtxVariable *variable = arguments->items[index].variable;
    memcpy(bytes, parameter(caller, variable), MIN(variable->size, size));
}

static uint64_t argument(const Caller *caller, unsigned index) {
    uint64_t value = 0;
    read_argument(caller, index, &value, sizeof value);
    return value;
}

void give_result(const Caller *caller, uint64_t value) {
    const PtxOperand *results = call_operands(caller->instruction->ptx).results;
    if (!results->count) return;
    const PtxVariable *variable = results->items->variable;
    memcpy(parameter(caller, variable), &value, MIN(variable->size, sizeof value));
}

static void observe(Access *access) {
    NOTIFY(access, access);
}

void write_device(const Caller *caller, uint64_t address, const void *bytes, uint32_t size) {
    uint64_t addresses[WARP_SIZE] = {0};
    addresses[caller->lane] = address;
    Access access;
    start_access(&access, caller->warp, caller->instruction, lane_bit[caller->lane], size);
    access.writes = true;
    if (!resolve_access(&access, addresses, observe)) return;
    memcpy(access_pointer(&access, caller->lane), bytes, size);
    caller->warp->launch->changes++;
}

bool require_global_range(const Caller *caller, uint64_t address, uint64_t size, bool writes) {
    const Allocation *allocation = memory_near(address);
    if (allocation && !allocation->is_freed && allocation_holds(allocation, address, size))
        return true;
    Fault fault = {FAULT_WILD_ADDRESS,
                   .lane = caller->lane,
                   .writes = writes,
                   .address = address,
                   .size = (uint32_t)MIN(size, UINT32_MAX),
                   .allocation = allocation};
    if (allocation) {
        fault.kind = allocation->is_freed ? FAULT_FREED : FAULT_OUT_OF_BOUNDS;
        fault.space = SPACE_GLOBAL;
        fault.offset = (int64_t)(address - allocation->address);
        fault.extent = allocation->size;
    } else if (is_local_address(address) || in_window(address, SHARED_WINDOW)) {
        fault.kind = FAULT_PRIVATE_POINTER;
        fault.space = is_local_address(address) ? SPACE_LOCAL : SPACE_SHARED;
    }
    raise_fault(caller->warp, caller->instruction, fault,
                allocation ? LAUNCH_FINE : LAUNCH_ILLEGAL_ADDRESS);
    return false;
}

static void device_printf(Warp *warp, Instruction *instruction, Lanes lanes) {
    needs_one_core("it prints");
    FOR_ACTIVE (lane, lanes) {
        Caller caller = {warp, instruction, lane};
        int result = -1;
        bool is_heard = !warp->launch->is_muted;
        if (is_heard) warp->launch->instructions += INSTRUCTIONS_PER_PRINTF;
        if (is_heard && argument(&caller, 0) && !warp->launch->status)
            result = print_formatted(&caller, argument(&caller, 0), argument(&caller, 1));
        give_result(&caller, (uint64_t)result);
    }
}

static void device_assert(Warp *warp, Instruction *instruction, Lanes lanes) {
    needs_one_core("an assertion fails");
    char *first_condition = NULL;
    FOR_ACTIVE (lane, lanes) {
        Caller caller = {warp, instruction, lane};
        char *condition = read_device_string(&caller, argument(&caller, 0), SIZE_MAX);
        char *file = read_device_string(&caller, argument(&caller, 1), SIZE_MAX);
        char *function = read_device_string(&caller, argument(&caller, 3), SIZE_MAX);
        Extent block = warp->block->position;
        fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                file, (unsigned)argument(&caller, 2), function, block.x, block.y, block.z,
                warp->thread_index[0][lane], warp->thread_index[1][lane],
                warp->thread_index[2][lane], condition);
        if (first_condition)
            free(condition);
        else
            first_condition = condition;
        free(file);
        free(function);
    }
    raise_fault(warp, instruction,
                (Fault){FAULT_ASSERTION, .lane = first_lane(lanes), .text = first_condition},
                LAUNCH_ASSERTED);
    free(first_condition);
}

static uint64_t heap_in_use[MAX_DEVICES];
struct HeapFailure heap_failure;

void device_heap_reset(void) {
    heap_in_use[current_device] = 0;
    heap_failure.site = NULL;
}

uint64_t device_heap_take(const Caller *caller, uint64_t size) {
    const uint64_t limit = caller->warp->launch->heap_limit;
    const Allocation like = {.size = MAX(size, 1),
                             .made_at.device =
                                 site_at(&caller->warp->path->place, caller->instruction)};
    // The heap keeps its own records in itself, so not all of it can be had.
    const Allocation *allocation =
        like.size < limit && heap_in_use[current_device] < limit - like.size ? memory_allocate(like)
                                                                             : NULL;
    if (allocation)
        heap_in_use[current_device] += round_up(like.size, HEAP_GRANULE);
    else
        heap_failure =
            (struct HeapFailure){like.made_at.device, like.size, limit, running.op->serial};
    return allocation ? allocation->address : 0;
}

void device_heap_return(const Caller *caller, uint64_t address) {
    if (!address) return;
    Allocation *allocation = memory_at(address);
    if (!allocation || !allocation->made_at.device || allocation->address != address) {
        raise_fault(caller->warp, caller->instruction,
                    (Fault){FAULT_BAD_FREE, .lane = caller->lane, .address = address,
                            .allocation = memory_near(address)},
                    LAUNCH_ILLEGAL_ADDRESS);
        return;
    }
    heap_in_use[allocation->device] -= round_up(allocation->size, HEAP_GRANULE);
    late_sums_finish();
    memory_release(allocation,
                   (Site){.device = site_at(&caller->warp->path->place, caller->instruction)});
}

static void device_malloc(Warp *warp, Instruction *instruction, Lanes lanes) {
    FOR_ACTIVE (lane, lanes) {
        const Caller caller = {warp, instruction, lane};
        give_result(&caller, device_heap_take(&caller, argument(&caller, 0)));
    }
}

static void device_free(Warp *warp, Instruction *instruction, Lanes lanes) {
    FOR_ACTIVE (lane, lanes) {
        const Caller caller = {warp, instruction, lane};
        if (!warp->launch->status) device_heap_return(&caller, argument(&caller, 0));
    }
}

Effect *builtin_named(const char *name, uint32_t argument_count) {
    static const struct {
        const char *name;
        uint32_t argument_count;
        Effect *effect;
    } builtins[] = {{"vprintf", 2, device_printf},
                    {"__assertfail", 5, device_assert},
                    {"malloc", 1, device_malloc},
                    {"free", 1, device_free}};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(name, builtins[i].name) == 0 && argument_count == builtins[i].argument_count)
            return builtins[i].effect;
    return runtime_call_named ? runtime_call_named(name) : NULL;
}
