# shellcheck shell=bash
# For the tests that run a program's cases under different values of one setting. Source it with
# PROGRAM and the setting's name: `cores` stands for WORKBOOK_SIM_CORES, whose log says "cores: ".
program=$1 setting=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failures=0

fail() {
    echo "FAILED: $*"
    failures=$((failures + 1))
}

# run CASE VALUE: leaves all that must not depend on VALUE in $scratch/VALUE, and stderr in $scratch/log.
run() {
    local status=0 variable=WORKBOOK_SIM_${setting^^}
    env "$variable=$2" "${variable}_LOG=1" "WORKBOOK_SIM_REPORT=$scratch/report" \
        "$program" "$1" >"$scratch/$2" 2>"$scratch/log" || status=$?
    echo "status $status" | cat - "$scratch/report" "$scratch/log" | grep -v "^$setting: " >>"$scratch/$2"
}
