// If the signal finds the simulator idle, the handler itself ends the run. Otherwise the tables
// may be half changed, so that waits for the end of the call, or of the running warps' turn.
#include "runtime/interrupt.h"

#include "machine/pause.h"
#include "runtime/api.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { SECONDS_TO_REPORT = 10 };

static _Atomic int caught;
static pid_t reporter;

// This is not safe in a signal handler, but the program is over either way, and the alarm ends it.
// NOLINTBEGIN(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)
static void die_by(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(128 + number); // a container's first process cannot be killed that way
}

static void end_run(void) {
    workers_stop();
    findings_release();
    Finding *finding = finding_start("unfinished", SEVERITY_ERROR, 0);
    if (finding) {
        finding_title(finding, "the run did not finish: %s", strsignal(caught));
        finding_advise(finding, 0, "The findings and counts cover only what ran before that.");
        finding_publish(finding);
    }
    conclude(1);
    die_by(caught);
}

static void on_interrupt(int number) {
    if (getpid() != reporter) die_by(number);
    // One request often comes twice: to the whole group, and passed on by the parent.
    if (!atomic_compare_exchange_strong(&caught, &(int){0}, number)) return;
    signal(SIGALRM, SIG_DFL);
    alarm(SECONDS_TO_REPORT);
    at_next_pause = end_run;
    api_try(end_run);
}
// NOLINTEND(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c)

void interrupts_catch(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    reporter = getpid();
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction before, action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
        if (sigaction(stops[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(stops[i], &action, NULL);
    }
}
