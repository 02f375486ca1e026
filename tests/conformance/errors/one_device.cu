// The calls for several devices, as a machine with one answers them.
#include "../support/buffers.cuh"

static void choosing(void) {
    int count, device = -1, value = -1;
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceCount(&count));
    VALUE(count);
    TRY(cudaSetDevice(1));
    TRY(cudaSetDevice(-1));
    TRY(cudaGetDevice(&device));
    VALUE(device);
    TRY(cudaGetDeviceProperties(&properties, 1));
    TRY(cudaDeviceCanAccessPeer(&value, 0, 0));
    VALUE(value);
    TRY(cudaDeviceCanAccessPeer(&value, 0, 1));
    TRY(cudaDeviceCanAccessPeer(&value, 1, 0));
    TRY(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
    TRY(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 1));
    TRY(cudaDeviceEnablePeerAccess(0, 0));
    TRY(cudaDeviceEnablePeerAccess(0, 1));
    TRY(cudaDeviceEnablePeerAccess(1, 0));
    TRY(cudaDeviceDisablePeerAccess(0));
    TRY(cudaDeviceDisablePeerAccess(1));
}

static void copying(void) {
    int *from, *to, host[COUNT];
    CHECK(cudaMalloc(&from, BYTES));
    CHECK(cudaMalloc(&to, BYTES));
    fill<<<1, COUNT>>>(from, 5);
    TRY(cudaMemcpyPeer(to, 0, from, 0, BYTES));
    scale_and_add<<<1, COUNT>>>(to, 1);
    TRY(cudaMemcpyPeerAsync(from, 0, to, 0, BYTES, 0));
    CHECK(cudaMemcpy(host, from, BYTES, cudaMemcpyDeviceToHost));
    VALUE(host[COUNT - 1]);
    TRY(cudaMemcpyPeer(to, 1, from, 0, BYTES));
    TRY(cudaMemcpyPeerAsync(to, 0, from, 1, BYTES, 0));
    TRY(cudaMemcpyPeer(to, 1, from, 0, 0));
    TRY(cudaMemcpyPeer(to, 0, from, 0, BYTES + 1));
    TRY(cudaMemcpyPeer(NULL, 0, from, 0, BYTES));
    TRY(cudaMemcpyPeer(to, 0, host, 0, BYTES));
}

int main(void) {
    choosing();
    copying();
}
