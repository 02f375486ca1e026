#!/bin/sh
# Prints the simulator's prediction for each row of times.cu beside what an H100 took, and then the
# errors of each family. It fails if a family's mean error is above 25%.
#
#   benchmarks/cooperation/compare.sh build/sim/bin/workbook-simcc
#
# h100.tsv is the output of `nvcc -arch=compute_80 -code=sm_90 -rdc=true times.cu` on an H100 80GB
# HBM3, with CUDA 13.0.
set -eu
simcc=${1:?usage: compare.sh WORKBOOK_SIMCC}
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"$simcc" -o "$scratch/times" "$here/times.cu" -- -rdc=true
WORKBOOK_SIM_CARD=h100 WORKBOOK_SIM_SAMPLE=1 "$scratch/times" once >"$scratch/predicted.tsv"
paste "$here/h100.tsv" "$scratch/predicted.tsv" | awk -F '\t' '
    NR == 1 { print "case\ta\tb\tmeasured\tpredicted"; next }
    $1 != $5 || $2 != $6 || $3 != $7 { print "the rows differ at line " NR; failed = 1; exit }
    {
        print $1 "\t" $2 "\t" $3 "\t" $4 "\t" $8
        family = $1 ~ /^(block_barriers|pipeline)$/ ? 1 : $1 ~ /^(grid_barriers|smooth)$/ ? 2 : 3
        error = 100 * ($8 > $4 ? $8 - $4 : $4 - $8) / $4
        rows[family]++
        sum[family] += error
        if (error > worst[family]) worst[family] = error
    }
    END {
        if (failed) exit 1
        split("mbarriers,grid barriers,child launches", names, ",")
        for (i = 1; i <= 3; i++) {
            printf "%s: %d rows, mean error %.0f%%, worst %.0f%%\n", names[i], rows[i], sum[i] / rows[i], worst[i]
            failed += sum[i] > 25 * rows[i]
        }
        exit failed > 0
    }'
