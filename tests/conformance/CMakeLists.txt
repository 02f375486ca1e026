# Replays on the simulator what record.sh recorded on a GPU. Each test compiles its own program.
if(NOT WORKBOOK_SIMULATED)
  return()
endif()

# add_replay(NAME SCRIPT RECORDING SOURCES [-DVARIABLE=VALUE...])
function(add_replay name script recording sources)
  add_test(NAME conformance.${name} COMMAND "${CMAKE_COMMAND}"
    "-DSIMCC=${PROJECT_BINARY_DIR}/bin/workbook-simcc" "-DSOURCES=${sources}"
    "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/${name}"
    "-DRECORDED=${CMAKE_CURRENT_SOURCE_DIR}/${recording}"
    ${ARGN} -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
endfunction()

file(GLOB recordings CONFIGURE_DEPENDS recorded/*) # a new one enables its test
file(GLOB programs CONFIGURE_DEPENDS device/*.cu runtime/*.cu errors/*.cu counts/*.cu)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  if(group STREQUAL "counts")
    add_replay(${name} Counts.cmake recorded/${name}.tsv "${source}")
  elseif(group STREQUAL "errors")
    add_replay(${name} Replay.cmake recorded/${name}.txt "${source}" -DMISUSE=ON)
  else()
    add_replay(${name} Replay.cmake recorded/${name}.txt "${source}")
  endif()
  if(group STREQUAL "device")
    add_replay(${name}.debug Replay.cmake recorded/${name}.txt "${source}" -DFLAGS=--debug)
    set_tests_properties(conformance.${name}.debug PROPERTIES LABELS slow)
  endif()
endforeach()

set_tests_properties(conformance.cooperative_misuse conformance.nested_misuse PROPERTIES LABELS slow)

file(GLOB sources CONFIGURE_DEPENDS several_files/*.c several_files/*.cu)
add_replay(several_files Replay.cmake recorded/several_files.txt "${sources}")
add_replay(per_thread Replay.cmake recorded/per_thread.txt
  "${CMAKE_CURRENT_SOURCE_DIR}/per_thread/per_thread.cu;--;--default-stream=per-thread")
add_replay(counters Counts.cmake derived/counters.tsv "${CMAKE_CURRENT_SOURCE_DIR}/derived/counters.cu")
set_tests_properties(conformance.matrix_patterns PROPERTIES LABELS slow)
