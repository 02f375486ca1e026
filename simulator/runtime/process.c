// The start and the end of a simulated program, whether it returns, exits or crashes.
#include "default_card.h"
#include "observers/checks/causes.h"
#include "observers/list.h"
#include "runtime/core_settings.h"
#include "runtime/device_choice.h"
#include "runtime/long_runs.h"
#include "runtime/queue.h"
#include "runtime/repeat_settings.h"
#include "runtime/timeline/timeline.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 1 << 20, SECONDS_TO_REPORT_A_CRASH = 10, NEAR_ON_STACK = 1 << 16 };

// A GPU would drop this work. It is run all the same, unheard, for the sake of its findings.
static void finish_queued_work(bool has_succeeded) {
    const StreamOp *op =
        context_error() ? NULL
                        : earliest_queued(~(1U << OP_EVENT | 1U << OP_ALLOCATE | 1U << OP_FREE));
    Finding *finding =
        op && has_succeeded ? finding_start("unfinished-work", SEVERITY_WARNING, 0) : NULL;
    if (finding) {
        finding_title(finding, "the program ends with work still queued");
        finding_at(finding, host_line(op->site), "queues %s%s, and nothing waits for it", op->name,
                   op->kind == OP_LAUNCH ? "()" : "");
        finding_advise(finding, 5,
                       "Call cudaDeviceSynchronize() before the end, or the work and what it "
                       "prints may be lost.");
        finding_publish(finding);
    }
    tasks_detach_from_program();
    run_until(NULL);
}

static void on_program_exit(int status, void *unused) {
    (void)unused;
    LOCKED;
    if (!outer_call) finish_queued_work(status == 0);
    findings_release();
    if (status == 0 && !findings_count(SEVERITY_ERROR))
        checks_leaks(); // a failing program may well skip its frees
    if (status != 0) checks_unexplained_failure();
    int final_status = conclude(explain_want_of_devices(status, latest_serial()));
    if (final_status != status) _exit(final_status);
}

static uintptr_t interrupted_address(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return context->uc_mcontext.pc;
#else
    return (void)context, 0;
#endif
}

static uintptr_t stack_pointer(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    return context->uc_mcontext.sp;
#else
    return (void)context, UINTPTR_MAX;
#endif
}

// The size of the stack, if the fault came of using it up, or else 0.
static size_t overflowed_stack(uintptr_t address, const ucontext_t *context) {
    pthread_attr_t attributes;
    void *bottom = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    const uintptr_t end = (uintptr_t)bottom + NEAR_ON_STACK, reached = stack_pointer(context);
    return reached < end && address < end && address + NEAR_ON_STACK >= reached ? size : 0;
}

static void report_stack_overflow(HostSite *site, size_t stack_bytes) {
    Finding *finding = finding_start("host-crash", SEVERITY_ERROR, 0);
    if (!finding) return;
    const HostObject largest = host_largest_local(site);
    HostSite *recursion = host_recursive_call(site);
    finding_title(finding, "the host program overflows its stack");
    finding_at(finding, host_line(recursion ? recursion : site),
               "needs more than the stack's %.0f MiB", (double)stack_bytes / (1 << 20));
    if (largest.size >= NEAR_ON_STACK) finding_host_object(finding, &largest);
    finding_advise(finding, 0, "%s",
                   recursion ? "Check that the recursion ends. If it does, make it a loop."
                             : "Local arrays live on the stack. Get large ones from malloc(), or "
                               "make them static.");
    finding_publish(finding);
}

static void report_crash(int number, HostSite *site) {
    Finding *finding = finding_start("host-crash", SEVERITY_ERROR, 0);
    if (!finding) return;
    finding_title(finding, "the host program crashes: %s", strsignal(number));
    finding_at(finding, host_line(site), "crashes here");
    finding_advise(finding, 0,
                   "Check the pointers, indexes and sizes on this line, and that the calls which "
                   "made them succeeded.");
    finding_publish(finding);
}

// None of this is safe in a signal handler, but the program is over either way, and the alarm ends
// it. NOLINTBEGIN(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)
static void on_fatal_signal(int number, siginfo_t *details, void *context) {
    signal(SIGALRM, SIG_DFL);
    alarm(SECONDS_TO_REPORT_A_CRASH);
    api_enter(__func__, context);
    if (details->si_code > 0) { // from a fault, rather than from kill() or abort()
        HostSite *site = host_site_interrupted(interrupted_address(context));
        const uintptr_t address = (uintptr_t)details->si_addr;
        const size_t stack_bytes = number == SIGSEGV ? overflowed_stack(address, context) : 0;
        if (stack_bytes)
            report_stack_overflow(site, stack_bytes);
        else if (number == SIGSEGV && checks_host_fault(address, site))
            end_program(1);
        else
            report_crash(number, site);
    }
    conclude(1);
    raise(number);
}
// NOLINTEND(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)

// A program may bring its own: see toolkit/default_card.c.
extern const char workbook_sim_default_card[] __attribute__((weak, visibility("default")));

__attribute__((constructor)) static void on_program_start(void) {
    static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char signal_stack[SIGNAL_STACK_BYTES];
    card_choose(workbook_sim_default_card ? workbook_sim_default_card : DEFAULT_CARD);
    cores_choose();
    devices_choose();
    repeats_choose();
    observers_install();
    report_install();
    long_runs_install();
    timeline_install();
    on_exit(on_program_exit, NULL);
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) sigaction(fatal_signals[i], &action, NULL);
}
