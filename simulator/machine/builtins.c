// The functions that device code calls and the driver supplies: printf, assert, malloc and free.
#include "machine/builtins.h"

enum { HEAP_GRANULE = 16 };
// About what it costs to simulate, so that an endless loop that prints meets the budget as soon.
enum { INSTRUCTIONS_PER_PRINTF = 200 };

static uint8_t *parameter(const Caller *caller, const PtxOperand *list, unsigned index,
                          size_t *size) {
    const PtxVariable *variable = list->items[index].variable;
    *size = MIN(variable->size, sizeof(uint64_t));
    return lane_stack(caller->warp, caller->lane) + caller->warp->path->place.frame +
           variable->frame_offset;
}

static uint64_t argument(const Caller *caller, unsigned index) {
    const PtxOperand *arguments = call_operands(caller->instruction->ptx).arguments;
    if (index >= arguments->count) return 0;
    size_t size;
    uint64_t value = 0;
    const uint8_t *from = parameter(caller, arguments, index, &size);
    memcpy(&value, from, size);
    return value;
}

static void give_result(const Caller *caller, uint64_t value) {
    const PtxOperand *results = call_operands(caller->instruction->ptx).results;
    if (!results->count) return;
    size_t size;
    uint8_t *to = parameter(caller, results, 0, &size);
    memcpy(to, &value, size);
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

static void device_malloc(Warp *warp, Instruction *instruction, Lanes lanes) {
    FOR_ACTIVE (lane, lanes) {
        Caller caller = {warp, instruction, lane};
        uint64_t size = MAX(argument(&caller, 0), 1), limit = warp->launch->heap_limit;
        Allocation like = {.size = size,
                           .made_at.device = site_at(&warp->path->place, instruction)};
        // The heap keeps its own records in itself, so not all of it can be had.
        const Allocation *allocation = size < limit && heap_in_use[current_device] < limit - size
                                           ? memory_allocate(like)
                                           : NULL;
        give_result(&caller, allocation ? allocation->address : 0);
        if (allocation)
            heap_in_use[current_device] += round_up(size, HEAP_GRANULE);
        else if (size)
            heap_failure =
                (struct HeapFailure){like.made_at.device, size, limit, running.op->serial};
    }
}

static void device_free(Warp *warp, Instruction *instruction, Lanes lanes) {
    FOR_ACTIVE (lane, lanes) {
        uint64_t address = argument(&(Caller){warp, instruction, lane}, 0);
        if (!address) continue;
        Allocation *allocation = memory_at(address);
        if (!allocation || !allocation->made_at.device || allocation->address != address) {
            raise_fault(warp, instruction,
                        (Fault){FAULT_BAD_FREE, .lane = lane, .address = address,
                                .allocation = memory_near(address)},
                        LAUNCH_ILLEGAL_ADDRESS);
            return;
        }
        heap_in_use[allocation->device] -= round_up(allocation->size, HEAP_GRANULE);
        late_sums_finish();
        memory_release(allocation, (Site){.device = site_at(&warp->path->place, instruction)});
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
    return NULL;
}
