#!/usr/bin/env bash
# Each case gives the same output, findings, status and report on four cores as on one.
#
#   cores_test.sh PROGRAM SOURCE
set -euo pipefail
# shellcheck source=setting.sh
. "$(dirname "$0")/setting.sh" "$1" cores
cases=0

expected=() is_eager=1
while read -r line; do
    [ "$line" = '// large' ] && is_eager=0
    [[ $line =~ ^//\ log:\ (.+) ]] && expected+=("${BASH_REMATCH[1]}")
    [[ $line =~ ^CASE\((.+)\) ]] || continue
    name=${BASH_REMATCH[1]}
    export WORKBOOK_SIM_CORES_EAGER=$is_eager WORKBOOK_SIM_CARD=h100
    run "$name" 1
    run "$name" 4
    diff "$scratch/1" "$scratch/4" || fail "$name differs on four cores"
    for words in "${expected[@]}"; do
        grep '^cores: ' "$scratch/log" | grep -cF "$words" >/dev/null ||
            fail "$name does not log \"$words\", but: $(cat "$scratch/log")"
    done
    expected=() is_eager=1 cases=$((cases + 1))
done <"$2"
((cases)) || fail "there are no cases"

WORKBOOK_SIM_CORES_EAGER=0 run in_place 4
if grep '^cores: ' "$scratch/log"; then fail "a small launch is split"; fi

for bad in 0 -1 two 1000; do
    status=0
    WORKBOOK_SIM_CORES=$bad "$program" in_place 2>"$scratch/log" || status=$?
    [[ $status = 2 && $(<"$scratch/log") = *'WORKBOOK_SIM_CORES must be'* ]] || fail "$bad cores are accepted"
done
((failures == 0))
