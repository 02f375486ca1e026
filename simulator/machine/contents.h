/** @file Tells whether an allocation holds the same bytes as at some earlier time. */
#ifndef SIM_CONTENTS_H
#define SIM_CONTENTS_H

#include "machine/memory.h"

/** What the allocation holds now, as far as that is known without reading it. */
Contents contents_of(Allocation *allocation);
/** Reads it for a digest, unless it has one or is larger than `*budget`, which this reduces. */
void contents_digest(Allocation *allocation, uint64_t *budget);
static inline bool same_contents(Contents a, Contents b) {
    return (a.version && a.version == b.version) || (a.digest && a.digest == b.digest);
}

/** Comes before a copy of `bytes`, or with NULL, before a fill with `pattern`. */
void contents_will_be_written(Span to, Span from, uint64_t size, const void *bytes,
                              uint32_t pattern);
void contents_have_changed(Allocation *allocation);
/** Gives the allocation bytes that it once held. */
void contents_restore(Allocation *allocation, Contents contents, const void *bytes);
/** The host may have written to the memory that it can reach. */
void contents_distrust_host(void);
/** Any memory may have been written. */
void contents_distrust_all(void);

#endif
