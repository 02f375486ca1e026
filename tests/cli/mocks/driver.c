// Stands in for libcuda.so.1. Each answer comes from an environment variable.
#include <stdio.h>
#include <stdlib.h>

static int setting(const char *name, int usual) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

int cuInit(unsigned flags) {
    (void)flags;
    return setting("MOCK_INIT_ERROR", 0);
}

int cuDriverGetVersion(int *version) {
    *version = setting("MOCK_DRIVER_VERSION", 99000);
    return 0;
}

int cuGetErrorName(int error, const char **name) {
    *name = error == 803 ? "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH" : NULL;
    return *name ? 0 : 1;
}

int cuDeviceGetCount(int *count) {
    *count = setting("MOCK_DEVICES", 1);
    return 0;
}

int cuDeviceGet(int *device, int ordinal) {
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int capacity, int device) {
    snprintf(name, capacity, "Mock card %d", device);
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    enum { CAPABILITY_MAJOR = 75 };
    int architecture = setting("MOCK_ARCHITECTURE", 86);
    *value = attribute == CAPABILITY_MAJOR ? architecture / 10 : architecture % 10;
    return device;
}

int cuDeviceTotalMem_v2(size_t *bytes, int device) {
    *bytes = (size_t)8 << 30;
    return device;
}
