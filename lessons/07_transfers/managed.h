/**
 * @file
 * Lesson 07's last experiment: memory that moves by itself.
 */
#ifndef WORKBOOK_TRANSFERS_MANAGED_H
#define WORKBOOK_TRANSFERS_MANAGED_H

#include <stddef.h>

/** Shows a trip to the device and back in managed memory, of about `bytes` but at most 4 MiB. */
void compare_managed(size_t bytes);

#endif
