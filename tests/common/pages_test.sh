#!/bin/sh
# Generated parts of pages follow their sources. Usage: pages_test.sh WORKBOOK_PAGES
pages=$1 here=$(dirname "$0")
# shellcheck source=tests/common/expect.sh
. "$here/expect.sh"
lesson=lessons/00_sample
recording=docs/recorded/00_sample.gpu.tsv
mkdir -p $lesson docs/recorded
cp "$here/00_sample.gpu.tsv" $recording
printf '<!-- headlines -->\n' >docs/results.md
echo 'Plain words.' >$lesson/notes.txt
cat >$lesson/main.c <<'END'
int twice(int x);

// Doubles.
int twice(int x) {
    //! [sum]
    return x + x;
    //! [sum]
}

__global__ void __launch_bounds__(256)
    wrapped(int *x) {
    *x = 7;
}
END
cat >$lesson/README.md <<'END'
# 00 Sample
It reaches <!--gpu ladder/library/rate-->, or <!--gpu ladder/library/rate : ladder/naive/rate--> times.
<!-- code main.c twice -->
Prose that stays.
<!-- code main.c sum -->
old text
<!-- end -->
<!-- code main.c wrapped -->
<!-- code notes.txt -->
<!-- output gpu -->
<!-- plot gpu roof; x=FLOP per byte; line=roof; points=measured; pairs; name=paired -->
<!-- plot gpu ladder; bars=rate -->
<!-- plot gpu roof; x=FLOP per byte; line=roof; points=measured; y=rate; logx; logy; labels -->
<!-- plot gpu streams -->
END

expect 1 "is stale" "$pages" --check . 00_sample
expect 0 "wrote" "$pages" . 00_sample
expect 0 "" "$pages" --check . 00_sample
for text in '-->3,000 GB/s<!--/-->, or' '-->6<!--/--> times.' '// Doubles.' 'Prose that stays.' \
    'at least 90%: not met' '█ copy in   ░ kernel' '(roof.svg)' '__launch_bounds__(256)' '*x = 7;'; do
    expect 0 "$text" cat $lesson/README.md
done
expect 0 "" grep -x 'return x + x;' $lesson/README.md
expect 1 "" grep -E 'old text|//!' $lesson/README.md
expect 0 '```text' grep -B1 'Plain words' $lesson/README.md
second_colour='circle.*#e69f00'
expect 0 "" grep -i "$second_colour" $lesson/roof.svg
expect 1 "" grep -i "$second_colour" $lesson/paired.svg
expect 0 "Test &#60;card&#62;" cat $lesson/ladder.svg
expect 0 "| 2,500 GB/s | library: 3,000 GB/s | 83.3% |" cat docs/results.md

sed -i 's/x + x/2 * x/' $lesson/main.c
expect 1 "README.md is stale" "$pages" --check . 00_sample
sed -i 's/3e+12/4e+12/' $recording
expect 1 "ladder.svg is stale" "$pages" --check . 00_sample
expect 1 "results.md is stale" "$pages" --check .
expect 0 "wrote" "$pages" . 00_sample
expect 0 "-->8<!--/--> times." cat $lesson/README.md

# refused LINE TEXT: a page with LINE is an error that says TEXT, and is left as it was.
refused() {
    echo "$1" | tee before >$lesson/README.md
    expect 1 "$2" "$pages" . 00_sample
    expect 0 "" cmp before $lesson/README.md
}
refused 'A <!--gpu absent-->' 'no "absent"'
refused '<!--gpu size--> leads' 'rewrap'
refused '<!-- code main.c absent -->' 'no function or region'
refused '<!-- plot gpu ladder; bars=absent -->' 'names no column'
refused '<!-- ouptut gpu -->' 'no directive'

echo 'A <!--sim size-->' >$lesson/README.md
expect 1 "no sim run is recorded" "$pages" . 00_sample
expect 0 "(not recorded)" cat $lesson/README.md
expect 1 "no sim run is recorded" "$pages" --check . 00_sample
