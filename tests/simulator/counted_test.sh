#!/usr/bin/env bash
# The counters that work through counted() are exactly those in the tables of docs/simulator.md.
#
#   counted_test.sh PROGRAM PAGE
set -euo pipefail
working=$(WORKBOOK_SIM_DEVICES=2 "$1" | sort)
documented=$(sed -n '/^## Counters/,/^## /p' "$2" | cut -s -d '|' -f 2 | grep -F '`' | grep -oE '[a-z0-9_]+' | sort)
[ -n "$documented" ]
diff <(echo "$documented") <(echo "$working")
