// Access by one device's kernels to another's memory, and copies between the two. Every pair of
// devices can be peers.
#include "runtime/device_choice.h"
#include "runtime/queue.h"

cudaError_t cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    LOCKED;
    TRY(require_device(device));
    TRY(require_device(peerDevice));
    REQUIRE_POINTER(canAccessPeer);
    *canAccessPeer = device != peerDevice;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attr, int srcDevice,
                                      int dstDevice) {
    LOCKED;
    REQUIRE_POINTER(value);
    TRY(require_device(srcDevice));
    TRY(require_device(dstDevice));
    if (srcDevice == dstDevice)
        return refuse(cudaErrorInvalidDevice, "is given device %d at both ends", srcDevice);
    if (attr < cudaDevP2PAttrPerformanceRank || attr > cudaDevP2PAttrCudaArrayAccessSupported + 1)
        return refuse(cudaErrorInvalidValue, "asks for attribute %d, and there is none", (int)attr);
    *value = attr == cudaDevP2PAttrAccessSupported || attr == cudaDevP2PAttrNativeAtomicSupported;
    return cudaSuccess;
}

// Kernels run late, so those that are queued must first run with the access that they had.
static cudaError_t set_access(int peer, bool is_enabled) {
    TRY(require_device(peer));
    if (is_enabled && peer == current_device)
        return refuse(cudaErrorPeerAccessUnsupported, "is given the current device as its peer");
    // Programs often enable it again for each pair, and expect this answer.
    if (has_peer_access[current_device][peer] == is_enabled)
        return answer_with(is_enabled ? cudaErrorPeerAccessAlreadyEnabled
                                      : cudaErrorPeerAccessNotEnabled);
    TRY(forbid_unless_relaxed());
    TRY(wait_for_device());
    has_peer_access[current_device][peer] = is_enabled;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_FLAGS(flags, 0);
    return set_access(peerDevice, true);
}

cudaError_t cudaDeviceDisablePeerAccess(int peerDevice) {
    NEEDS_CONTEXT;
    return set_access(peerDevice, false);
}

static cudaError_t require_owner(const void *pointer, int device, const char *role) {
    const Allocation *allocation = memory_at((uintptr_t)pointer);
    TRY(require_device(device));
    if (!allocation || allocation->kind != MEMORY_DEVICE || allocation->device == device)
        return cudaSuccess;
    return refuse_with((Refusal){cudaErrorInvalidValue,
                                 "Memory belongs to the device that was current when it was "
                                 "allocated. The destination comes first.",
                                 .lesson = 6, .allocation = allocation},
                       "says that its %s is on device %d, but it is on device %d", role, device,
                       allocation->device);
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    NEEDS_CONTEXT;
    if (!count) return cudaSuccess;
    TRY(require_owner(dst, dstDevice, "destination"));
    TRY(require_owner(src, srcDevice, "source"));
    return cudaMemcpy(dst, src, count, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
    NEEDS_CONTEXT;
    if (!count) return cudaSuccess;
    TRY(require_owner(dst, dstDevice, "destination"));
    TRY(require_owner(src, srcDevice, "source"));
    return cudaMemcpyAsync(dst, src, count, cudaMemcpyDeviceToDevice, stream);
}

// In a default stream, such a copy comes after the earlier work of both devices, and before their
// later work. Other streams wait only for a default stream's own work, so each is given some.
static cudaError_t submit_between(Stream *stream, cudaStream_t handle, Task task,
                                  const uint8_t devices[2]) {
    for (int i = 0; i < 2; i++) {
        ON_DEVICE(devices[i]);
        stream_tail(default_stream());
        stream_follow_stream(stream, default_stream());
    }
    TRY(submit(handle, task));
    for (int i = 0; i < 2; i++) {
        ON_DEVICE(devices[i]);
        if (stream == default_stream()) continue;
        stream_follow_stream(default_stream(), stream);
        enqueue(default_stream(), (Task){OP_EVENT, api_name(), .site = host_site_here()});
    }
    return cudaSuccess;
}

cudaError_t submit_among_devices(Stream *stream, cudaStream_t handle, Task task) {
    const Allocation *to = memory_at(task.transfer.to.address);
    const Allocation *from = task.kind == OP_COPY ? memory_at(task.transfer.from.address) : NULL;
    if (task.kind == OP_FILL && to->kind == MEMORY_DEVICE && to->device != stream->device &&
        !has_peer_access[stream->device][to->device])
        return refuse_with((Refusal){cudaErrorInvalidValue,
                                     "Call cudaSetDevice() first, with the memory's device.",
                                     .lesson = 6, .allocation = to},
                           "runs on device %d, and is given memory of device %d", stream->device,
                           to->device);
    if (!is_default_stream(stream) || !is_between_devices(to, from)) return submit(handle, task);
    return submit_between(stream, handle, task, (uint8_t[]){to->device, from->device});
}
