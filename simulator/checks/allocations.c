// The life of each allocation: where it was made and freed, leaks, and the host's faults on it.
#include "checks/notes.h"

static size_t page_count(const Allocation *allocation) {
    return round_up(allocation->size, PAGE_BYTES) / PAGE_BYTES;
}

Record *record_of(Allocation *allocation) {
    if (allocation->record) return allocation->record;
    Record *record = allocation->record = allocate(1, sizeof *record);
    record->pages = (Page **)allocate(page_count(allocation), sizeof(Page *));
    if ((allocation->kind == MEMORY_DEVICE || allocation->kind == MEMORY_MANAGED) &&
        !allocation->name) {
        record->written = allocate(allocation->size / 64 + 1, sizeof(uint64_t));
        record->unwritten_bytes = allocation->size;
    }
    return record;
}

void checks_allocated(Allocation *allocation, HostSite *site, uint64_t pitch, uint64_t width) {
    Record *record = record_of(allocation);
    record->made_at.host = site;
    record->pitch = pitch;
    record->width = width;
}

static void drop_shadows(Allocation *allocation) {
    Record *record = record_of(allocation);
    if (record->pages) pages_drop(&global_history, record->pages, page_count(allocation));
    free((void *)record->pages);
    free(record->written);
    record->pages = NULL;
    record->written = NULL;
}

void checks_freeing(Allocation *allocation, HostSite *site) {
    drop_shadows(allocation);
    allocation->record->freed_at.host = site;
}

void allocation_changes_in_kernel(Allocation *allocation, const Instruction *site) {
    if (allocation->record) {
        drop_shadows(allocation);
        allocation->record->freed_at.device = site;
    } else {
        record_of(allocation)->made_at.device = site;
    }
}

void allocation_forget(Allocation *allocation) {
    drop_shadows(allocation);
    free(allocation->record);
}

void finding_allocation(Finding *finding, const Allocation *allocation) {
    const Record *record = allocation->record;
    if (!record || allocation->name) return;
    if (allocation->is_freed) finding_at(finding, site_line(record->freed_at), "has freed it");
    finding_at(finding, site_line(record->made_at), "allocates those %s",
               describe_allocation(allocation));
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
        finding_advise(finding, 1,
                       "Only kernels can follow a pointer from cudaMalloc(). Copy the data with "
                       "cudaMemcpy(), and free it with cudaFree().");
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
    static const char *const releasers[] = {[MEMORY_DEVICE] = "cudaFree",
                                            [MEMORY_PINNED] = "cudaFreeHost",
                                            [MEMORY_REGISTERED] = "cudaHostUnregister",
                                            [MEMORY_MANAGED] = "cudaFree"};
    for (Allocation *allocation = NULL; (allocation = memory_next(allocation));) {
        if (allocation->name) continue;
        SourceLine line = site_line(record_of(allocation)->made_at);
        Finding *finding = finding_start("leak", SEVERITY_WARNING, line_key(line));
        if (!finding) continue;
        finding_title(finding, "memory is never freed");
        finding_at(finding, line, "allocates %s", describe_allocation(allocation));
        finding_advise(finding, 1, "Call %s() when it is no longer needed.",
                       allocation->is_from_kernel ? "free" : releasers[allocation->kind]);
        finding_publish(finding);
    }
}
