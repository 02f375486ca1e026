#!/usr/bin/env bash
# Times kernels on one core of the simulator, at two sizes, and on Oclgrind with its race check.
# Prints the table of docs/simulator.md. Needs: apt-get install oclgrind ocl-icd-opencl-dev
set -euo pipefail
cd "$(dirname "$0")"
command -v oclgrind >/dev/null || {
    echo "This needs Oclgrind: sudo apt-get install oclgrind ocl-icd-opencl-dev" >&2
    exit 77
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# simulate REPEATS [OPTION...]
simulate() {
    WORKBOOK_SIM_CORES=1 WORKBOOK_SIM_REPEATS=$1 ../../workbook run speed.cu --device sim --card none "${@:2}"
}
simulate 0 >"$scratch/ours"
simulate 0 -DTEN_TIMES >"$scratch/larger"
simulate 1 >"$scratch/repeated"
cc -O2 speed_opencl.c -lOpenCL -lm -o "$scratch/opencl"
oclgrind --data-races --num-threads 1 "$scratch/opencl" >"$scratch/oclgrind"

echo '| Kernel | Simulator | Times a scalar loop | Oclgrind | Times faster | Time per element at ten times the work | A repeat |'
echo '|---|---|---|---|---|---|---|'
paste -d ' ' "$scratch/ours" "$scratch/larger" "$scratch/oclgrind" "$scratch/repeated" | awk '
    $1 == "memory" { printf "\nPeak memory: %d MiB with %d on the device, and %d with %d.\n", $2, $3, $5, $6; next }
    {
        work = $1 == "matmul" ? (544 / 256) ^ 3 : 10
        printf "| %s | %.0f ms | %.0f | %.1f s | %.0f | %.2f | %.3f ms |\n", $1, 1000 * $2, $4, $10, $10 / $2, $6 / $2 / work, 1000 * $14
    }'
