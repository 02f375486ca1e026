#!/bin/sh
# ./workbook with make, on the real simulator.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"

expect 2 "$CLI" with
says 'needs a command'
expect 2 "$CLI" with no-such-command
says "cannot start 'no-such-command'"
# shellcheck disable=SC2016 # for the inner shell
expect 5 "$CLI" with -- sh -c 'echo "$@"; exit 5' sh --help -- --device gpu
prints_only '--help -- --device gpu'

# The script's choice of generator stays out, and a ./workbook inside gets the real compilers back.
# shellcheck disable=SC2016 # for the inner shell
expect 0 env -u CC CMAKE_GENERATOR=Ninja WORKBOOK_OWN_GENERATOR= "$CLI" with sh -c \
    '. "$repository/tools/toolchain/find.sh"; leave_with; echo "${CMAKE_GENERATOR:-}${CC:-}$CUDACXX$PATH"'
prints_only "$CUDACXX$PATH"

command -v make >/dev/null || skip "there is no make"
cp "$here"/projects/scaling/* .
expect 0 "$CLI" with make -f Makefile.txt
for program in by_nvcc by_host; do
    expect 0 "./$program"
    prints '^42 on NVIDIA H100.*simulated'
    expect 1 env -C / "$work/$program" early
    says 'main\.cpp:15 +printf'
    says 'scale\.cu:[0-9]+ +(scale<<<|values)'
done
expect 0 env WORKBOOK_SIM_CARD=h200 ./by_host
prints H200
expect 0 ldd plain
never_says workbook_sim

echo 'int cufftCreate(void *); int main(void) { return cufftCreate(0); }' >fft.c
expect 77 "$CLI" with gcc fft.c -lcufft_static
says 'does not have cufftCreate\(\), which .*fft\.c:1 needs'
echo '#include <cufft_absent.h>' >fft.cu
expect 77 "$CLI" with nvcc -c fft.cu
says 'does not have the library that cufft_absent\.h'
expect 255 "$CLI" with nvcc -dlink scale.o
says "Undefined reference to 'factor'"

cat >older.cu <<'END'
#include <stdio.h>
int main() {
    int *value, place = 0;
    cudaMallocManaged(&value, sizeof *value);
    cudaMemAdvise(value, sizeof *value, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
    cudaMemPrefetchAsync(value, sizeof *value, 0);
    cudaThreadSynchronize();
    cudaMemRangeGetAttribute(&place, 4, cudaMemRangeAttributePreferredLocation, value, 4);
    printf("prefers %d\n", place);
    return cudaFree(value);
}
END
expect 0 "$CLI" with nvcc -o older older.cu
expect 0 ./older
prints '^prefers -1$'
