// The driver's errors: their names, from the toolkit's header, and the texts that programs print.
#include "libraries/driver/driver.h"

CUresult result_of(unsigned error) {
    switch (error) {
    case cudaErrorInvalidConfiguration:
    case cudaErrorInvalidPitchValue:
    case cudaErrorInvalidMemcpyDirection:
    case cudaErrorInvalidChannelDescriptor:
    case cudaErrorInvalidFilterSetting:
    case cudaErrorInvalidNormSetting:
        return CUDA_ERROR_INVALID_VALUE;
    case cudaErrorInvalidDeviceFunction:
        return CUDA_ERROR_INVALID_HANDLE;
    default:
        return (CUresult)error;
    }
}

static const char *name_of(CUresult error) {
    static const struct {
        unsigned code;
        const char *name;
    } names[] = {
#include "driver_error_names.inc"
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == error) return names[i].name;
    return NULL;
}

const char *driver_error_name(cudaError_t error) {
    const char *name = name_of(result_of(error));
    return name ? name : cudaGetErrorName(error);
}

CUresult cuGetErrorName(CUresult error, const char **pStr) {
    return pStr && (*pStr = name_of(error)) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

// The rest read as the runtime's do.
static const char *text_of_error(CUresult error) {
    static const struct {
        CUresult error;
        const char *text;
    } texts[] = {
        {CUDA_ERROR_INVALID_IMAGE, "device kernel image is invalid"},
        {CUDA_ERROR_INVALID_CONTEXT, "invalid device context"},
        {CUDA_ERROR_PEER_ACCESS_UNSUPPORTED,
         "peer access is not supported between these two devices"},
        {CUDA_ERROR_FILE_NOT_FOUND, "file not found"},
        {CUDA_ERROR_NOT_FOUND, "named symbol not found"},
        {CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, "peer access is already enabled"},
        {CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, "peer access has not been enabled"},
        {CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, "cannot set while device is active in this process"},
        {CUDA_ERROR_CONTEXT_IS_DESTROYED, "context is destroyed"},
        {CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "too many blocks in cooperative launch"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].error == error) return texts[i].text;
    const char *text = cudaGetErrorString((cudaError_t)error);
    return strncmp(text, "cudaError", 9) == 0 ? name_of(error) : text;
}

CUresult cuGetErrorString(CUresult error, const char **pStr) {
    if (!pStr) return CUDA_ERROR_INVALID_VALUE;
    *pStr = name_of(error) ? text_of_error(error) : NULL;
    return *pStr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
