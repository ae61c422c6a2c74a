# The same program, by a project that owns the switch.
cmake_minimum_required(VERSION 3.25)
project(sums C CXX)
find_package(cu2hip REQUIRED)

add_executable(sums ../src/main.cpp ../src/devices.c ../src/sums.cu ../src/square.cu)
target_include_directories(sums PRIVATE ../include)
set_target_properties(sums PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
cu2hip_target(sums LIBRARIES cublas OPTIONS -Werror)
