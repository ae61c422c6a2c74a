# CCCL's targets. Its headers are translated, so they bring nothing but the toolkit's own folder.
get_filename_component(_cu2hip_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)

function(_cu2hip_header_target name)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_cu2hip_include}")
  endif()
endfunction()

foreach(_cu2hip_name CCCL::CCCL CCCL::CUB CCCL::Thrust CCCL::libcudacxx CUB::CUB Thrust::Thrust
                     libcudacxx::libcudacxx)
  _cu2hip_header_target(${_cu2hip_name})
endforeach()

function(thrust_create_target name)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "" "HOST;DEVICE" "")
  if(wanted_HOST MATCHES "OMP|TBB" OR wanted_DEVICE MATCHES "CPP|OMP|TBB")
    message(FATAL_ERROR "cu2hip gives Thrust with the systems HOST CPP and DEVICE CUDA only")
  endif()
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES INTERFACE_LINK_LIBRARIES Thrust::Thrust)
  endif()
endfunction()
