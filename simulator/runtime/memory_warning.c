// Device memory is the machine's own, and is taken only as it is touched. So an allocation that is
// too large succeeds, and the system would later end the program without a word.
#include "machine/memory.h"
#include "observers/time/prediction.h"
#include "runtime/long_runs.h"

#include <math.h>
#include <stdio.h>

enum { BYTES_FOR_CHECKED_BYTE = 4, GROWTH_BETWEEN_LOOKS = 64 << 20 };
#define GIB (double)(1 << 30)

// The number after `key` at the start of a line, or infinity if there is none.
static double figure_in(const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    double figure = INFINITY;
    char line[256];
    while (file && isinf(figure) && fgets(line, sizeof line, file)) {
        char *start = line + strlen(key), *end;
        if (strncmp(line, key, strlen(key)) != 0) continue;
        const double number = strtod(start, &end);
        if (end > start) figure = number;
    }
    if (file) fclose(file);
    return figure;
}

// What the process has and could still get, on this machine or in its container.
static double bytes_within_reach(void) {
    const double kibibytes =
        figure_in("/proc/meminfo", "MemAvailable:") + figure_in("/proc/self/status", "RssAnon:");
    return fmin(1024 * kibibytes, figure_in("/sys/fs/cgroup/memory.max", ""));
}

void warn_of_memory(const StreamOp *op, bool precedes_all) {
    static double next_look = GROWTH_BETWEEN_LOOKS;
    (void)precedes_all;
    const bool is_launch = op->kind == OP_LAUNCH;
    if (is_launch ? time_is_sampling() : op->kind != OP_COPY && op->kind != OP_FILL) return;
    const double allocated = (double)memory_in_use(),
                 needed = allocated * (is_launch ? BYTES_FOR_CHECKED_BYTE : 1);
    if (needed < next_look) return;
    const double available = bytes_within_reach();
    next_look = needed > available ? INFINITY : needed + GROWTH_BETWEEN_LOOKS;
    if (needed <= available) return;
    fprintf(stderr,
            "note: the program has %.1f GiB of device memory. %s all of it takes up to %.1f GiB of "
            "this machine's, which has %.1f GiB to give, so the system may end the program. Try a "
            "smaller size.\n",
            allocated / GIB, is_launch ? "Checking kernels on" : "Filling", needed / GIB,
            available / GIB);
}
