# The command behind ./workbook. It uses no CUDA, so that it can say what is wrong with CUDA.
if(NOT TARGET workbook_amdahl) # WORKBOOK_DEVICE=none leaves common/ out
  add_library(workbook_amdahl STATIC ../common/amdahl.c)
  target_include_directories(workbook_amdahl PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(workbook_amdahl PUBLIC m)
endif()

add_library(workbook_cli_parts STATIC
  commands/amdahl.c commands/command.c commands/docs.c commands/doctor.c commands/list.c
  commands/run.c commands/run_request.c commands/test.c commands/welcome.c
  machine/diagnosis.c machine/driver.c machine/toolkit.c
  project/device.c project/layout.c project/lessons.c project/loose_files.c project/report.c
  project/test_results.c project/tree.c
  support/files.c support/process.c support/quantity.c support/status.c support/text.c)
target_include_directories(workbook_cli_parts PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(workbook_cli_parts
  PUBLIC _GNU_SOURCE
  PRIVATE HAS_SIMULATOR_LIBRARIES=$<BOOL:${WORKBOOK_HAS_SIMULATOR_LIBRARIES}>)
target_link_libraries(workbook_cli_parts PRIVATE workbook_amdahl ${CMAKE_DL_LIBS} m)
if(TARGET Jansson::Jansson)
  target_sources(workbook_cli_parts PRIVATE project/json.c)
  target_link_libraries(workbook_cli_parts PRIVATE Jansson::Jansson)
else()
  target_sources(workbook_cli_parts PRIVATE project/json_absent.c)
endif()

add_executable(workbook_cli main.c)
target_compile_definitions(workbook_cli PRIVATE WORKBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(workbook_cli PRIVATE workbook_cli_parts)
set_target_properties(workbook_cli PROPERTIES
  OUTPUT_NAME workbook-cli RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
