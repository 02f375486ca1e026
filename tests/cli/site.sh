#!/bin/sh
# The site has every lesson, in order, and shows GitHub's Markdown as GitHub does.
# shellcheck source=helpers.sh
. "$(dirname "$0")/helpers.sh"
command -v doxygen >/dev/null || skip "Doxygen is not installed"

mkdir -p project/docs project/common project/kernels
echo '# Front' >project/README.md
printf '# Manual page\n\n## Some topic\n' >project/docs/a-page.md
echo '<svg/>' >project/lessons/02_counts/plot.svg
cat >>project/lessons/02_counts/README.md <<'END'

See [`a`](../../docs/a-page.md#some-topic), [back](../01_first_kernel/) and "`printf("%d\n")`".
Take --size or 5% of <!--gpu size-->7<!--/--> from a@b. ![Plot](plot.svg)

| Left | Right |
|---|--:|
| `a\|b` | 2 |

<details><summary>Answer</summary>

Folded **away, with
`a*b`**, and 2 * 3.

</details>
END
expect 0 cmake -DDOXYGEN=doxygen "-DROOT=$work/project" "-DOUT=$work/site" \
    -P "$repository/docs/site/Build.cmake"
never_says 'warning|error'
[ -f site/html/files/lessons/02_counts/plot.svg ] || fail "the picture was not copied"
expect 0 cat site/html/lessons_02_counts.html
prints 'href="docs_a_page\.html#some-topic"'
prints 'href="lessons_01_first_kernel\.html"'
prints '<code>printf\(&quot;%d&#92;n&quot;\)</code>'
prints 'Take --size or 5% of 7 from a@b\.'
prints 'src="files/lessons/02_counts/plot\.svg"'
prints '<td.*<code>a&#124;b</code>'
prints '<details>.*<summary>'
prints '<b>away, with +<code>a&#42;b</code></b>, and 2 \* 3'
expect 0 cat site/html/docs_a_page.html
prints 'id="some-topic"'

export WORKBOOK_ROOT="$repository"
expect 0 cmake -S "$repository" -B build/host -DWORKBOOK_DEVICE=none
expect 0 "$CLI" docs --out "real site"
prints_only "$work/real site/index.html"
listed=$(grep -o 'href="lessons_[0-9a-z_]*' "real site/lessons.html" | sed 's/.*"lessons_//')
[ "$listed" = "$(cd "$repository/lessons" && printf '%s\n' [0-9]*/README.md | cut -d/ -f1)" ] ||
    fail "the lessons on the site are: $listed"
grep -q amdahl_speedup "real site/amdahl_8h.html" || fail "the reference is missing"
