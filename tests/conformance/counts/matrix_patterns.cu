// One load or store of a fragment in each launch, with rows at various distances. The simulator's
// requests, sectors and wavefronts for each are compared with Nsight Compute's.
#include "../support/fragment_forms.cuh"

#include <initializer_list>

enum { TILE_BYTES = 32 * 256 };
enum Space { GLOBAL, SHARED, ROWS };

// The host gives each lane its row for ldmatrix.
struct Rows {
    int offsets[LANES];
};

__global__ void transfer(int form, Space space, int pitch, const __grid_constant__ Rows rows,
                         char *global, Fragment *result) {
    __shared__ alignas(128) uint4 shared[TILE_BYTES / sizeof(uint4)];
    Registers r = {};
#pragma unroll 1
    for (int i = threadIdx.x; space != GLOBAL && i < TILE_BYTES / sizeof(uint4); i += LANES)
        shared[i] = uint4{};
    __syncwarp();
    if (space == GLOBAL) r = wmma_global(form, r, __cvta_generic_to_global(global), pitch);
    if (space == SHARED) r = wmma_shared(form, r, __cvta_generic_to_shared(shared), pitch);
    if (space == ROWS) r = ldmatrix(form, (char *)shared + rows.offsets[threadIdx.x]);
    write_registers(*result, r);
}

static char *d_global;
static Fragment *d_result;

static void launch(int form, Space space, int pitch, const Rows &rows) {
    transfer<<<1, LANES>>>(form, space, pitch, rows, d_global, d_result);
    CHECK(cudaDeviceSynchronize());
}

#define ROW_PATTERN(form, offset)                                         \
    for (int lane = 0; lane < LANES; lane++) rows.offsets[lane] = offset; \
    printf("%s: %s\n", ldmatrix_names[form], #offset);                    \
    launch(form, ROWS, 0, rows)

int main() {
    Rows rows = {};
    CHECK(cudaMalloc(&d_global, TILE_BYTES));
    CHECK(cudaMalloc(&d_result, sizeof *d_result));
    CHECK(cudaMemset(d_global, 0, TILE_BYTES));
    for (int form = 0; form < WMMA_FORMS; form++) {
        if (strstr(wmma_names[form], "bf16") || strstr(wmma_names[form], "s32") ||
            strstr(wmma_names[form], "m32n8"))
            continue;
        for (Space space : {GLOBAL, SHARED}) {
            const int pitch = space == SHARED && form % 4 < 2 ? 128 : form % 3 ? 144 : 160;
            printf("%s %s, %d bytes a row\n", wmma_names[form], space ? "shared" : "global", pitch);
            launch(form, space, pitch, rows);
        }
    }
    for (int form : {0, 2, 4}) {
        ROW_PATTERN(form, lane * 16);
        ROW_PATTERN(form, lane * 32);
        ROW_PATTERN(form, lane * 128);
        ROW_PATTERN(form, lane * 144);
        ROW_PATTERN(form, lane % 16 * 64 + lane / 16 * 16);
        ROW_PATTERN(form, lane * 128 + lane % 8 * 16);
        ROW_PATTERN(form, 0);
        ROW_PATTERN(form, lane / 2 * 16);
        ROW_PATTERN(form, lane % 2 * 128);
        ROW_PATTERN(form, lane / 4 * 128);
        ROW_PATTERN(form, lane * lane * 7 % 61 * 16);
    }
    CHECK(cudaFree(d_global));
    CHECK(cudaFree(d_result));
}
