/* Device attributes that HIP lacks. cu2hipDeviceGetAttribute answers them: from a member of the
 * properties, whose offset is in the number, or with 0 for a feature that AMD GPUs do not have. */
#ifndef CU2HIP_API_ATTRIBUTES_H
#define CU2HIP_API_ATTRIBUTES_H

#include "common.h"

/* Beyond HIP's numbers, and within the range of its enum. */
enum { CU2HIP_FIRST_PROPERTY = 24000, CU2HIP_FIRST_ABSENT_FEATURE = 30000 };
#define CU2HIP_PROPERTY(member)                                                                    \
    ((hipDeviceAttribute_t)(CU2HIP_FIRST_PROPERTY + offsetof(hipDeviceProp_t, member)))
#define CU2HIP_ABSENT_FEATURE(number)                                                              \
    ((hipDeviceAttribute_t)(CU2HIP_FIRST_ABSENT_FEATURE + (number)))

#define cu2hipDevAttrMaxSurface1DWidth CU2HIP_PROPERTY(maxSurface1D)
#define cu2hipDevAttrMaxSurface1DLayeredWidth CU2HIP_PROPERTY(maxSurface1DLayered[0])
#define cu2hipDevAttrMaxSurface1DLayeredLayers CU2HIP_PROPERTY(maxSurface1DLayered[1])
#define cu2hipDevAttrMaxSurface2DWidth CU2HIP_PROPERTY(maxSurface2D[0])
#define cu2hipDevAttrMaxSurface2DHeight CU2HIP_PROPERTY(maxSurface2D[1])
#define cu2hipDevAttrMaxSurface2DLayeredWidth CU2HIP_PROPERTY(maxSurface2DLayered[0])
#define cu2hipDevAttrMaxSurface2DLayeredHeight CU2HIP_PROPERTY(maxSurface2DLayered[1])
#define cu2hipDevAttrMaxSurface2DLayeredLayers CU2HIP_PROPERTY(maxSurface2DLayered[2])
#define cu2hipDevAttrMaxSurface3DWidth CU2HIP_PROPERTY(maxSurface3D[0])
#define cu2hipDevAttrMaxSurface3DHeight CU2HIP_PROPERTY(maxSurface3D[1])
#define cu2hipDevAttrMaxSurface3DDepth CU2HIP_PROPERTY(maxSurface3D[2])
#define cu2hipDevAttrMaxSurfaceCubemapWidth CU2HIP_PROPERTY(maxSurfaceCubemap)
#define cu2hipDevAttrMaxSurfaceCubemapLayeredWidth CU2HIP_PROPERTY(maxSurfaceCubemapLayered[0])
#define cu2hipDevAttrMaxSurfaceCubemapLayeredLayers CU2HIP_PROPERTY(maxSurfaceCubemapLayered[1])
#define cu2hipDevAttrMaxTexture1DLayeredWidth CU2HIP_PROPERTY(maxTexture1DLayered[0])
#define cu2hipDevAttrMaxTexture1DLayeredLayers CU2HIP_PROPERTY(maxTexture1DLayered[1])
#define cu2hipDevAttrMaxTexture1DLinearWidth CU2HIP_PROPERTY(maxTexture1DLinear)
#define cu2hipDevAttrMaxTexture1DMipmappedWidth CU2HIP_PROPERTY(maxTexture1DMipmap)
#define cu2hipDevAttrMaxTexture2DGatherWidth CU2HIP_PROPERTY(maxTexture2DGather[0])
#define cu2hipDevAttrMaxTexture2DGatherHeight CU2HIP_PROPERTY(maxTexture2DGather[1])
#define cu2hipDevAttrMaxTexture2DLayeredWidth CU2HIP_PROPERTY(maxTexture2DLayered[0])
#define cu2hipDevAttrMaxTexture2DLayeredHeight CU2HIP_PROPERTY(maxTexture2DLayered[1])
#define cu2hipDevAttrMaxTexture2DLayeredLayers CU2HIP_PROPERTY(maxTexture2DLayered[2])
#define cu2hipDevAttrMaxTexture2DLinearWidth CU2HIP_PROPERTY(maxTexture2DLinear[0])
#define cu2hipDevAttrMaxTexture2DLinearHeight CU2HIP_PROPERTY(maxTexture2DLinear[1])
#define cu2hipDevAttrMaxTexture2DLinearPitch CU2HIP_PROPERTY(maxTexture2DLinear[2])
#define cu2hipDevAttrMaxTexture2DMipmappedWidth CU2HIP_PROPERTY(maxTexture2DMipmap[0])
#define cu2hipDevAttrMaxTexture2DMipmappedHeight CU2HIP_PROPERTY(maxTexture2DMipmap[1])
#define cu2hipDevAttrMaxTexture3DWidthAlt CU2HIP_PROPERTY(maxTexture3DAlt[0])
#define cu2hipDevAttrMaxTexture3DHeightAlt CU2HIP_PROPERTY(maxTexture3DAlt[1])
#define cu2hipDevAttrMaxTexture3DDepthAlt CU2HIP_PROPERTY(maxTexture3DAlt[2])
#define cu2hipDevAttrMaxTextureCubemapWidth CU2HIP_PROPERTY(maxTextureCubemap)
#define cu2hipDevAttrMaxTextureCubemapLayeredWidth CU2HIP_PROPERTY(maxTextureCubemapLayered[0])
#define cu2hipDevAttrMaxTextureCubemapLayeredLayers CU2HIP_PROPERTY(maxTextureCubemapLayered[1])
#define cu2hipDevAttrClusterLaunch CU2HIP_PROPERTY(clusterLaunch)
#define cu2hipDevAttrDeferredMappingCudaArraySupported                                             \
    CU2HIP_PROPERTY(deferredMappingHipArraySupported)
#define cu2hipDevAttrGPUDirectRDMASupported CU2HIP_PROPERTY(gpuDirectRDMASupported)
#define cu2hipDevAttrGPUDirectRDMAFlushWritesOptions                                               \
    CU2HIP_PROPERTY(gpuDirectRDMAFlushWritesOptions)
#define cu2hipDevAttrGPUDirectRDMAWritesOrdering CU2HIP_PROPERTY(gpuDirectRDMAWritesOrdering)
#define cu2hipDevAttrHostRegisterReadOnlySupported CU2HIP_PROPERTY(hostRegisterReadOnlySupported)
#define cu2hipDevAttrIpcEventSupport CU2HIP_PROPERTY(ipcEventSupported)
#define cu2hipDevAttrSparseCudaArraySupported CU2HIP_PROPERTY(sparseHipArraySupported)
#define cu2hipDevAttrTimelineSemaphoreInteropSupported                                             \
    CU2HIP_PROPERTY(timelineSemaphoreInteropSupported)
#define cu2hipDevAttrTccDriver CU2HIP_PROPERTY(tccDriver)
#define cu2hipDevAttrSingleToDoublePrecisionPerfRatio                                              \
    CU2HIP_PROPERTY(singleToDoublePrecisionPerfRatio)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS                                      \
    CU2HIP_PROPERTY(unifiedFunctionPointers)

#define cu2hipDevAttrCanFlushRemoteWrites CU2HIP_ABSENT_FEATURE(0)
#define cu2hipDevAttrD3D12CigSupported CU2HIP_ABSENT_FEATURE(1)
#define cu2hipDevAttrVulkanCigSupported CU2HIP_ABSENT_FEATURE(2)
#define cu2hipDevAttrHostMemoryPoolsSupported CU2HIP_ABSENT_FEATURE(3)
#define cu2hipDevAttrHostNumaMemoryPoolsSupported CU2HIP_ABSENT_FEATURE(4)
#define cu2hipDevAttrHostNumaMultinodeIpcSupported CU2HIP_ABSENT_FEATURE(5)
#define cu2hipDevAttrMpsEnabled CU2HIP_ABSENT_FEATURE(6)
#define cu2hipDevAttrNumaConfig CU2HIP_ABSENT_FEATURE(7)
#define cu2hipDevAttrOnlyPartialHostNativeAtomicSupported CU2HIP_ABSENT_FEATURE(8)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED CU2HIP_ABSENT_FEATURE(9)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED                        \
    CU2HIP_ABSENT_FEATURE(10)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED CU2HIP_ABSENT_FEATURE(11)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED CU2HIP_ABSENT_FEATURE(12)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED CU2HIP_ABSENT_FEATURE(13)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED                  \
    CU2HIP_ABSENT_FEATURE(14)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED                       \
    CU2HIP_ABSENT_FEATURE(15)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK CU2HIP_ABSENT_FEATURE(16)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH CU2HIP_ABSENT_FEATURE(17)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED CU2HIP_ABSENT_FEATURE(18)
#define CU2HIP_DRV_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED CU2HIP_ABSENT_FEATURE(19)

#endif
