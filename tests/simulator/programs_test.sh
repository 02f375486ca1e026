#!/usr/bin/env bash
# What only a whole program shows: damaged device code, bad settings, libraries, odd source files.
set -u
simcc=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
failures=0

# expect STATUS TEXT COMMAND...
expect() {
    local status=$1 text=$2
    shift 2
    "$@" >log 2>&1
    local got=$?
    [ $got = "$status" ] && grep -qF -- "$text" log && return
    echo "FAILED: $* should exit $status and say \"$text\", but exits $got:"
    cat log
    failures=$((failures + 1))
}

mkdir 'née ici'
printf '\xef\xbb\xbf__global__ void poke(int *p) { p[1] = 1; } // caf\xe9\r\n' >'née ici/é 1.cu'
printf 'int main(void) { int *p; cudaMalloc(&p, 4); poke<<<1, 1>>>(p); cudaFree(p); }\r\n' >>'née ici/é 1.cu'
"$simcc" -o poke 'née ici/é 1.cu' || exit 1
expect 1 'é 1.cu:1  __global__ void poke(int *p) { p[1] = 1; }  ' env WORKBOOK_SIM_REPORT=report.json ./poke
expect 0 'née ici/é 1.cu"' cat report.json

expect 2 'WORKBOOK_SIM_BUDGET must be a whole number' env WORKBOOK_SIM_BUDGET=1e6 ./poke
expect 1 'cannot write the report' env WORKBOOK_SIM_REPORT=absent/report.json ./poke

LC_ALL=C sed 's/\.address_size 64/.address_size 6?/' poke >damaged
chmod +x damaged
expect 77 "expected 64, not '6'" env WORKBOOK_SIM_REPORT=report.json ./damaged
expect 0 '"invalid-ptx"' cat report.json

printf 'int cufftCreate(void *);\nint main(void) {\n    return cufftCreate(0);\n}\n' >library.c
expect 77 'does not have cufftCreate(), which' "$simcc" -o library library.c
expect 77 'library.c:3' "$simcc" -o library library.c
printf 'int missing(void);\nint main(void) { return missing(); }\n' >unlinked.c
expect 1 'missing' "$simcc" -o unlinked unlinked.c
expect 2 'cannot read absent.cu' "$simcc" -o absent absent.cu

echo '__global__ void big(int *p) { __shared__ int s[60000]; s[p[0]] = 1; p[1] = s[p[2]]; }' >big.cu
expect 1 'too much shared data' "$simcc" -o big big.cu

cat >lines.cu <<'EOF'
// The simulator has functions of these names too.
extern "C" void broadcast(void) { abort(); }
extern "C" void resolve_access(void) { abort(); }
__global__ void gather(float *p) {
    float value = p[64 + 2 * threadIdx.x];
    p[threadIdx.x] = value;
}
int main(void) {
    float *p, one = 1;
    cudaMalloc(&p, 512);
    cudaMemset(p, 0, 512);
    cudaMemcpy(p, &one, sizeof one, cudaMemcpyHostToDevice);
    gather<<<1, 32>>>(p);
    return cudaFree(p);
}
EOF
"$simcc" -o lines lines.cu && WORKBOOK_SIM_REPORT=report.json ./lines || exit 1
expect 0 '"line": 5, "counters": {"global_load_requests": 1, "global_load_sectors": 8,' cat report.json
expect 0 '"line": 6, "counters": {"global_store_requests": 1, "global_store_sectors": 4,' cat report.json
expect 0 '"bytes_host_to_device": 4,' cat report.json
exit $((failures > 0))
