#!/bin/sh
# Runs the programs that are meant to be correct on a real GPU, optimised and with -G, to show that
# they are. Needs nvcc and a card of compute capability 8.0 or later.
set -eu
cd "$(dirname "$0")"
programs=$(mktemp -d)
trap 'rm -r "$programs"' EXIT

run() {
    program=$programs/$(basename "$1" .cu)$2
    if nvcc -arch=native -DFIXED "$2" -o "$program" "$1" && timeout 60 "$program" >"$program.txt"; then
        echo "ok $1 $2"
    else
        echo "FAILED $1 $2"
        cat "$program.txt"
        return 1
    fi
}

jobs=
for source in correct/*.cu mistakes/*.cu; do
    for flag in -lineinfo -G; do
        run "$source" "$flag" &
        jobs="$jobs $!"
    done
done
failed=0
for job in $jobs; do wait "$job" || failed=1; done
exit "$failed"
