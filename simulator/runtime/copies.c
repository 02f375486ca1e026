// Copies and fills: whether each is valid, and whether the host waits for it.
#include "runtime/copies.h"

#include "observers/checks/causes.h"
#include "runtime/arguments.h"
#include "runtime/modules.h"
#include "runtime/queue.h"

// An H100's driver has no room to stage more than this, and so waits for the stream.
enum { MOST_BYTES_STAGED = 2 << 20 };

static Side flat(const void *pointer, size_t size) {
    return (Side){(uintptr_t)pointer, size, size, false};
}

static Side pitched(const void *pointer, size_t pitch) {
    return (Side){(uintptr_t)pointer, pitch, 0, false};
}

static Side whole_volume(struct cudaPitchedPtr volume) {
    return (Side){(uintptr_t)volume.ptr, volume.pitch, volume.pitch * volume.ysize, false};
}

// From a side's first byte to its last, or more than any allocation if that overflows.
static uint64_t span_of(const Transfer *transfer, const Side *side) {
    double span = (double)(transfer->depth - 1) * (double)side->slice +
                  (double)(transfer->height - 1) * (double)side->pitch + (double)transfer->width;
    return span < 0x1p53 ? (uint64_t)span : UINT64_MAX;
}

static cudaError_t check_side(const Transfer *transfer, Side *side, const char *role,
                              bool must_be_device) {
    const Allocation *allocation = memory_near(side->address);
    if (allocation && allocation->kind == MEMORY_REGISTERED &&
        !allocation_holds(allocation, side->address, 1))
        allocation = NULL;
    Refusal refusal = {cudaErrorInvalidValue, .lesson = 1, .allocation = allocation};
    side->is_pageable = !allocation;
    if (!side->address) {
        refusal.advice = advice_on_null_side();
        return refuse_with(refusal, "is given NULL as its %s", role);
    }
    // Only a copy of several rows has an error of its own for this.
    bool copies_rows = transfer->height > 1 && transfer->from.address;
    if (side->pitch < transfer->width)
        return refuse_with(
            (Refusal){copies_rows ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
                      .lesson = 4},
            "has rows of %llu bytes, but its %s has a pitch of %llu",
            (unsigned long long)transfer->width, role, (unsigned long long)side->pitch);
    if (!allocation && !must_be_device) return cudaSuccess;
    if (!allocation) {
        const Side *other = side == &transfer->to ? &transfer->from : &transfer->to;
        refusal.advice =
            advice_on_host_pointer(side->address, !other->address, memory_at(other->address));
        return refuse_with(refusal, "needs a device pointer as its %s, but that is host memory",
                           role);
    }
    // A graph's memory comes and goes as its nodes run, so it is checked then.
    if (allocation->is_freed && !allocation->is_of_graph)
        return refuse_with(refusal, "is given freed memory as its %s", role);
    if (allocation->made_at.device) {
        refusal.advice = "Only kernels can use the device heap. Have one copy the data to memory "
                         "from cudaMalloc().";
        return refuse_with(refusal, "is given memory from a kernel's malloc() as its %s", role);
    }
    if (allocation_holds(allocation, side->address, span_of(transfer, side))) return cudaSuccess;
    refusal.advice = advice_on_negative_size(transfer->width);
    if (!refusal.advice)
        refusal.advice =
            "Check the size against the allocation's, both in bytes. Nothing is written.";
    refusal.is_about_size = true;
    return refuse_with(refusal, "needs %llu bytes from byte %lld of its %s",
                       (unsigned long long)span_of(transfer, side),
                       (long long)(side->address - allocation->address), role);
}

// If the call is refused, that is why the device's side of it stays unwritten.
static cudaError_t note_refusal(const Transfer *transfer, cudaError_t error) {
    if (!error) return error;
    checks_refused(transfer->to.address, api_name(), host_site_here());
    return error;
}

// Leaves out of a copy what would overrun the host's memory.
static void keep_within_host_object(Transfer *transfer, const Side *side) {
    if (!side->is_pageable || !transfer->width) return;
    const uint64_t span = span_of(transfer, side);
    const uint64_t allowed = check_host_side(side->address, span, side == &transfer->to);
    if (allowed == span) return;
    transfer->width = MIN(transfer->width, allowed);
    transfer->height = transfer->depth = 1;
    checks_refused(transfer->to.address, scratch_text("the rest of %s", api_name()),
                   host_site_here());
}

static bool is_of_kind(const Side *side, MemoryKind kind) {
    return !side->is_pageable && memory_near(side->address)->kind == kind;
}

static bool is_on_host(const Side *side) {
    return !is_of_kind(side, MEMORY_DEVICE) && !is_of_kind(side, MEMORY_MANAGED);
}

// The driver takes a pageable source before the call returns, so the program may then change it.
static void stage_source(Task *task) {
    Transfer *transfer = &task->transfer;
    task->byte_count = transfer_bytes(transfer);
    uint8_t *staged = task->bytes = heap_allocate(1, task->byte_count);
    prefer_huge_pages(staged, task->byte_count);
    for (uint64_t row = 0; row < transfer->height * transfer->depth; row++) {
        uint64_t offset = row % transfer->height * transfer->from.pitch +
                          row / transfer->height * transfer->from.slice;
        memcpy(staged + row * transfer->width, pointer_from(transfer->from.address + offset),
               transfer->width);
    }
    transfer->from =
        (Side){(uintptr_t)staged, transfer->width, transfer->width * transfer->height, true};
}

static void wait_for_earlier_work(Stream *stream) {
    if (!has_finished(stream_tail(stream))) run_until(&stream->tail);
}

static cudaError_t submit_and_wait(Stream *stream, cudaStream_t handle, Task task, Form form,
                                   bool waits) {
    TRY(submit_among_devices(stream, handle, task));
    if (waits && !stream->capture) (form == ASYNC ? run_quietly_until : run_until)(&stream->tail);
    return context_status();
}

// A blocking copy from pageable memory returns once its source is staged. The host still pays for
// the whole trip, so that the time which it measures is the copy's.
static cudaError_t copy_through_staging(Stream *stream, cudaStream_t handle, Task task) {
    wait_for_earlier_work(stream);
    TRY(context_status());
    stage_source(&task);
    task.seems_done = true;
    TRY(submit(handle, task));
    NOTIFY(staged, api_name());
    NOTIFY(copied, (Traffic){memory_at(task.transfer.to.address), NULL, task.byte_count});
    SPEND(MAX(card->copy_latency_seconds + card->copy_gap_seconds + card->wake_seconds -
                  card->copy_call_seconds,
              0));
    return cudaSuccess;
}

cudaError_t copy(Transfer transfer, enum cudaMemcpyKind kind, Form form, cudaStream_t handle) {
    Stream *stream;
    TRY(context_status());
    TRY(find_stream(handle, &stream));
    if (form == BLOCKING) TRY(forbid_in_capture(stream));
    if (kind > cudaMemcpyDefault)
        return refuse(cudaErrorInvalidMemcpyDirection, "is given %d, which is not a direction",
                      (int)kind);
    if (!transfer.width || !transfer.height || !transfer.depth) return cudaSuccess;
    cudaError_t error =
        check_side(&transfer, &transfer.to, "destination",
                   kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    if (error && transfer.to.is_pageable) // the two may have been swapped
        checks_refused(transfer.from.address, api_name(), host_site_here());
    if (!error)
        error = check_side(&transfer, &transfer.from, "source",
                           kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
    TRY(note_refusal(&transfer, error));
    check_size(transfer.to.is_pageable ? transfer.from.address : transfer.to.address,
               transfer_bytes(&transfer));
    keep_within_host_object(&transfer, &transfer.to);
    keep_within_host_object(&transfer, &transfer.from);
    if (!transfer.width) return cudaSuccess;

    bool waits =
        !is_of_kind(&transfer.to, MEMORY_DEVICE) || !is_of_kind(&transfer.from, MEMORY_DEVICE);
    if (form == ASYNC)
        waits = transfer.to.is_pageable || (is_on_host(&transfer.to) && is_on_host(&transfer.from));
    Task task = {OP_COPY, .pageable_source = transfer.from.address, .direction = kind,
                 .transfer = transfer};
    // A sampled run checks nothing, and its arrays are too large to copy twice.
    if (form == BLOCKING && transfer.from.is_pageable && is_of_kind(&transfer.to, MEMORY_DEVICE) &&
        !time_is_sampling())
        return copy_through_staging(stream, handle, task);
    if (!waits && transfer.from.is_pageable && !stream->capture) {
        if (transfer_bytes(&transfer) > MOST_BYTES_STAGED) wait_for_earlier_work(stream);
        stage_source(&task);
    }
    return submit_and_wait(stream, handle, task, form, waits);
}

cudaError_t fill_with_pattern(Transfer transfer, bool is_async, cudaStream_t handle) {
    Stream *stream;
    const Form form = is_async ? ASYNC : BLOCKING;
    TRY(context_status());
    TRY(find_stream(handle, &stream));
    if (form == BLOCKING) TRY(forbid_in_capture(stream));
    if (!transfer.width || !transfer.height || !transfer.depth) return cudaSuccess;
    TRY(note_refusal(&transfer, check_side(&transfer, &transfer.to, "destination", true)));
    check_size(transfer.to.address, transfer_bytes(&transfer));
    return submit_and_wait(stream, handle, (Task){OP_FILL, .transfer = transfer}, form,
                           form == BLOCKING && !is_of_kind(&transfer.to, MEMORY_DEVICE));
}

static cudaError_t fill(Side to, int value, struct cudaExtent extent, Form form,
                        cudaStream_t handle) {
    const Transfer transfer = {to, .width = extent.width, .height = extent.height,
                               .depth = extent.depth, .pattern = (uint8_t)value * 0x01010101U};
    TRY(fill_with_pattern(transfer, form == ASYNC, handle));
    if (transfer_bytes(&transfer)) check_fill_value(value);
    return cudaSuccess;
}

static cudaError_t copy_flat(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                             Form form, cudaStream_t stream) {
    return copy((Transfer){flat(to, size), flat(from, size), size, 1, 1, 0}, kind, form, stream);
}

// `wrong_kind` is the direction that would have the symbol on the host.
static cudaError_t find_in_symbol(const void *symbol, size_t offset, size_t size,
                                  enum cudaMemcpyKind kind, enum cudaMemcpyKind wrong_kind,
                                  void **pointer) {
    Allocation *allocation;
    TRY(context_status());
    TRY(find_symbol(symbol, &allocation));
    if (kind == wrong_kind || kind == cudaMemcpyHostToHost)
        return refuse(cudaErrorInvalidMemcpyDirection,
                      "is given a direction that has the variable on the host");
    if (!allocation_holds(allocation, allocation->address + offset, size))
        return refuse(cudaErrorInvalidValue,
                      "needs %zu bytes from byte %zu of a variable of %llu bytes", size, offset,
                      (unsigned long long)allocation->size);
    *pointer = pointer_from(allocation->address + offset);
    return cudaSuccess;
}

static cudaError_t copy_to_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                                  enum cudaMemcpyKind kind, Form form, cudaStream_t stream) {
    void *to = NULL;
    if (!size) return context_status();
    TRY(find_in_symbol(symbol, offset, size, kind, cudaMemcpyDeviceToHost, &to));
    return copy_flat(to, from, size, kind, form, stream);
}

static cudaError_t copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, Form form, cudaStream_t stream) {
    void *from = NULL;
    if (!size) return context_status();
    TRY(find_in_symbol(symbol, offset, size, kind, cudaMemcpyHostToDevice, &from));
    return copy_flat(to, from, size, kind, form, stream);
}

// clang-format off
BOTH_FORMS(cudaMemcpy, (void *dst, const void *src, size_t count, enum cudaMemcpyKind kind),
           copy_flat, dst, src, count, kind)
BOTH_FORMS(cudaMemcpy2D, (void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                          size_t height, enum cudaMemcpyKind kind),
           copy, (Transfer){pitched(dst, dpitch), pitched(src, spitch), width, height, 1, 0}, kind)
BOTH_FORMS(cudaMemcpyToSymbol, (const void *symbol, const void *src, size_t count, size_t offset,
                                enum cudaMemcpyKind kind),
           copy_to_symbol, symbol, src, count, offset, kind)
BOTH_FORMS(cudaMemcpyFromSymbol, (void *dst, const void *symbol, size_t count, size_t offset,
                                  enum cudaMemcpyKind kind),
           copy_from_symbol, dst, symbol, count, offset, kind)
BOTH_FORMS(cudaMemset, (void *devPtr, int value, size_t count),
           fill, flat(devPtr, count), value, (struct cudaExtent){count, 1, 1})
BOTH_FORMS(cudaMemset2D, (void *devPtr, size_t pitch, int value, size_t width, size_t height),
           fill, pitched(devPtr, pitch), value, (struct cudaExtent){width, height, 1})
BOTH_FORMS(cudaMemset3D, (struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent),
           fill, whole_volume(pitchedDevPtr), value, extent)

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    // clang-format on
    LOCKED;
    REQUIRE_POINTER(devPtr);
    return find_in_symbol(symbol, 0, 0, cudaMemcpyDefault, cudaMemcpyHostToHost, devPtr);
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    NEEDS_CONTEXT;
    Allocation *allocation;
    REQUIRE_POINTER(size);
    TRY(find_symbol(symbol, &allocation));
    *size = allocation->size;
    return cudaSuccess;
}
