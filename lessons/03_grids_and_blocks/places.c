#include "places.h"

#include "common/lesson.h"
#include "kernels/grid_shapes.h"

enum { BLOCKS_PER_SM = 32, BLOCKS_SHOWN = 8 };

// The order is free, but every place must be taken exactly once.
static void verify_places(const BlockPlace *places, unsigned blocks) {
    unsigned char *is_free = poisoned_memory(blocks);
    unsigned taken = 0;
    for (unsigned b = 0; b < blocks; b++) {
        if (places[b].place >= blocks || !is_free[places[b].place]) continue;
        is_free[places[b].place] = 0;
        taken++;
    }
    verify_number("blocks with a place of their own", taken, blocks, EXACTLY);
    free(is_free);
}

static BlockPlace *run_blocks(int blocks) {
    size_t bytes = blocks * sizeof(BlockPlace);
    BlockPlace *h_places = poisoned_memory(bytes), *d_places = NULL;
    unsigned *d_counter = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_places, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_counter, sizeof *d_counter));
    poison_device(d_places, bytes);
    CUDA_CHECK(cudaMemset(d_counter, 0, sizeof *d_counter));
    launch_record_places(d_places, d_counter, blocks);
    CUDA_CHECK(cudaMemcpy(h_places, d_places, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_places));
    CUDA_CHECK(cudaFree(d_counter));
    verify_places(h_places, blocks);
    return h_places;
}

void show_places(int sms) {
    int blocks = BLOCKS_PER_SM * sms;
    BlockPlace *first = run_blocks(blocks), *second = run_blocks(blocks);
    Table *table = table_new("places", "The same launch, twice", "");
    const char *headings[] = {"SM", "place", "SM again", "place again"};
    for (int c = 0; c < 4; c++) table_column(table, headings[c], "", FROM_GPU);
    int overtakers = 0, moved = 0;
    for (int b = 0; b < blocks; b++) {
        if (b < BLOCKS_SHOWN || b == blocks - 1)
            table_row(table, labelled("block %d", b), first[b].sm, first[b].place, second[b].sm,
                      second[b].place);
        overtakers += b > 0 && first[b].place < first[b - 1].place;
        moved += first[b].sm != second[b].sm;
    }
    show_table(table);
    show_figure("launched", "Blocks", blocks, "", FROM_GPU);
    show_figure("overtakers", "Ahead of the block numbered before them", overtakers, "", FROM_GPU);
    show_figure("moved", "On another SM the second time", moved, "", FROM_GPU);
    claim_at_least(FROM_GPU, "blocks do not run in the order of their numbers", overtakers, 1);
    free(first);
    free(second);
}
