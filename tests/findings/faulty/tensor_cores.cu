// Mistakes with wmma, mma.sync and ldmatrix.
#include <mma.h>

#include "../cases.cuh"

using namespace nvcuda::wmma;
typedef fragment<matrix_a, 16, 16, 16, half, row_major> Left;
typedef fragment<matrix_b, 16, 16, 16, half, row_major> Right;
typedef fragment<accumulator, 16, 16, 16, float> Sum;

__global__ void copy_tile(const float *in, int stride, int per_thread, float *out) {
    Sum tile;
    load_matrix_sync(tile, in + per_thread * THREAD, stride, mem_row_major); // <- here
    store_matrix_sync(out, tile, 16, mem_row_major);
}
// expect: error misaligned-access
// says: 16 bytes past a multiple of 32
// findings: 1
CASE(tile_starts_between_sectors) {
    copy_tile<<<1, 32>>>(zeroed<float>(1024) + 4, 16, 0, unwritten<float>(256));
}

// expect: error misaligned-access
// says: cudaErrorMisalignedAddress
CASE(tile_starts_where_the_card_cannot_load) {
    copy_tile<<<1, 32>>>(zeroed<float>(1024) + 1, 16, 0, unwritten<float>(256));
}

// expect: error bad-leading-dimension
// says: gives 18, which is not a multiple of 4
// says: to 20 elements
// findings: 1
CASE(rows_of_odd_length) {
    copy_tile<<<1, 32>>>(zeroed<float>(1024), 18, 0, unwritten<float>(256));
}

// expect: error bad-leading-dimension
// says: a row of the tile has 16 elements
CASE(rows_overlap) {
    copy_tile<<<1, 32>>>(zeroed<float>(1024), 8, 0, unwritten<float>(256));
}

// expect: error divergent-warp
// says: different tiles
CASE(a_tile_for_each_thread) {
    copy_tile<<<1, 32>>>(zeroed<float>(1024), 16, 16, unwritten<float>(256));
}

// expect: error out-of-bounds
// says: 16 rows of 16 elements
CASE(last_row_missing) {
    copy_tile<<<1, 32>>>(zeroed<float>(240), 16, 0, unwritten<float>(256));
}

__global__ void clear(float *out, int lanes) {
    Sum tile;
    fill_fragment(tile, 0);
    if (THREAD < lanes) store_matrix_sync(out, tile, 16, mem_row_major); // <- here
    __syncthreads();                                                     // the others wait here
}
// expect: error divergent-warp
// says: lane 20 has gone another way
// findings: 1
CASE(guarded_by_the_thread) {
    clear<<<1, 32>>>(unwritten<float>(256), 20);
}

// expect: error divergent-warp
// says: lane 16 does not exist
CASE(half_a_warp) {
    clear<<<1, 16>>>(unwritten<float>(256), 32);
}

__global__ void square(const half *in, float *out, int rows, bool waits) {
    __shared__ alignas(32) half tile[16][16];
    for (int i = THREAD; i < rows * 16; i += blockDim.x) tile[i / 16][i % 16] = in[i];
    if (waits) __syncthreads(); // the tile is there
    Left a;
    Right b;
    Sum sum;
    fill_fragment(sum, 0);
    load_matrix_sync(a, tile[0], 16); // <- here
    load_matrix_sync(b, in, 16);
    mma_sync(sum, a, b, sum);
    store_matrix_sync(out + THREAD / 32 * 256, sum, 16, mem_row_major);
}
// expect: error .*race
CASE(tile_loaded_before_the_barrier) {
    square<<<1, 64>>>(zeroed<half>(256), unwritten<float>(512), 16, false);
}

// expect: error uninitialised-read
// says: reads tile.24
CASE(last_row_never_written) {
    square<<<1, 32>>>(zeroed<half>(256), unwritten<float>(256), 15, true);
}

// Only column 9 of the product is spoilt, and only it is used.
__global__ void use_a_column(const half *in, float *out) {
    __shared__ alignas(32) half columns[16][16];
    __shared__ alignas(32) float product[16][16];
    for (int i = THREAD; i < 256; i += 32)
        if (i / 16 != 9) columns[i / 16][i % 16] = in[i];
    Left a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    Sum sum;
    fill_fragment(sum, 0);
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b, columns[0], 16); // <- here
    mma_sync(sum, a, b, sum);
    store_matrix_sync(product[0], sum, 16, mem_row_major);
    if (THREAD == 3) *out = product[THREAD][9];
}
// expect: error uninitialised-read
CASE(unwritten_column_reaches_a_result) {
    use_a_column<<<1, 32>>>(zeroed<half>(256), unwritten<float>(1));
}

__global__ void forget_to_fill(const half *in, float *out, int tiles) {
    Left a;
    Right b;
    Sum sum;
    for (int i = 0; i < tiles; i++) {
        load_matrix_sync(a, in, 16);
        load_matrix_sync(b, in, 16);
        mma_sync(sum, a, b, sum); // <- here
    }
    store_matrix_sync(out, sum, 16, mem_row_major);
}
// expect: error uninitialised-value
CASE(sum_never_filled) {
    forget_to_fill<<<1, 32>>>(zeroed<half>(256), unwritten<float>(256), 5);
}

__global__ void normalise(const float *in, float *out) {
    Sum tile;
    load_matrix_sync(tile, in, 16, mem_row_major);
    for (int i = 0; i < tile.num_elements; i++) tile.x[i] /= in[0]; // <- here
    store_matrix_sync(out, tile, 16, mem_row_major);
}
// expect: warning nan.*
CASE(nan_made_in_a_fragment) {
    float *d_out = unwritten<float>(256);
    normalise<<<1, 32>>>(zeroed<float>(256), d_out);
    fetch(d_out);
}

__global__ void store_to_local(float *out, bool is_own) {
    alignas(32) float own[256] = {};
    Sum tile;
    fill_fragment(tile, 1);
    store_matrix_sync(is_own ? own : out, tile, 16, mem_row_major); // <- here
    out[THREAD] = own[THREAD];
}
// expect: error invalid-pointer
// says: local array
CASE(tile_in_a_local_array) {
    store_to_local<<<1, 32>>>(unwritten<float>(32), true);
}

#define LOAD_ONE "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
__global__ void load_rows(unsigned *out, int pitch) {
    __shared__ alignas(16) unsigned tile[128];
    for (int i = THREAD; i < 128; i += 32) tile[i] = i;
    unsigned row = (unsigned)__cvta_generic_to_shared(tile + THREAD * pitch), x;
    asm volatile(LOAD_ONE : "=r"(x) : "r"(row) : "memory"); // <- here
    out[THREAD] = x;
}
// expect: error misaligned-access
CASE(rows_padded_by_one_word) {
    load_rows<<<1, 32>>>(unwritten<unsigned>(32), 5);
}

// expect: error out-of-bounds
CASE(row_past_the_end) {
    load_rows<<<1, 32>>>(unwritten<unsigned>(32), 20);
}

__global__ void multiply_nibbles(int *out) {
    fragment<matrix_a, 8, 8, 32, experimental::precision::s4, row_major> a;
    load_matrix_sync(a, out, 32); // <- here
    out[THREAD] = a.x[0];
}
// expect: error unsupported
// says: m8n8k32
// status: 77
CASE(four_bit_integers) {
    multiply_nibbles<<<1, 32>>>(zeroed(32));
}
