// The same work in OpenCL, for Oclgrind. Run it in this folder. Exits 1 on a wrong result.
#define CL_TARGET_OPENCL_VERSION 120
#include "work.h"

#include <CL/cl.h>

enum { RUNS = 1 }; // each takes many seconds
static cl_command_queue queue;
static cl_program program;
static cl_mem buffers[3];

static void check(cl_int status) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "OpenCL failed with %d\n", status);
    exit(1);
}

static void run(const char *name, int n, cl_uint dimensions, size_t threads, size_t group) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status);
    for (cl_uint i = 0; i < 3; i++)
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffers[i]));
    check(clSetKernelArg(kernel, 3, sizeof n, &n));
    check(clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, (size_t[]){threads, threads},
                                 (size_t[]){group, group}, 0, NULL, NULL));
    check(clFinish(queue));
    check(clReleaseKernel(kernel));
}

static void add_device(void) {
    run("add", N, 1, N, BLOCK);
}

static void matmul_device(void) {
    run("matmul", SIDE, 2, SIDE, TILE);
}

static void reduce_device(void) {
    run("reduce", N, 1, N, BLOCK);
}

static void transpose_device(void) {
    run("transpose", N, 1, N, BLOCK);
}

static void row_sums_device(void) {
    run("row_sums", N, 1, N / WIDTH, BLOCK);
}

static void float_math_device(void) {
    run("float_math", N, 1, MATH_N, BLOCK);
}

static void double_math_device(void) {
    run("double_math", N, 1, MATH_N, BLOCK);
}

static void fetch(size_t bytes) {
    check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, bytes, got, 0, NULL, NULL));
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status);

    const char *source = "#include \"speed.cl\"";
    char options[64];
    snprintf(options, sizeof options, "-I. -DTILE=%d -DBLOCK=%d -DWIDTH=%d", TILE, BLOCK, WIDTH);
    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status);
    check(clBuildProgram(program, 1, &device, options, NULL, NULL));

    fill_inputs();
    float *contents[] = {a, b, got};
    for (int i = 0; i < 3; i++) {
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof a, contents[i], &status);
        check(status);
    }
    bool is_right = compare("add", add_device, RUNS, add_scalar, fetch, N);
    is_right &= compare("matmul", matmul_device, RUNS, matmul_scalar, fetch, SIDE * SIDE);
    is_right &= compare("reduce", reduce_device, RUNS, reduce_scalar, fetch, N / BLOCK);
    is_right &= compare("transpose", transpose_device, RUNS, transpose_scalar, fetch, N);
    is_right &= compare("row_sums", row_sums_device, RUNS, row_sums_scalar, fetch, N / WIDTH);
    is_right &= compare("float_math", float_math_device, RUNS, float_math_scalar, fetch, MATH_N);
    is_right &= compare("double_math", double_math_device, RUNS, double_math_scalar, fetch, MATH_N);
    return !is_right;
}
