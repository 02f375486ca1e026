#include "queue.h"

#include "common/lesson.h"
#include "kernels/mix.h"

// Draws the last of a few tries.
void show_queue(unsigned *d_values, int n) {
    enum { LAUNCHES = 3, TRIES = 5 };
    cudaEvent_t marks[LAUNCHES + 1];
    double returned[LAUNCHES + 1] = {0}, done = 0;
    for (int i = 0; i <= LAUNCHES; i++) CUDA_CHECK(cudaEventCreate(&marks[i]));
    for (int attempt = 0; attempt < TRIES; attempt++) {
        CUDA_CHECK(cudaEventRecord(marks[0], 0));
        double began = host_seconds();
        for (int i = 1; i <= LAUNCHES; i++) {
            launch_mix(d_values, n, 300);
            CUDA_CHECK(cudaEventRecord(marks[i], 0));
            returned[i] = host_seconds() - began;
        }
        CUDA_CHECK(cudaDeviceSynchronize());
        done = host_seconds() - began;
    }
    Table *timeline = timeline_new("queue", "Three launches, then a wait");
    for (int i = 1; i <= LAUNCHES; i++) {
        const char *name = labelled("launch %d", i);
        timeline_span(timeline, "host", name, returned[i - 1], returned[i]);
        timeline_span(timeline, "device", name, seconds_between(marks[0], marks[i - 1]),
                      seconds_between(marks[0], marks[i]));
    }
    timeline_span(timeline, "host", "waiting", returned[LAUNCHES], done);
    show_table(timeline);
    for (int i = 0; i <= LAUNCHES; i++) CUDA_CHECK(cudaEventDestroy(marks[i]));
}

void show_misplaced_blame(unsigned *d_values, int n, int rounds) {
    unsigned first = 0;
    Timer alone = {.clock = UNTIL_RETURN}, behind = {.clock = UNTIL_RETURN};
    while (timing(&alone))
        CUDA_CHECK(cudaMemcpy(&first, d_values, sizeof first, cudaMemcpyDeviceToHost));
    while (timing(&behind)) {
        launch_mix(d_values, n, rounds);
        CUDA_CHECK(cudaMemcpy(&first, d_values, sizeof first, cudaMemcpyDeviceToHost));
    }
    show_figure("copy_alone", "Copying 4 bytes back", alone.seconds, "s", FROM_GPU);
    show_figure("copy_behind", "The longest launch and that copy", behind.seconds, "s", FROM_GPU);
}
