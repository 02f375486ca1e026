// The names of errors, from the toolkit's header, and the texts that programs print for them.
#include "runtime/api.h"

static const char unknown[] = "unrecognized error code";

const char *cudaGetErrorName(cudaError_t error) {
    static const struct {
        int code;
        const char *name;
    } names[] = {
#include "error_names.inc"
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == (int)error) return names[i].name;
    return unknown;
}

const char *cudaGetErrorString(cudaError_t error) {
    static const struct {
        cudaError_t error;
        const char *text;
    } texts[] = {
        {cudaSuccess, "no error"},
        {cudaErrorInvalidValue, "invalid argument"},
        {cudaErrorMemoryAllocation, "out of memory"},
        {cudaErrorInitializationError, "initialization error"},
        {cudaErrorCudartUnloading, "driver shutting down"},
        {cudaErrorInvalidConfiguration, "invalid configuration argument"},
        {cudaErrorInvalidPitchValue, "invalid pitch argument"},
        {cudaErrorInvalidSymbol, "invalid device symbol"},
        {cudaErrorInvalidDevicePointer, "invalid device pointer"},
        {cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"},
        {cudaErrorInsufficientDriver,
         "CUDA driver version is insufficient for CUDA runtime version"},
        {cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"},
        {cudaErrorMissingConfiguration, "__global__ function call is not configured"},
        {cudaErrorInvalidDeviceFunction, "invalid device function"},
        {cudaErrorNoDevice, "no CUDA-capable device is detected"},
        {cudaErrorInvalidDevice, "invalid device ordinal"},
        {cudaErrorUnsupportedLimit, "limit is not supported on this architecture"},
        {cudaErrorNoKernelImageForDevice,
         "no kernel image is available for execution on the device"},
        {cudaErrorInvalidPtx, "a PTX JIT compilation failed"},
        {cudaErrorUnsupportedPtxVersion,
         "the provided PTX was compiled with an unsupported toolchain."},
        {cudaErrorInvalidResourceHandle, "invalid resource handle"},
        {cudaErrorIllegalState, "the operation cannot be performed in the present state"},
        {cudaErrorNotReady, "device not ready"},
        {cudaErrorIllegalAddress, "an illegal memory access was encountered"},
        {cudaErrorLaunchOutOfResources, "too many resources requested for launch"},
        {cudaErrorLaunchTimeout, "the launch timed out and was terminated"},
        {cudaErrorAssert, "device-side assert triggered"},
        {cudaErrorHostMemoryAlreadyRegistered,
         "part or all of the requested memory range is already mapped"},
        {cudaErrorHostMemoryNotRegistered,
         "pointer does not correspond to a registered memory region"},
        {cudaErrorHardwareStackError, "hardware stack error"},
        {cudaErrorIllegalInstruction, "an illegal instruction was encountered"},
        {cudaErrorMisalignedAddress, "misaligned address"},
        {cudaErrorInvalidAddressSpace, "operation not supported on global/shared address space"},
        {cudaErrorLaunchFailure, "unspecified launch failure"},
        {cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"},
        {cudaErrorLaunchPendingCountExceeded,
         "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"},
        {cudaErrorNotPermitted, "operation not permitted"},
        {cudaErrorNotSupported, "operation not supported"},
        {cudaErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"},
        {cudaErrorStreamCaptureInvalidated,
         "operation failed due to a previous error during capture"},
        {cudaErrorStreamCaptureMerge,
         "operation would result in a merge of separate capture sequences"},
        {cudaErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"},
        {cudaErrorStreamCaptureUnjoined, "capturing stream has unjoined work"},
        {cudaErrorStreamCaptureIsolation,
         "dependency created on uncaptured work in another stream"},
        {cudaErrorStreamCaptureImplicit,
         "operation would make the legacy stream depend on a capturing blocking stream"},
        {cudaErrorCapturedEvent,
         "operation not permitted on an event last recorded in a capturing stream"},
        {cudaErrorStreamCaptureWrongThread,
         "attempt to terminate a thread-local capture sequence from another thread"},
        {cudaErrorGraphExecUpdateFailure,
         "the graph update was not performed because it included changes which violated "
         "constraints specific to instantiated graph update"},
        {cudaErrorUnknown, "unknown error"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].error == error) return texts[i].text;
    return cudaGetErrorName(error); // one that the simulator never returns
}
