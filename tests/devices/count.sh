#!/usr/bin/env bash
# What a program for several devices is told when it gets fewer.
#
#   count.sh PROGRAM
set -euo pipefail
program=$1
unset WORKBOOK_SIM_DEVICES

# expect STATUS PATTERN CASE [SETTING]
expect() {
    local status=0 said
    said=$(env "${@:4}" "$program" "$3" 2>&1) || status=$?
    [[ $status = "$1" && $said =~ $2 ]] && return
    echo "$3 ${*:4}: expected status $1 and \"$2\", and got $status: $said"
    exit 1
}

expect 77 'needs at least 2 devices.*--devices 2' each_has_its_own_memory
expect 1 'the only one is 0.*--devices 2' each_has_its_own_memory WORKBOOK_SIM_DEVICES=1
expect 3 'counted one device.*--devices 2' each_thread_has_a_current_device
expect 2 'from 1 to 8, not "9"' each_has_its_own_memory WORKBOOK_SIM_DEVICES=9
expect 2 'from 1 to 8, not "two"' each_has_its_own_memory WORKBOOK_SIM_DEVICES=two
expect 0 'the 3 devices.*450 GB/s, which has not been measured' peers_copy_faster \
    WORKBOOK_SIM_DEVICES=3 WORKBOOK_SIM_CARD=h100
