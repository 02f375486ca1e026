/** @file The device code that a program registers as it starts. It is parsed when first used. */
#ifndef SIM_MODULES_H
#define SIM_MODULES_H

#include "observers/time/prediction.h"
#include "runtime/api.h"

#include <libelf.h>

/** What the host knows a kernel by. */
typedef struct {
    Kernel *kernel;
    Resources resources; ///< as ptxas allotted them for the card, or with none, for sm_80
    uint32_t max_dynamic_shared_bytes;
    int carveout;
} KernelEntry;

cudaError_t find_kernel(const void *host_function, KernelEntry **entry);
cudaError_t find_symbol(const void *host_variable, Allocation **allocation);
/** Gives every variable its initial value again. */
void modules_reset(void);

// fat_binary.c
typedef struct {
    const char *ptx;
    size_t ptx_bytes;
    char *machine_code_copy;
    Elf *machine_code; ///< NULL if there is none
} FatBinary;

/** Finds the parts of what nvcc embeds in an object. Returns what is wrong with it, or NULL. */
const char *fat_binary_open(const void *wrapper, FatBinary *binary);
/** The registers and the stack that ptxas gave a kernel, or zeros if that is not there. */
Resources fat_binary_resources(const FatBinary *binary, const char *kernel);

/** The stack that one call of a device function takes, or 0 if that is not there. */
uint32_t fat_binary_frame_bytes(const FatBinary *binary, const char *function);

// local_variables.c
void find_local_sizes(Elf *machine_code, Image *image);

// occupancy.c
uint32_t max_block_threads(const KernelEntry *entry);
uint32_t blocks_per_sm(const KernelEntry *entry, uint64_t threads, uint64_t dynamic_shared_bytes);

// device.c
cudaError_t require_device(int device);
size_t device_limit(enum cudaLimit limit);
/** A kernel is launched, after which the buffers that it uses cannot change their size. */
void device_fix_limits(const Kernel *kernel);

#endif
