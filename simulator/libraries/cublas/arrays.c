// An array is checked when its call runs, as a kernel's accesses are. A pointer that a GPU would
// fault on breaks the context. An overrun, which a GPU may not notice, only leaves the call out.
#include "libraries/cublas/arrays.h"

#include "observers/checks/causes.h"
#include "runtime/arguments.h"
#include "runtime/timeline/migration.h"

#include <ctype.h>

static uint64_t migrated_bytes;

BlasArray blas_matrix(const char *name, const void *pointer, cudaDataType type,
                      cublasOperation_t operation, int rows, int columns, int lead) {
    const bool turns = operation != CUBLAS_OP_N;
    return (BlasArray){name,
                       pointer,
                       type,
                       turns ? columns : rows,
                       turns ? rows : columns,
                       lead,
                       .is_transposed = turns};
}

BlasArray blas_vector(const char *name, const void *pointer, cudaDataType type, int count,
                      int increment) {
    return (BlasArray){name, pointer, type, 1, count, increment, true, .shape = SHAPE_VECTOR};
}

BlasArray blas_scalar(const char *name, const void *pointer, cudaDataType type) {
    return (BlasArray){name, pointer, type, 1, 1, 1, .shape = SHAPE_SCALAR};
}

static int64_t lead_of(const BlasArray *array) {
    return llabs(array->lead);
}

// From its first byte to its last, or more than any allocation.
static uint64_t span_of(const BlasArray *array) {
    const int64_t elements = (array->columns - 1) * lead_of(array) + array->rows;
    return MIN((uint64_t)elements, UINT64_C(1) << 60) * (uint64_t)type_size(array->type);
}

const char *advice_on_lead(const BlasArray *matrix) {
    const char *rule = scratch_text(
        "cuBLAS stores a matrix column by column, so ld%c is the distance between the starts of "
        "%s's columns: %d, if there are no gaps.",
        tolower(matrix->name[0]), matrix->name, matrix->rows);
    if (matrix->lead != matrix->columns) return rule;
    return scratch_text("%s To cuBLAS, a row-major matrix is its own transpose. So to get a "
                        "row-major A x B, ask for B x A, with m and n swapped.",
                        rule);
}

static const char *describe_array(const BlasArray *array, int index) {
    const char *name = index ? scratch_text("matrix %d of %s", index, array->name) : array->name;
    if (array->shape == SHAPE_SCALAR) return array->name;
    if (array->shape == SHAPE_VECTOR)
        return scratch_text("%s (%s, increment %d)", name,
                            describe_count((uint64_t)array->columns, "element"), array->lead);
    return scratch_text("%s (%d x %d as stored, ld%c %d)", name, array->rows, array->columns,
                        tolower(array->name[0]), array->lead);
}

// Begins a finding whose title ends with `what`, or returns NULL for a repeat.
static Finding *start(const char *kind, const BlasArray *array, int index, Use use,
                      const char *what) {
    Finding *finding = finding_start(kind, SEVERITY_ERROR, (uintptr_t)running.op->site);
    if (!finding) return NULL;
    finding_title(finding, "%s %s", running.op->name, what);
    finding_at(finding, host_line(running.op->site), "%s %s", use & TO_WRITE ? "writes" : "reads",
               describe_array(array, index));
    return finding;
}

static const char *advice_on_stray_pointer(const BlasArray *array, uint64_t address) {
    if (array->shape == SHAPE_SCALAR && !array->is_listed)
        return "The handle is in CUBLAS_POINTER_MODE_DEVICE, so scalars must be on the device too. "
               "Copy this one there, or go back to CUBLAS_POINTER_MODE_HOST.";
    if (array->shape == SHAPE_SCALAR)
        return "A batch's array of pointers must itself be on the device. Copy it there.";
    if (!is_host_memory(address))
        return "Check that the pointer was set by a cudaMalloc() that succeeded.";
    return "cuBLAS works on device memory. Copy the data to memory from cudaMalloc(), and pass "
           "that pointer.";
}

static void report_stray(const BlasArray *array, int index, Use use, uint64_t address) {
    const char *what = !address                  ? "is given a null pointer"
                       : is_host_memory(address) ? "is given a pointer to host memory"
                                                 : "is given a pointer to no allocation";
    Finding *finding = start(is_host_memory(address) ? "host-pointer-in-kernel" : "invalid-pointer",
                             array, index, use, what);
    context_break(cudaErrorIllegalAddress, running.op);
    if (!finding) return;
    if (address || !blame_failed_allocation(finding))
        finding_advise(finding, LESSON_ON_LIBRARIES, "%s", advice_on_stray_pointer(array, address));
    finding_publish(finding);
}

static const char *advice_on_overrun(const BlasArray *array, int index, uint64_t room) {
    const uint64_t elements = (uint64_t)array->rows * (uint64_t)array->columns;
    if (index && !array->is_listed)
        return "Check the number of matrices and the stride between them, which counts elements.";
    if (array->shape == SHAPE_MATRIX && elements <= room / (uint64_t)type_size(array->type))
        return advice_on_lead(array);
    return scratch_text("cuBLAS counts elements, here of %s each, and cudaMalloc() counts bytes. "
                        "Check the sizes and the type against the allocation.",
                        describe_count((uint64_t)type_size(array->type), "byte"));
}

static void finish(Finding *finding, const Allocation *allocation, const char *advice) {
    finding_allocation(finding, allocation);
    finding_advise(finding, LESSON_ON_LIBRARIES, "%s", advice);
    finding_publish(finding);
}

static Allocation *find_allocation(const BlasArray *array, int index, Use use, uint64_t address) {
    Allocation *allocation = memory_near(address);
    Finding *finding;
    if (!allocation) {
        report_stray(array, index, use, address);
    } else if (is_out_of_reach(allocation)) {
        context_break(cudaErrorIllegalAddress, running.op);
        if (!(finding =
                  start("invalid-pointer", array, index, use, "uses another device's memory")))
            return NULL;
        explain_other_device(finding, allocation);
        finding_publish(finding);
    } else if (allocation->is_freed) {
        if ((finding =
                 start("use-after-free", array, index, use, "uses memory that has been freed")))
            finish(finding, allocation, "Free it only after all the work that uses it.");
    } else if (address % (uint64_t)type_size(array->type)) {
        context_break(cudaErrorMisalignedAddress, running.op);
        if ((finding =
                 start("misaligned-access", array, index, use, "is given a misaligned pointer")))
            finish(finding, allocation, "An address must be a multiple of its element's size.");
    } else if (!allocation_holds(allocation, address, span_of(array))) {
        const uint64_t offset = address - allocation->address;
        if (!(finding = start("out-of-bounds", array, index, use, "goes out of bounds")))
            return NULL;
        finding_note(finding, "That takes %s from byte %lld of the allocation.",
                     describe_count(span_of(array), "byte"), (long long)offset);
        finish(finding, allocation,
               advice_on_overrun(array, index, allocation->size - MIN(offset, allocation->size)));
    } else {
        return allocation;
    }
    return NULL;
}

static void announce(const BlasArray *array, Use use, Span span) {
    const uint64_t bytes = (uint64_t)type_size(array->type);
    const bool is_one_run = lead_of(array) <= array->rows;
    const uint64_t size = is_one_run ? span_of(array) : (uint64_t)array->rows * bytes;
    if (card)
        migrated_bytes += migrate(span.allocation->address + span.offset, span_of(array), true);
    for (int run = 0; run < (is_one_run ? 1 : array->columns); run++) {
        if (use & TO_READ) NOTIFY(reads_row, span, size, array->name, use & TO_WRITE);
        if (use & TO_WRITE) NOTIFY(writes_row, span, (Span){0}, size, NULL);
        span.offset += (uint64_t)lead_of(array) * bytes;
    }
}

// The bytes at an array's address, or NULL.
static uint8_t *open_at(const BlasArray *array, int index, Use use, uint64_t address) {
    if (array->is_on_host && !memory_at(address)) return pointer_from(address);
    Allocation *allocation = find_allocation(array, index, use, address);
    if (!allocation) return NULL;
    announce(array, use, (Span){allocation, address - allocation->address});
    return allocation->data + (address - allocation->address);
}

static bool find_address(const BlasArray *array, int index, uint64_t *address) {
    const int64_t bytes = type_size(array->type);
    *address = (uintptr_t)array->pointer + (uint64_t)array->stride * (uint64_t)(index * bytes);
    if (!array->is_listed) return true;
    const char *const names[] = {"the pointers to A", "the pointers to B", "the pointers to C"};
    BlasArray list = blas_scalar(names[array->name[0] - 'A'], NULL, CUDA_R_64F); // of that size
    list.is_listed = true;
    const uint8_t *entry =
        open_at(&list, index, TO_READ, *address + sizeof(void *) * (size_t)index);
    if (entry) memcpy(address, entry, sizeof *address);
    return entry;
}

bool array_open(const BlasArray *array, int index, Use use, View *view) {
    uint64_t address;
    uint8_t *data =
        find_address(array, index, &address) ? open_at(array, index, use, address) : NULL;
    if (!data) return false;
    if (array->lead < 0) data += span_of(array) - (uint64_t)type_size(array->type);
    *view = (View){data, array->type, array->rows, array->columns, 1, array->lead};
    if (array->is_transposed) *view = view_transposed(*view);
    return true;
}

uint64_t arrays_take_migrated_bytes(void) {
    const uint64_t bytes = migrated_bytes;
    migrated_bytes = 0;
    return bytes;
}
