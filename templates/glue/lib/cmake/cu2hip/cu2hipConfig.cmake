# cu2hip's CMake package, for projects that own the choice between the vendors.
#
#   project(app CXX)
#   find_package(cu2hip REQUIRED)
#   add_executable(app main.cu host.cpp)
#   cu2hip_target(app LIBRARIES cublas)
#
# find_package() enables the CUDA language: with nvcc, or with cu2hip-nvcc under -DUSE_HIP=ON.
# find_package(cu2hip COMPONENTS runtime) gives only cu2hip::runtime and cu2hip::runtime_static.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(cu2hip_FOUND FALSE)
  set(cu2hip_NOT_FOUND_MESSAGE "cu2hip's package needs CMake 3.21 or later")
  return()
endif()
cmake_policy(VERSION 3.21...4.1)

get_filename_component(cu2hip_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(cu2hip_PREFIX "${cu2hip_PREFIX}/../../.." ABSOLUTE)
set(cu2hip_NVCC "${cu2hip_PREFIX}/bin/cu2hip-nvcc")

function(_cu2hip_import_runtime name kind file)
  if(NOT TARGET cu2hip::${name} AND EXISTS "${cu2hip_PREFIX}/lib/${file}")
    add_library(cu2hip::${name} ${kind} IMPORTED)
    set_target_properties(cu2hip::${name} PROPERTIES
      IMPORTED_LOCATION "${cu2hip_PREFIX}/lib/${file}"
      INTERFACE_INCLUDE_DIRECTORIES "${cu2hip_PREFIX}/include"
      INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS};pthread")
  endif()
endfunction()

_cu2hip_import_runtime(runtime SHARED libcu2hip.so)
_cu2hip_import_runtime(runtime_static STATIC libcu2hip.a)
if(cu2hip_FIND_COMPONENTS STREQUAL "runtime")
  if(NOT TARGET cu2hip::runtime)
    set(cu2hip_FOUND FALSE)
    set(cu2hip_NOT_FOUND_MESSAGE "there is no libcu2hip in ${cu2hip_PREFIX}/lib; install cu2hip")
  endif()
  return()
endif()

option(USE_HIP "Build the CUDA sources for AMD GPUs" OFF)

# CMake keeps a build folder's compiler for good, so a later choice must agree with it.
function(_cu2hip_check_compiler)
  get_filename_component(name "${CMAKE_CUDA_COMPILER}" NAME)
  if(USE_HIP AND CMAKE_CUDA_COMPILER AND NOT name STREQUAL "cu2hip-nvcc")
    message(FATAL_ERROR "USE_HIP is on, but the CUDA compiler is ${CMAKE_CUDA_COMPILER} already. "
      "Leave CUDA out of project(), and give each vendor a build folder of its own.")
  elseif(NOT USE_HIP AND CU2HIP_HIPCC AND name STREQUAL "cu2hip-nvcc")
    message(FATAL_ERROR "USE_HIP is off, but this build folder was set up for AMD GPUs. "
      "Give each vendor a build folder of its own.")
  endif()
endfunction()

function(_cu2hip_find_hipcc)
  if(NOT "$ENV{CU2HIP_HIPCC}" STREQUAL "")
    set(CU2HIP_HIPCC "$ENV{CU2HIP_HIPCC}" CACHE FILEPATH "The HIP compiler")
  endif()
  find_program(CU2HIP_HIPCC hipcc DOC "The HIP compiler"
    HINTS ${ROCM_PATH} ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES bin)
  if(NOT CU2HIP_HIPCC)
    message(FATAL_ERROR "USE_HIP is on, but there is no hipcc. Set ROCM_PATH to ROCm's folder.")
  endif()
endfunction()

# Gives CMAKE_HIP_ARCHITECTURES, or else what cu2hip-nvcc would choose, with commas.
function(_cu2hip_find_architectures result)
  if(CMAKE_HIP_ARCHITECTURES)
    set(ENV{CU2HIP_ARCH} "${CMAKE_HIP_ARCHITECTURES}")
  endif()
  execute_process(COMMAND "${cu2hip_NVCC}" --cu2hip-identity
    OUTPUT_VARIABLE identity ERROR_VARIABLE trouble)
  if(NOT identity MATCHES "architectures ([^\n]+)")
    message(FATAL_ERROR "${trouble}USE_HIP is on, but it is unknown which GPUs to build for. "
      "Set CMAKE_HIP_ARCHITECTURES, for example to \"gfx90a;gfx1100\".")
  endif()
  string(REPLACE " " "," names "${CMAKE_MATCH_1}")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

_cu2hip_check_compiler()
if(USE_HIP)
  # CMake's probes of the compiler get the choice by variables, and the build gets it by flags,
  # which make it rebuild after a change and which compiler caches see.
  _cu2hip_find_hipcc()
  set(ENV{CU2HIP_TARGET} amd)
  set(ENV{CU2HIP_HIPCC} "${CU2HIP_HIPCC}")
  _cu2hip_find_architectures(cu2hip_ARCHITECTURES)
  set(CMAKE_CUDA_COMPILER "${cu2hip_NVCC}" CACHE FILEPATH "The CUDA compiler")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
if(USE_HIP AND NOT CMAKE_CUDA_FLAGS MATCHES "--cu2hip-target")
  string(APPEND CMAKE_CUDA_FLAGS " --cu2hip-target=amd --cu2hip-arch=${cu2hip_ARCHITECTURES}"
    " \"--cu2hip-hipcc=${CU2HIP_HIPCC}\"")
endif()

# cu2hip_target(TARGET [LIBRARIES NAME...] [OPTIONS OPTION...])
#
# Gives the target's C, C++ and CUDA sources the runtime and the LIBRARIES (cublas, cufft, ...) of
# the chosen vendor. Under USE_HIP it also defines USE_HIP, passes the OPTIONS to the translator,
# and heeds the target's HIP_ARCHITECTURES.
function(cu2hip_target target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LIBRARIES;OPTIONS")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cu2hip_target() takes LIBRARIES and OPTIONS: ${given_UNPARSED_ARGUMENTS}")
  endif()

  get_target_property(runtime ${target} CUDA_RUNTIME_LIBRARY)
  string(TOLOWER "${runtime}" runtime)
  if(runtime STREQUAL "shared")
    list(APPEND given_LIBRARIES cudart)
  elseif(NOT runtime STREQUAL "none")
    list(APPEND given_LIBRARIES cudart_static)
  endif()
  list(TRANSFORM given_LIBRARIES PREPEND "CUDA::")
  # As properties, these agree with either signature of the project's target_link_libraries().
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${given_LIBRARIES})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${given_LIBRARIES})
  if(NOT USE_HIP)
    return()
  endif()

  target_compile_definitions(${target} PUBLIC USE_HIP)
  if(given_OPTIONS)
    list(JOIN given_OPTIONS " " options)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CUDA>:--cu2hip-options=${options}>")
  endif()
  get_target_property(architectures ${target} HIP_ARCHITECTURES)
  if(architectures AND NOT architectures STREQUAL CMAKE_HIP_ARCHITECTURES)
    list(JOIN architectures "$<COMMA>" names)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--cu2hip-arch=${names}>")
    target_link_options(${target} PRIVATE "$<DEVICE_LINK:--cu2hip-arch=${names}>")
  endif()
endfunction()
