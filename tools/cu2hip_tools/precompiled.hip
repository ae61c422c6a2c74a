// Precompiled for each side of a program: what every HIP unit reads before its own first line,
// and the standard headers that hip_runtime.h reads anyway.
#include <algorithm>
#include <string>
#include <thread>
#include <tuple>
