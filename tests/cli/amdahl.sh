#!/bin/sh
# ./workbook amdahl: its answers, each worked out separately, and what it says of bad input.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"

amdahl() { "$CLI" amdahl "$@"; }

for fraction in 0.9 90% .9 "90 %"; do
    expect 0 amdahl --fraction "$fraction" --factor 10
    prints 'speed-up +5\.26$'
    prints 'cap.* 10$'
done
expect 0 amdahl --fraction 100% --factor 4
prints 'speed-up +4$'
prints 'cap.* none$'
expect 0 amdahl --fraction 0 --factor 4
prints 'speed-up +1$'
expect 0 amdahl --fraction 0.5
prints 'factor of 100 +1\.98$'

expect 0 amdahl --fraction 0.9 --target 8
prints 'needed for 8 +36$'
for target in 10 11; do
    expect 0 amdahl --fraction 0.9 --target $target
    prints 'none is enough'
done

# 0.2 s stays, 1.8 s becomes 0.18 s, and 0.1 s and 0.005 s are added.
expect 0 amdahl --fraction 0.9 --factor 10 --target 5 --baseline 2s --transfer 1.2GB \
    --bandwidth 12GB/s --launches 1000 --launch-cost 5us
prints 'time after +485 ms$'
prints 'speed-up +4\.12$'
prints 'cap.* 6\.56$'
prints 'needed for 5 +18\.95$'
expect 0 amdahl --fraction 0.9 --factor 10 --baseline 1ms --launches 1000 --launch-cost 5us
prints 'speed-up +0\.19 \(slower than before\)'

# refuses PATTERN ARGUMENT...
refuses() {
    pattern=$1
    shift
    expect 2 amdahl "$@"
    says "$pattern"
    prints_only ""
}
refuses 'between 0 and 1' --fraction 1.5 --factor 10
refuses 'Did you mean 90%' --fraction 90 --factor 10
refuses 'is negative' --fraction -1 --factor 10
refuses 'decimal point' --fraction 0,9 --factor 10
refuses 'not a number' --fraction nan --factor 10
refuses 'above 0' --fraction 0.9 --factor 0
refuses 'needs --fraction' --factor 10
refuses 'needs --bandwidth' --fraction 0.9 --baseline 1s --transfer 1GB
refuses 'needs --baseline' --fraction 0.9 --launches 1 --launch-cost 5us
refuses 'baseline must be above 0' --fraction 0.9 --baseline 0s
