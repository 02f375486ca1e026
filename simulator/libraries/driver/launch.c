// Launches. Nothing checks their arguments when the program is compiled, so that is done here.
#include "libraries/driver/driver.h"
#include "observers/checks/causes.h"
#include "observers/host_objects.h"

typedef struct {
    dim3 grid, block;
    unsigned shared_bytes;
    CUstream stream;
    bool is_cooperative;
} Shape;

static Finding *start_finding(const Kernel *kernel, HostSite *site) {
    Finding *finding = finding_start("launch-argument", SEVERITY_ERROR, (uintptr_t)site);
    if (finding) finding_title(finding, "the launch of %s() has a wrong argument", kernel->name);
    return finding;
}

// A driver would crash on reading these, so the program ends.
static void require_address(const Kernel *kernel, size_t index, uint64_t address) {
    const Allocation *allocation = memory_near(address);
    const bool is_on_device = allocation && allocation->kind == MEMORY_DEVICE;
    if (!is_on_device && (address > UINT32_MAX || is_host_memory(address))) return;
    HostSite *site = host_site_here();
    Finding *finding = start_finding(kernel, site);
    if (finding) {
        finding_at(finding, host_line(site), "has %s in element %zu of its array",
                   is_on_device ? "a device pointer" : describe_number(address), index);
        finding_advise(finding, DRIVER_LESSON,
                       "The array holds the address of each argument: &d_a, and not d_a. This "
                       "kernel takes %s.",
                       describe_count(kernel->entry->ptx->parameters.count, "argument"));
        finding_publish(finding);
    }
    end_program(1);
}

// The variable or block that holds an address, if it ends within `size` bytes of there.
static HostObject object_shorter_than(uint64_t address, uint64_t size) {
    const HostObject object = host_object_at(address);
    const bool is_known = object.kind == HOST_VARIABLE || object.kind == HOST_POINTER_VARIABLE ||
                          (object.kind == HOST_BLOCK && host_block_is_current(&object));
    return is_known && address + size > object.start + object.size ? object : (HostObject){0};
}

static void check_argument_count(const Kernel *kernel, void **arguments, HostSite *site) {
    const size_t count = kernel->entry->ptx->parameters.count;
    const HostObject array = object_shorter_than((uintptr_t)arguments, count * sizeof *arguments);
    Finding *finding = array.kind ? start_finding(kernel, site) : NULL;
    if (!finding) return;
    const uint64_t given = (array.start + array.size - (uintptr_t)arguments) / sizeof *arguments;
    finding_at(finding, host_line(site), "gives %s, and the kernel takes %zu",
               describe_count(given, "argument"), count);
    finding_host_object(finding, &array);
    finding_advise(finding, DRIVER_LESSON, "Give the address of a value for each parameter.");
    finding_publish(finding);
    end_program(1);
}

static void check_argument_size(const Kernel *kernel, size_t index, const void *argument,
                                HostSite *site) {
    const uint64_t size = kernel->entry->ptx->parameters.items[index]->size;
    const HostObject object = object_shorter_than((uintptr_t)argument, size);
    Finding *finding = object.kind ? start_finding(kernel, site) : NULL;
    if (!finding) return;
    finding_at(finding, host_line(site), "reads %s through element %zu of its array",
               describe_count(size, "byte"), index);
    finding_host_object(finding, &object);
    finding_advise(finding, DRIVER_LESSON,
                   "Nothing converts an argument here, so give it exactly the parameter's type, in "
                   "the parameters' order.");
    finding_publish(finding);
}

// Finding a variable is slow, so that is done only for a line's first launch of each kernel.
void check_arguments(CUfunction function, void **arguments) {
    static Map checked;
    KernelEntry *entry;
    if (!arguments || find_kernel(function, &entry)) return;
    const Kernel *kernel = entry->kernel;
    HostSite *site = host_site_here();
    const bool is_first = !(*map_at(&checked, hash_mix((uintptr_t)site, (uintptr_t)kernel)))++;
    if (is_first) check_argument_count(kernel, arguments, site);
    for (size_t i = 0; i < kernel->entry->ptx->parameters.count; i++) {
        require_address(kernel, i, (uintptr_t)arguments[i]);
        if (is_first) check_argument_size(kernel, i, arguments[i], site);
    }
}

static CUresult start(CUfunction function, Shape shape, void **arguments) {
    return result_of((shape.is_cooperative ? cudaLaunchCooperativeKernel : cudaLaunchKernel)(
        function, shape.grid, shape.block, arguments, shape.shared_bytes, shape.stream));
}

// A driver lets this pass, and the kernel gets whatever was there.
static void report_short_buffer(const Kernel *kernel, size_t size) {
    HostSite *site = host_site_here();
    Finding *finding = start_finding(kernel, site);
    if (!finding) return;
    finding_at(finding, host_line(site), "gives %s of arguments, and the kernel takes %s",
               describe_count(size, "byte"), describe_number(kernel->entry->ptx->parameter_bytes));
    finding_advise(finding, DRIVER_LESSON, "Give every argument, each aligned as its type needs.");
    finding_publish(finding);
}

static CUresult start_from_buffer(CUfunction function, const Kernel *kernel, Shape shape,
                                  void **extra) {
    const PtxFunction *ptx = kernel->entry->ptx;
    const char *buffer = NULL;
    size_t size = 0;
    for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
        if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
            buffer = extra[1];
        else if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1])
            size = *(const size_t *)extra[1];
        else
            return fail_with(CUDA_ERROR_INVALID_VALUE, "is given an unknown key in `extra`");
    }
    if (!buffer) size = 0;
    if (size > ptx->parameter_bytes || (!size && ptx->parameter_bytes))
        return fail_advising(size ? CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES : CUDA_ERROR_INVALID_VALUE,
                             "Align each argument as its type needs, with nothing after the last.",
                             "is given %zu bytes of arguments, and the kernel takes %llu", size,
                             (unsigned long long)ptx->parameter_bytes);
    if (size < ptx->parameter_bytes) report_short_buffer(kernel, size);
    char *whole = heap_allocate(1, ptx->parameter_bytes);
    void **arguments = (void **)heap_allocate(ptx->parameters.count, sizeof *arguments);
    if (size) memcpy(whole, buffer, size);
    for (size_t i = 0; i < ptx->parameters.count; i++)
        arguments[i] = whole + ptx->parameters.items[i]->frame_offset;
    const CUresult result = start(function, shape, arguments);
    free(whole);
    free((void *)arguments);
    return result;
}

static CUresult launch(CUfunction function, Shape shape, void **arguments, void **extra) {
    KernelEntry *entry;
    TRY(require_function(function));
    TRY(find_kernel(function, &entry));
    if (module_of(function))
        TRY(require_same_context(module_of(function), shape.stream, "a kernel and a stream"));
    if (arguments && extra)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given its arguments in both ways");
    if (extra) return start_from_buffer(function, entry->kernel, shape, extra);
    check_arguments(function, arguments);
    return start(function, shape, arguments);
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra) {
    NEEDS_STREAM(hStream);
    const Shape shape = {{gridDimX, gridDimY, gridDimZ},
                         {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes,
                         hStream,
                         false};
    return launch(f, shape, kernelParams, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY,
                                   unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                   unsigned blockDimZ, unsigned sharedMemBytes, CUstream hStream,
                                   void **kernelParams) {
    NEEDS_STREAM(hStream);
    const Shape shape = {{gridDimX, gridDimY, gridDimZ},
                         {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes,
                         hStream,
                         true};
    return launch(f, shape, kernelParams, NULL);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction f, void **kernelParams,
                          void **extra) {
    NEEDS_STREAM(config ? config->hStream : NULL);
    REQUIRE_POINTER(config);
    if (config->numAttrs) REQUIRE_POINTER(config->attrs);
    Shape shape = {{config->gridDimX, config->gridDimY, config->gridDimZ},
                   {config->blockDimX, config->blockDimY, config->blockDimZ},
                   config->sharedMemBytes,
                   config->hStream,
                   false};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        if (config->attrs[i].id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            shape.is_cooperative = config->attrs[i].value.cooperative;
        else if (config->attrs[i].id != CU_LAUNCH_ATTRIBUTE_IGNORE)
            lack("launch attributes");
    }
    return launch(f, shape, kernelParams, extra);
}
