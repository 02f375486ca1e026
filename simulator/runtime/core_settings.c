#include "runtime/core_settings.h"

#include "base/base.h"
#include "machine/cores.h"

// A container may see every core, and yet get the time of only a few.
static long long cores_allowed(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    char line[64] = "", *rest;
    if (file && !fgets(line, sizeof line, file)) *line = 0;
    if (file) fclose(file);
    const long long quota = strtoll(line, &rest, 10), period = strtoll(rest, NULL, 10);
    return MIN(core_count(), quota > 0 && period > 0 ? (quota - 1) / period + 1 : MOST_CORES);
}

void cores_choose(void) {
    const char *text = environment_or("WORKBOOK_SIM_CORES", NULL);
    const long long cores =
        text ? whole_number(text, MOST_CORES) : MIN(cores_allowed(), MOST_CORES);
    if (cores < 1)
        fatal(STATUS_USAGE, "WORKBOOK_SIM_CORES must be a whole number from 1 to %d, not \"%s\"",
              MOST_CORES, text);
    core_settings = (struct CoreSettings){
        (unsigned)cores, same_text(environment_or("WORKBOOK_SIM_CORES_EAGER", ""), "1"),
        same_text(environment_or("WORKBOOK_SIM_CORES_LOG", ""), "1")};
}
