// What the simulator itself spends on many live streams. Prints the table of docs/graphs.md:
//
//   ./workbook run benchmarks/simulator/many_streams.cu --device sim
//
// Each measurement is a process of its own, so that its peak memory is its own.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(call) ((call) == cudaSuccess ? (void)0 : exit(1))

static int count, *d_counters, *pinned;
static cudaStream_t *streams;
static cudaEvent_t event;

__global__ void increment(int *counter) {
    ++*counter;
}

static void launch_in(int stream) {
    increment<<<1, 1, 0, streams[stream]>>>(d_counters + stream);
}

static void launch_in_each(void) {
    for (int i = 0; i < count; i++) launch_in(i);
}

static void wait_for_each(void) {
    for (int i = 0; i < count; i++) {
        launch_in(i);
        CHECK(cudaMemcpyAsync(pinned + i, d_counters + i, sizeof(int), cudaMemcpyDeviceToHost,
                              streams[i]));
    }
    for (int i = 0; i < count; i++) CHECK(cudaStreamSynchronize(streams[i]));
}

static void join_in_default_stream(void) {
    launch_in_each();
    CHECK(cudaEventRecord(event, 0));
}

static void chain_by_events(void) {
    for (int i = 0; i < count; i++) {
        CHECK(cudaStreamWaitEvent(streams[i], event));
        launch_in(i);
        CHECK(cudaEventRecord(event, streams[i]));
    }
}

static void capture_all_as_branches(void) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
    CHECK(cudaEventRecord(event, streams[0]));
    for (int i = 1; i < count; i++) CHECK(cudaStreamWaitEvent(streams[i], event));
    launch_in_each();
    for (int i = 1; i < count; i++) {
        CHECK(cudaEventRecord(event, streams[i]));
        CHECK(cudaStreamWaitEvent(streams[0], event));
    }
    CHECK(cudaStreamEndCapture(streams[0], &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphLaunch(executable, streams[0]));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
}

static bool counts_two_rounds(void (*round)(void)) {
    streams = (cudaStream_t *)calloc(count, sizeof *streams);
    for (int i = 0; i < count; i++) CHECK(cudaStreamCreate(&streams[i]));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaMallocHost(&pinned, count * sizeof(int)));
    CHECK(cudaMalloc(&d_counters, count * sizeof(int)));
    CHECK(cudaMemset(d_counters, 0, count * sizeof(int)));
    round();
    round();
    CHECK(cudaMemcpy(pinned, d_counters, count * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < count; i++)
        if (pinned[i] != 2) return false;
    return true;
}

static void measure(void (*round)(void)) {
    int status;
    struct rusage used;
    fflush(stdout);
    const pid_t child = fork();
    if (!child) _exit(!counts_two_rounds(round));
    if (wait4(child, &status, 0, &used) != child || status) exit(1);
    printf(" %.2f s, %ld MiB |",
           used.ru_utime.tv_sec + used.ru_stime.tv_sec +
               1e-6 * (used.ru_utime.tv_usec + used.ru_stime.tv_usec),
           used.ru_maxrss >> 10);
}

int main(int argc, char **argv) {
    const int most = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 100000;
    const struct {
        const char *name;
        void (*round)(void);
    } patterns[] = {{"Independent launches", launch_in_each},
                    {"A launch, a copy and a wait for each", wait_for_each},
                    {"Joined by the default stream", join_in_default_stream},
                    {"Chained by events", chain_by_events},
                    {"Branches of one captured graph", capture_all_as_branches}};
    for (const auto &pattern : patterns) {
        printf("| %s |", pattern.name);
        for (count = 1000; count <= most; count *= 10) measure(pattern.round);
        printf("\n");
    }
    return 0;
}
