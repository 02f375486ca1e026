#include "runtime/ranges.h"

enum { HOST_PAGE_BYTES = 4096, MOST_PLACES = 32 };

// Places are counted from cudaInvalidDeviceId, so that all zeros is a page that nothing is said of.
typedef struct {
    uint32_t accessors; // a bit for each place
    uint8_t is_read_mostly, preferred, prefetched;
} Page;

typedef struct {
    Page *first, *end;
} Pages;

static Map tables; // by the address of the allocation

void ranges_forget(const Allocation *allocation) {
    if (!map_get(&tables, allocation->address)) return;
    free(pointer_from(map_get(&tables, allocation->address)));
    *map_at(&tables, allocation->address) = 0;
}

static Pages pages_of(const void *pointer, size_t size) {
    const Allocation *allocation = memory_at((uintptr_t)pointer);
    uint64_t *table = map_at(&tables, allocation->address);
    if (!*table)
        *table = (uintptr_t)heap_allocate(allocation->size / HOST_PAGE_BYTES + 1, sizeof(Page));
    Page *pages = pointer_from(*table);
    const uint64_t offset = (uintptr_t)pointer - allocation->address;
    return (Pages){pages + offset / HOST_PAGE_BYTES,
                   pages + round_up(offset + size, HOST_PAGE_BYTES) / HOST_PAGE_BYTES};
}

static uint8_t number_of(int place) {
    return (uint8_t)((unsigned)place - (unsigned)cudaInvalidDeviceId) % MOST_PLACES;
}

void ranges_advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int place) {
    const Pages pages = pages_of(pointer, size);
    for (Page *page = pages.first; page < pages.end; page++) {
        if (advice <= cudaMemAdviseUnsetReadMostly)
            page->is_read_mostly = advice == cudaMemAdviseSetReadMostly;
        else if (advice <= cudaMemAdviseUnsetPreferredLocation)
            page->preferred = advice == cudaMemAdviseSetPreferredLocation ? number_of(place) : 0;
        else if (advice == cudaMemAdviseSetAccessedBy)
            page->accessors |= 1U << number_of(place);
        else
            page->accessors &= ~(1U << number_of(place));
    }
}

void ranges_prefetch(const void *pointer, size_t size, int place) {
    const Pages pages = pages_of(pointer, size);
    for (Page *page = pages.first; page < pages.end; page++) page->prefetched = number_of(place);
}

// What all the pages agree on.
static Page common_to(Pages pages) {
    Page common = *pages.first;
    for (const Page *page = pages.first; page < pages.end; page++) {
        common.accessors &= page->accessors;
        common.is_read_mostly &= page->is_read_mostly;
        if (page->preferred != common.preferred) common.preferred = 0;
        if (page->prefetched != common.prefetched) common.prefetched = 0;
    }
    return common;
}

// The devices come first, and then the host.
static void list_accessors(uint32_t accessors, int *places, size_t count) {
    size_t listed = 0;
    for (int place = 0; place < MOST_PLACES + cudaInvalidDeviceId; place++)
        if (accessors >> number_of(place) & 1 && listed < count) places[listed++] = place;
    if (accessors >> number_of(cudaCpuDeviceId) & 1 && listed < count)
        places[listed++] = cudaCpuDeviceId;
    while (listed < count) places[listed++] = cudaInvalidDeviceId;
}

cudaError_t cudaMemRangeGetAttribute(void *data, size_t dataSize,
                                     enum cudaMemRangeAttribute attribute, const void *devPtr,
                                     size_t count) {
    enum { LAST_ATTRIBUTE = 8 };
    LOCKED;
    REQUIRE_POINTER(data);
    TRY(require_managed(devPtr, count, cudaStreamLegacy));
    if (!count) return refuse(cudaErrorInvalidValue, "is given a size of 0 bytes");
    if (attribute < cudaMemRangeAttributeReadMostly || (int)attribute > LAST_ATTRIBUTE)
        return refuse(cudaErrorInvalidValue, "asks for attribute %d, and there is none",
                      (int)attribute);
    if (attribute > cudaMemRangeAttributeLastPrefetchLocation)
        lack("a range's locations as a type and an id");
    const bool is_list = attribute == cudaMemRangeAttributeAccessedBy;
    if (is_list ? !dataSize || dataSize % sizeof(int) : dataSize != sizeof(int))
        return refuse(cudaErrorInvalidValue, "is given %zu bytes for %s", dataSize,
                      is_list ? "a list of ints" : "an int");
    const Page common = common_to(pages_of(devPtr, count));
    if (is_list)
        list_accessors(common.accessors, data, dataSize / sizeof(int));
    else if (attribute == cudaMemRangeAttributeReadMostly)
        *(int *)data = common.is_read_mostly;
    else
        *(int *)data = cudaInvalidDeviceId + (attribute == cudaMemRangeAttributePreferredLocation
                                                  ? common.preferred
                                                  : common.prefetched);
    return cudaSuccess;
}

cudaError_t cudaMemRangeGetAttributes(void **data, size_t *dataSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t numAttributes,
                                      const void *devPtr, size_t count) {
    LOCKED;
    REQUIRE_POINTER(data);
    REQUIRE_POINTER(dataSizes);
    REQUIRE_POINTER(attributes);
    for (size_t i = 0; i < numAttributes; i++)
        TRY(cudaMemRangeGetAttribute(data[i], dataSizes[i], attributes[i], devPtr, count));
    return cudaSuccess;
}
