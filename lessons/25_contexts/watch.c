// Linux's ptrace stops a child at each system call, and lets its parent look.
#include "watch.h"

#include <elf.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FAILED = 1, CANNOT_WATCH = 77, SYSTEM_CALL_STOP = SIGTRAP | 0x80, NO_CALL = -1 };

// A harmless system call that CUDA has no use for.
void end_phase(void) {
    getsid(0);
}

// A thread stops on the way into a call and on the way out. Gives the call's number on the way in.
static long call_entered(pid_t thread) {
    struct user_regs_struct registers;
    struct iovec place = {&registers, sizeof registers};
    if (ptrace(PTRACE_GETREGSET, thread, (void *)NT_PRSTATUS, &place) != 0) return NO_CALL;
#if defined(__x86_64__)
    return (long)registers.rax == -ENOSYS ? (long)registers.orig_rax : NO_CALL;
#elif defined(__aarch64__)
    return registers.regs[7] == 0 ? (long)registers.regs[8] : NO_CALL;
#else
#error "CUDA runs on x86-64 and arm64"
#endif
}

// Returns whether the call ends the phase.
static bool count_call(Calls *calls, long call, bool by_main_thread) {
    if (call == NO_CALL) return false;
    if (!by_main_thread)
        calls->helpers++;
    else if (call == SYS_ioctl)
        calls->ioctls++;
    else if (call != SYS_getsid)
        calls->others++;
    return by_main_thread && call == SYS_getsid;
}

static pid_t start_watched(const char *name) {
    fflush(NULL);
    pid_t child = fork();
    if (child != 0) return child;
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) _exit(CANNOT_WATCH);
    execl("/proc/self/exe", "25_contexts", "--child", name, (char *)NULL); // stops as it starts
    _exit(FAILED);
}

int watch_child(const char *name, Calls *calls, int phases) {
    int how = 0, phase = 0;
    pid_t child = start_watched(name);
    if (child < 0 || waitpid(child, &how, 0) < 0) return FAILED;
    if (!WIFSTOPPED(how)) return WIFEXITED(how) ? WEXITSTATUS(how) : FAILED;
    long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL;
    ptrace(PTRACE_SETOPTIONS, child, NULL, (void *)options);
    ptrace(PTRACE_SYSCALL, child, NULL, NULL);

    for (;;) {
        pid_t thread = waitpid(-1, &how, __WALL);
        if (thread < 0 && errno == EINTR) continue;
        if (thread < 0) return FAILED;
        if (!WIFSTOPPED(how)) {
            if (thread != child) continue;
            return WIFEXITED(how) && phase == phases ? WEXITSTATUS(how) : FAILED;
        }
        long cause = WSTOPSIG(how);
        if (cause == SYSTEM_CALL_STOP && phase < phases)
            phase += count_call(&calls[phase], call_entered(thread), thread == child);
        // Watching causes these three stops. Any other is a signal that the child should get.
        bool is_ours = cause == SYSTEM_CALL_STOP || cause == SIGTRAP || cause == SIGSTOP;
        ptrace(PTRACE_SYSCALL, thread, NULL, (void *)(is_ours ? 0 : cause));
    }
}
