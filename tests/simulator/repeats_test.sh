#!/usr/bin/env bash
# Each case gives the same output, findings, status and report whether or not repeats are run.
#
#   repeats_test.sh PROGRAM SOURCE
set -euo pipefail
# shellcheck source=setting.sh
. "$(dirname "$0")/setting.sh" "$1" repeats
cases=0

# compare CASE [VARIABLE=VALUE...]
compare() (
    name=$1
    shift
    export "${@?}"
    run "$name" 0
    run "$name" 1
    diff "$scratch/0" "$scratch/1"
)

expected='' finding=''
while read -r line; do
    [[ $line =~ ^//\ launches:\ (.+) ]] && expected=${BASH_REMATCH[1]// /}
    [[ $line =~ ^//\ finding:\ (.+) ]] && finding=${BASH_REMATCH[1]}
    [[ $line =~ ^CASE\((.+)\) ]] || continue
    name=${BASH_REMATCH[1]}
    compare "$name" WORKBOOK_SIM_CARD=none WORKBOOK_SIM_CORES=3 WORKBOOK_SIM_CORES_EAGER=1 ||
        fail "$name differs on several cores"
    compare "$name" WORKBOOK_SIM_CARD=h100 WORKBOOK_SIM_CORES=1 || fail "$name differs"
    launches=$(sed -n 's/^repeats: .* runs$/R/p; s/^repeats: .* is repeated$/-/p' "$scratch/log" | tr -d '\n')
    [ "$launches" = "$expected" ] || fail "$name has the launches $launches, and not $expected"
    found=$(grep -E '^(error|warning): ' "$scratch/log" || true)
    if [ "$finding" ]; then
        [[ $found = *"$finding"* ]] || fail "$name does not find \"$finding\", but: $found"
    else
        [[ ! $found && $(<"$scratch/1") = *'status 0'* ]] || fail "$name is not clean: $found"
    fi
    expected='' finding='' cases=$((cases + 1))
done <"$2"
((cases)) || fail "there are no cases"

compare overrun WORKBOOK_SIM_CHECKS=bounds || fail "overrun differs with only bounds checked"
grep -q 'is repeated' "$scratch/log" || fail "nothing is repeated with only bounds checked"
WORKBOOK_SIM_TRACE=$scratch/trace run same_launch 1
if grep 'is repeated' "$scratch/log"; then fail "the trace misses a launch"; fi

run same_launch often
[[ $(<"$scratch/often") = *'status 2'*'WORKBOOK_SIM_REPEATS must be'* ]] || fail "a bad value is accepted"
((failures == 0))
