// Correct uses of the tensor cores, which come close to the mistakes.
#include <initializer_list>
#include <mma.h>
#include <type_traits>

#include "../cases.cuh"

using namespace nvcuda::wmma;

// The rows of A and columns of B past `n` are never written, and nor are their results used. One
// warp does all of it, with no barrier.
template <class Sum, class Layout> __global__ void small_product(int n, float *out) {
    __shared__ alignas(32) half left[16][24], right[16][24];
    __shared__ alignas(32) Sum product[16][16];
    const bool is_row_major = !std::is_same<Layout, col_major>::value;
    for (int i = THREAD; i < n * 16; i += 32) {
        left[i / 16][i % 16] = i / 16 + i % 16;
        (is_row_major ? right[i % 16][i / 16] : right[i / 16][i % 16]) = i / 16 == i % 16;
    }
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, Layout> b;
    fragment<accumulator, 16, 16, 16, Sum> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(a, left[0], 24);
    load_matrix_sync(b, right[0], 24);
    mma_sync(sum, a, b, sum);
    for (int i = 0; i < sum.num_elements; i++) sum.x[i] += sum.x[i];
    store_matrix_sync(product[0], sum, 16, is_row_major ? mem_row_major : mem_col_major);
    for (int i = THREAD; i < n * n; i += 32) out[i] = product[i / n][i % n];
}
// expect: clean
CASE(edges_left_unwritten) {
    float *d_out = unwritten<float>(256);
    for (int n : {1, 5, 8, 11, 16}) {
        for (auto kernel : {small_product<float, row_major>, small_product<float, col_major>,
                            small_product<half, row_major>, small_product<half, col_major>}) {
            kernel<<<1, 32>>>(n, d_out);
            REQUIRE(fetch(d_out + n * n - 1) == 4 * (n - 1));
        }
    }
}

// The lanes part at a branch that one side may never come back from, so nothing joins them up.
__global__ void rejoin(const float *bias, float *out) {
    if (THREAD % 2) {
        if (bias[THREAD] > 100) return;
        out[256 + THREAD] = 1;
    }
    fragment<accumulator, 16, 16, 16, float> tile;
    load_matrix_sync(tile, bias, 0, mem_row_major);
    store_matrix_sync(out, tile, 16, mem_row_major);
}
// expect: clean
CASE(bias_loaded_after_a_branch) {
    const float seven = 7;
    float *d_bias = zeroed<float>(32), *d_out = unwritten<float>(288);
    CHECK(cudaMemcpy(d_bias + 15, &seven, sizeof seven, cudaMemcpyHostToDevice));
    rejoin<<<1, 32>>>(d_bias, d_out);
    REQUIRE(fetch(d_out + 255) == 7);
}

// Tiles of bytes are 16 bytes apart, and the loop ends only because of what the product gives.
__global__ void count_up(const signed char *ones, int *out) {
    fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
    fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
    fragment<accumulator, 16, 16, 16, int> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(a, ones + 16, 32);
    load_matrix_sync(b, ones, 32);
    while (sum.x[0] < 16 * 3000) mma_sync(sum, a, b, sum);
    store_matrix_sync(out, sum, 16, mem_col_major);
}
// expect: clean
CASE(bytes_side_by_side) {
    signed char *d_ones = unwritten<signed char>(512);
    int *d_out = unwritten(256);
    CHECK(cudaMemset(d_ones, 1, 512));
    count_up<<<1, 32>>>(d_ones, d_out);
    REQUIRE(fetch(d_out + 100) == 16 * 3000);
}

// Only the first eight lanes' addresses are used.
__global__ void load_one_matrix(unsigned *out) {
    __shared__ alignas(16) unsigned tile[32];
    tile[THREAD] = 3 * THREAD;
    unsigned x;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                 : "=r"(x)
                 : "r"((unsigned)__cvta_generic_to_shared(tile) + THREAD * (THREAD < 8 ? 16 : 999))
                 : "memory");
    out[THREAD] = x;
}
// expect: clean
CASE(spare_lanes_give_any_address) {
    unsigned *d_out = unwritten<unsigned>(32);
    load_one_matrix<<<1, 32>>>(d_out);
    REQUIRE(fetch(d_out + 31) == 93);
}
