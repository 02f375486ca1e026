// A sum of floating-point atomics is right only to within its rounding, which depends on their
// order. That is no mistake, and the host's test of the sum cannot be seen. So it is mentioned only
// if the program fails with no other finding to explain why.
#include "observers/checks/shadow.h"

// Two numbers give the same sum in either order. Whole and short numbers add up without rounding.
enum { TERMS_THAT_HAVE_AN_ORDER = 3, LOW_BITS = 0xff };

static struct {
    SourceLine line;
    uint64_t place; // an address, or an offset in shared memory
    const char *kernel;
    unsigned terms;
} sum;
static PER_WORKER unsigned own_terms;
static _Atomic uint64_t latest_launch; // with a term

void sums_access(const Access *access) {
    const Instruction *atomic = access->instruction;
    if (sum.terms + own_terms >= TERMS_THAT_HAVE_AN_ORDER || !adds_floats(atomic)) return;
    const uint64_t base = access->allocation ? access->allocation->address : 0;
    const Operand term = atomic->in[atomic->mode == MODE_CAS ? 2 : 1];
    FOR_ACTIVE (lane, access->lanes) {
        const uint64_t place = base + access->offsets[lane];
        if (!(read_lane(access->warp->registers, term, lane) & LOW_BITS)) continue;
        if (latest_launch != running.op->serial) latest_launch = running.op->serial;
        if (sum.kernel != running.op->name) {
            needs_one_core("a sum of floats begins");
            sum.line = access->site->source;
            sum.place = place;
            sum.kernel = running.op->name;
            sum.terms = 0;
        }
        *(on_worker ? &own_terms : &sum.terms) += place == sum.place;
    }
}

bool sums_were_in_launch(void) {
    return latest_launch == running.op->serial;
}

bool sums_have_an_order(void) {
    return sum.terms >= TERMS_THAT_HAVE_AN_ORDER;
}

void sums_merge(void) {
    sum.terms += own_terms;
}

void checks_unexplained_failure(void) {
    if (sum.terms < TERMS_THAT_HAVE_AN_ORDER || findings_published()->count) return;
    Finding *finding = finding_start("atomic-order", SEVERITY_WARNING, 0);
    if (!finding) return;
    finding_title(finding, "the program fails, and a sum in %s() has no fixed order", sum.kernel);
    finding_at(finding, sum.line, "adds in whatever order the threads arrive");
    finding_advise(finding, 19,
                   "Each order rounds differently. If the program compares that sum exactly, allow "
                   "a small relative error instead.");
    finding_publish(finding);
}
