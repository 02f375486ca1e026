#!/bin/sh
# ./workbook test passes only if a test passed and none failed.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"
export CUDACXX="$here/mocks/nvcc"

expect 0 "$CLI" test -- -R 'passes|skips|is_slow'
prints '^1 passed, 0 failed, 1 skipped$'
expect 1 "$CLI" test
prints '^1 passed, 2 failed, 1 skipped$'
expect 1 "$CLI" test -- -R skips
says 'every test was skipped'
expect 1 "$CLI" test -- -R no_such_test
says 'no test ran'
expect 77 env MOCK_INIT_ERROR=34 "$CLI" test --device gpu
