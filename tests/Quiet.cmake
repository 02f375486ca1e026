# CTest reads this. Whether a program shows its progress depends on how busy the machine is.
set(ENV{WORKBOOK_SIM_PROGRESS} 0)
