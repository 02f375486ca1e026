#!/usr/bin/env bash
# Times three kernels on the simulator, at two sizes, and on Oclgrind with its race check.
# Prints the table of docs/simulator.md. Needs: apt-get install oclgrind ocl-icd-opencl-dev
set -euo pipefail
cd "$(dirname "$0")"
command -v oclgrind >/dev/null || {
    echo "This needs Oclgrind: sudo apt-get install oclgrind ocl-icd-opencl-dev" >&2
    exit 77
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

../../workbook run speed.cu --device sim >"$scratch/ours"
../../workbook run speed.cu --device sim -DTEN_TIMES >"$scratch/larger"
cc -O2 speed_opencl.c -lOpenCL -o "$scratch/opencl"
oclgrind --data-races --num-threads 1 "$scratch/opencl" >"$scratch/oclgrind"

echo '| Kernel | Simulator | Times a scalar loop | Oclgrind | Times faster | Time per element at ten times the work |'
echo '|---|---|---|---|---|---|'
paste -d ' ' "$scratch/ours" "$scratch/larger" "$scratch/oclgrind" | awk '
    $1 == "memory" { printf "\nPeak memory: %d MiB with %d on the device, and %d with %d.\n", $2, $3, $5, $6; next }
    {
        work = $1 == "matmul" ? (544 / 256) ^ 3 : 10
        printf "| %s | %.0f ms | %.0f | %.1f s | %.0f | %.2f |\n", $1, 1000 * $2, $4, $10, $10 / $2, $6 / $2 / work
    }'
