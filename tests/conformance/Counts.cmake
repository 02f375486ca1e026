# Runs SOURCES on the simulator, as PROGRAM, and compares each launch's counters with its row of
# RECORDED.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/Build.cmake")

# ptxas merges matmul_tiled's loads of ta[][k] four at a time. The simulator counts the PTX's:
# 128 warps, 4 tiles, 32 loads a tile, none with a conflict.
set(matmul_tiled.shared_load_requests 16384)
set(matmul_tiled.shared_load_wavefronts 16384)

build_for_simulator("${PROGRAM}" ${SOURCES})
run_on_simulator("${PROGRAM}")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The program ended with ${status}:\n${output}${messages}")
endif()

file(STRINGS "${RECORDED}" rows)
list(POP_FRONT rows header)
string(REPLACE "\t" ";" counters "${header}")
list(POP_FRONT counters)
list(LENGTH rows recorded_launches)
string(JSON launches LENGTH "${report}" launches)
if(NOT launches EQUAL recorded_launches)
  message(FATAL_ERROR "${launches} launches, but ${recorded_launches} were recorded.")
endif()

set(index 0)
set(differences "")
foreach(row IN LISTS rows)
  string(REPLACE "\t" ";" values "${row}")
  list(POP_FRONT values name)
  string(JSON counted GET "${report}" launches ${index} counters)
  foreach(counter expected IN ZIP_LISTS counters values)
    if(DEFINED "${name}.${counter}")
      set(expected "${${name}.${counter}}")
    endif()
    if(counter STREQUAL "shared_load_requests" AND name MATCHES "^(ldmatrix|wmma.load.[ab])"
       AND expected EQUAL 0)
      continue() # Nsight Compute counts the wavefronts of ldmatrix as loads, but not its requests
    endif()
    string(JSON value GET "${counted}" ${counter})
    if(NOT value EQUAL expected)
      string(APPEND differences "  ${name}: ${counter} is ${value}, not ${expected}\n")
    endif()
  endforeach()
  math(EXPR index "${index} + 1")
endforeach()
if(differences)
  message(FATAL_ERROR "Counts differ from ${RECORDED}:\n${differences}")
endif()
