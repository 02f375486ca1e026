#include "libraries/cublas/status.h"

typedef struct {
    const char *name, *text;
} Wording;

static Wording wording_of(cublasStatus_t status) {
#define STATUS(name, text) [CUBLAS_STATUS_##name] = { "CUBLAS_STATUS_" #name, text }
    static const Wording wordings[] = {
        STATUS(SUCCESS, "success"),
        STATUS(NOT_INITIALIZED, "the library was not initialized"),
        STATUS(ALLOC_FAILED, "the resource allocation failed"),
        STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
        STATUS(ARCH_MISMATCH,
               "the function requires an architectural feature absent from the device"),
        STATUS(MAPPING_ERROR, "an access to GPU memory space failed"),
        STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
        STATUS(INTERNAL_ERROR, "an internal operation failed"),
        STATUS(NOT_SUPPORTED, "the requested functionality is not supported"),
        STATUS(LICENSE_ERROR, "the license check failed")};
    return (size_t)status < COUNT_OF(wordings) && wordings[status].name
               ? wordings[status]
               : (Wording){"unrecognized status", "unrecognized status"};
}

const char *cublasGetStatusName(cublasStatus_t status) {
    return wording_of(status).name;
}

const char *cublasGetStatusString(cublasStatus_t status) {
    return wording_of(status).text;
}

static cublasStatus_t status_of_runtime_errors;

static const char *name_runtime_error(cudaError_t error) {
    (void)error;
    return cublasGetStatusName(status_of_runtime_errors);
}

void runtime_errors_become(cublasStatus_t status) {
    status_of_runtime_errors = status;
    api_name_errors_with(name_runtime_error);
}

cublasStatus_t status_for(cudaError_t error) {
    return error ? status_of_runtime_errors : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t refuse_blas(cublasStatus_t status, const char *advice, const char *cause, ...) {
    HostSite *site = host_site_here();
    Finding *finding = finding_start("api-error", SEVERITY_WARNING, (uintptr_t)site + status);
    if (!finding) return status;

    va_list arguments;
    va_start(arguments, cause);
    char *text = heap_text_of_list(cause, arguments);
    va_end(arguments);
    finding_title(finding, "%s fails with %s", api_name(), cublasGetStatusName(status));
    finding_at(finding, host_line(site), "%s", text);
    finding_advise(finding, LESSON_ON_LIBRARIES, "%s",
                   advice ? advice : "The call does nothing but return that status.");
    finding_publish(finding);
    free(text);
    return status;
}
