/* How `cu2hip run` tells the emulator in each child process what was asked for. */
#pragma once

/* The names of the GPUs to choose from, separated by commas. Unset, the program decides. */
#define RUN_ARCH "CU2HIP_RUN_ARCH"
#define RUN_DEVICES "CU2HIP_RUN_DEVICES"
#define RUN_SEED "CU2HIP_RUN_SEED"
#define RUN_ZEROED "CU2HIP_RUN_ZEROED"
#define RUN_THREADS "CU2HIP_RUN_THREADS"
#define RUN_PATIENCE "CU2HIP_RUN_PATIENCE"
#define RUN_STATS "CU2HIP_RUN_STATS"
#define RUN_TRACE "CU2HIP_RUN_TRACE"

enum { MOST_DEVICES = 16 };
