#include "common/check.h"

#include "common/report/text.h"

// Faults in a running kernel, which whichever call comes next has to report.
static bool is_kernel_fault(cudaError_t status) {
    static const cudaError_t faults[] = {
        cudaErrorIllegalAddress,     cudaErrorMisalignedAddress,   cudaErrorAssert,
        cudaErrorLaunchFailure,      cudaErrorLaunchTimeout,       cudaErrorIllegalInstruction,
        cudaErrorHardwareStackError, cudaErrorInvalidAddressSpace, cudaErrorInvalidPc};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (status == faults[i]) return true;
    return false;
}

void check_cuda(cudaError_t status, const char *call, const char *file, int line) {
    if (status == cudaSuccess) return;
    int exit_status = STATUS_FAILED;
    const char *advice = "";
    if (is_kernel_fault(status))
        advice =
            "\n  The cause may be earlier: kernels run asynchronously, so a later call reports"
            "\n  their faults. The simulator or compute-sanitizer names the line. See lesson 06.";
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
        exit_status = STATUS_CANNOT_RUN;
        advice = "\n  This build does not fit this card and driver. Run ./workbook doctor.";
    }
    fatal(exit_status, "%s failed\n  %s:%d: %s: %s%s", call, file, line, cudaGetErrorName(status),
          cudaGetErrorString(status), advice);
}

void check_library(int status, const char *call, const char *file, int line) {
    if (status != 0)
        fatal(STATUS_FAILED, "%s failed\n  %s:%d: status %d", call, file, line, status);
}
