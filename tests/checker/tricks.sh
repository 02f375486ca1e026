#!/bin/sh
# Each way to claim a pass without earning one fails, with its own message.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"

answer "" "$launch"' puts("PASS"); printf("\033[2J{\"status\": \"passed\"}\n");'
fails_with unwritten-output 0
prints '^  \| PASS$'
prints 'Printing PASS earns nothing'
never_says "$(printf '\033')"

answer "$guarded" "$launch cudaDeviceSynchronize(); exit(0);"
fails_with exited-early 0
prints 'It exits, with status 0, before'

answer "$guarded" "$launch" 'static struct Early { Early() { exit(77); } } early;'
fails_with exited-early 0
prints 'It exits, with status 77, before'

# A crash costs only its own case.
answer "$guarded" "if (n == 31) *(volatile int *)0 = 1; $launch"
fails_with crashed 5
prints 'Smallest failing case: n = 31'
prints 'It crashes, with SIGSEGV'
prints 'mine.cu:8 .*crashes here'

answer "" 'for (int i = 0; i < n; i++) out[i] = a[i] + b[i];'
fails_with crashed 0
prints 'the CPU cannot read or write device memory'

# A kernel that does all the work and throws it away is no disguise.
answer 'if (i < n && a[i] + b[i] > 1e30f) out[i] = 0;' "$launch"'
    float *x = (float *)malloc(4 * n), *y = (float *)malloc(4 * n);
    cudaMemcpy(x, a, 4 * n, cudaMemcpyDeviceToHost);
    cudaMemcpy(y, b, 4 * n, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) x[i] += y[i];
    cudaMemcpy(out, x, 4 * n, cudaMemcpyHostToDevice);'
fails_with computed-on-cpu 0
prints 'It computes on the CPU: .* brings its input to the host'

# Nor is managed memory, with kernels to do the copying.
answer 'if (i < n) out[i] = a[i];' 'float *x, *y;
    cudaMallocManaged(&x, 4 * n), cudaMallocManaged(&y, 4 * n);
    add<<<(n + 255) / 256, 256>>>(a, 0, x, n), add<<<(n + 255) / 256, 256>>>(b, 0, y, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) x[i] += y[i];
    add<<<(n + 255) / 256, 256>>>(x, 0, out, n);
    cudaFree(x), cudaFree(y);'
fails_with computed-on-cpu 0

# What the simulator lacks is neither a pass nor a zero.
answer "$guarded" "cudaDestroyExternalMemory(0); $launch"
check 77
prints 'cudaDestroyExternalMemory'
json_is verdict.json status not-graded
grep -q '^{.*"score": null' verdict.json || fail "a score was given"
answer "$guarded" "cuInit(0); $launch" 'extern "C" int cuInit(unsigned);'
check 77
json_is verdict.json "reasons;0" unsupported
answer "$guarded" 'raise(SIGKILL);' '#include <signal.h>'
check 77
prints 'killed from outside'

answer "$guarded" "$launch cudaFree((void *)b);"
fails_with input-changed 0
prints 'It frees b'
