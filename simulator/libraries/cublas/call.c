#include "libraries/cublas/call.h"

#include "observers/checks/causes.h"
#include "observers/counts/counts.h"
#include "observers/time/prediction.h"
#include "runtime/device_choice.h"
#include "runtime/queue.h"

// A sampled run leaves out the arithmetic of any call that is larger than these.
static const double most_sampled_operations = 1e8, most_sampled_bytes = 4 << 20;

bool compute_sum(const Call *call, int index) {
    View a = {0}, b = {0}, c;
    if ((call->alpha != 0 && !array_open(&call->a, index, TO_READ, &a)) ||
        (call->beta != 0 && !array_open(&call->b, index, TO_READ, &b)) ||
        !array_open(&call->c, index, TO_WRITE, &c))
        return false;
    if (!call->is_left_out) views_add(&c, call->alpha, &a, call->beta, &b);
    return true;
}

bool compute_product(const Call *call, int index) {
    View a, b, c, product = {0};
    const bool multiplies = call->alpha != 0 && call->a.rows && call->a.columns;
    if ((multiplies &&
         !(array_open(&call->a, index, TO_READ, &a) && array_open(&call->b, index, TO_READ, &b))) ||
        !array_open(&call->c, index, call->beta != 0 ? TO_UPDATE : TO_WRITE, &c))
        return false;
    if (call->is_left_out) return true;
    if (multiplies) product = product_of(&a, &b, call->arithmetic);
    views_add(&c, call->alpha, &product, call->beta, call->beta != 0 ? &c : &(View){0});
    return true;
}

static bool read_scalar(const BlasArray *scalar, double *value) {
    View view;
    if (!scalar->name) return true;
    if (!array_open(scalar, 0, TO_READ, &view)) return false;
    view_load(&view, 0, 0, 1, value);
    return true;
}

static double run_call(const void *arguments) {
    Call call = *(const Call *)arguments;
    call.is_left_out = time_is_sampling() && (call.workload.operations > most_sampled_operations ||
                                              call.workload.bytes > most_sampled_bytes);
    bool is_fit =
        read_scalar(&call.scalars[0], &call.alpha) && read_scalar(&call.scalars[1], &call.beta);
    for (int index = 0; is_fit && index < MAX(call.batch, 1); index++)
        is_fit = call.compute(&call, index);
    if (!is_fit) checks_refused((uintptr_t)call.c.pointer, running.op->name, running.op->site);
    counter_totals[COUNT_library_calls]++;
    counter_totals[COUNT_library_operations] += (uint64_t)call.workload.operations;
    if (!card) return 0;
    const double migrated = (double)arrays_take_migrated_bytes();
    return recorded_seconds(&call.workload) +
           (migrated > 0 ? card->fault_seconds + migrated / card->fault_to_device_bytes_per_second
                         : 0);
}

// cuBLAS follows the pointer on the host, and so crashes if it is null or the device's.
static void require_host_scalar(const BlasArray *scalar) {
    const Allocation *allocation = memory_near((uintptr_t)scalar->pointer);
    if (scalar->pointer && (!allocation || allocation->kind != MEMORY_DEVICE)) return;
    Finding *finding =
        finding_start(allocation ? "device-pointer-on-host" : "host-crash", SEVERITY_ERROR, 0);
    finding_title(finding, "%s is given a %s pointer for %s, which it uses on the host", api_name(),
                  allocation ? "device" : "null", scalar->name);
    finding_at(finding, host_line(host_site_here()), "crashes here");
    if (allocation) finding_allocation(finding, allocation);
    finding_advise(finding, LESSON_ON_LIBRARIES,
                   "Pass the address of a host variable, or first call cublasSetPointerMode() with "
                   "CUBLAS_POINTER_MODE_DEVICE.");
    finding_publish(finding);
    end_program(1);
}

void call_take_scalars(cublasHandle_t handle, Call *call) {
    double *const values[] = {&call->alpha, &call->beta};
    for (int i = 0; i < 2 && handle->pointer_mode == CUBLAS_POINTER_MODE_HOST; i++) {
        BlasArray *scalar = &call->scalars[i];
        if (!scalar->name) continue;
        require_host_scalar(scalar);
        view_load(&(View){pointer_from((uintptr_t)scalar->pointer), scalar->type, 1, 1, 1, 1}, 0, 0,
                  1, values[i]);
        scalar->name = NULL;
    }
}

static cublasStatus_t require_own_device(cublasHandle_t handle) {
    if (handle_device(handle) == current_device) return CUBLAS_STATUS_SUCCESS;
    return refuse_blas(CUBLAS_STATUS_EXECUTION_FAILED,
                       "Create a handle for each device, and call cudaSetDevice() before using it.",
                       "is given a handle of device %d while device %d is current",
                       handle_device(handle), current_device);
}

cublasStatus_t call_submit(cublasHandle_t handle, Call call) {
    call_take_scalars(handle, &call);
    call.c.is_on_host =
        call.c.shape == SHAPE_SCALAR && handle->pointer_mode == CUBLAS_POINTER_MODE_HOST;
    if (call.c.is_on_host && call.reduction == NORM) require_host_scalar(&call.c); // others copy it
    TRY_BLAS(require_own_device(handle));
    runtime_errors_become(CUBLAS_STATUS_EXECUTION_FAILED);
    TRY_BLAS(status_for(context_status()));
    if (handle_is(handle->stream, HANDLE_STREAM))
        TRY_BLAS(status_for(require_same_device((Refusal){0}, "a stream", handle->stream->device,
                                                "the handle is of", current_device)));
    SPEND(recorded_call_seconds(&call.workload));
    const Task task = {OP_ROUTINE, .bytes = heap_copy(&call, sizeof call),
                       .byte_count = sizeof call, .routine.run = run_call};
    TRY_BLAS(status_for(submit(handle->stream, task)));
    if (!call.c.is_on_host) return CUBLAS_STATUS_SUCCESS;
    runtime_errors_become(CUBLAS_STATUS_INTERNAL_ERROR);
    TRY_BLAS(status_for(cudaStreamSynchronize(handle->stream)));
    SPEND(recorded_result_seconds());
    return CUBLAS_STATUS_SUCCESS;
}
