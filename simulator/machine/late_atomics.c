// A worker does not make its atomics in global memory, but logs them. The thread that launched
// makes them in the order of the blocks, so that even a sum of floats has the bits that one core
// gives. That works only for an atomic whose result is not used.
#include "machine/cores.h"
#include "machine/operations.h"

#include <pthread.h>

enum { MOST_TERMS_IN_A_LOG = 1 << 21 };

struct AtomicLog {
    LIST(AtomicRequest) requests;
    LIST(Term) terms;
    AtomicLog *next_spare;
};

static AtomicLog *spare_logs; // kept because fresh memory costs page faults
static pthread_mutex_t spares_lock = PTHREAD_MUTEX_INITIALIZER;

static PER_WORKER AtomicLog *own_log;
static PER_WORKER Map idle_requests; // of the running block, which may have changed nothing

static AtomicLog *empty_log(void) {
    pthread_mutex_lock(&spares_lock);
    AtomicLog *log = spare_logs;
    if (log) spare_logs = log->next_spare;
    pthread_mutex_unlock(&spares_lock);
    return log ? log : heap_allocate(1, sizeof *log);
}

static bool surely_changes_memory(const Instruction *atomic, const Term *terms, unsigned count) {
    if (type_is_float(atomic->type)) return true; // a late sum is never taken for polling
    for (unsigned i = 0; atomic->mode == MODE_ADD && i < count; i++)
        if (terms[i].operand) return true;
    return false;
}

// On one core, a warp that repeats an atomic to no effect is spinning, and lets other blocks start.
static void rule_out_polling(const Access *access) {
    uint64_t key = hash_mix(hash_mix(access->warp->index, access->instruction->id), access->lanes);
    if ((*map_at(&idle_requests, hash_bytes(key, access->offsets, sizeof access->offsets)))++)
        worker_give_up("a warp repeats an atomic that may change nothing");
}

void late_atomics_add(const Access *access) {
    if (!own_log) own_log = empty_log();
    AtomicLog *log = own_log;
    if (log->terms.count > MOST_TERMS_IN_A_LOG) worker_give_up("a block makes too many atomics");
    if (log->terms.count + WARP_SIZE > log->terms.capacity)
        LIST_RESERVE(log->terms, log->terms.count + WARP_SIZE);
    Term *terms = log->terms.items + log->terms.count;
    const AtomicRequest request = atomic_request(access, terms);
    LIST_PUSH(log->requests, request);
    log->terms.count += request.count;
    if (!surely_changes_memory(access->instruction, terms, request.count)) rule_out_polling(access);
}

void late_atomics_block_ends(void) {
    map_free(&idle_requests);
}

AtomicLog *late_atomics_take(size_t *bytes) {
    AtomicLog *log = own_log;
    own_log = NULL;
    *bytes =
        log ? log->requests.count * sizeof(AtomicRequest) + log->terms.count * sizeof(Term) : 0;
    return log;
}

static void perform(const AtomicRequest *request, const Term *terms) {
    const Instruction *atomic = request->instruction;
    if (type_is_float(atomic->type)) {
        late_sums_add(request, terms);
        return;
    }
    if (has_late_sums(request->allocation, request->low, request->high)) late_sums_finish();
    uint8_t *data = request->allocation->data;
    const size_t size = type_bytes(atomic->type);
    for (const Term *term = terms; term < terms + request->count; term++) {
        if (atomic->mode == MODE_ADD && size == sizeof(uint32_t)) {
            *(uint32_t *)(data + term->offset) += (uint32_t)term->operand;
            continue;
        }
        uint64_t value = 0;
        memcpy(&value, data + term->offset, size);
        value = combine(atomic, value, term->operand, 0);
        memcpy(data + term->offset, &value, size);
    }
}

void late_atomics_finish(AtomicLog *log, bool performs) {
    if (!log) return;
    const Term *terms = log->terms.items;
    for (size_t i = 0; performs && i < log->requests.count; i++) {
        perform(&log->requests.items[i], terms);
        terms += log->requests.items[i].count;
    }
    log->requests.count = log->terms.count = 0;
    pthread_mutex_lock(&spares_lock);
    log->next_spare = spare_logs;
    spare_logs = log;
    pthread_mutex_unlock(&spares_lock);
}

void late_atomics_split_ends(void) {
    for (AtomicLog *log; (log = spare_logs); free(log)) {
        spare_logs = log->next_spare;
        LIST_FREE(log->requests);
        LIST_FREE(log->terms);
    }
}
