/** @file How many cores a launch may use. */
#ifndef SIM_CORE_SETTINGS_H
#define SIM_CORE_SETTINGS_H

/** Reads WORKBOOK_SIM_CORES and its fellows. A bad value ends the program. */
void cores_choose(void);

#endif
