#!/bin/sh
# Records lessons, then rewrites the pages that quote them. The `record` targets call this.
# Usage: record.sh ROOT BIN gpu|sim LESSON...
root=$1 bin=$2 device=$3
shift 3
mkdir -p "$root/docs/recorded" || exit 1
status=0
for lesson; do
    if ! "$bin/$lesson" --record "$root/docs/recorded/$lesson.$device.tsv"; then
        echo "error: $lesson failed, so it was not recorded" >&2
        status=1
    fi
done
"$bin/workbook-pages" "$root" "$@" || status=1
exit "$status"
