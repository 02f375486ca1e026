/**
 * @file
 * Lesson 03's last experiment: where blocks run, and in what order.
 */
#ifndef WORKBOOK_GRIDS_PLACES_H
#define WORKBOOK_GRIDS_PLACES_H

/** Launches the same grid twice on a device with `sms` SMs, and shows how the two runs differ. */
void show_places(int sms);

#endif
