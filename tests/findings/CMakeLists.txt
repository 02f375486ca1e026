# What the simulator finds in faulty programs, and leaves alone in correct ones. See Cases.cmake.
if(NOT WORKBOOK_SIMULATED)
  return()
endif()

# add_cases(NAME SOURCE BUILD [-DVARIABLE=VALUE...])
function(add_cases name source build)
  add_test(NAME findings.${name} COMMAND "${CMAKE_COMMAND}"
    "-DSIMCC=${PROJECT_BINARY_DIR}/bin/workbook-simcc" "-DSOURCE=${source}" -DBUILD=${build}
    "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN}
    -P "${CMAKE_CURRENT_SOURCE_DIR}/Cases.cmake")
endfunction()

file(GLOB programs CONFIGURE_DEPENDS faulty/*.cu correct/*.cu mistakes/*.cu)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM stem)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set(name ${group}.${stem})
  add_cases(${name} "${source}" optimised)
  add_cases(${name}.debug "${source}" debug)
  if(NOT stem MATCHES "^(races|idioms)$") # the rest differ little in a debug build
    set_tests_properties(findings.${name}.debug PROPERTIES LABELS slow)
  endif()
  if(group STREQUAL "mistakes")
    add_cases(${name}.fixed "${source}" optimised -DFIXED=ON)
    add_cases(${name}.fixed.debug "${source}" debug -DFIXED=ON)
    set_tests_properties(findings.${name}.fixed.debug PROPERTIES LABELS slow)
  endif()
endforeach()

set_tests_properties(findings.faulty.thrust PROPERTIES LABELS slow) # Thrust takes long to compile
set_tests_properties(findings.faulty.nested_grids PROPERTIES LABELS slow)
set_tests_properties(findings.correct.tensor_cores PROPERTIES LABELS slow)
