/* Compiles a source for a running program. api/rtc_translator.h asks, and describes the protocol.
 */
#pragma once

#include <stdbool.h>

bool is_run_time_job(int argc, char **argv);
int run_run_time_job(void);
