/**
 * @file Calls that CUDA 13 changed or removed, and that most books and courses still make. The
 * simulator's nvcc includes this in every file. Each is a template, so that a program's own wins.
 */
#if defined(__CUDACC__) && defined(CUDART_VERSION) && CUDART_VERSION >= 13000

#define WORKBOOK_GONE(advice) \
    __attribute__((           \
        deprecated("CUDA 13 has removed this, so it builds only for the simulator. " advice)))

static inline cudaMemLocation workbook_location_of(int device) {
    cudaMemLocation location = cudaMemLocation();
    location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    location.id = device == cudaCpuDeviceId ? 0 : device;
    return location;
}

template <class = void>
WORKBOOK_GONE("Give it a cudaMemLocation and flags.")
cudaError_t
    cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(pointer, bytes, workbook_location_of(device), 0, stream);
}

template <class = void>
WORKBOOK_GONE("Give it a cudaMemLocation.")
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(pointer, bytes, advice, workbook_location_of(device));
}

template <class = void>
WORKBOOK_GONE("Call cudaDeviceSynchronize().")
cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

template <class = void> WORKBOOK_GONE("Call cudaDeviceReset().") cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

#undef WORKBOOK_GONE
#endif
