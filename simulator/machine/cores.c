// Runs the rest of a launch on several cores, with the outcome that one core would give.
//
// The scheme is optimistic. Workers take batches of blocks and run them on the real memory, while
// claims.c checks that no two blocks meet there, and backups.c keeps what they overwrite. Blocks
// that do not meet give the same results in any order. Atomics do depend on the order, so workers
// only log them, and the thread that launched makes them in the order of the blocks. Observers
// gather what they see apart, for each worker, and merge it at the end. Anything unusual, a finding
// above all, makes a worker give up. Then memory is restored, the observers drop what they
// gathered, and one core runs the same blocks as if nothing had happened.
//
// An observer may need to see certain blocks one after another, as the time model does those that
// it traces. Their batches are run "in turn": one at a time, and ahead of the others.
#include "machine/cores.h"

#include "machine/claims.h"
#include "machine/pause.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    STACK_BYTES = 1 << 20,
    LOGS_WORTH_WAKING_FOR = 64,
    BYTES_WORTH_WAKING_FOR = 256 << 10,
    MOST_LOGGED_BYTES = 32 << 20,
    FIRST_BUDGET_SHARE = 32,
    LONGEST_BLOCKS = 4,
    BATCHES_BETWEEN_COMPARISONS = 16,
};
#define NO_BATCH UINT64_MAX

typedef struct {
    _Alignas(128) Launch launch; // aligned, so that two workers share no line of cache
    pthread_t thread;
    jmp_buf way_out;
    Block *block;
    uint64_t batch;
} Worker;

typedef struct {
    uint64_t batch;
    size_t bytes;
    AtomicLog *log;
} BatchLog;
typedef LIST(BatchLog) BatchLogs;

static struct Split {
    _Alignas(128) Launch *launch; // the same, for the variables around this one
    Worker *workers;
    unsigned worker_count;
    uint64_t batch_blocks, batch_count;

    uint64_t next_batch, turn; // the latter is the earliest batch in turn that has not finished
    bool is_turn_taken;
    LIST(uint64_t) turns; // that have been taken; `next_batch` has passed the first `turns_passed`
    size_t turns_passed;

    BatchLogs logs;
    size_t logged_bytes;
    uint64_t replayed; // all batches before this one

    unsigned working;
    uint64_t finished_blocks;
    bool is_decided;
    SplitResult result;
} split;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, shared_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t for_workers = PTHREAD_COND_INITIALIZER,
                      for_launcher = PTHREAD_COND_INITIALIZER;
static _Atomic bool has_failed;

PER_WORKER bool on_worker;
static PER_WORKER Worker *self;

void worker_lock(void) {
    if (on_worker) pthread_mutex_lock(&shared_lock);
}

void worker_unlock(void) {
    if (on_worker) pthread_mutex_unlock(&shared_lock);
}

void worker_give_up(const char *reason) {
    pthread_mutex_lock(&lock);
    if (!has_failed) split.result = (SplitResult){reason, .failed_block = self->block->index};
    has_failed = true;
    pthread_cond_broadcast(&for_workers);
    pthread_mutex_unlock(&lock);
    longjmp(self->way_out, 1);
}

void worker_check_in(void) {
    if (has_failed) longjmp(self->way_out, 1);
    if (!at_next_pause) return;
    pthread_mutex_lock(&lock);
    pthread_cond_signal(&for_launcher);
    pthread_mutex_unlock(&lock);
}

void workers_stop(void) {
    pthread_mutex_lock(&lock);
    has_failed = true;
    pthread_cond_broadcast(&for_workers);
    while (split.working) pthread_cond_wait(&for_launcher, &lock);
    pthread_mutex_unlock(&lock);
}

static uint64_t first_block_of(uint64_t batch) {
    return MIN(split.launch->next_block + batch * split.batch_blocks,
               extent_volume(split.launch->grid));
}

static uint64_t find_turn(uint64_t from_batch) {
    if (from_batch == split.batch_count) return from_batch;
    // The last block is the likeliest to have a fault, and the sooner that shows, the less is lost.
    uint64_t block = extent_volume(split.launch->grid) - 1;
    for (const Observer *observer = observers; observer < observers_end; observer++)
        if (observer->next_in_turn)
            block = MIN(block, observer->next_in_turn(first_block_of(from_batch)));
    return (block - split.launch->next_block) / split.batch_blocks;
}

// Waits for a batch that may start. Returns false if there will be none.
static bool take_batch(void) {
    for (; !has_failed; pthread_cond_wait(&for_workers, &lock)) {
        while (split.turns_passed < split.turns.count &&
               split.turns.items[split.turns_passed] == split.next_batch)
            split.turns_passed++, split.next_batch++;
        if (split.next_batch == split.batch_count) break;
        const bool is_full = split.logged_bytes > MOST_LOGGED_BYTES;
        if (is_full && split.replayed < split.next_batch) continue;

        self->launch.is_in_turn = !split.is_turn_taken && split.turn < split.batch_count &&
                                  (!is_full || split.turn == split.next_batch);
        if (self->launch.is_in_turn) {
            split.is_turn_taken = true;
            LIST_PUSH(split.turns, self->batch = split.turn);
            return true;
        }
        if (split.next_batch < split.turn) {
            self->batch = split.next_batch++;
            return true;
        }
    }
    return false;
}

// One core would soon start to ask whether a block ever ends, which no worker can tell.
static uint64_t block_budget(const Launch *launch) {
    return MIN(launch->budget,
               MAX(launch->budget / FIRST_BUDGET_SHARE, LONGEST_BLOCKS * launch->longest_block));
}

static void run_batch(void) {
    Launch *launch = &self->launch;
    if (!self->block) self->block = make_block(launch);
    Block *block = self->block;
    wipe_block(block);
    for (uint64_t index = first_block_of(self->batch), end = first_block_of(self->batch + 1);
         index < end; index++) {
        const uint64_t before = launch->instructions;
        launch->instruction_limit = before + block_budget(launch);
        begin_block(block, index);
        if (run_block(block) != BLOCK_FINISHED) worker_give_up("a block waits");
        block->instructions = launch->instructions - before;
        launch->longest_block = MAX(launch->longest_block, block->instructions);
        NOTIFY(block_ends, block);
        late_atomics_block_ends();
    }
}

static void hand_in_batch(void) {
    BatchLog kept = {.batch = self->batch};
    kept.log = late_atomics_take(&kept.bytes);
    if (kept.log) LIST_PUSH(split.logs, kept);
    split.logged_bytes += kept.bytes;
    if (split.logs.count >= LOGS_WORTH_WAKING_FOR || split.logged_bytes >= BYTES_WORTH_WAKING_FOR)
        pthread_cond_signal(&for_launcher);
    if (self->launch.is_in_turn) {
        split.turn = find_turn(self->batch + 1);
        split.is_turn_taken = false;
        pthread_cond_broadcast(&for_workers);
    }
    split.finished_blocks += first_block_of(self->batch + 1) - first_block_of(self->batch);
    self->batch = NO_BATCH;
}

static void run_batches(void) {
    pthread_mutex_lock(&lock);
    for (unsigned count = 0; take_batch(); count++) {
        pthread_mutex_unlock(&lock);
        run_batch();
        if (count % BATCHES_BETWEEN_COMPARISONS == 0) claims_compare_hulls();
        pthread_mutex_lock(&lock);
        hand_in_batch();
    }
    pthread_mutex_unlock(&lock);
    claims_compare_hulls();
}

static Instruction **make_tallies(const Kernel *kernel) {
    uint32_t most = 0;
    FOR_EACH (function, kernel->functions) most = MAX(most, (*function)->id);
    Instruction **tallies = (Instruction **)heap_allocate((size_t)most + 1, sizeof(Instruction *));
    FOR_EACH (function, kernel->functions)
        tallies[(*function)->id] = heap_allocate((*function)->code_length, sizeof(Instruction));
    return tallies;
}

static void add_to_launch(Launch *launch, const Launch *part) {
    launch->instructions += part->instructions;
    launch->longest_block = MAX(launch->longest_block, part->longest_block);
    FOR_EACH (function, launch->kernel->functions) {
        const Instruction *tally = part->tallies[(*function)->id];
        for (size_t i = 0; i < (*function)->code_length; i++) {
            (*function)->code[i].executions += tally[i].executions;
            (*function)->code[i].active_lanes += tally[i].active_lanes;
        }
    }
}

static void finish_work(void) {
    pthread_mutex_lock(&lock);
    split.working--;
    pthread_cond_signal(&for_launcher);
    while (!split.is_decided) pthread_cond_wait(&for_workers, &lock);
    pthread_mutex_unlock(&lock);

    const bool is_kept = !has_failed;
    size_t bytes;
    late_atomics_finish(late_atomics_take(&bytes), false);
    late_atomics_block_ends();
    if (self->block) free_block(self->block);
    claims_worker_ends(is_kept);
    NOTIFY(worker_ends, is_kept);
    worker_lock();
    if (is_kept) add_to_launch(split.launch, &self->launch);
    worker_unlock();
    FOR_EACH (function, self->launch.kernel->functions) free(self->launch.tallies[(*function)->id]);
    free((void *)self->launch.tallies);
}

static void *work(void *worker) {
    self = worker;
    on_worker = true;
    self->launch.tallies = make_tallies(self->launch.kernel);
    NOTIFY(worker_starts, &self->launch);
    if (!setjmp(self->way_out)) run_batches();
    finish_work();
    return NULL;
}

// Returns how many started. The program's signals must go on reaching its own threads.
static unsigned start_workers(void) {
    for (Worker *worker = split.workers; worker < split.workers + split.worker_count; worker++) {
        worker->launch = *split.launch;
        worker->launch.instructions = 0;
        worker->launch.is_patient = false;
        worker->batch = NO_BATCH;
    }
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    unsigned started = 0;
    while (
        started < split.worker_count &&
        !pthread_create(&split.workers[started].thread, &attributes, work, &split.workers[started]))
        started++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static uint64_t first_unfinished_batch(void) {
    uint64_t first = split.next_batch;
    for (unsigned i = 0; i < split.worker_count; i++) first = MIN(first, split.workers[i].batch);
    return first;
}

static int compare_batches(const void *left, const void *right) {
    const uint64_t a = ((const BatchLog *)left)->batch, b = ((const BatchLog *)right)->batch;
    return (a > b) - (a < b);
}

// Makes the atomics of the batches before `end`. The workers go on meanwhile.
static void replay_logs(uint64_t end) {
    BatchLogs due = {0};
    size_t left = 0, bytes = 0;
    FOR_EACH (log, split.logs) {
        if (log->batch < end)
            LIST_PUSH(due, *log);
        else
            split.logs.items[left++] = *log;
    }
    split.logs.count = left;
    pthread_mutex_unlock(&lock);
    if (due.count) qsort(due.items, due.count, sizeof(BatchLog), compare_batches);
    FOR_EACH (log, due) {
        late_atomics_finish(log->log, !has_failed);
        bytes += log->bytes;
    }
    LIST_FREE(due);
    pthread_mutex_lock(&lock);
    if (split.logged_bytes > MOST_LOGGED_BYTES) pthread_cond_broadcast(&for_workers);
    split.logged_bytes -= bytes;
    split.replayed = end;
}

static void take_pause(void) {
    split.launch->finished_blocks += split.finished_blocks;
    const uint64_t uncertain = split.finished_blocks;
    pthread_mutex_unlock(&lock);
    at_next_pause();
    pthread_mutex_lock(&lock);
    split.launch->finished_blocks -= uncertain;
}

static void oversee(unsigned started) {
    pthread_mutex_lock(&lock);
    split.working -= split.worker_count - started;
    while (split.working) {
        if (at_next_pause)
            take_pause();
        else if (split.logs.count && first_unfinished_batch() > split.replayed)
            replay_logs(first_unfinished_batch());
        else
            pthread_cond_wait(&for_launcher, &lock);
    }
    replay_logs(NO_BATCH);
    if (!started) {
        split.result.failure = "no thread could be started";
        has_failed = true;
    }
    split.is_decided = true;
    pthread_cond_broadcast(&for_workers);
    pthread_mutex_unlock(&lock);
    for (unsigned i = 0; i < started; i++) pthread_join(split.workers[i].thread, NULL);
}

SplitResult run_on_cores(Launch *launch, uint64_t batch_blocks, unsigned workers) {
    const uint64_t blocks = extent_volume(launch->grid);
    const size_t bytes = workers * sizeof(Worker);
    Worker *all = aligned_alloc(_Alignof(Worker), bytes);
    if (!all) heap_exhausted();
    split = (struct Split){launch,
                           memset(all, 0, bytes),
                           workers,
                           batch_blocks,
                           round_up(blocks - launch->next_block, batch_blocks) / batch_blocks,
                           .working = workers};
    has_failed = false;
    SavedSums *sums = late_sums_save();
    claims_split_starts(launch, workers);
    NOTIFY(split_starts, launch);
    split.turn = find_turn(0);

    *observers_end++ = claims_observer;
    oversee(start_workers());
    observers_end--;

    split.result.may_succeed_now = claims_split_ends();
    late_atomics_split_ends();
    late_sums_settle(sums, has_failed);
    NOTIFY(split_ends, launch, !has_failed);
    if (!has_failed) launch->next_block = launch->finished_blocks = blocks;
    LIST_FREE(split.turns);
    LIST_FREE(split.logs);
    free(all);
    return split.result;
}
