// Programs for three devices. ../findings/Cases.cmake describes the comments.
#include <pthread.h>

#include "../../simulator/include/workbook_sim.h"
#include "../findings/cases.cuh"

enum { COUNT = 64, BYTES = COUNT * sizeof(int), LARGE = 32 << 20 };

__device__ int counter = 5;
__device__ int *counter_address = &counter;
__constant__ int step;
__managed__ int total = 100;

__global__ void add(int *values, int addend) {
    values[THREAD] += addend;
}

__global__ void count(void) {
    *counter_address += step;
    total += step;
}

static int *zeroed_on(int device, size_t count = COUNT) {
    CHECK(cudaSetDevice(device));
    return zeroed(count);
}

static int counter_of(int device) {
    int value;
    CHECK(cudaSetDevice(device));
    CHECK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    return value;
}

static size_t free_bytes(int device) {
    size_t bytes;
    CHECK(cudaSetDevice(device));
    CHECK(cudaMemGetInfo(&bytes, NULL));
    return bytes;
}

static float milliseconds_between(cudaEvent_t start, cudaEvent_t end) {
    float milliseconds;
    CHECK(cudaEventSynchronize(end));
    CHECK(cudaEventElapsedTime(&milliseconds, start, end));
    return milliseconds;
}

static void *choose_second(void *found) {
    CHECK(cudaGetDevice((int *)found));
    CHECK(cudaSetDevice(1));
    return NULL;
}

// expect: clean
CASE(each_thread_has_a_current_device) {
    int devices, device = -1;
    pthread_t thread;
    CHECK(cudaGetDeviceCount(&devices));
    REQUIRE(devices == 3);
    CHECK(cudaSetDevice(2));
    REQUIRE(!pthread_create(&thread, NULL, choose_second, &device) && !pthread_join(thread, NULL));
    REQUIRE(device == 0);
    CHECK(cudaGetDevice(&device));
    REQUIRE(device == 2);
}

// expect: clean
CASE(each_has_its_own_memory) {
    cudaPointerAttributes attributes;
    const size_t before[] = {free_bytes(0), free_bytes(1)};
    CHECK(cudaPointerGetAttributes(&attributes, zeroed_on(1, 1024)));
    REQUIRE(attributes.device == 1);
    REQUIRE(free_bytes(0) == before[0] && free_bytes(1) == before[1] - 4096);
}

// expect: clean
CASE(each_has_its_own_variables) {
    for (int device = 2; device >= 0; device--) {
        const int amount = 1 + device;
        CHECK(cudaSetDevice(device));
        CHECK(cudaMemcpyToSymbol(step, &amount, sizeof amount));
        count<<<1, 1>>>();
        CHECK(cudaDeviceSynchronize());
    }
    REQUIRE(counter_of(0) == 6 && counter_of(1) == 7 && counter_of(2) == 8 && total == 106);
    CHECK(cudaDeviceReset());
    REQUIRE(counter_of(2) == 5 && counter_of(1) == 7 && total == 106);
}

// expect: clean
CASE(a_reset_spares_the_others) {
    int *kept = zeroed_on(0), *lost;
    cudaStream_t stream = new_stream();
    const size_t all = free_bytes(1);
    CHECK(cudaMalloc(&lost, BYTES));
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CHECK(cudaDeviceEnablePeerAccess(0, 0));
    CHECK(cudaDeviceReset());
    REQUIRE(free_bytes(1) == all && cudaDeviceEnablePeerAccess(0, 0) == cudaSuccess);
    CHECK(cudaSetDevice(0));
    add<<<1, COUNT, 0, stream>>>(kept, 1);
    REQUIRE(fetch(kept) == 1);
}

// expect: clean
CASE(peers_reach_each_other) {
    int *far = zeroed_on(1), can = 0;
    CHECK(cudaSetDevice(0));
    CHECK(cudaDeviceCanAccessPeer(&can, 0, 1));
    REQUIRE(can && cudaDeviceDisablePeerAccess(1) == cudaErrorPeerAccessNotEnabled);
    CHECK(cudaDeviceEnablePeerAccess(1, 0));
    REQUIRE(cudaDeviceEnablePeerAccess(1, 0) == cudaErrorPeerAccessAlreadyEnabled);
    REQUIRE(cudaGetLastError() == cudaErrorPeerAccessAlreadyEnabled);
    add<<<1, COUNT>>>(far, 7);
    CHECK(cudaDeviceDisablePeerAccess(1));
    REQUIRE(fetch(far) == 7);
}

// expect: clean
CASE(a_peer_copy_is_ordered_with_both) {
    int *from = zeroed_on(0);
    add<<<1, COUNT>>>(from, 1);
    int *to = zeroed_on(1);
    cudaStream_t stream = new_stream();
    CHECK(cudaSetDevice(2));
    CHECK(cudaMemcpyPeer(to, 1, from, 0, BYTES));
    CHECK(cudaSetDevice(0));
    add<<<1, COUNT>>>(from, 10);
    CHECK(cudaSetDevice(1));
    add<<<1, COUNT, 0, stream>>>(to, 100);
    uint64_t bytes;
    REQUIRE(fetch(to) == 101);
    REQUIRE(workbook_sim_counter("bytes_between_devices", &bytes) && bytes == BYTES);
}

// expect: clean
CASE(an_event_orders_two_devices) {
    int *to = zeroed_on(1), *from = zeroed_on(0);
    cudaStream_t first = new_stream();
    cudaEvent_t copied = new_event();
    add<<<1, COUNT, 0, first>>>(from, 1);
    CHECK(cudaSetDevice(1));
    cudaStream_t second = new_stream();
    CHECK(cudaMemcpyPeerAsync(to, 1, from, 0, BYTES, first));
    CHECK(cudaEventRecord(copied, first));
    CHECK(cudaStreamWaitEvent(second, copied));
    add<<<1, COUNT, 0, second>>>(to, 2);
    REQUIRE(fetch(to) == 3);
}

// The events are device 0's, and the second waits for every device that has work.
static float time_uploads(const void *pinned, int devices_used) {
    CHECK(cudaSetDevice(0));
    cudaEvent_t start = new_event(), end = new_event();
    CHECK(cudaEventRecord(start));
    cudaEvent_t done[3];
    for (int i = 0; i < 3; i++) {
        CHECK(cudaSetDevice(i % devices_used));
        done[i] = new_event();
        for (int k = 0; k < 2; k++)
            CHECK(cudaMemcpyAsync(buffers[i % devices_used], pinned, LARGE, cudaMemcpyDefault));
        CHECK(cudaEventRecord(done[i]));
    }
    CHECK(cudaSetDevice(0));
    for (cudaEvent_t each : done) CHECK(cudaStreamWaitEvent(NULL, each));
    CHECK(cudaEventRecord(end));
    return milliseconds_between(start, end);
}

// expect: clean
CASE(each_has_its_own_engines) {
    void *pinned;
    CHECK(cudaMallocHost(&pinned, LARGE));
    for (int device = 0; device < 3; device++) zeroed_on(device, LARGE / sizeof(int));
    REQUIRE(time_uploads(pinned, 3) < 0.7 * time_uploads(pinned, 1));
    CHECK(cudaFreeHost(pinned));
}

static float time_copy(void *to, const void *from) {
    cudaEvent_t start = new_event(), end = new_event();
    CHECK(cudaEventRecord(start));
    CHECK(cudaMemcpy(to, from, LARGE, cudaMemcpyDefault));
    CHECK(cudaEventRecord(end));
    return milliseconds_between(start, end);
}

// expect: clean
CASE(peers_copy_faster) {
    int *to = zeroed_on(1, LARGE / sizeof(int)), *from = zeroed_on(0, LARGE / sizeof(int));
    const float through_host = time_copy(to, from);
    CHECK(cudaDeviceEnablePeerAccess(1, 0));
    const float direct = time_copy(to, from);
    REQUIRE(direct > LARGE / 450e6 && direct < through_host / 4);
}

// expect: error invalid-pointer
// says: add.. uses another device's memory
// says: cudaDeviceEnablePeerAccess.0, 0. while device 1 is current
CASE(access_goes_one_way) {
    int *values = zeroed_on(0);
    CHECK(cudaDeviceEnablePeerAccess(1, 0));
    CHECK(cudaSetDevice(1));
    add<<<1, COUNT>>>(values, 1); // <- here
    REQUIRE(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

// expect: error stream-race
// says: the default stream of device 0
// says: the default stream of device 1
CASE(default_streams_are_not_ordered) {
    int *values = zeroed_on(1);
    add<<<1, COUNT>>>(values, 1); // <- here
    CHECK(cudaSetDevice(0));
    CHECK(cudaDeviceSynchronize());
    fetch(values);
}

// expect: warning launch-error
// says: a stream of device 0, but the current one is device 1
CASE(a_launch_in_another_devices_stream) {
    cudaStream_t stream = new_stream();
    int *values = zeroed_on(1);
    add<<<1, COUNT, 0, stream>>>(values, 1); // <- here
    REQUIRE(cudaGetLastError() == cudaErrorInvalidResourceHandle);
}

// expect: warning api-error
// says: an event of device 0, but the stream is of device 1
// says: an event of device 0, but the other is of device 1
CASE(another_devices_event) {
    float milliseconds;
    cudaEvent_t start = new_event();
    CHECK(cudaEventRecord(start));
    CHECK(cudaSetDevice(1));
    cudaEvent_t end = new_event();
    REQUIRE(cudaEventRecord(start) == cudaErrorInvalidResourceHandle); // <- here
    CHECK(cudaEventRecord(end));
    CHECK(cudaEventSynchronize(start));
    CHECK(cudaEventSynchronize(end));
    REQUIRE(cudaEventElapsedTime(&milliseconds, start, end) == cudaErrorInvalidResourceHandle);
}

// expect: warning api-error
// says: says that its destination is on device 0, but it is on device 1
// says: runs on device 1, and is given memory of device 0
// says: asks for device 3, and the last is 2
CASE(the_wrong_device_is_named) {
    int *from = zeroed_on(0), *to = zeroed_on(1);
    REQUIRE(cudaMemcpyPeer(to, 0, from, 1, BYTES) == cudaErrorInvalidValue); // <- here
    REQUIRE(cudaMemset(from, 0, BYTES) == cudaErrorInvalidValue);
    REQUIRE(cudaSetDevice(3) == cudaErrorInvalidDevice);
}
