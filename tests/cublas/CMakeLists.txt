# What the simulator's cuBLAS adds to the answers that tests/conformance/ replays.
if(NOT WORKBOOK_SIMULATED)
  return()
endif()

set(simcc "-DSIMCC=${PROJECT_BINARY_DIR}/bin/workbook-simcc")
add_test(NAME cublas.cases COMMAND "${CMAKE_COMMAND}" "${simcc}" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/cases.cu"
  -DBUILD=optimised -DCARD=h100 "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/cases"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/../findings/Cases.cmake")
set_tests_properties(cublas.cases PROPERTIES ENVIRONMENT WORKBOOK_SIM_DEVICES=2 FIXTURES_SETUP cublas)

add_library(cublas_test_blas MODULE blas.c)
add_test(NAME cublas.host_blas COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/host_blas.sh"
  "${CMAKE_CURRENT_BINARY_DIR}/cases" $<TARGET_FILE:cublas_test_blas>)
set_tests_properties(cublas.host_blas PROPERTIES FIXTURES_REQUIRED cublas)

# The recorded answers again, through the header that stands in for NVIDIA's.
set(conformance "${PROJECT_SOURCE_DIR}/tests/conformance")
add_test(NAME cublas.own_header COMMAND "${CMAKE_COMMAND}" "${simcc}" "-DSOURCES=${conformance}/runtime/cublas.cu"
  "-DFLAGS=-I${PROJECT_SOURCE_DIR}/simulator/libraries/include" "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/own_header"
  "-DRECORDED=${conformance}/recorded/cublas.txt" -P "${conformance}/Replay.cmake")
set_tests_properties(cublas.own_header PROPERTIES LABELS slow)
