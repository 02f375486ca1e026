// Memory that graphs allocate. Its address is fixed when the node is made, but the memory is there
// only from when that node runs until it is freed, and is unwritten again each time. Calls are
// checked against what will be allocated once the work that has been queued is done.
#include "runtime/graph.h"
#include "runtime/modules.h"
#include "runtime/pools.h"

typedef struct {
    Allocation *allocation;
    uint64_t owner, last_freer; // the ids of graphs; the second has the latest node to free it
    bool is_held;
    uint64_t mark; // of a launch that allocates it
} GraphMemory;

static Map by_address;
// A card keeps the memory of graphs mapped, and so counts it as used, until it is trimmed.
static struct Account {
    uint64_t held, reserved, used_high, reserved_high;
} accounts[MAX_DEVICES];

static GraphMemory *memory_of(uint64_t address) {
    return pointer_from(map_get(&by_address, address));
}

cudaError_t allocation_work(NodeWork *work, cudaGraph_t graph, const struct cudaMemPoolProps *pool,
                            size_t size, void **pointer) {
    REQUIRE_POINTER(pointer);
    if (pool) TRY(require_pool_properties(pool));
    ON_DEVICE(pool ? (uint8_t)pool->location.id : current_device);
    if (!size) return refuse_value("asks for 0 bytes");
    if (graph->is_child) return refuse_graph(cudaErrorNotSupported, "adds memory to a child graph");
    Allocation *allocation = memory_reserve(
        (Allocation){.size = size, .is_pooled = true, .made_at.host = host_site_here()});
    if (!allocation && card && size <= gpu->memory_bytes - memory_in_use())
        lack("this much memory in one node");
    if (!allocation) return refuse_graph(cudaErrorMemoryAllocation, "asks for %zu bytes", size);
    *map_at(&by_address, allocation->address) =
        (uintptr_t)heap_copy(&(GraphMemory){allocation, .owner = graph->id}, sizeof(GraphMemory));
    *pointer = pointer_from(allocation->address);
    *work = work_of_task((Task){OP_ALLOCATE, .transfer.to.address = allocation->address});
    return cudaSuccess;
}

cudaError_t free_work(NodeWork *work, cudaGraph_t graph, void *pointer) {
    GraphMemory *memory = memory_of((uintptr_t)pointer);
    if (!memory) return refuse_value("frees memory in a graph, but no graph allocates it");
    if (graph->is_child) return refuse_graph(cudaErrorNotSupported, "adds memory to a child graph");
    Refusal refusal = {cudaErrorInvalidValue, .lesson = 16, .allocation = memory->allocation};
    if (memory->last_freer == graph->id || memory->last_freer == memory->owner ||
        (memory->last_freer && graph->id == memory->owner))
        return refuse_with(refusal, "frees memory that another node already frees");
    memory->last_freer = graph->id;
    *work = work_of_task((Task){OP_FREE, .transfer.to.address = (uintptr_t)pointer});
    return cudaSuccess;
}

static void hold(GraphMemory *memory, bool is_held) {
    struct Account *account = &accounts[memory->allocation->device];
    if (memory->is_held) account->held -= memory->allocation->size;
    if (is_held) account->held += memory->allocation->size;
    memory->is_held = is_held;
    account->reserved = MAX(account->reserved, round_up(account->held, POOL_GRANULE));
    account->used_high = MAX(account->used_high, account->reserved);
    account->reserved_high = MAX(account->reserved_high, account->reserved);
}

static GraphMemory *memory_in(const GraphNode *node, OpKind kind) {
    return node->work.task.kind == kind ? memory_of(node->work.task.transfer.to.address) : NULL;
}

cudaError_t graph_memory_launch(cudaGraphExec_t executable) {
    const uint64_t mark = graph_new_mark();
    FOR_EACH (node, executable->graph->nodes) { // where an allocation comes before its free
        GraphMemory *made = memory_in(*node, OP_ALLOCATE), *freed = memory_in(*node, OP_FREE);
        if (made && made->is_held &&
            !(executable->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch))
            return refuse_with(
                (Refusal){cudaErrorInvalidValue,
                          "Free it between launches, in the graph or after it, or instantiate with "
                          "cudaGraphInstantiateFlagAutoFreeOnLaunch.",
                          16, .allocation = made->allocation},
                "would allocate memory again that is not yet freed");
        if (made) made->mark = mark;
        if (freed && !freed->is_held && freed->mark != mark)
            return refuse_with(
                (Refusal){cudaErrorInvalidValue, .lesson = 16, .allocation = freed->allocation},
                "would free memory that is not allocated");
    }
    FOR_EACH (step, executable->steps) {
        if (memory_in(step->node, OP_ALLOCATE)) hold(memory_in(step->node, OP_ALLOCATE), true);
        if (memory_in(step->node, OP_FREE)) hold(memory_in(step->node, OP_FREE), false);
    }
    return cudaSuccess;
}

cudaError_t graph_memory_is_freed(const Allocation *allocation) {
    GraphMemory *memory = memory_of(allocation->address);
    if (!memory->is_held)
        return refuse_with((Refusal){cudaErrorInvalidValue, .lesson = 16, .allocation = allocation},
                           "frees a graph's memory while it is not allocated");
    hold(memory, false);
    return cudaSuccess;
}

cudaError_t capture_allocation(Stream *stream, void **pointer, size_t size) {
    NodeWork work = {0};
    if (pointer && !size) return *pointer = NULL, cudaSuccess;
    TRY(allocation_work(&work, captured_graph(stream), NULL, size, pointer));
    return capture_work(stream, work);
}

cudaError_t capture_free(Stream *stream, void *pointer) {
    NodeWork work = {0};
    if (!pointer) return cudaSuccess;
    TRY(free_work(&work, captured_graph(stream), pointer));
    return capture_work(stream, work);
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
    NEEDS_CONTEXT;
    TRY(require_device(device));
    accounts[device].reserved = round_up(accounts[device].held, POOL_GRANULE);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attr,
                                           void *value) {
    NEEDS_CONTEXT;
    TRY(require_device(device));
    REQUIRE_POINTER(value);
    const uint64_t values[] = {[cudaGraphMemAttrUsedMemCurrent] = accounts[device].reserved,
                               [cudaGraphMemAttrUsedMemHigh] = accounts[device].used_high,
                               [cudaGraphMemAttrReservedMemCurrent] = accounts[device].reserved,
                               [cudaGraphMemAttrReservedMemHigh] = accounts[device].reserved_high};
    if ((size_t)attr >= COUNT_OF(values))
        return refuse_value("asks for attribute %d, and there is none", (int)attr);
    memcpy(value, &values[attr], sizeof *values);
    return cudaSuccess;
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attr,
                                           void *value) {
    NEEDS_CONTEXT;
    TRY(require_device(device));
    if (attr != cudaGraphMemAttrUsedMemHigh && attr != cudaGraphMemAttrReservedMemHigh)
        return refuse_value("is given attribute %d, which cannot be set", (int)attr);
    return reset_high_mark(attr == cudaGraphMemAttrUsedMemHigh ? &accounts[device].used_high
                                                               : &accounts[device].reserved_high,
                           value);
}
