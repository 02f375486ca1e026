// Ordinary kernels for the tensor cores: the rungs of a GEMM ladder, batches, and attention.
// A is M x K in rows. B is stored as N x K unless a kernel says that it is row-major.
#include "../timed.h"

#include <cuda_bf16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda;
using wmma::accumulator;
using wmma::col_major;
using wmma::fragment;
using wmma::matrix_a;
using wmma::matrix_b;
using wmma::row_major;
typedef __nv_bfloat16 bfloat;

template <class T> static T *matrix(size_t n) {
    return repeating_array<T>(n, [](size_t i) { return (T)(uniform(i) * 4 - 2); });
}

// A warp for each tile of C, straight from global memory.
template <class T, class Element, class Sum, int M, int N, int K, class Layout>
__global__ void from_global(const T *a, const T *b, Sum *c, int n) {
    const int row = THREAD_Y * M, column = THREAD / 32 * N;
    const bool is_row_major = std::is_same<Layout, row_major>::value;
    fragment<matrix_a, M, N, K, Element, row_major> fa;
    fragment<matrix_b, M, N, K, Element, Layout> fb;
    fragment<accumulator, M, N, K, Sum> sum;
    wmma::fill_fragment(sum, 0);
    for (int k = 0; k < n; k += K) {
        wmma::load_matrix_sync(fa, a + row * n + k, n);
        wmma::load_matrix_sync(fb, is_row_major ? b + k * n + column : b + column * n + k, n);
        wmma::mma_sync(sum, fa, fb, sum);
    }
    wmma::store_matrix_sync(c + row * n + column, sum, n, wmma::mem_row_major);
}

// Eight warps, each with ROWS x COLUMNS fragments, share tiles that are 64 bytes deep.
template <class T, class Element, class Sum, int K, int ROWS, int COLUMNS, int PADDING>
__global__ void __launch_bounds__(256) from_shared(const T *a, const T *b, Sum *c, int n) {
    enum { HEIGHT = 64 * ROWS, WIDTH = 32 * COLUMNS, CHUNK = 16 / sizeof(T), DEPTH = 4 * CHUNK };
    enum { PITCH = DEPTH + PADDING * CHUNK };
    __shared__ alignas(32) T ta[HEIGHT][PITCH], tb[WIDTH][PITCH];
    const int warp = threadIdx.x / 32, row = warp / 2 * 16 * ROWS, column = warp % 2 * 16 * COLUMNS;
    a += blockIdx.y * HEIGHT * n;
    b += blockIdx.x * WIDTH * n;
    fragment<accumulator, 16, 16, K, Sum> sums[ROWS][COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) wmma::fill_fragment(sums[i / COLUMNS][i % COLUMNS], 0);
    for (int start = 0; start < n; start += DEPTH) {
        for (int i = threadIdx.x; i < 4 * HEIGHT; i += 256)
            *(int4 *)&ta[i / 4][i % 4 * CHUNK] =
                *(const int4 *)&a[i / 4 * n + start + i % 4 * CHUNK];
        for (int i = threadIdx.x; i < 4 * WIDTH; i += 256)
            *(int4 *)&tb[i / 4][i % 4 * CHUNK] =
                *(const int4 *)&b[i / 4 * n + start + i % 4 * CHUNK];
        __syncthreads(); // the tiles are whole
#pragma unroll
        for (int k = 0; k < DEPTH; k += K) {
            fragment<matrix_a, 16, 16, K, Element, row_major> fa[ROWS];
            fragment<matrix_b, 16, 16, K, Element, col_major> fb;
#pragma unroll
            for (int i = 0; i < ROWS; i++)
                wmma::load_matrix_sync(fa[i], &ta[row + 16 * i][k], PITCH);
#pragma unroll
            for (int j = 0; j < COLUMNS; j++) {
                wmma::load_matrix_sync(fb, &tb[column + 16 * j][k], PITCH);
#pragma unroll
                for (int i = 0; i < ROWS; i++) wmma::mma_sync(sums[i][j], fa[i], fb, sums[i][j]);
            }
        }
        __syncthreads(); // all have read the tiles
    }
    c += (blockIdx.y * HEIGHT + row) * n + blockIdx.x * WIDTH + column;
#pragma unroll
    for (int i = 0; i < ROWS * COLUMNS; i++)
        wmma::store_matrix_sync(c + i / COLUMNS * 16 * n + i % COLUMNS * 16,
                                sums[i / COLUMNS][i % COLUMNS], n, wmma::mem_row_major);
}

static __device__ void load_four(unsigned *r, const void *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"((unsigned)__cvta_generic_to_shared(row)));
}

static __device__ void load_four_transposed(unsigned *r, const void *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"((unsigned)__cvta_generic_to_shared(row)));
}

static __device__ void multiply(float *c, const unsigned *a, const unsigned *b) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3},"
                 "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

static __device__ void copy_async(void *to, const void *from) {
    asm volatile(
        "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((unsigned)__cvta_generic_to_shared(to)),
        "l"(from));
}

// mma.sync on 128 x 128 tiles, with STAGES of them on their way by cp.async.
template <int STAGES, bool SWIZZLES>
__global__ void __launch_bounds__(256)
    pipelined(const bfloat *a, const bfloat *b, float *c, int n) {
    __shared__ int4 ta[STAGES][512], tb[STAGES][512];
    const auto place = [](int row, int chunk) {
        return row * 4 + (chunk ^ (SWIZZLES ? row / 2 % 4 : 0));
    };
    const int lane = threadIdx.x % 32, row = threadIdx.x / 128 * 64,
              column = threadIdx.x / 32 % 4 * 32;
    const auto fetch = [&](int tile) {
        for (int i = threadIdx.x; i < 512 && tile < n / 32; i += 256) {
            const int from = i / 4 * n + tile * 32 + i % 4 * 8;
            copy_async(&ta[tile % STAGES][place(i / 4, i % 4)], a + blockIdx.y * 128 * n + from);
            copy_async(&tb[tile % STAGES][place(i / 4, i % 4)], b + blockIdx.x * 128 * n + from);
        }
        asm volatile("cp.async.commit_group;");
    };
    float sums[4][4][4] = {};
    for (int tile = 0; tile < STAGES - 1; tile++) fetch(tile);
    for (int tile = 0; tile < n / 32; tile++) {
        __syncthreads(); // all have read the stage that is filled next
        fetch(tile + STAGES - 1);
        asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 1));
        __syncthreads(); // every thread's part of this stage is there
#pragma unroll
        for (int k = 0; k < 4; k += 2) {
            unsigned fa[4][4], fb[2][4];
#pragma unroll
            for (int i = 0; i < 4; i++)
                load_four(fa[i],
                          &ta[tile % STAGES][place(row + 16 * i + lane % 16, k + lane / 16)]);
#pragma unroll
            for (int j = 0; j < 2; j++)
                load_four(fb[j],
                          &tb[tile % STAGES]
                             [place(column + 16 * j + lane / 16 * 8 + lane % 8, k + lane / 8 % 2)]);
#pragma unroll
            for (int i = 0; i < 16; i++)
                multiply(sums[i / 4][i % 4], fa[i / 4], &fb[i / 2 % 2][i % 2 * 2]);
        }
    }
    c += (blockIdx.y * 128 + row + lane / 4) * n + blockIdx.x * 128 + column + lane % 4 * 2;
#pragma unroll
    for (int i = 0; i < 32; i++) {
        const float *pair = &sums[i / 8][i / 2 % 4][i % 2 * 2];
        *(float2 *)&c[(i / 8 * 16 + i % 2 * 8) * n + i / 2 % 4 * 8] = make_float2(pair[0], pair[1]);
    }
}

// A warp for each pair of 16 x 16 matrices, with a ReLU on the result.
__global__ void batch(const half *a, const half *b, half *c) {
    const size_t at = (size_t)THREAD / 32 * 256;
    fragment<matrix_a, 16, 16, 16, half, row_major> fa;
    fragment<matrix_b, 16, 16, 16, half, row_major> fb;
    fragment<accumulator, 16, 16, 16, half> sum;
    wmma::load_matrix_sync(fa, a + at, 16);
    wmma::load_matrix_sync(fb, b + at, 16);
    wmma::load_matrix_sync(sum, c + at, 16, wmma::mem_row_major);
    wmma::mma_sync(sum, fa, fb, sum);
    for (int i = 0; i < sum.num_elements; i++) sum.x[i] = __hmax(sum.x[i], __float2half(0));
    wmma::store_matrix_sync(c + at, sum, 16, wmma::mem_row_major);
}

static __device__ unsigned packed(const float *pair) {
    const __nv_bfloat162 both = __floats2bfloat162_rn(pair[0], pair[1]);
    return *(const unsigned *)&both;
}

// Attention with an online softmax, for heads of 64. Each of four warps has 16 queries.
template <int PITCH>
__global__ void __launch_bounds__(128)
    attend(const bfloat *q, const bfloat *k, const bfloat *v, float *out, int length) {
    __shared__ int4 keys[64][PITCH], values[64][PITCH];
    const int lane = threadIdx.x % 32, head = blockIdx.y * length * 64;
    const int mine =
        head + (blockIdx.x * 64 + threadIdx.x / 32 * 16 + lane / 4) * 64 + lane % 4 * 2;
    unsigned queries[4][4], r[4];
    float sums[8][4] = {}, most[2] = {-1e30F, -1e30F}, total[2] = {};
#pragma unroll
    for (int i = 0; i < 16; i++)
        queries[i / 4][i % 4] = *(const unsigned *)&q[mine + i % 2 * 512 + i / 2 * 8];
    for (int start = 0; start < length; start += 64) {
        __syncthreads(); // all have read the last tiles
        for (int i = threadIdx.x; i < 512; i += 128) {
            keys[i / 8][i % 8] = ((const int4 *)(k + head + start * 64))[i];
            values[i / 8][i % 8] = ((const int4 *)(v + head + start * 64))[i];
        }
        __syncthreads(); // the tiles are whole
        float scores[8][4] = {};
#pragma unroll
        for (int i = 0; i < 16; i++) {
            load_four(r, &keys[i / 2 * 8 + lane % 8][i % 2 * 4 + lane / 8]);
            multiply(scores[i / 2], queries[i % 2 * 2], r);
            multiply(scores[i / 2], queries[i % 2 * 2 + 1], r + 2);
        }
#pragma unroll
        for (int h = 0; h < 2; h++) {
            float top = most[h];
#pragma unroll
            for (int i = 0; i < 16; i++) top = fmaxf(top, scores[i / 2][2 * h + i % 2]);
            for (int step = 1; step < 4; step *= 2)
                top = fmaxf(top, __shfl_xor_sync(ALL_LANES, top, step));
            const float scale = __expf((most[h] - top) / 8);
            most[h] = top;
            total[h] *= scale;
#pragma unroll
            for (int i = 0; i < 16; i++) {
                float &score = scores[i / 2][2 * h + i % 2];
                total[h] += score = __expf((score - top) / 8);
                sums[i / 2][2 * h + i % 2] *= scale;
            }
        }
#pragma unroll
        for (int i = 0; i < 16; i++) {
            const float *left = scores[i / 4 * 2], *right = scores[i / 4 * 2 + 1];
            const unsigned weights[] = {packed(left), packed(left + 2), packed(right),
                                        packed(right + 2)};
            load_four_transposed(r, &values[i / 4 * 16 + lane % 16][i % 4 * 2 + lane / 16]);
            multiply(sums[i % 4 * 2], weights, r);
            multiply(sums[i % 4 * 2 + 1], weights, r + 2);
        }
    }
#pragma unroll
    for (int h = 0; h < 2; h++) {
        for (int step = 1; step < 4; step *= 2)
            total[h] += __shfl_xor_sync(ALL_LANES, total[h], step);
#pragma unroll
        for (int i = 0; i < 8; i++)
            *(float2 *)&out[mine + h * 512 + i * 8] =
                make_float2(sums[i][2 * h] / total[h], sums[i][2 * h + 1] / total[h]);
    }
}

#define FROM_GLOBAL(T, Element, Sum, M, N, K, Layout) \
    from_global<T, Element, Sum, M, N, K, Layout>     \
        <<<dim3(n / (N) / 4, n / (M) / 2), dim3(128, 2)>>>(a, b, c, n)
#define FROM_SHARED(T, Element, Sum, K, ROWS, COLUMNS, PADDING) \
    from_shared<T, Element, Sum, K, ROWS, COLUMNS, PADDING>     \
        <<<dim3(n / 32 / (COLUMNS), n / 64 / (ROWS)), 256>>>(a, b, c, n)

template <int n> static void gemm_f16() {
    half *a = matrix<half>(n * n), *b = matrix<half>(n * n);
    float *c = unwritten<float>(n * n);
    TIME("global", FROM_GLOBAL(half, half, float, 16, 16, 16, col_major));
    TIME("global_row_major", FROM_GLOBAL(half, half, float, 16, 16, 16, row_major));
    TIME("global_32_by_8", FROM_GLOBAL(half, half, float, 32, 8, 16, col_major));
    TIME("small_tiles", FROM_SHARED(half, half, float, 16, 1, 2, 0));
    TIME("small_tiles_padded", FROM_SHARED(half, half, float, 16, 1, 2, 1));
    TIME("large_tiles", FROM_SHARED(half, half, float, 16, 2, 4, 0));
    TIME("large_tiles_padded", FROM_SHARED(half, half, float, 16, 2, 4, 1));
}

template <int n> static void gemm_bf16() {
    bfloat *a = matrix<bfloat>(n * n), *b = matrix<bfloat>(n * n);
    float *c = unwritten<float>(n * n);
    const dim3 grid(n / 128, n / 128);
    TIME("one_stage", pipelined<1, false><<<grid, 256>>>(a, b, c, n));
    TIME("one_stage_swizzled", pipelined<1, true><<<grid, 256>>>(a, b, c, n));
    TIME("three_stages", pipelined<3, false><<<grid, 256>>>(a, b, c, n));
    TIME("three_stages_swizzled", pipelined<3, true><<<grid, 256>>>(a, b, c, n));
}

template <class T, class Element, class Sum, int K> static void gemm_of() {
    const int n = 2048;
    T *a = matrix<T>(n * n), *b = matrix<T>(n * n);
    Sum *c = unwritten<Sum>(n * n);
    TIME("global", FROM_GLOBAL(T, Element, Sum, 16, 16, K, col_major));
    TIME("global_row_major", FROM_GLOBAL(T, Element, Sum, 16, 16, K, row_major));
    TIME("large_tiles_padded", FROM_SHARED(T, Element, Sum, K, 2, 4, 1));
}

static void gemm_f64() {
    const int n = 1024;
    double *a = doubles(n * n), *b = doubles(n * n), *c = unwritten<double>(n * n);
    TIME("global", FROM_GLOBAL(double, double, double, 8, 8, 4, col_major));
}

static void small_products() {
    const int count = 1 << 17;
    half *a = matrix<half>(count * 256), *b = matrix<half>(count * 256),
         *c = zeros<half>(count * 256);
    TIME("batch", batch<<<count / 8, 256>>>(a, b, c));
}

static void attention() {
    const int length = 2048, heads = 32, n = length * heads * 64;
    bfloat *q = matrix<bfloat>(n), *k = matrix<bfloat>(n), *v = matrix<bfloat>(n);
    float *out = unwritten<float>(n);
    TIME("plain", attend<8><<<dim3(length / 64, heads), 128>>>(q, k, v, out, length));
    TIME("padded", attend<9><<<dim3(length / 64, heads), 128>>>(q, k, v, out, length));
}

int main(int argc, char **argv) {
    static const Family families[] = {
        {"gemm_f16_1024", gemm_f16<1024>},
        {"gemm_f16_4096", gemm_f16<4096>},
        {"gemm_bf16_1024", gemm_bf16<1024>},
        {"gemm_bf16_4096", gemm_bf16<4096>},
        {"gemm_tf32", gemm_of<float, wmma::precision::tf32, float, 8>},
        {"gemm_s8", gemm_of<signed char, signed char, int, 16>},
        {"gemm_f64", gemm_f64},
        {"small_products", small_products},
        {"attention", attention}};
    return run_families(families, argc, argv);
}
