# Several devices. No recording has more than one, so these follow CUDA's programming guide.
if(NOT WORKBOOK_SIMULATED)
  return()
endif()

add_test(NAME devices.cases COMMAND "${CMAKE_COMMAND}"
  "-DSIMCC=${PROJECT_BINARY_DIR}/bin/workbook-simcc" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/cases.cu"
  -DBUILD=optimised -DCARD=h100 "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/cases"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/../findings/Cases.cmake")
set_tests_properties(devices.cases PROPERTIES ENVIRONMENT WORKBOOK_SIM_DEVICES=3 FIXTURES_SETUP devices)

add_test(NAME devices.count COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/count.sh" "${CMAKE_CURRENT_BINARY_DIR}/cases")
set_tests_properties(devices.count PROPERTIES FIXTURES_REQUIRED devices)
