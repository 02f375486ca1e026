// Ordinary first programs, written the many ways that learners write them.
#include "../cases.cuh"

struct Matrix {
    int width;
    float *elements;
    short stride;
};
__device__ Matrix corner(Matrix whole, int row, int column) {
    Matrix part;
    part.width = 8;
    part.stride = whole.stride;
    part.elements = &whole.elements[whole.stride * 8 * row + 8 * column];
    return part;
}
__global__ void fill_corners(Matrix matrix) {
    const Matrix part = corner(matrix, blockIdx.y, blockIdx.x);
    part.elements[threadIdx.y * part.stride + threadIdx.x] = (float)part.width;
}
// expect: clean
CASE(struct_built_field_by_field) {
    const Matrix matrix = {16, unwritten<float>(256), 16};
    fill_corners<<<dim3(2, 2), dim3(8, 8)>>>(matrix);
    REQUIRE(fetch(matrix.elements + 255) == 8);
}

__global__ void multiply_ragged(const float *a, const float *b, float *c, int n) {
    __shared__ float left[8][8], right[8][8];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 8 + y,
              column = blockIdx.x * 8 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 8) {
        if (row < n && start + x < n) left[y][x] = a[row * n + start + x] + 1;
        if (column < n && start + y < n) right[y][x] = b[(start + y) * n + column] + 1;
        __syncthreads();
        for (int k = 0; k < 8 && start + k < n; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}
// Threads outside the matrix sum unwritten slots, and then throw the sum away.
// expect: clean
CASE(tiles_left_unpadded_where_unused) {
    float *d_c = unwritten<float>(25);
    multiply_ragged<<<1, dim3(8, 8)>>>(zeroed<float>(25), zeroed<float>(25), d_c, 5);
    REQUIRE(fetch(d_c + 24) == 5);
}

__global__ void scan_with_temporary(int *out) {
    __shared__ int sums[64];
    sums[THREAD] = 1;
    for (int step = 1; step < 64; step *= 2) {
        int earlier;
        __syncthreads();
        if (THREAD >= step) earlier = sums[THREAD - step];
        __syncthreads();
        if (THREAD >= step) sums[THREAD] += earlier;
    }
    out[THREAD] = sums[THREAD];
}
// expect: clean
CASE(temporary_across_a_barrier) {
    int *d_out = unwritten(64);
    scan_with_temporary<<<1, 64>>>(d_out);
    REQUIRE(fetch(d_out + 63) == 64);
}

__global__ void first_warp_finishes(int *total) {
    __shared__ int sums[128];
    sums[THREAD] = 1;
    __syncthreads();
    if (THREAD < 64) sums[THREAD] += sums[THREAD + 64];
    __syncthreads();
    if (THREAD < 32) {
        int sum = sums[THREAD];
        for (int step = 32; step > 0; step /= 2) {
            sum += sums[THREAD + step];
            __syncwarp();
            sums[THREAD] = sum;
            __syncwarp();
        }
    }
    if (THREAD == 0) *total = sums[0];
}
// expect: clean
CASE(last_warp_with_syncwarp) {
    int *d_total = unwritten(1);
    first_warp_finishes<<<1, 128>>>(d_total);
    REQUIRE(fetch(d_total) == 128);
}

__global__ void spare_warps_do_other_work(int *out) {
    int value = 1;
    if (THREAD < 32) {
        for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(ALL_LANES, value, step);
    }
    out[THREAD] = value;
}
// expect: clean
CASE(whole_warps_skip_a_shuffle) {
    int *d_out = unwritten(96);
    spare_warps_do_other_work<<<1, 96>>>(d_out);
    REQUIRE(fetch(d_out) == 32 && fetch(d_out + 95) == 1);
}

__global__ void border_or_interior(float *out, int n) {
    __shared__ float tile[64];
    tile[THREAD] = 1;
    __syncthreads();
    if (THREAD == 0 || THREAD >= n - 1) {
        out[THREAD] = 0;
        return;
    }
    const float sum = tile[THREAD - 1] + tile[THREAD + 1];
    __syncthreads();
    tile[THREAD] = sum;
    __syncthreads();
    out[THREAD] = tile[THREAD - 1] + tile[THREAD + 1];
}
// expect: clean
CASE(border_threads_store_and_return) {
    float *d_out = unwritten<float>(64);
    border_or_interior<<<1, 64>>>(d_out, 64);
    REQUIRE(fetch(d_out + 9) == 4);
}

struct Particle {
    float3 position;
    char kind;
    double mass;
};
__global__ void create(Particle *particles) {
    Particle particle;
    particle.position = make_float3(1, 2, 3);
    particle.kind = 'p';
    particle.mass = THREAD;
    particles[THREAD] = particle;
}
__global__ void swap_pairs(Particle *particles) {
    Particle first = particles[2 * THREAD];
    first.position.x += 1;
    particles[2 * THREAD] = particles[2 * THREAD + 1];
    particles[2 * THREAD + 1] = first;
}
// expect: clean
CASE(padded_structs_swapped) {
    Particle particles[32], *d_particles = unwritten<Particle>(32);
    create<<<1, 32>>>(d_particles);
    swap_pairs<<<1, 16>>>(d_particles);
    CHECK(cudaMemcpy(particles, d_particles, sizeof particles, cudaMemcpyDeviceToHost));
    REQUIRE(particles[1].mass == 0 && particles[1].position.x == 2);
}

__device__ void smallest_two(const int *values, int *first, int *second) {
    *first = min(values[0], values[1]);
    *second = max(values[0], values[1]);
}
__global__ void use_outputs(float *out) {
    int first, second, values[8];
    float sine, cosine;
    values[0] = THREAD;
    values[1] = 5;
    smallest_two(values, &first, &second);
    sincosf(out[THREAD], &sine, &cosine);
    out[THREAD] = (float)(first + second) + sine + cosine;
}
// expect: clean
CASE(variables_set_through_pointers) {
    float *d_out = zeroed<float>(8);
    use_outputs<<<1, 8>>>(d_out);
    REQUIRE(fetch(d_out + 7) == 13);
}

__global__ void name_threads(int *out) {
    char name[16];
    union {
        int word;
        unsigned char bytes[4];
    } parts;
    name[0] = 'a' + THREAD;
    name[1] = '\0';
    for (int i = 0; i < 4; i++) parts.bytes[i] = i == 0 ? name[0] : 0;
    printf("%s %d %f\n", name, THREAD, 0.5);
    out[THREAD] = parts.word;
}
// expect: clean
CASE(short_text_in_a_long_array) {
    int *d_out = unwritten(2);
    name_threads<<<1, 2>>>(d_out);
    REQUIRE(fetch(d_out + 1) == 'b');
}

__global__ void blur_bytes(const unsigned char *in, uchar3 *out, int n) {
    if (THREAD >= n) return;
    int sum = 0;
    for (int offset = -1; offset <= 1; offset++) {
        const int at = THREAD + offset;
        sum += at >= 0 && at < n ? in[at] + 1 : 0;
    }
    out[THREAD] = make_uchar3(sum, sum, sum);
}
// expect: clean
CASE(image_of_three_byte_pixels) {
    uchar3 *d_out = unwritten<uchar3>(13);
    blur_bytes<<<1, 32>>>(zeroed<unsigned char>(13), d_out, 13);
    REQUIRE(fetch(d_out + 12).z == 2);
}

__global__ void relax_colour(int *cells, int colour, int n) {
    const int i = GLOBAL_THREAD;
    if (i > 0 && i < n - 1 && i % 2 == colour) cells[i] = cells[i - 1] + cells[i + 1] + 1;
}
// expect: clean
CASE(red_and_black_in_place) {
    int *d_cells = zeroed(200);
    for (int colour = 0; colour < 2; colour++) relax_colour<<<4, 64>>>(d_cells, colour, 200);
    REQUIRE(fetch(d_cells + 63) == 3);
}

__global__ void sum_in_place(int *values) {
    int *own = values + blockIdx.x * blockDim.x;
    own[THREAD] += 1;
    for (int step = 1; step < 64; step *= 2) {
        __syncthreads();
        if (THREAD % (2 * step) == 0) own[THREAD] += own[THREAD + step];
    }
}
// expect: clean
CASE(reduction_in_global_memory) {
    int *d_values = zeroed(128);
    sum_in_place<<<2, 64>>>(d_values);
    REQUIRE(fetch(d_values + 64) == 64);
}

__global__ void follow_rows(int **rows) {
    rows[blockIdx.x][THREAD] = THREAD;
}
// expect: clean
CASE(managed_array_of_pointers) {
    int **rows;
    CHECK(cudaMallocManaged(&rows, 2 * sizeof *rows));
    for (int i = 0; i < 2; i++) CHECK(cudaMallocManaged(&rows[i], 32 * sizeof(int)));
    follow_rows<<<2, 32>>>(rows);
    CHECK(cudaDeviceSynchronize());
    REQUIRE(rows[1][31] == 31);
    for (int i = 0; i < 2; i++) CHECK(cudaFree(rows[i]));
    CHECK(cudaFree(rows));
}

__global__ void add_one(char *text) {
    text[THREAD] += 1;
}
// expect: clean
CASE(managed_memory_filled_by_the_c_library) {
    char *text;
    CHECK(cudaMallocManaged(&text, 8));
    snprintf(text, 8, "HAL%d", opaque(8));
    add_one<<<1, 4>>>(text);
    CHECK(cudaDeviceSynchronize());
    REQUIRE(strcmp(text, "IBM9") == 0);
    CHECK(cudaFree(text));
}
