# A CUDA project that knows nothing of cu2hip.
cmake_minimum_required(VERSION 3.25)
project(sums C CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC src/sums.cu src/square.cu)
target_include_directories(kernels PUBLIC include)

add_executable(sums src/main.cpp src/devices.c)
target_link_libraries(sums PRIVATE kernels CUDA::cudart CUDA::cublas)
set_target_properties(kernels sums PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
