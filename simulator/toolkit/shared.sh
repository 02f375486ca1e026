# shellcheck shell=bash disable=SC2034 # the scripts beside this one use its variables
# What those scripts share. CMake fills in the toolchain.
set -u

toolkit='@quoted_toolkit@'
real_nvcc='@quoted_CMAKE_CUDA_COMPILER@'
host_compiler='@quoted_WORKBOOK_NVCC_HOST_COMPILER@'
c_compiler='@quoted_CMAKE_C_COMPILER@'
cxx_compiler='@quoted_CMAKE_CXX_COMPILER@'
nm='@quoted_CMAKE_NM@'
library_folder='@quoted_CMAKE_CURRENT_BINARY_DIR@'
fallback_include='@quoted_fallback_include@'
dependency_folders='@quoted_dependency_folders@'

# needs FILE PATTERN: whether an object or a program uses a symbol that it does not define.
needs() { "$nm" --undefined-only "$1" 2>/dev/null | grep -Eq " U ($2)"; }

# Prints the words of a file of options, one on each line, less their quotes.
words_in() {
    awk '{
        for (i = 1; i <= length($0) + 1; i++) {
            c = substr($0, i, 1)
            if (c == "\\" && substr($0, i + 1, 1) ~ /["\047\\ ]/) word = word substr($0, ++i, 1)
            else if (c != "" && c == quote) quote = ""
            else if (!quote && c ~ /["\047]/) quote = c
            else if (c != "" && (quote || c !~ /[ \t\r]/)) word = word c
            else if (word != "") { print word; word = "" }
        }
    }' <"$1"
}

# A launcher such as ccache looks for its compiler on PATH, and must not find these scripts again.
IFS=: read -ra folders <<<"$PATH"
outer_path=''
for folder in "${folders[@]}"; do
    [ "$folder" -ef "$toolkit/bin" ] || outer_path+=${outer_path:+:}$folder
done
PATH=$outer_path
