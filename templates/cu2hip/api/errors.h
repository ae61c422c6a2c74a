/* The names and texts of the runtime's errors, which programs print and scripts look for. */
#ifndef CU2HIP_API_ERRORS_H
#define CU2HIP_API_ERRORS_H

#include "generated/runtime.h"

/* HIP has a few errors that CUDA has not. */
static inline int cu2hip_is_error_of_hip(hipError_t error)
{
    return error == hipErrorRuntimeMemory || error == hipErrorRuntimeOther;
}

static inline const char *cu2hipGetErrorName(hipError_t error)
{
    const char *name = cu2hip_runtime_error_name(error);
    if (name)
        return name;
    return cu2hip_is_error_of_hip(error) ? hipGetErrorName(error) : "unrecognized error code";
}

/* For the other errors HIP has CUDA's text, or one that rightly speaks of ROCm. */
static inline const char *cu2hipGetErrorString(hipError_t error)
{
    static const struct {
        int error;
        const char *text;
    } texts[] = {
        {hipErrorProfilerNotInitialized, "profiler not initialized: call cudaProfilerInitialize()"},
        {cu2hipErrorInvalidHostPointer, "invalid host pointer"},
        {912 /* hipErrorInvalidTexture */, "invalid texture reference"},
        {cu2hipErrorInvalidTextureBinding, "texture is not bound to a pointer"},
        {911 /* hipErrorInvalidChannelDescriptor */, "invalid channel descriptor"},
        {cu2hipErrorAddressOfConstant, "invalid address of constant"},
        {cu2hipErrorTextureFetchFailed, "fetch from texture failed"},
        {cu2hipErrorTextureNotBound, "cannot fetch from a texture that is not bound"},
        {cu2hipErrorSynchronizationError, "incorrect use of __syncthreads()"},
        {cu2hipErrorInvalidFilterSetting, "linear filtering not supported for non-float type"},
        {cu2hipErrorInvalidNormSetting, "read as normalized float not supported for data type"},
        {cu2hipErrorMixedDeviceExecution,
         "device emulation mode and device execution mode cannot be mixed"},
        {cu2hipErrorNotYetImplemented, "feature not yet implemented"},
        {cu2hipErrorMemoryValueTooLarge, "memory size or pointer value too large to fit in 32 bit"},
        {cu2hipErrorStubLibrary, "CUDA driver is a stub library"},
        {cu2hipErrorCallRequiresNewerDriver,
         "API call is not supported in the installed CUDA driver"},
        {cu2hipErrorInvalidSurface, "invalid surface reference"},
        {cu2hipErrorDuplicateVariableName, "duplicate global variable looked up by string name"},
        {cu2hipErrorDuplicateTextureName, "duplicate texture looked up by string name"},
        {cu2hipErrorDuplicateSurfaceName, "duplicate surface looked up by string name"},
        {cu2hipErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"},
        {cu2hipErrorIncompatibleDriverContext, "incompatible driver context"},
        {cu2hipErrorLaunchMaxDepthExceeded, "launch would exceed maximum depth of nested launches"},
        {cu2hipErrorLaunchFileScopedTex, "launch failed because kernel uses unsupported, "
                                         "file-scoped textures (texture objects are supported)"},
        {cu2hipErrorLaunchFileScopedSurf, "launch failed because kernel uses unsupported, "
                                          "file-scoped surfaces (surface objects are supported)"},
        {cu2hipErrorSyncDepthExceeded, "cudaDeviceSynchronize failed because caller's grid depth "
                                       "exceeds cudaLimitDevRuntimeSyncDepth"},
        {cu2hipErrorLaunchPendingCountExceeded,
         "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"},
        {cu2hipErrorDeviceNotLicensed, "device doesn't have valid Grid license"},
        {cu2hipErrorSoftwareValidityNotEstablished, "integrity checks failed"},
        {cu2hipErrorStartupFailure, "startup failure in cuda runtime"},
        {cu2hipErrorNvlinkUncorrectable,
         "uncorrectable NVLink error detected during the execution"},
        {cu2hipErrorJitCompilerNotFound, "PTX JIT compiler library not found"},
        {cu2hipErrorUnsupportedPtxVersion,
         "the provided PTX was compiled with an unsupported toolchain."},
        {cu2hipErrorJitCompilationDisabled, "PTX JIT compilation was disabled"},
        {cu2hipErrorUnsupportedExecAffinity, "the provided execution affinity is not supported"},
        {cu2hipErrorUnsupportedDevSideSync,
         "the provided PTX contains unsupported call to cudaDeviceSynchronize"},
        {cu2hipErrorContained, "Invalid access of peer GPU memory over nvlink or a hardware error"},
        {cu2hipErrorLossyQuery, "attempted introspection would be semantically lossy"},
        {cu2hipErrorLaunchIncompatibleTexturing, "launch uses incompatible texturing mode"},
        {cu2hipErrorTooManyPeers, "peer mapping resources exhausted"},
        {cu2hipErrorHardwareStackError, "hardware stack error"},
        {cu2hipErrorIllegalInstruction, "an illegal instruction was encountered"},
        {cu2hipErrorMisalignedAddress, "misaligned address"},
        {cu2hipErrorInvalidAddressSpace, "operation not supported on global/shared address space"},
        {cu2hipErrorInvalidPc, "invalid program counter"},
        {cu2hipErrorTensorMemoryLeak, "tensor memory not completely freed"},
        {cu2hipErrorNotPermitted, "operation not permitted"},
        {cu2hipErrorSystemNotReady, "system not yet initialized"},
        {cu2hipErrorSystemDriverMismatch,
         "system has unsupported display driver / cuda driver combination"},
        {cu2hipErrorCompatNotSupportedOnDevice,
         "forward compatibility was attempted on non supported HW"},
        {cu2hipErrorMpsConnectionFailed,
         "MPS client failed to connect to the MPS control daemon or the MPS server"},
        {cu2hipErrorMpsRpcFailure,
         "the remote procedural call between the MPS server and the MPS client failed"},
        {cu2hipErrorMpsServerNotReady, "MPS server is not ready to accept new MPS client requests"},
        {cu2hipErrorMpsMaxClientsReached,
         "the hardware resources required to create MPS client have been exhausted"},
        {cu2hipErrorMpsMaxConnectionsReached,
         "the hardware resources required to support device connections have been exhausted"},
        {cu2hipErrorMpsClientTerminated, "the MPS client has been terminated by the server"},
        {cu2hipErrorCdpNotSupported, "is using CUDA Dynamic Parallelism, but the current "
                                     "configuration, like MPS, does not support it"},
        {cu2hipErrorCdpVersionMismatch,
         "unsupported interaction between different versions of CUDA Dynamic Parallelism"},
        {cu2hipErrorTimeout, "wait operation timed out"},
        {cu2hipErrorExternalDevice,
         "an async error has occured in external entity outside of CUDA"},
        {cu2hipErrorInvalidClusterSize,
         "a kernel launch error has occurred due to cluster misconfiguration"},
        {cu2hipErrorFunctionNotLoaded,
         "the function handle is not loaded when calling an API that requires a loaded function"},
        {cu2hipErrorInvalidResourceType,
         "one or more resources passed in are not valid resource types for the operation"},
        {cu2hipErrorInvalidResourceConfiguration,
         "one or more resources are insufficient or non-applicable for the operation"},
    };
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++)
        if (texts[index].error == (int)error)
            return texts[index].text;
    if (cu2hip_runtime_error_name(error) || cu2hip_is_error_of_hip(error))
        return hipGetErrorString(error);
    return cu2hipGetErrorName(error);
}

#endif
