#!/bin/bash
# Stands in for the host's compilers: gcc and cc, g++ and c++, and nvcc-host, which nvcc and CMake
# run. Code that calls CUDA gets the flags that the checks need, and a program that uses CUDA is
# linked with the simulator in place of NVIDIA's libraries. Other programs are left as they are.
# Exits 77 if the code needs a library that the simulator lacks.
#
# nvcc.sh and simcc.sh steer it through the real nvcc, with these variables:
#   WORKBOOK_HOST_WATCH  yes or no: whether to watch the host's accesses. Unset, this decides
#   WORKBOOK_HOST_FLAGS  more flags for compiling, one on each line
#   WORKBOOK_HOST_PLAIN  if set, the program takes the build tree's card, and not default_card.c's
# shellcheck source=shared.sh
. '@quoted_toolkit@/shared.sh'

uses_cuda=false
case ${0##*/} in
gcc | cc) compiler=$c_compiler host='@C_host_flags@' watch='@C_watch_flags@' ;;
g++ | c++) compiler=$cxx_compiler host='@CXX_host_flags@' watch='@CXX_watch_flags@' ;;
*) compiler=$host_compiler host='@CUDA_host_flags@' watch='@CUDA_watch_flags@' uses_cuda=true ;;
esac
read -ra host_flags <<<"$host -U_FORTIFY_SOURCE"
read -ra watch_flags <<<"$watch -fno-lto"
[ -z "${WORKBOOK_HOST_FLAGS:-}" ] || mapfile -tO ${#host_flags[@]} host_flags <<<"$WORKBOOK_HOST_FLAGS"

# How the names of the libraries, of their headers and of their functions begin.
libraries='cublas|cufft|curand|cusparse|cusolver|cudnn|cutensor|nccl|nvrtc|nvml|nvjpeg|nvJitLink|npp'
cuda_calls='(cuda|cublas|nvrtc|cu(Ctx|Mem|Module|Launch|Stream|Event))[A-Zcs]'
nvidia_file="(^-l|(^|/|^-l:)lib)(cuda|cudart|cudadevrt|culibos|nvToolsExt|nvidia-ml|($libraries)[A-Za-z]*)(_static[a-z_]*)?(\.a|\.so[.0-9]*)?$"

# `arguments` is the command line less NVIDIA's libraries; `flags` is the part that compiling needs.
step=link output='' arguments=() flags=() sources=() has_libraries=false is_device_link=false
read_arguments() {
    local words
    while [ $# -gt 0 ]; do
        case $1 in
        -o | -x | -[DUIL] | -M[FTQ] | -X* | -include | -isystem | -iquote)
            if [ "$1" = -o ]; then output=${2:-}; else flags+=("${@:1:2}"); fi
            arguments+=("${@:1:2}")
            shift $(($# > 1 ? 2 : 1))
            continue
            ;;
        -l) [ $# = 1 ] || set -- "-l$2" "${@:3}" ;;
        esac
        if [[ $1 == @* && -r ${1#@} ]]; then
            mapfile -t words < <(words_in "${1#@}")
            read_arguments "${words[@]}"
        elif [[ $1 =~ $nvidia_file && $1 == @(-l*|*.a|*.so*) ]]; then
            uses_cuda=true
        else
            read_word "$1"
        fi
        shift
    done
}

read_word() {
    case $1 in
    -static) return ;; # the simulator is a shared library
    -c) [ $step = other ] || step=compile ;;
    -E | -M | -MM | -S | -r | -fsyntax-only) step=other ;;
    -o?*) output=${1#-o} ;;
    -l* | [!-]*.so | [!-]*.so.[0-9]*) has_libraries=true ;;
    -fsanitize=*address*) flags+=("$1") watch_flags=() ;; # the two cannot be had together
    -DREGISTERLINKBINARYFILE=*) is_device_link=true registrations=${1#*=} ;;
    -*) flags+=("$1") ;;
    *.c | *.cpp | *.cc | *.cxx | *.C | *.cu) sources+=("$1") ;;
    esac
    arguments+=("$1")
}

lack() {
    echo "error: the simulator does not have $1." >&2
    echo "  Of NVIDIA's libraries, it has the runtime, the driver API, NVRTC and cuBLAS. Run this on a GPU." >&2
    exit 77
}

# A toolkit that was installed for the simulator has none of the libraries' headers either.
run_compiler() {
    set -- "$@" -isystem "$fallback_include"
    "$compiler" "$@" && return
    local status=$? absent="error: '?(($libraries)[A-Za-z0-9_]*\.h)(: No such file|' file not found)"
    [[ $(LC_ALL=C "$compiler" "$@" 2>&1 </dev/null) =~ $absent ]] &&
        lack "the library that ${BASH_REMATCH[1]} belongs to"
    exit $status
}

# compile SOURCE OBJECT. Watched code needs the simulator, which is sure to be linked only if the
# code calls CUDA.
compile() {
    local watches=${WORKBOOK_HOST_WATCH:-} command=("${flags[@]}" "${host_flags[@]}" -c "$1" -o "$2")
    [[ $1 != *.cudafe1.cpp ]] || : "${watches:=yes}"
    if [ "$watches" != yes ]; then
        run_compiler "${command[@]}"
        [ -z "$watches" ] && needs "$2" "$cuda_calls" || return 0
        command+=(-w) # its warnings have been shown
    fi
    run_compiler "${command[@]}" "${watch_flags[@]}"
}

# nvlink has checked the relocatable device code, and listed the objects that hold it. The simulator
# links that code itself, so each object need only be registered, and drawn out of its archive.
register_device_code() {
    {
        echo 'void workbook_sim_register_relocatable(void *, void *);'
        sed -n '/cuda_device_runtime/d; s/^DEFINE_REGISTER_FUNC(\(.*\)).*/extern char __fatbinwrap\1[];\
__attribute__((weak)) void __cudaRegisterLinkedBinary\1(void *symbols) {\
    workbook_sim_register_relocatable(symbols, __fatbinwrap\1);\
}/p' "${registrations//\"/}"
    } | "$compiler" -fPIC -x c -c - -o "$output"
}

compile_sources_apart() {
    local index
    scratch=$(mktemp -d) || exit 1
    trap 'rm -rf "$scratch"' EXIT
    for index in "${!arguments[@]}"; do
        [ "${arguments[index]}" = "${sources[0]:-}" ] || continue
        WORKBOOK_HOST_WATCH=yes compile "${sources[0]}" "$scratch/$index.o"
        arguments[index]=$scratch/$index.o sources=("${sources[@]:1}")
    done
    arguments+=(-x none)
}

link_with_simulator() {
    local log status missing name place
    # Linking with the flags that watch the host would bring in the real ThreadSanitizer.
    [[ ${#sources[@]} = 0 || " ${flags[*]}" == *" -x"* ]] || compile_sources_apart
    [ -n "${WORKBOOK_HOST_PLAIN:-}" ] || arguments+=(-u workbook_sim_default_card -lworkbook_sim_default_card)
    log=$(LC_ALL=C "$compiler" -Xlinker -rpath -Xlinker "$library_folder" "${arguments[@]}" \
        -isystem "$fallback_include" -pthread -Wl,@wrap_flags@ \
        -Xlinker -rpath-link -Xlinker "$dependency_folders" -L"$library_folder" \
        -u workbook_sim_probe -lworkbook_sim_probe -Wl,--push-state,--no-as-needed,-Bdynamic \
        -lworkbook_sim -Wl,--pop-state -lm -ldl 2>&1)
    status=$?
    if missing=$(grep -Em 1 "undefined reference to \`($libraries|cu[A-Z])" <<<"$log"); then
        name=${missing##*\`} place=${missing%%: undefined reference*}
        place=${place%:(*}
        lack "${name%\'}(), which ${place##*: } needs"
    fi
    [ -z "$log" ] || printf '%s\n' "$log" >&2
    return $status
}

read_arguments "$@"
if $is_device_link; then
    register_device_code
elif [ $step = compile ] && ((${#sources[@]} == 1 || (${#sources[@]} && !${#output}))); then
    for source in "${sources[@]}"; do
        object=${source##*/}
        compile "$source" "${output:-${object%.*}.o}"
    done
elif [ $step != link ]; then
    run_compiler "$@" -U_FORTIFY_SOURCE
elif $uses_cuda && [[ -n $output || $# -gt 1 ]]; then
    link_with_simulator
else
    run_compiler "$@"
    # If a shared library brings the simulator, it must still come before the C library's clocks.
    if $has_libraries && LD_LIBRARY_PATH=.:${LD_LIBRARY_PATH:-} ldd "${output:-a.out}" 2>/dev/null |
        grep -q libworkbook_sim; then
        link_with_simulator
    elif needs "${output:-a.out}" dlopen && grep -Eqa 'lib(cuda|nvrtc|cublas)\.so' "${output:-a.out}"; then
        link_with_simulator
    fi
fi
