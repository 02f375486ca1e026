// Device memory and events that processes share. The memory's bytes move into a file that has no
// name, and a handle says which process has that file open. An event needs nothing shared, since
// its record waits for the work: see cudaEventRecord().
#include "runtime/queue.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OF_MEMORY = 0x6d656d01, OF_EVENT = 0x65766e01, LOWEST_FILE = 3 };

typedef struct {
    uint32_t kind;
    pid_t process;
    int file;
    ino_t inode; ///< since the file's number is used again once the memory is freed
} Handle;
_Static_assert(sizeof(Handle) <= CUDA_IPC_HANDLE_SIZE, "it travels in CUDA's");

static Map addresses_by_inode;

static cudaError_t read_handle(const char *bytes, uint32_t kind, cudaError_t if_not,
                               Handle *handle) {
    memcpy(handle, bytes, sizeof *handle);
    if (handle->kind != kind)
        return refuse(if_not, "is given a handle that did not come from %s()",
                      kind == OF_MEMORY ? "cudaIpcGetMemHandle" : "cudaIpcGetEventHandle");
    if (handle->process != getpid()) return cudaSuccess;
    return refuse_with((Refusal){cudaErrorDeviceUninitialized,
                                 "Only another process can open it. This one has the original.",
                                 .lesson = 25},
                       "is given this process's own handle");
}

// Takes `file`. Its number stays above those of the standard streams, as 0 stands for none.
static void map_file(Allocation *allocation, int file, bool copies) {
    const int kept = fcntl(file, F_DUPFD_CLOEXEC, LOWEST_FILE);
    uint8_t *data = mmap(NULL, allocation->size, PROT_READ | PROT_WRITE, MAP_SHARED, kept, 0);
    if (data == MAP_FAILED) lack("this much memory that processes share, on this machine");
    close(file);
    if (copies) memcpy(data, allocation->data, allocation->size);
    free(allocation->data);
    allocation->data = data;
    allocation->shared_file = kept;
    NOTIFY(shared, allocation);
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *devPtr) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(handle);
    Allocation *allocation = memory_at((uintptr_t)devPtr);
    if (!allocation || allocation->kind != MEMORY_DEVICE || allocation->name ||
        allocation->is_pooled || allocation->is_of_graph || allocation->times_opened)
        return refuse_with((Refusal){cudaErrorInvalidValue, .allocation = allocation},
                           "is given memory that did not come from cudaMalloc()");
    if (!allocation->shared_file) {
        const int file = memfd_create("device memory", MFD_CLOEXEC);
        if (file < 0 || ftruncate(file, (off_t)allocation->size) != 0)
            lack("memory that processes share, on this machine");
        map_file(allocation, file, true);
    }
    struct stat about = {0};
    fstat(allocation->shared_file, &about);
    *handle = (cudaIpcMemHandle_t){0};
    memcpy(handle, &(Handle){OF_MEMORY, getpid(), allocation->shared_file, about.st_ino},
           sizeof(Handle));
    return cudaSuccess;
}

// Returns NULL if the memory is gone.
static Allocation *open_memory(Handle handle) {
    struct stat about;
    const char *path = scratch_text("/proc/%d/fd/%d", handle.process, handle.file);
    if (stat(path, &about) != 0 || about.st_ino != handle.inode) return NULL;
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return NULL;
    Allocation *allocation = memory_allocate(
        (Allocation){.size = (uint64_t)about.st_size, .made_at.host = host_site_here()});
    if (!allocation) lack("this much memory, on this machine");
    map_file(allocation, file, false);
    return allocation;
}

cudaError_t cudaIpcOpenMemHandle(void **devPtr, cudaIpcMemHandle_t handle, unsigned flags) {
    NEEDS_CONTEXT;
    Handle given;
    REQUIRE_POINTER(devPtr);
    REQUIRE_FLAGS(flags, cudaIpcMemLazyEnablePeerAccess);
    TRY(read_handle(handle.reserved, OF_MEMORY, cudaErrorInvalidValue, &given));
    Allocation *allocation = memory_at(map_get(&addresses_by_inode, given.inode));
    if (!allocation) allocation = open_memory(given);
    if (!allocation)
        return refuse(cudaErrorInvalidResourceHandle,
                      "is given the handle of memory that has been freed, or whose process has "
                      "ended or is another user's");
    allocation->times_opened++;
    *map_at(&addresses_by_inode, given.inode) = allocation->address;
    *devPtr = pointer_from(allocation->address);
    return cudaSuccess;
}

cudaError_t cudaIpcCloseMemHandle(void *devPtr) {
    NEEDS_CONTEXT;
    Allocation *allocation = memory_at((uintptr_t)devPtr);
    if (!allocation || !allocation->times_opened)
        return refuse(cudaErrorInvalidValue, "is given memory that cudaIpcOpenMemHandle() has not "
                                             "opened, or that has been closed");
    return --allocation->times_opened ? cudaSuccess : cudaFree(pointer_from(allocation->address));
}

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(handle);
    TRY(require_handle(event, HANDLE_EVENT));
    if (!(event->flags & cudaEventInterprocess))
        return refuse(cudaErrorInvalidResourceHandle,
                      "is given an event that was made without cudaEventInterprocess");
    event->is_shared = true;
    *handle = (cudaIpcEventHandle_t){0};
    memcpy(handle, &(Handle){OF_EVENT, .process = getpid()}, sizeof(Handle));
    return event->serial ? cudaEventSynchronize(event) : cudaSuccess;
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
    NEEDS_CONTEXT;
    Handle given;
    TRY(read_handle(handle.reserved, OF_EVENT, cudaErrorMapBufferObjectFailed, &given));
    TRY(cudaEventCreateWithFlags(event, cudaEventDisableTiming | cudaEventInterprocess));
    (*event)->is_shared = true;
    return cudaSuccess;
}
