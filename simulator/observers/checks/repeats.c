// Acts for the checks in a launch that repeats an earlier one, and so is not run. Bytes that are
// the same say nothing of races with other work, or of which bytes are unwritten, so only a launch
// that depends on neither is recorded. Its findings count again.
#include "machine/repeats.h"

#include "observers/checks/shadow.h"

typedef struct {
    const FindingCount *findings;
    size_t finding_count;
    uint64_t releases, gaps_copied;
    bool adds_fractions;
    NanSearch nan_search;
} Kept;

void *checks_record_findings(Recording *recording) {
    Kept *kept = recording_allocate(recording, sizeof *kept);
    const FindingCounts *counts = findings_of_launch();
    FOR_EACH (count, *counts) // later launches are judged by whether this has been reported
        if (strcmp(count->kind, "bad-warp-mask") == 0) return NULL;
    kept->findings = recording_copy(recording, counts->items, counts->count * sizeof(FindingCount));
    kept->finding_count = counts->count;
    kept->releases = memory_release_count();
    return kept;
}

// What a bad address is taken to mean depends on the allocations around it.
bool checks_can_repeat_findings(const Recording *recording, const void *record) {
    const Kept *kept = record;
    (void)recording;
    return !kept->finding_count || kept->releases == memory_release_count();
}

void checks_repeat_findings(Recording *recording, void *record) {
    const Kept *kept = record;
    (void)recording;
    for (size_t i = 0; i < kept->finding_count; i++) finding_count_again(kept->findings[i]);
}

void *checks_record(Recording *recording) {
    if (!checks_is_alone() || unwritten_was_read()) return NULL;
    Kept *kept = checks_record_findings(recording);
    if (!kept || !nans_record(recording, &kept->nan_search)) return NULL;
    kept->gaps_copied = unwritten_gaps_copied();
    kept->adds_fractions = sums_were_in_launch();
    return kept;
}

bool checks_can_repeat(const Recording *recording, const void *record) {
    const Kept *kept = record;
    return checks_is_alone() && checks_can_repeat_findings(recording, record) &&
           kept->gaps_copied == unwritten_gaps_copied() && !nans_are_given() &&
           (!kept->adds_fractions || sums_have_an_order());
}

void checks_repeat(Recording *recording, void *record) {
    const Kept *kept = record;
    checks_repeat_findings(recording, record);
    nans_repeat(&kept->nan_search);
    FOR_EACH (use, recording->used) {
        AllocationShadow *shadow = allocation_shadow(use->allocation);
        if (use->uses & ~USE_READS && shadow->unwritten_bytes && shadow->first_store)
            unwritten_note_store(shadow, shadow->first_store);
    }
}
