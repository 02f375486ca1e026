#include "cli/project/report.h"

#include "cli/project/json.h"
#include "cli/support/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static Status save(const Report *report, const char *contents) {
    if (!report->path || file_write(report->path, contents)) return STATUS_FINE;
    return fail(STATUS_USAGE, "cannot write the report %s: %s", report->path, strerror(errno));
}

// These two hold no text of the user's, and so need no JSON library, which a GPU machine may lack.
static const char *finding(const char *kind, const char *severity, const char *message) {
    return text("{\"kind\": \"%s\", \"severity\": \"%s\", \"message\": \"%s\", \"locations\": []}",
                kind, severity, message);
}

static Status save_finding(const Report *report, const char *only_finding) {
    DeviceKind device = report->device == DEVICE_GPU ? DEVICE_GPU : DEVICE_SIM;
    return save(report,
                text("{\"format\": 1, \"device\": \"%s\", \"launches\": [], \"findings\": [%s]}\n",
                     device_kind_name(device), only_finding));
}

Status report_begin(const Report *report) {
    // A pipe or terminal keeps nothing old, and its reader expects one document.
    struct stat info;
    if (!report->path) return STATUS_FINE;
    if (stat(report->path, &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISCHR(info.st_mode)))
        return STATUS_FINE;
    return save_finding(report, finding("unfinished", "error", "the run did not finish"));
}

void report_not_run(const Report *report, Status status) {
    if (process_interrupted()) return;
    save_finding(report, status == STATUS_WRONG
                             ? finding("build-failed", "error", "the program did not build")
                             : finding("not-run", "error", "the program could not be run"));
}

Status report_finish(const Report *report, const char *simulator_file, Outcome outcome) {
    const char *simulated = file_read(simulator_file);
    if (simulated && json_is_complete(simulated)) return save(report, simulated);
    if (outcome.signal) {
        const char *message =
            text("the program was killed by %s", signal_description(outcome.signal));
        return save_finding(report, finding("crash", "error", message));
    }
    if (report->device == DEVICE_GPU) return save_finding(report, "");
    return save_finding(report, finding("no-report", "warning",
                                        "the program ended without letting the simulator report, "
                                        "as after _exit; any findings are on stderr"));
}
