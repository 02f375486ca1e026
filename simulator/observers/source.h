/** @file Lines of the learner's program, on the host side too. */
#ifndef SIM_SOURCE_H
#define SIM_SOURCE_H

#include "machine/program.h"

/** The present call stack. The same stack gives the same pointer. */
HostSite *host_site_here(void);
/** The same, in a signal handler: the frame at `address` was interrupted rather than calling. */
HostSite *host_site_interrupted(uintptr_t address);
/** A stack of one call, for where taking the whole stack would cost too much. */
HostSite *host_site_of_call(const void *return_address);
/** The innermost line that the learner wrote. */
SourceLine host_line(HostSite *site);
/** Whether that line has called into Thrust. */
bool host_site_is_in_thrust(HostSite *site);

static inline SourceLine site_line(Site site) {
    return site.device ? site.device->source : host_line(site.host);
}

/** Gives the text of a file that exists only in the program's memory. The caller keeps it. */
void source_provide(const char *path, const char *text);
/** The code on a line, without its indent or comment, in memory that the caller frees. */
char *source_code(SourceLine line);
/** The same, cut short and fit to print. */
char *source_text(SourceLine line);
char *source_text_within(SourceLine line, size_t most_bytes);

/** False only if the file can be read, and those of its lines lack the word. */
bool source_may_hold(const char *path, uint32_t first_line, uint32_t last_line, const char *word);

#endif
