#!/usr/bin/env bash
# Products go to the host's BLAS, except those that repeat an earlier one.
#
#   host_blas.sh PROGRAM LIBRARY
set -euo pipefail
program=$1
export WORKBOOK_SIM_CARD=none

calls=$(WORKBOOK_SIM_BLAS=$2 "$program" repeated_products)
[ "$calls" = $'sgemm_ NT\nsgemm_ NT\ndgemm_ NT\ndgemm_ NT' ]
[ -z "$(WORKBOOK_SIM_BLAS=none "$program" repeated_products)" ]

status=0
said=$(WORKBOOK_SIM_BLAS=libabsent.so "$program" repeated_products 2>&1) || status=$?
[[ $status = 2 && $said == *'WORKBOOK_SIM_BLAS must be'*libabsent.so* ]]
