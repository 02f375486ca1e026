// Says where a pointer to no allocation came from. The fault ends the launch, so there is time to
// search: a pointer to the host must be in the kernel's parameters or in memory that it can read,
// and the one that lies closest below the faulting address is taken for it.
#include "observers/checks/shadow.h"

enum { NEAR_NULL = 1 << 24, LARGEST_OBJECT = 4096, MOST_BYTES_SEARCHED = 64 << 20 };
#define FARTHEST_INDEX (UINT64_C(1) << 30)

/** Where a pointer was kept: in an allocation, or with none, among the parameters. */
typedef struct {
    uint64_t pointer, offset;
    const Allocation *allocation;
} Holder;

static uint64_t word_at(const uint8_t *bytes, uint64_t offset) {
    uint64_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

static void search(Holder *best, uint64_t address, const uint8_t *bytes, uint64_t size,
                   const Allocation *allocation) {
    for (uint64_t offset = 0; offset + sizeof(uint64_t) <= size; offset += sizeof(uint64_t)) {
        uint64_t word = word_at(bytes, offset);
        if (address - word < FARTHEST_INDEX && word > best->pointer && is_host_memory(word))
            *best = (Holder){word, offset, allocation};
    }
}

static Holder find_holder(uint64_t address) {
    const Launch *launch = running.launch;
    Holder best = {0};
    search(&best, address, launch->parameters, launch->kernel->entry->ptx->parameter_bytes, NULL);
    for (const Allocation *each = NULL; (each = memory_next(each));)
        search(&best, address, each->data, MIN(each->size, MOST_BYTES_SEARCHED), each);
    return best;
}

// Counts from 1.
static size_t argument_at(uint64_t offset) {
    const PtxVariableList *parameters = &running.launch->kernel->entry->ptx->parameters;
    size_t number = parameters->count;
    while (number > 1 && parameters->items[number - 1]->frame_offset > offset) number--;
    return number;
}

// A member is at the same small offset from `this` for every thread, as an array's element is not.
static bool is_member(const Fault *fault, const Holder *holder) {
    const Warp *warp = fault->warp;
    const Operand address = fault->instruction->in[0];
    FOR_ACTIVE (lane, warp->path->lanes)
        if (read_lane(warp->registers, address, lane) !=
            read_lane(warp->registers, address, fault->lane))
            return false;
    return fault->address - holder->pointer < LARGEST_OBJECT &&
           host_site_has_this(running.op->site);
}

static bool blame_argument(Finding *finding, const Fault *fault, const Holder *holder) {
    const size_t number = argument_at(holder->offset);
    const PtxFunction *kernel = running.launch->kernel->entry->ptx;
    const bool is_lambda = strstr(running.op->name, "{lambda");
    if (is_lambda && is_member(fault, holder)) {
        finding_advise(finding, 1,
                       "A lambda that names a member captures `this`, which points to the host's "
                       "object. Capture [*this], or copy the members into local variables first.");
        return true;
    }
    finding_note(finding, "It comes from argument %zu of the launch.", number);
    if (is_lambda || kernel->parameters.items[number - 1]->size == sizeof(void *)) return false;
    finding_advise(
        finding, 1,
        "That struct holds a host pointer, and passing it copies only the pointer. Point "
        "the member at a copy in memory from cudaMalloc().");
    return true;
}

static bool is_table(const Holder *holder) {
    const Allocation *allocation = holder->allocation;
    if (allocation->size < 2 * sizeof(void *) || allocation->size % sizeof(void *)) return false;
    for (uint64_t at = 0; at < MIN(allocation->size, LARGEST_OBJECT); at += sizeof(void *))
        if (!is_host_memory(word_at(allocation->data, at))) return false;
    return true;
}

static void blame_memory(Finding *finding, const Holder *holder, bool is_virtual_table) {
    const AllocationShadow *shadow = allocation_shadow(holder->allocation);
    if (shadow && shadow->last_writer.kind == OP_COPY)
        finding_at(finding, host_line(shadow->last_writer.site),
                   "copies that pointer to the device, at byte %s of %s",
                   describe_number(holder->offset), describe_allocation(holder->allocation));
    else
        finding_note(finding, "The pointer is at byte %s of %s.", describe_number(holder->offset),
                     describe_allocation(holder->allocation));
    finding_allocation(finding, holder->allocation);
    if (!is_virtual_table && is_table(holder))
        finding_advise(finding, 4,
                       "The table holds host pointers, and their arrays are still on the host. "
                       "Flatten them into one, or copy each and make a table of the copies.");
    else
        finding_advise(finding, 1,
                       "The struct holds a host pointer, and what that points to is still on the "
                       "host. Give it device memory of its own, and store that pointer instead.");
}

static void explain_host_pointer(Finding *finding, const Fault *fault) {
    const Holder holder = find_holder(fault->address);
    const HostObject object = host_object_at(holder.pointer ? holder.pointer : fault->address);
    const bool is_virtual_table = object.name && strncmp(object.name, "_ZTV", 4) == 0;
    if (holder.allocation)
        blame_memory(finding, &holder, is_virtual_table);
    else if (!holder.pointer || !blame_argument(finding, fault, &holder))
        finding_advise(finding, 1, "A kernel cannot see the host's own memory. %s",
                       memory_next(NULL) ? "Pass a pointer to a copy of the data in device memory."
                                         : "Allocate with cudaMalloc(), copy the data there, and "
                                           "pass that pointer.");
    if (object.kind == HOST_BLOCK) finding_host_object(finding, &object);
    if (is_virtual_table)
        finding_advise(
            finding, 6,
            "The object was built on the host, so its virtual table is the host's. Build "
            "it in a kernel, with new, or do without virtual functions.");
    if (object.kind == HOST_STAND_IN)
        finding_advise(
            finding, 10,
            "On the host, the name %s is not the device variable's address. Use the name "
            "in the kernel, or get the address from cudaGetSymbolAddress().",
            describe_symbol(object.name));
}

// The number of the first 64-bit argument that is zero, or 0.
static size_t null_argument(void) {
    const PtxVariableList *parameters = &running.launch->kernel->entry->ptx->parameters;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i]->size == sizeof(void *) &&
            !word_at(running.launch->parameters, parameters->items[i]->frame_offset))
            return i + 1;
    return 0;
}

static void explain_null(Finding *finding, const Fault *fault) {
    const size_t argument = null_argument();
    const HostObject stand_in = host_stand_in_set_by_host(describe_code(fault->site->source));
    if (heap_failure.site && (heap_failure.launch == running.op->serial || !argument)) {
        finding_at(finding, heap_failure.site->source,
                   "got NULL, as the heap of %s had no room for %s more",
                   describe_count(heap_failure.limit, "byte"), describe_number(heap_failure.size));
        finding_advise(
            finding, 10,
            "Free what is no longer needed, or enlarge the heap before the first launch, "
            "with cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes).");
    } else if (stand_in.kind) {
        finding_advise(finding, 10,
                       "The host has set only its own stand-in for %s. Allocate into an ordinary "
                       "pointer, and copy that over with cudaMemcpyToSymbol().",
                       describe_symbol(stand_in.name));
    } else if (!argument || !blame_failed_allocation(finding)) {
        if (argument) finding_note(finding, "Argument %zu of the launch is zero.", argument);
        finding_advise(finding, 6,
                       "Check that cudaMalloc() set this very pointer before the launch, and not a "
                       "copy of it that was passed to a function.");
    }
}

// Addresses differ from run to run, so none is shown.
void explain_other_device(Finding *finding, const Allocation *allocation) {
    finding_allocation(finding, allocation);
    finding_advise(finding, 6,
                   "It runs on device %d, and the memory is device %d's. Call cudaSetDevice(%d) "
                   "first, or copy the data with cudaMemcpyPeer()%s.",
                   running.op->device, allocation->device, allocation->device,
                   allocation->is_pooled
                       ? ". Peer access does not extend to memory from cudaMallocAsync()"
                       : scratch_text(", or call cudaDeviceEnablePeerAccess(%d, 0) while device %d "
                                      "is current",
                                      allocation->device, running.op->device));
}

void explain_wild_address(Finding *finding, const Fault *fault, const char *thread) {
    const Allocation *foreign = memory_near(fault->address);
    const bool is_host = is_host_memory(fault->address), is_null = fault->address < NEAR_NULL;
    const char *what = is_null ? "a null pointer" : "a pointer to no allocation";
    if (foreign && is_out_of_reach(foreign))
        what = "another device's memory";
    else
        foreign = NULL;
    finding_title(finding, "%s() uses %s", running.op->name,
                  is_host ? "a pointer to host memory" : what);
    finding_at(finding, fault->site->source, "%s %s through it", thread,
               fault->writes ? "writes" : "reads");
    if (foreign)
        explain_other_device(finding, foreign);
    else if (is_host)
        explain_host_pointer(finding, fault);
    else if (is_null)
        explain_null(finding, fault);
    else if (!blame_overflow(finding, fault) && !blame_endless_loop(finding, fault))
        finding_advise(finding, 6,
                       "Check that the pointer was set by a cudaMalloc() that succeeded, and that "
                       "the index is not far out of range.");
}
