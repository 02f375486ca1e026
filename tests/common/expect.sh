# shellcheck shell=sh
# Sourced by the shell tests here: a scratch folder, and a way to state what a command does.
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1

# expect STATUS TEXT COMMAND...: it exits with STATUS, and prints TEXT on stdout or stderr.
expect() {
    wanted=$1 text=$2
    shift 2
    "$@" >out 2>err
    status=$?
    [ "$status" -eq "$wanted" ] && { [ -z "$text" ] || grep -qF -e "$text" out err; } && return
    echo "FAILED: $*: expected status $wanted and \"$text\", got status $status and:"
    cat out err
    exit 1
}
