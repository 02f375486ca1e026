# The flags that a program's host code needs to run on the simulator: wrap_flags, and
# LANGUAGE_host_flags and LANGUAGE_watch_flags, since each language may have a different compiler.

# Each call must keep a line of its own for findings to name.
set(usual_host_flags -g -fno-optimize-sibling-calls)

# These make the host's accesses call runtime/host_access.c and host_library.c.
set(wrapped memcpy memmove memset memcmp fread fwrite)
list(TRANSFORM wrapped PREPEND -fno-builtin- OUTPUT_VARIABLE usual_watch_flags)
# Without the PLT they are quicker, and cost what runtime/timeline/host_time.c measures and leaves out.
list(APPEND usual_watch_flags -fsanitize=thread -U_FORTIFY_SOURCE -fno-plt)
list(APPEND wrapped printf puts)
# runtime/host_heap.c follows these, the last six of which are new and delete.
list(APPEND wrapped malloc calloc realloc aligned_alloc posix_memalign free _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm)
list(TRANSFORM wrapped PREPEND --wrap= OUTPUT_VARIABLE wrap_flags)
list(JOIN wrap_flags "," wrap_flags)

function(set_program_flags language compiler version)
  set(host_flags ${usual_host_flags})
  set(watch_flags ${usual_watch_flags})
  if(compiler STREQUAL "GNU")
    list(APPEND host_flags -fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf)
    list(APPEND watch_flags --param=tsan-instrument-func-entry-exit=0)
    if(version VERSION_GREATER_EQUAL 11)
      list(APPEND watch_flags --param=tsan-distinguish-volatile=1 -Wno-tsan)
    endif()
  elseif(compiler MATCHES "Clang")
    # Its debug information places locals by the stack pointer, which pushing arguments would move.
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      list(APPEND host_flags -mllvm -no-x86-call-frame-opt)
    endif()
    list(APPEND watch_flags -mllvm -tsan-distinguish-volatile -fno-sanitize-thread-func-entry-exit)
  endif()
  set(${language}_host_flags ${host_flags} PARENT_SCOPE)
  set(${language}_watch_flags ${watch_flags} PARENT_SCOPE)
endfunction()

# CMake names nvcc's host compiler only from 3.31.
function(identify_host_compiler compiler version)
  if(CMAKE_CUDA_HOST_COMPILER)
    set(choice -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" ${choice} -E -x c -Xcompiler=-dM /dev/null
    OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "#define __clang_major__ ([0-9]+)")
    set(${compiler} Clang PARENT_SCOPE)
  elseif(macros MATCHES "#define __GNUC__ ([0-9]+)")
    set(${compiler} GNU PARENT_SCOPE)
  endif()
  set(${version} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

identify_host_compiler(host_compiler_id host_compiler_version)
set_program_flags(CUDA "${host_compiler_id}" "${host_compiler_version}")
set_program_flags(C "${CMAKE_C_COMPILER_ID}" "${CMAKE_C_COMPILER_VERSION}")
set_program_flags(CXX "${CMAKE_CXX_COMPILER_ID}" "${CMAKE_CXX_COMPILER_VERSION}")
