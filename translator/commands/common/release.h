/* The version of cu2hip. */
#pragma once

#define CU2HIP_RELEASE "0.1.0"
