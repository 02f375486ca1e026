// Memory and events that two processes share. The second is this program again.
#include "../support/check.h"

#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 1 << 16, THREADS = 256 };

struct Handles {
    cudaIpcMemHandle_t from, to;
    cudaIpcEventHandle_t event;
};

__global__ void add(const int *from, int *to, int term) {
    const unsigned i = blockIdx.x * THREADS + threadIdx.x;
    to[i] = from[i] + term;
}

static int last_of(const int *d_values) {
    int value = -1;
    CHECK(cudaMemcpy(&value, d_values + COUNT - 1, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

// The two take turns, through a pair of pipes.
static void send(int pipe, const void *bytes, size_t size) {
    fflush(stdout);
    if (write(pipe, bytes, size) != (ssize_t)size) exit(1);
}

static void receive(int pipe, void *bytes, size_t size) {
    if (read(pipe, bytes, size) != (ssize_t)size) exit(1);
}

static void be_second(int in, int out) {
    Handles handles;
    void *from, *to, *again;
    cudaEvent_t event;
    char turn = 0;
    const unsigned lazily = cudaIpcMemLazyEnablePeerAccess;
    receive(in, &handles, sizeof handles);
    TRY(cudaIpcOpenMemHandle(&from, cudaIpcMemHandle_t(), lazily));
    TRY(cudaIpcOpenMemHandle(&from, handles.from, 2));
    TRY(cudaIpcOpenMemHandle(&from, handles.from, lazily));
    TRY(cudaIpcOpenMemHandle(&to, handles.to, lazily));
    TRY(cudaIpcOpenMemHandle(&again, handles.to, lazily));
    VALUE(again == to);
    TRY(cudaIpcCloseMemHandle(again));
    TRY(cudaIpcOpenEventHandle(&event, cudaIpcEventHandle_t()));
    TRY(cudaIpcOpenEventHandle(&event, handles.event));
    for (int round = 0; round < 4; round++) { // the same launch, on what the first has changed
        CHECK(cudaStreamWaitEvent(0, event));
        add<<<COUNT / THREADS, THREADS>>>((int *)from, (int *)to, 100);
        CHECK(cudaEventRecord(event));
        send(out, &turn, 1);
        receive(in, &turn, 1);
    }
    TRY(cudaEventDestroy(event));
    TRY(cudaIpcCloseMemHandle(from));
    TRY(cudaIpcCloseMemHandle(to));
    TRY(cudaIpcCloseMemHandle(to));
}

static void misuse(const Handles *own, int *d_values) {
    cudaIpcMemHandle_t memory;
    cudaIpcEventHandle_t handle;
    cudaEvent_t event;
    void *pinned, *managed, *opened;
    CHECK(cudaMallocHost(&pinned, 64));
    CHECK(cudaMallocManaged(&managed, 64));
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    TRY(cudaIpcGetMemHandle(&memory, &handle));
    TRY(cudaIpcGetMemHandle(&memory, pinned));
    TRY(cudaIpcGetMemHandle(&memory, managed));
    TRY(cudaIpcGetMemHandle(&memory, d_values + 1));
    TRY(cudaIpcGetEventHandle(&handle, event));
    TRY(cudaIpcOpenMemHandle(&opened, own->from, cudaIpcMemLazyEnablePeerAccess));
    CHECK(cudaEventDestroy(event));
    TRY(cudaIpcOpenEventHandle(&event, own->event));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(managed));
}

static void be_first(int in, int out) {
    Handles handles;
    int *from, *to;
    cudaEvent_t event;
    char turn;
    CHECK(cudaMalloc(&from, COUNT * sizeof *from));
    CHECK(cudaMalloc(&to, COUNT * sizeof *to));
    CHECK(cudaMemset(from, 0, COUNT * sizeof *from));
    add<<<COUNT / THREADS, THREADS>>>(from, from, 7);
    VALUE(last_of(from));
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming | cudaEventInterprocess));
    TRY(cudaIpcGetMemHandle(&handles.from, from));
    TRY(cudaIpcGetMemHandle(&handles.to, to));
    TRY(cudaIpcGetEventHandle(&handles.event, event));
    misuse(&handles, from);
    send(out, &handles, sizeof handles);
    for (int round = 0; round < 4; round++) {
        receive(in, &turn, 1);
        CHECK(cudaStreamWaitEvent(0, event));
        VALUE(last_of(to));
        add<<<COUNT / THREADS, THREADS>>>(from, from, 1);
        CHECK(cudaEventRecord(event));
        send(out, &turn, 1);
    }
    int status = -1;
    wait(&status);
    VALUE(status);
    TRY(cudaFree(from));
    TRY(cudaFree(to));
}

int main(int argc, char **argv) {
    enum { TO_SECOND = 20, TO_FIRST };
    int down[2], up[2];
    if (argc > 1) {
        be_second(TO_SECOND, TO_FIRST);
        return 0;
    }
    if (pipe(down) || pipe(up)) return 1;
    if (fork() == 0) {
        dup2(down[0], TO_SECOND);
        dup2(up[1], TO_FIRST);
        close(down[1]);
        execl(argv[0], argv[0], "second", (char *)NULL);
        _exit(1);
    }
    close(up[1]);
    be_first(up[0], down[1]);
    return 0;
}
