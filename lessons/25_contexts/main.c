// Lesson 25: what a context keeps apart, what it does not, and what the host can see of it.
#include "children.h"
#include "common/lesson.h"
#include "kernels/secret.h"
#include "watch.h"

#include <string.h>
#include <unistd.h>

// The number that a child printed after `label` and a colon.
static double reported(ChildResult child, const char *label) {
    const char *prefix = labelled("%s: ", label);
    const char *line = strstr(child.output, prefix);
    if (!line) verify_that(labelled("the child reports \"%s\":\n%s", label, child.output), false);
    return line ? strtod(line + strlen(prefix), NULL) : NAN;
}

static void time_a_context(void) {
    CUDA_CHECK(cudaDeviceReset()); // destroys this process's context
    double began = host_seconds();
    CUDA_CHECK(cudaFree(NULL)); // frees nothing, but needs a context, so makes one
    show_figure("context", "Making a context", host_seconds() - began, "s", FROM_GPU);
}

static void lend_a_pointer(int n) {
    //! [lend]
    unsigned *d_words = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_words, n * sizeof(unsigned)));
    launch_write_secret(d_words, n);
    CUDA_CHECK(cudaDeviceSynchronize());

    ChildResult child = run_child("stranger", labelled("%p", (void *)d_words));
    unsigned intact = count_secrets(d_words, n); // a kernel of ours, after the child's has failed
    //! [lend]
    verify_number("words that still hold our secret", intact, n, EXACTLY);
    CUDA_CHECK(cudaMemset(d_words, 0, n * sizeof(unsigned)));
    CUDA_CHECK(cudaFree(d_words));

    int refused = 0;
    Table *table = table_new("stranger", "Another process, given our device pointer", "tries to");
    table_column(table, "status", "", FROM_HOST);
    for (int step = 0; step < STRANGER_STEPS; step++) {
        double status = reported(child, stranger_steps[step]);
        if (isnan(status)) continue;
        const char *name = cudaGetErrorName((cudaError_t)status);
        table_row(table, labelled("%s: %s", stranger_steps[step], name), status);
        refused += status != cudaSuccess;
    }
    show_table(table);
    show_figure("intact", "Our secret, intact afterwards", (double)intact / n, "%", FROM_HOST);
    claim_exactly(FROM_HOST, "all the other process's steps fail", refused, STRANGER_STEPS);
}

static void look_for_leftovers(void) {
    ChildResult child = run_child("leftovers", "all");
    double shares[LEFTOVER_CASES];
    Table *table = table_new("leftovers", "A freed secret, in the next allocation", "buffer");
    table_column(table, "found", "%", FROM_GPU);
    for (int i = 0; i < LEFTOVER_CASES; i++) {
        shares[i] = reported(child, leftover_cases[i]);
        table_row(table, leftover_cases[i], shares[i]);
    }
    show_bars(table, "found");
    if (on_simulator()) verify_that("the simulator objects to that read", child.status == 1);
    claim_at_least(FROM_GPU, "cudaMalloc hands back what this process freed", shares[SMALL], 0.5);
    claim_exactly(FROM_GPU, "wiping first leaves none of it", shares[SMALL_WIPED], 0);
}

static void count_system_calls(void) {
    static const char *const phases[PHASES] = {
        "start, and make a context", "allocate and clear", "first launches",
        "1,000 launches and a wait", "copy back",          "free"};
    const char *claim = "launches make no system call";
    Calls calls[PHASES] = {0};
    // The simulator's system calls say nothing of a driver's, so there the child just runs.
    int status =
        on_simulator() ? run_child("watched", NULL).status : watch_child("watched", calls, PHASES);
    if (status == 77) {
        claim_skip(claim, "this system does not let a process watch its child");
        return;
    }
    verify_number("the watched child's exit status", status, 0, EXACTLY);

    Table *table = table_new("calls", "System calls", "phase");
    table_column(table, "ioctl", "", FROM_GPU);
    table_column(table, "other", "", FROM_GPU);
    table_column(table, "by helper threads", "", FROM_GPU);
    for (int p = 0; p < PHASES; p++)
        table_row(table, phases[p], calls[p].ioctls, calls[p].others, calls[p].helpers);
    show_table(table);

    claim_at_least(FROM_GPU, "making a context takes many", calls[START_UP].ioctls, 50);
    if (!on_simulator() && access("/dev/dxg", F_OK) == 0)
        claim_skip(claim, "under WSL2, Windows may submit the work");
    else
        claim_at_most(FROM_GPU, "a thousand launches take next to none",
                      calls[MANY_LAUNCHES].ioctls + calls[MANY_LAUNCHES].others, LAUNCHES / 20.0);
}

static const Lesson lesson = {
    .size_means = "words in the secret that another process is pointed at",
    .gpu_size = 1 << 20,
    .sim_size = 1 << 16,
    .bytes_per_element = sizeof(unsigned),
    .children = {{"stranger", be_a_stranger},
                 {"leftovers", find_leftovers},
                 {"watched", be_watched}},
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    time_a_context();
    lend_a_pointer(n);
    look_for_leftovers();
    count_system_calls();
    return lesson_end();
}
