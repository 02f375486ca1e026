// Measures the GPU, and writes its card file to stdout, or to the file that its argument names.
// `./workbook calibrate` builds and runs it. By hand:
//
//   nvcc -O2 -std=c++17 -arch=native -o calibrate tools/calibrate/*.cu && ./calibrate > card.txt
#include "stopwatch.cuh"

#include <string.h>

enum { STATUS_CANNOT_RUN = 77 };

static uint32_t attribute(cudaDeviceAttr which) {
    int value = 0;
    CHECK(cudaDeviceGetAttribute(&value, which, 0));
    return (uint32_t)value;
}

static void read_properties(Card *card) {
    static cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    card->name = properties.name;
    card->architecture = (uint32_t)(10 * properties.major + properties.minor);
    card->memory_bytes = properties.totalGlobalMem;
    card->sm_count = attribute(cudaDevAttrMultiProcessorCount);
    card->sm_threads = attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    card->sm_blocks = attribute(cudaDevAttrMaxBlocksPerMultiprocessor);
    card->sm_registers = attribute(cudaDevAttrMaxRegistersPerMultiprocessor);
    card->sm_shared_bytes = attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    card->reserved_shared_bytes = attribute(cudaDevAttrReservedSharedMemoryPerBlock);
    card->l2_bytes = attribute(cudaDevAttrL2CacheSize);
    card->clock_kilohertz = attribute(cudaDevAttrClockRate);
    card->memory_clock_kilohertz = attribute(cudaDevAttrMemoryClockRate);
    card->bus_bits = attribute(cudaDevAttrGlobalMemoryBusWidth);
    card->copy_engines = attribute(cudaDevAttrAsyncEngineCount);
    card->fp64_ratio = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
}

// The driver's own version, as against the CUDA release that it knows, is only in this file.
static void print_driver_version(void) {
    char version[32];
    FILE *file = fopen("/sys/module/nvidia/version", "r");
    if (file && fscanf(file, "%31s", version) == 1) printf(" %s", version);
    if (file) fclose(file);
}

static void print_card(const Card *card) {
    printf("# A card for the CUDA workbook's time model, as `./workbook calibrate` measured it.\n"
           "# Use it with `./workbook run --card FILE`.\n"
           "format: %d\nname: %s\n",
           CARD_FORMAT, card->name);
#define PRINT_PROPERTY(type, name, least, most, meaning) \
    printf("# %s\n%s: %llu\n", meaning, #name, (unsigned long long)card->name);
#define PRINT_FIGURE(name, meaning) printf("# %s\n%s: %.4g\n", meaning, #name, card->name);
    puts("\n## The device");
    CARD_PROPERTIES(PRINT_PROPERTY)
    puts("\n## The host, and its link to the device");
    HOST_FIGURES(PRINT_FIGURE)
    puts("\n## Kernels");
    KERNEL_FIGURES(PRINT_FIGURE)
    if (card->tensor_interval > 0) {
        TENSOR_FIGURES(PRINT_FIGURE)
    }

    int driver = 0;
    char date[16];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d", gmtime(&now));
    CHECK(cudaDriverGetVersion(&driver));
    printf("\nmeasured_with: driver");
    print_driver_version();
    printf(" for CUDA %d.%d, toolkit %d.%d, on %s\n", driver / 1000, driver % 1000 / 10,
           CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, date);
}

int main(int argc, char **argv) {
    static const struct {
        const char *subject;
        void (*measure)(Card *card);
    } steps[] = {{"launches, events and graphs", measure_calls},
                 {"allocations and copies", measure_copies},
                 {"an SM", measure_sm},
                 {"the caches and device memory", measure_memory}};
    Card card = {};
    cudaError_t error = cudaSuccess;
    card.context_seconds = host_time([&] { error = cudaFree(NULL); });
    if (error) {
        fprintf(stderr, "error: there is no GPU to measure: %s\n", cudaGetErrorString(error));
        return STATUS_CANNOT_RUN;
    }
    read_properties(&card);
    if (card.architecture < 70) {
        fprintf(stderr, "error: the time model needs compute capability 7.0 or later\n");
        return STATUS_CANNOT_RUN;
    }
    measure_loading(&card);
    const int count = sizeof steps / sizeof *steps;
    for (int i = 0; i < count; i++) {
        fprintf(stderr, "[%d/%d] measuring %s\n", i + 1, count, steps[i].subject);
        steps[i].measure(&card);
    }
    if (argc > 1 && !freopen(argv[1], "w", stdout)) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    print_card(&card);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
