/** @file The name that older programs include NVTX by, which recent toolkits no longer have. */
#include <nvtx3/nvToolsExt.h>
