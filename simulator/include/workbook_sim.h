/**
 * @file
 * What a program can ask the simulator, beyond the CUDA runtime API.
 */
#ifndef WORKBOOK_SIM_H
#define WORKBOOK_SIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Reads a counter, summed over all the work that has finished since the program began.
 * Synchronise, read, run something, synchronise and read again to count one piece of work.
 *
 * @param name a counter of docs/simulator.md, such as "global_load_sectors"
 * @param value receives the total
 * @return false if there is no counter of that name
 */
bool workbook_sim_counter(const char *name, uint64_t *value);

#ifdef __cplusplus
}
#endif

#endif
