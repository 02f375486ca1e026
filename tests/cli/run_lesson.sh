#!/bin/sh
# ./workbook run LESSON: what gets built, exit statuses, the report, and commands at once.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"
export CUDACXX="$here/mocks/nvcc"
plain='gpu sm=86 debug=0 tile=0'

expect 0 "$CLI"
prints 'Start with lesson 01'

# Several commands find the tree missing at once.
pids=""
for i in 1 2 3 4; do
    "$CLI" run 1 >"out$i" 2>"err$i" &
    pids="$pids $!"
done
for pid in $pids; do expect 0 wait "$pid"; done
[ "$(cat out1 out2 out3 out4 | uniq)" = "$plain" ] || fail "a run printed something else"
[ "$(cat err1 err2 err3 err4 | grep -c configuring)" = 1 ] || fail "not configured exactly once"
[ ! -e build/gpu/bin/02_counts ] || fail "a lesson was built that nobody asked for"

for name in 1 01 first_kernel first-kernel 01_first_kernel project/lessons/01_first_kernel/; do
    expect 0 "$CLI" run $name
    prints_only "$plain"
    says 'using the GPU \(Mock card 0\)'
    never_says 'building|configuring'
done
expect 0 "$CLI"
prints 'Next is lesson 02'

expect 0 "$CLI" run 1 --debug
prints_only 'gpu sm=86 debug=1 tile=0'
for tile in 16 32; do
    expect 0 "$CLI" run 1 -DTILE=$tile
    prints_only "gpu sm=86 debug=0 tile=$tile"
done
expect 0 env MOCK_ARCHITECTURE=90 "$CLI" run 1
prints_only 'gpu sm=90 debug=0 tile=0'
mv build moved
export WORKBOOK_BUILD_DIR="$work/moved"
expect 0 "$CLI" run 1
prints_only "$plain"

echo typed | expect 0 "$CLI" run 1 -- cat
prints '^typed$'
for status in 1 2 77; do expect $status "$CLI" run 1 -- "exit $status"; done
expect 1 "$CLI" run 1 -- 'exit 3'
says 'exited with status 3'

echo stale >r.json
expect 0 "$CLI" run 1 --report r.json
json_is r.json device gpu
json_is r.json findings '[]'
expect 1 "$CLI" run 1 --report r.json -- 'kill -SEGV $$'
says SIGSEGV
json_is r.json 'findings;0;kind' crash
expect 2 "$CLI" run 99 --report r.json
json_is r.json 'findings;0;kind' not-run

# Stopping the command stops the program, and leaves a report.
has_ended() { ! grep -qs '^State:.*[RS] ' "/proc/$(cat pid)/status"; }
for signal in TERM:143 KILL:137; do
    rm -f pid && echo stale >r.json
    "$CLI" run 1 --report r.json -- 'echo $$ >pid; exec sleep 100' >out 2>err &
    command=$!
    eventually test -s pid
    kill -s "${signal%:*}" $command
    expect "${signal#*:}" wait $command
    eventually has_ended
    json_is r.json 'findings;0;severity' error
done

if [ "$HAS_SIMULATOR" = 1 ]; then
    expect 0 "$CLI" run counts
    prints '/sim/bin/02_counts$'
    [ -x "$(cat out)" ] || fail "the twin was not built"
    [ ! -e moved/sim/bin/01_first_kernel ] || fail "a lesson without counts got a twin"
    expect 0 env MOCK_INIT_ERROR=34 "$CLI" run 1 --budget 1e3 -- 'printenv WORKBOOK_SIM_BUDGET'
    says 'using the simulator, because no NVIDIA driver'
    prints '^sim '
    prints '^1000$'
    # shellcheck disable=SC2016 # for the lesson's shell
    expect 1 "$CLI" run 1 --device sim --report r.json -- 'echo { >"$WORKBOOK_SIM_REPORT"; kill -9 $$'
    says SIGKILL
    json_is r.json 'findings;0;kind' crash
else
    expect 0 "$CLI" run counts
    prints_only 'no twin'
    expect 77 "$CLI" run 1 --device sim
    says Jansson
fi

echo '#error broken on purpose' >>project/lessons/01_first_kernel/main.c
expect 1 "$CLI" run 1 --report r.json
says 'broken on purpose'
prints_only ""
json_is r.json 'findings;0;kind' build-failed
