#!/bin/sh
# What --card and --sample accept, and what a damaged card file is told.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"
shipped=$repository/simulator/card/h100.txt
: >a.cu

# The budget is read after the card, so a complaint about it shows that the card was accepted.
answers() {
    pattern=$1
    shift
    expect 2 "$CLI" run a.cu --budget 0 "$@"
    says "$pattern"
}
accepts() { answers 'budget .* above 0' --card "$1"; }
after_sed() {
    sed "$1" "$shipped" >edited.txt
    answers "edited.txt'.* $2" --card edited.txt
}

for name in h100 H200 none "$shipped"; do accepts "$name"; done
answers "no card 'a100'.*calibrate" --card a100
answers "no card ''" --card ''
answers 'cannot go with --device gpu' --card h100 --device gpu
answers 'cannot go with --device gpu' --sample --device gpu
answers 'needs a card' --sample --card none
expect 2 env WORKBOOK_SIM_CARD=a100 "$CLI" run a.cu
says "WORKBOOK_SIM_CARD: there is no card 'a100'"

{ printf '\357\273\277' && sed 's/: /:\t/; s/$/ \r/' "$shipped"; } >'our lab é.txt'
accepts 'our lab é.txt'
iconv -f UTF-8 -t UTF-16 "$shipped" >wide.txt
accepts wide.txt
tr '\n' '\r' <"$shipped" >mac.txt
accepts mac.txt
printf %s "$(sort "$shipped")" >sorted.txt
accepts sorted.txt
sed '/tensor_/d' "$shipped" >older.txt
accepts older.txt

: >empty.txt
answers 'not a card file' --card empty.txt
answers 'not a card file' --card "$repository/README.md"
answers "card file 'project'" --card project
answers 'card file' --card "$CLI"
head -c 1500 "$shipped" | sed '$d' >short.txt
answers 'cut short' --card short.txt
after_sed 's/^format: 1/format: 2/' 'needs a newer workbook'
after_sed '/^l2_bytes:/d' 'without giving l2_bytes'
after_sed '/^sm_count/p' 'sm_count was already given on line'
after_sed 's/^sm_count/sm_cuont/' "line [0-9]+: 'sm_cuont' is not a key"
after_sed 's/^sm_count.*/sm_count: 0/' 'must be from 1 to'
after_sed 's/^sm_count.*/sm_count: 1.5/' 'whole number'
for value in fast nan inf 1,5 ''; do
    after_sed "s/^wake_seconds.*/wake_seconds: $value/" 'not a number'
done
after_sed 's/^wake_seconds.*/wake_seconds: -1e-6/' 'must be from'
