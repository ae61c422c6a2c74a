include("${CMAKE_CURRENT_LIST_DIR}/../cccl/cccl-config.cmake")
