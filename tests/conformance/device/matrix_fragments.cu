// Which bytes of a tile each lane's registers hold, for every load and store of the tensor cores.
// Each pair of passes numbers the bytes: one with the low halves, and one with the high.
#include "../support/fragment_forms.cuh"

enum { PITCH = 160, TILE_BYTES = 32 * PITCH, PASSES = 4 };
enum { MOVMATRIX = WMMA_FORMS + LDMATRIX_COUNT, FORM_COUNT };

struct Result {
    Fragment fragment;
    alignas(32) unsigned char tile[TILE_BYTES];
};

__device__ static unsigned char part_of(int number) {
    return (unsigned char)(number >> 8 * (blockIdx.x % 2));
}

// The first two blocks use global memory, and the others shared memory.
__global__ void transfer(int form, Result *results) {
    __shared__ alignas(32) unsigned char shared[TILE_BYTES];
    Result &result = results[blockIdx.x];
    const bool is_shared = blockIdx.x >= 2 || form >= WMMA_FORMS;
    const bool stores = form >= LOADS && form < WMMA_FORMS;
    const int lane = threadIdx.x;
    unsigned char *tile = is_shared ? shared : result.tile;
    Registers r = {};
    for (int i = lane; i < TILE_BYTES; i += LANES) tile[i] = stores ? 0xff : part_of(i);
    for (int i = 0; i < 4 * MOST_REGISTERS; i++)
        if (stores || form == MOVMATRIX) r.x[i / 4] |= part_of(lane * 32 + i) << 8 * (i % 4);
    __syncwarp();

    if (form == MOVMATRIX)
        asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(r.x[0]));
    else if (form >= WMMA_FORMS)
        r = ldmatrix(form - WMMA_FORMS, shared + (lane * 37 + blockIdx.x / 2) % 320 * 16);
    else if (is_shared)
        r = wmma_shared(form, r, __cvta_generic_to_shared(shared), PITCH);
    else
        r = wmma_global(form, r, __cvta_generic_to_global(result.tile), PITCH);

    __syncwarp();
    write_registers(result.fragment, r);
    for (int i = lane; i < TILE_BYTES; i += LANES) result.tile[i] = stores ? tile[i] : 0;
}

int main(int argc, char **argv) {
    static Result results[PASSES];
    const bool verbose = argc > 1 && strcmp(argv[1], "--verbose") == 0;
    Result *d_results;
    CHECK(cudaMalloc(&d_results, sizeof results));
    for (int form = 0; form < FORM_COUNT; form++) {
        transfer<<<PASSES, LANES>>>(form, d_results);
        CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
        const char *name = form < WMMA_FORMS  ? wmma_names[form]
                           : form < MOVMATRIX ? ldmatrix_names[form - WMMA_FORMS]
                                              : "movmatrix";
        print_words(name, results, sizeof results, verbose);
    }
    CHECK(cudaFree(d_results));
}
