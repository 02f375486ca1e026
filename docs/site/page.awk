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

function raw(html) { return "\\htmlonly" html "\\endhtmlonly " }

function attribute(string) {
    gsub(/&/, "\\&amp;", string); gsub(/"/, "\\&quot;", string); gsub(/</, "\\&lt;", string)
    return string
}

# Keeps Doxygen from reading commands, links or tags into plain words.
function prose(string) {
    gsub(/[@#%]|::/, "\\\\&", string)
    gsub(/--/, "\\--", string)
    return string
}

function picture(label, target) {
    if (target !~ /^[a-z]+:/) target = "files/" resolve(target)
    return raw("<img class=\"picture\" src=\"" attribute(target) "\" alt=\"" attribute(label) "\">")
}

# A file that the site does not hold loses its link, and keeps its words.
function link(label, target,    fragment, file) {
    if (target ~ /^[a-z]+:/) return "[" label "](" target ")"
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
        gsub(/<\/?code>|`/, "", label) # a reference's text cannot be styled
        return "@ref " file " \"" label "\""
    } else return label
    return "<a href=\"" target "\">" label "</a>"
}

function inline(line,    result, token, middle, label, target) {
    while (match(line, /``([^`]|`[^`])+``|`[^`]+`|<!--([^-]|-[^-]|--[^>])*-->|!?\[[^]]*\]\([^)]*\)|<\/?(details|summary)[^>]*>/)) {
        token = substr(line, RSTART, RLENGTH)
        result = result prose(substr(line, 1, RSTART - 1))
        line = substr(line, RSTART + RLENGTH)
        if (token ~ /^`[^`]/ && token ~ /'/) {
            result = result "`" token "`" # in single backticks, Doxygen ends the span at a quote
        } else if (token ~ /^`/) {
            result = result token
        } else if (token ~ /^<[^!]/) {
            result = result raw(token)
        } else if (token !~ /^</) {
            middle = index(token, "](")
            label = substr(token, index(token, "[") + 1, middle - index(token, "[") - 1)
            target = substr(token, middle + 2, length(token) - middle - 2)
            result = result (token ~ /^!/ ? picture(label, target) : link(inline(label), target))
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

{ sub(/\r$/, "") }

NR == 1 {
    sub(/^[^#]*# +/, "")
    gsub(/`/, "")
    print (id == "index" ? "@mainpage " : "@page " id " ") $0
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

/^##+ / {
    level = index($0, " ") - 1
    print "<h" level ">" raw("<span id=\"" slug($0) "\"></span>") inline(substr($0, level + 2)) "</h" level ">"
    next
}

{ print inline($0) }
