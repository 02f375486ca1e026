// Findings about allocations: leaks, and the host's faults on them.
#include "observers/checks/shadow.h"

void finding_allocation(Finding *finding, const Allocation *allocation) {
    if (allocation->name) return;
    const bool is_still_to_come = allocation->is_of_graph && !allocation->freed_at.host;
    if (allocation->is_freed && !is_still_to_come)
        finding_at(finding, site_line(allocation->freed_at), "has freed it");
    if (allocation->is_freed && allocation->is_of_graph)
        finding_note(
            finding,
            "A graph's memory is there only from when its allocation node runs until it is "
            "freed. Each node that uses it needs a path of edges from that node, and to any free "
            "node.");
    finding_at(finding, site_line(allocation->made_at), "allocates those %s",
               describe_allocation(allocation));
}

void finding_host_object(Finding *finding, const HostObject *object) {
    const char *size = describe_count(object->size, "byte");
    if (object->freed_by)
        finding_at(finding, host_line(host_site_of_call(object->freed_by)), "has freed it");
    SourceLine line =
        object->made_by ? host_line(host_site_of_call(object->made_by)) : object->declared;
    if (line.file && object->made_by)
        finding_at(finding, line, "allocates those %s of host memory", size);
    else if (line.file)
        finding_at(finding, line, "declares %s, of %s", object->name, size);
}

static const char *releaser(const Allocation *allocation) {
    static const char *const releasers[] = {[MEMORY_DEVICE] = "cudaFree",
                                            [MEMORY_PINNED] = "cudaFreeHost",
                                            [MEMORY_REGISTERED] = "cudaHostUnregister",
                                            [MEMORY_MANAGED] = "cudaFree"};
    if (allocation->texel_bytes)
        return allocation->has_levels ? "cudaFreeMipmappedArray" : "cudaFreeArray";
    return allocation->made_at.device ? "free" : releasers[allocation->kind];
}

const char *advice_on_freeing(const Allocation *allocation) {
    if (allocation->name) return "A variable lasts as long as the program, and is never freed.";
    if (allocation->made_at.device)
        return "What a kernel's malloc() or new gave, only a kernel's free() or delete can free.";
    return scratch_text("Release this memory with %s(), on the host.", releaser(allocation));
}

bool checks_host_frees(uint64_t address, const char *call) {
    const Allocation *allocation = memory_near(address);
    if (!allocation || allocation->kind == MEMORY_REGISTERED) return false;
    HostSite *site = host_site_here();
    Finding *finding = finding_start(allocation->kind == MEMORY_DEVICE ? "device-pointer-on-host"
                                                                       : "invalid-pointer",
                                     SEVERITY_ERROR, (uintptr_t)site);
    if (!finding) return true;
    finding_title(finding, "the host's %s is given memory from CUDA", call);
    finding_at(finding, host_line(site), "frees it in the wrong way");
    finding_allocation(finding, allocation);
    finding_advise(finding, 1, "%s",
                   allocation->is_freed ? "It has been freed already, so remove this call."
                                        : advice_on_freeing(allocation));
    finding_publish(finding);
    return true;
}

static const char *advice_on_device_pointer(HostSite *site) {
    if (!host_site_is_in_thrust(site))
        return "Only kernels can follow a pointer from cudaMalloc(). Copy the data to the host "
               "with cudaMemcpy(), and use the copy.";
    if (strstr(describe_code(host_line(site)), "thrust::device"))
        return "Thrust takes a raw pointer here for host memory. Wrap it in a thrust::device_ptr.";
    return "Thrust takes a raw pointer for host memory. Pass thrust::device as the first "
           "argument, or wrap the pointer in a thrust::device_ptr.";
}

bool checks_host_fault(uint64_t address, HostSite *site) {
    const Allocation *allocation = memory_near(address);
    if (!allocation || allocation->kind == MEMORY_REGISTERED) return false;
    const char *kind = allocation->is_freed ? "use-after-free" : "out-of-bounds";
    Finding *finding =
        finding_start(allocation->kind == MEMORY_DEVICE ? "device-pointer-on-host" : kind,
                      SEVERITY_ERROR, (uintptr_t)site);
    if (!finding) return true;
    if (allocation->kind == MEMORY_DEVICE) // free() looks just before it, so the byte would mislead
        finding_at(finding, host_line(site), "the host follows a pointer to device memory");
    else
        finding_at(finding, host_line(site), "the host touches byte %lld of %s",
                   (long long)(address - allocation->address), describe_allocation(allocation));
    finding_allocation(finding, allocation);
    if (allocation->kind == MEMORY_DEVICE) {
        finding_title(finding, "the host uses a device pointer");
        finding_advise(finding, host_site_is_in_thrust(site) ? 20 : 1, "%s",
                       advice_on_device_pointer(site));
    } else {
        finding_title(finding, allocation->is_freed ? "the host uses memory that has been freed"
                                                    : "the host goes out of bounds");
        finding_advise(finding, 7,
                       allocation->is_freed
                           ? "Free it after its last use."
                           : "Check the index against the size in bytes that was asked for.");
    }
    finding_publish(finding);
    return true;
}

void checks_leaks(void) {
    for (Allocation *allocation = NULL; (allocation = memory_next(allocation));) {
        if (allocation->name) continue;
        SourceLine line = site_line(allocation->made_at);
        Finding *finding = finding_start("leak", SEVERITY_WARNING, line_key(line));
        if (!finding) continue;
        finding_title(finding, "memory is never freed");
        finding_at(finding, line, "allocates %s", describe_allocation(allocation));
        finding_advise(finding, 1, "Call %s() when it is no longer needed.", releaser(allocation));
        finding_publish(finding);
    }
}
