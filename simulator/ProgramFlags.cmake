# The flags that a program needs to run on the simulator.

# The simulator reads the PTX straight out of the program.
set(device_flags -Xfatbin=-compress=false)

# Each call must keep a line of its own for findings to name.
set(host_flags -g -fno-optimize-sibling-calls)

# These make the host's accesses call runtime/host_access.c and host_library.c.
set(wrapped memcpy memmove memset memcmp fread fwrite)
list(TRANSFORM wrapped PREPEND -fno-builtin- OUTPUT_VARIABLE watch_flags)
list(APPEND watch_flags -fsanitize=thread -U_FORTIFY_SOURCE)
list(APPEND wrapped printf puts)
list(TRANSFORM wrapped PREPEND --wrap= OUTPUT_VARIABLE wrap_flags)
list(JOIN wrap_flags "," wrap_flags)

if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND host_flags -fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf)
  list(APPEND watch_flags --param=tsan-instrument-func-entry-exit=0)
  if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
    list(APPEND watch_flags --param=tsan-distinguish-volatile=1 -Wno-tsan)
  endif()
elseif(CMAKE_C_COMPILER_ID MATCHES "Clang")
  list(APPEND watch_flags -mllvm=-tsan-distinguish-volatile -fno-sanitize-thread-func-entry-exit)
endif()
