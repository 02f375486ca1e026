# Rewrites a page of GitHub Markdown so that Doxygen shows it as GitHub would.
# Run in the checkout, with the variables `path` (of the page) and `id` (its name on the site).

function page_id(file) {
    if (file == "README.md") return "index"
    sub(/(\/README)?\.md$/, "", file)
    gsub(/[^A-Za-z0-9]/, "_", file)
    return file
}

# A link's target as a path from the root of the checkout.
function resolve(target,    parts, count, kept, depth, i, result) {
    count = split(path "/../" target, parts, "/")
    for (i = 1; i <= count; i++) {
        if (parts[i] == "..") depth--
        else if (parts[i] != "." && parts[i] != "") kept[++depth] = parts[i]
    }
    for (i = 1; i <= depth; i++) result = result (i > 1 ? "/" : "") kept[i]
    return result
}

function raw(html) { return "\\htmlonly" html "\\endhtmlonly" }

function escape(string) {
    gsub(/&/, "\\&amp;", string); gsub(/"/, "\\&quot;", string); gsub(/</, "\\&lt;", string)
    return string
}

# Keeps Doxygen from reading commands, links or tags into plain words.
function prose(string) {
    gsub(/[@#%"]|::|--/, "\\\\&", string)
    return string
}

# Doxygen's own code spans lose a %, and end at an apostrophe.
function code(span) {
    gsub(/^`+ ?| ?`+$/, "", span)
    span = escape(span)
    gsub(/\\?\|/, "\\&#124;", span)
    gsub(/\\/, "\\&#92;", span)
    gsub(/\*/, "\\&#42;", span)
    return raw("<code>" span "</code>")
}

function picture(label, target) {
    if (target !~ /^[a-z]+:/) target = "files/" resolve(target)
    return raw("<img class=\"picture\" src=\"" escape(target) "\" alt=\"" escape(label) "\">")
}

# A file that the site does not hold loses its link, and keeps its words.
function link(label, target,    fragment, file) {
    if (target ~ /^[a-z]+:/) return "<a href=\"" target "\">" inline(label) "</a>"
    if (match(target, /#.*/)) {
        fragment = substr(target, RSTART)
        target = substr(target, 1, RSTART - 1)
    }
    file = target == "" ? path : resolve(target)
    if (file ~ /^lessons\/[0-9][^\/]*$/) file = file "/README.md"
    if (file ~ /^(README|docs\/[^\/]*|lessons\/[^\/]*\/README)\.md$/) target = page_id(file) ".html" fragment
    else if (file == "lessons") target = "lessons.html"
    else if (file ~ /^(lessons|docs)\/.*\.(svg|png|tsv|txt|py)$/) target = "files/" file
    else if (file ~ /^(common|kernels|lessons)\/.*\.(c|h|cu|cuh)$/) {
        gsub(/[`"]/, "", label) # a reference's text cannot be styled
        return "@ref " file " \"" label "\""
    } else return inline(label)
    return "<a href=\"" target "\">" inline(label) "</a>"
}

function inline(line,    result, token, middle, label, target) {
    while (match(line, /``([^`]|`[^`])+``|`[^`]+`|<!--([^-]|-[^-]|--[^>])*-->|!?\[[^]]*\]\([^)]*\)|<\/?(details|summary)[^>]*>/)) {
        token = substr(line, RSTART, RLENGTH)
        result = result prose(substr(line, 1, RSTART - 1))
        line = substr(line, RSTART + RLENGTH)
        if (token ~ /^`/) {
            result = result code(token)
        } else if (token ~ /^<[^!]/) {
            result = result raw(token)
        } else if (token !~ /^</) {
            middle = index(token, "](")
            label = substr(token, index(token, "[") + 1, middle - index(token, "[") - 1)
            target = substr(token, middle + 2, length(token) - middle - 2)
            result = result (token ~ /^!/ ? picture(label, target) : link(label, target))
        }
    }
    return result prose(line)
}

# The anchor that GitHub gives a heading.
function slug(heading) {
    sub(/^#+ +/, "", heading)
    heading = tolower(heading)
    gsub(/[^a-z0-9 _-]/, "", heading)
    gsub(/ /, "-", heading)
    return heading
}

# Doxygen's own emphasis cannot span code. An open one carries over to the next line.
function emphasise(line,    result, stars, before, after) {
    while (match(line, /\*\*?/)) {
        stars = RLENGTH == 2 ? "b" : "em"
        result = result substr(line, 1, RSTART - 1)
        before = substr(result, length(result))
        line = substr(line, RSTART + RLENGTH)
        after = substr(line, 1, 1)
        if (is_open[stars] && before ~ /[^ \\]/) {
            result = result "</" stars ">"
            is_open[stars] = 0
        } else if (!is_open[stars] && after ~ /[^ ]/ && before !~ /[A-Za-z0-9\\]/) {
            result = result "<" stars ">"
            is_open[stars] = 1
        } else {
            result = result (stars == "b" ? "**" : "*")
        }
    }
    return result line
}

# A letter must not run on from the name of a command.
function emit(line) {
    gsub(/\\endhtmlonly[A-Za-z0-9_]/, "\001&", line)
    gsub(/\001\\endhtmlonly/, "\\endhtmlonly\\&zwj;", line)
    print emphasise(line)
}

{ sub(/\r$/, "") }

NR == 1 {
    sub(/^[^#]*# +/, "")
    gsub(/`/, "")
    print "# " $0 " {#" (id == "index" ? "mainpage" : id) "}"
    next
}

fence {
    if ($0 ~ "^ *" fence " *$") fence = ""
    print
    next
}

match($0, /^ *````*/) {
    opening = substr($0, 1, RLENGTH)
    fence = opening
    gsub(/ /, "", fence)
    print opening ($0 ~ /`(c|cu|cuda|cpp|c\+\+) *$/ ? "{.cpp}" : "{.unparsed}")
    next
}

/^[ |:-]+$/ { print; next } # a table's rule, or a horizontal one

/^##+ / {
    level = index($0, " ") - 1
    anchor = raw("<span id=\"" slug($0) "\"></span>")
    emit("<h" level ">" anchor inline(substr($0, level + 2)) "</h" level ">")
    next
}

{ emit(inline($0)) }
