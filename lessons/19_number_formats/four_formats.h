/**
 * @file
 * The first half of lesson 19: what each format holds, and how fast it is.
 */
#ifndef WORKBOOK_FOUR_FORMATS_H
#define WORKBOOK_FOUR_FORMATS_H

/** Has the device find each format's limits, checks them against its bits, and shows them. */
void show_limits(void);

/** Times and verifies the same arithmetic in each format, on `2 * pairs` values. */
void show_speeds(int pairs);

#endif
