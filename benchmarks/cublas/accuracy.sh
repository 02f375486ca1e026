#!/bin/sh
# Prints the error of cuBLAS's predicted times, on the shapes that shapes.cu timed on an H100.
#
#   benchmarks/cublas/accuracy.sh [BUILD]
#
# To record them again: nvcc -o shapes shapes.cu -lcublas && ./shapes 2 >h100.tsv
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"${1:-build/sim}/bin/workbook-simcc" -o "$scratch/shapes" "$here/shapes.cu"
WORKBOOK_SIM_CARD=h100 WORKBOOK_SIM_SAMPLE=1 "$scratch/shapes" 2 >"$scratch/predicted.tsv"
paste "$here/h100.tsv" "$scratch/predicted.tsv" | awk -F '\t' '
    function add(name) {
        if (!count[name]++ && name != "all") names[++groups] = name
        sum[name] += error
        if (error > worst[name]) worst[name] = error
    }
    $1 != $9 || $2 != $10 { print "The shapes differ on line " NR; exit 1 }
    {
        error = 100 * ($16 > $8 ? $16 - $8 : $8 - $16) / $8
        add($1 ~ /^ge/ ? $1 : "level 1")
        add("all")
    }
    END {
        names[++groups] = "all"
        print "| Routine | Shapes | Mean error | Worst |\n|---|---|---|---|"
        for (i = 1; i <= groups; i++)
            printf "| %s | %d | %.0f%% | %.0f%% |\n", names[i], count[names[i]],
                sum[names[i]] / count[names[i]], worst[names[i]]
    }'
