// Lesson 06: make five mistakes, and see which call reports each, if any does.
#include "common/lesson.h"
#include "kernels/unchecked.h"
#include "mistakes.h"

#include <string.h>

enum { MOST_NOTES = 8 };

typedef struct {
    double numbers[MOST_NOTES]; // in the order printed; NaN past the last
} Notes;

// Runs one mistake in its own process, and shows its `> WHAT = NUMBER` lines as a table.
static Notes watch(const char *child, const char *title, Source source) {
    Notes notes;
    for (int i = 0; i < MOST_NOTES; i++) notes.numbers[i] = NAN;
    Table *table = table_new(child, title, "");
    table_column(table, "value", "", source);
    const char *line = labelled("\n%s", run_child(child, NULL).output);
    int count = 0;
    for (; count < MOST_NOTES && (line = strstr(line, "\n> ")); count++) {
        const char *what = line + strlen("\n> "), *equals = strstr(what, " = ");
        if (!equals) break;
        notes.numbers[count] = strtod(equals + strlen(" = "), NULL);
        table_row(table, labelled("%.*s", (int)(equals - what), what), notes.numbers[count]);
        line = equals;
    }
    verify_that(labelled("the process \"%s\" reports what it saw", child), count > 0);
    show_table(table);
    return notes;
}

// The same kernel, checked at every point where it can fail.
static void run_properly(int n) {
    size_t bytes = n * sizeof(unsigned);
    unsigned *h_values = poisoned_memory(bytes), *expected = poisoned_memory(bytes);
    for (unsigned i = 0; i < (unsigned)n; i++) expected[i] = i * i;
    //! [properly]
    unsigned *d_values = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_values, bytes)); // was there room?
    poison_device(d_values, bytes);                    // so that an old answer cannot pass
    launch_squares(d_values, n, 256);
    CUDA_CHECK(cudaGetLastError());      // was the launch accepted?
    CUDA_CHECK(cudaDeviceSynchronize()); // did the kernel run to its end?
    CUDA_CHECK(cudaMemcpy(h_values, d_values, bytes, cudaMemcpyDeviceToHost));
    verify_unsigned("the squares", h_values, expected, n); // is the answer right?
    //! [properly]
    CUDA_CHECK(cudaFree(d_values));
    free(h_values);
    free(expected);
}

static const Lesson lesson = {
    .size_means = "squares in the run that is done properly",
    .gpu_size = 1 << 20,
    .sim_size = 1 << 16,
    .bytes_per_element = sizeof(unsigned),
    .children = {{"too_much", ask_for_too_much},
                 {"refused", launch_refused},
                 {"fault", fault_in_kernel},
                 {"overrun", overrun_by_one},
                 {"stale", read_stale_answer}},
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    Notes too_much = watch("too_much", "1. Too much memory", FROM_HOST);
    Notes refused = watch("refused", "2. A block of 1,025 threads", FROM_HOST);
    Notes fault = watch("fault", "3. A kernel writes through a null pointer", FROM_HOST);
    // The simulator exists to catch these two, so only a GPU shows how they get past.
    watch("overrun", "4. A kernel writes one element too many", FROM_GPU);
    watch("stale", "5. A refused launch, into memory that was used before", FROM_GPU);
    run_properly(n);

    claim_exactly(FROM_HOST, "a smaller allocation works after a failed one", too_much.numbers[1],
                  cudaSuccess);
    claim_exactly(FROM_HOST, "the failure is still on record after a good launch",
                  too_much.numbers[2], cudaErrorMemoryAllocation);
    claim_exactly(FROM_HOST, "waiting does not report a refused launch", refused.numbers[0],
                  cudaSuccess);
    claim_at_least(FROM_HOST, "cudaGetLastError does", refused.numbers[1], 1);
    claim_exactly(FROM_HOST, "waiting reports a kernel's fault", fault.numbers[1],
                  cudaErrorIllegalAddress);
    claim_exactly(FROM_HOST, "the fault is sticky: the next allocation fails too", fault.numbers[4],
                  cudaErrorIllegalAddress);
    return lesson_end();
}
