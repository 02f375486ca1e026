#!/usr/bin/env bash
# Times each kernel of cores.cu on one core and on all, with every check on, and prints the table of
# docs/cores.md. Fails if the two give different results.
#
#   run.sh [PROGRAM]     PROGRAM is cores.cu, if it has been built for the simulator already
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
program=${1:-}
if [ -z "$program" ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    program=$scratch/cores
    "$here/../../workbook" with nvcc "$here/cores.cu" -o "$program"
fi
cores=${WORKBOOK_SIM_CORES:-$(nproc)}
export WORKBOOK_SIM_PROGRESS=0

# cells KERNEL CARD. The run that is not counted lets ptxas compile the kernel for the card.
cells() {
    local one all one_hash all_hash
    export WORKBOOK_SIM_CARD=$2
    WORKBOOK_SIM_CORES=$cores "$program" "$1" >/dev/null 2>&1
    read -r all all_hash < <(WORKBOOK_SIM_CORES=$cores "$program" "$1" 2>/dev/null)
    read -r one one_hash < <(WORKBOOK_SIM_CORES=1 "$program" "$1" 2>/dev/null)
    [ "$one_hash" = "$all_hash" ] || {
        echo "$1 gives another result on $cores cores" >&2
        exit 1
    }
    awk "BEGIN { printf \" %.2f s | %.3f s | %.1f |\", $one, $all, $one / $all }"
}

echo "| Kernel | No card: 1 core | $cores cores | Times faster | H100: 1 core | $cores cores | Times faster |"
echo '|---|---|---|---|---|---|---|'
for kernel in ${KERNELS:-$("$program")}; do
    printf '| %s |' "$kernel"
    cells "$kernel" none
    cells "$kernel" h100
    echo
done
