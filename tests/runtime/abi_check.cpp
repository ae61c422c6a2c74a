// Holds what runtime/abi/ declares against the vendors' headers. It only has to compile.
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "abi/compilers.h"
#include "abi/driver.h"
#include "abi/nvml.h"

// Whether two types are passed alike. Our void * stands for any handle or device address.
template <class Ours, class Theirs> constexpr bool alike()
{
    using Target = std::remove_cv_t<std::remove_pointer_t<Ours>>;
    if constexpr (std::is_pointer_v<Ours> && std::is_void_v<Target>)
        return std::is_pointer_v<Theirs> || std::is_same_v<Theirs, unsigned long long>;
    else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>)
        return alike<Target, std::remove_cv_t<std::remove_pointer_t<Theirs>>>();
    else
        return sizeof(Ours) == sizeof(Theirs) && alignof(Ours) == alignof(Theirs) &&
               std::is_pointer_v<Ours> == std::is_pointer_v<Theirs> &&
               std::is_class_v<Ours> == std::is_class_v<Theirs> &&
               std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs>;
}

template <class Result, class... Ours, class TheirResult, class... Theirs>
constexpr bool same_call(Result (*)(Ours...), TheirResult (*)(Theirs...))
{
    return alike<Result, TheirResult>() && (alike<Ours, Theirs>() && ...);
}

// The vendors add C++ overloads to some functions. This picks the C one, which is no template.
template <class Function> struct Declared;
template <class Result, class... Ours> struct Declared<Result(Ours...)> {
    template <class TheirResult, class... Theirs>
    static constexpr bool matches(TheirResult (*theirs)(Theirs...))
    {
        return same_call(static_cast<Result (*)(Ours...)>(nullptr), theirs);
    }
};

#define EXPANDED(name) #name
// A header maps an obsolete name to the current one, so a current name is not a macro.
#define CALL(symbol, spelled, parameters)                                                          \
    static_assert(Declared<int parameters>::matches(symbol), spelled);                             \
    static_assert(std::string_view(EXPANDED(symbol)) == (spelled) ||                               \
                      std::string_view(spelled) == "cuEventElapsedTime",                           \
                  spelled " is obsolete");
#define OWN_CALL(name, symbol, parameters) CALL(symbol, #symbol, parameters)
#define OWN_CONSTANT(name, value, theirs) static_assert((value) == (theirs), #name);
#define SAME_FIELD(Ours, field, Theirs, their_field)                                               \
    static_assert(offsetof(Ours, field) == offsetof(Theirs, their_field) &&                        \
                  sizeof(Ours::field) == sizeof(Theirs::their_field));

#if defined(CHECK_NVIDIA)
#include <cuda.h>
#include <nvml.h>
#include <nvrtc.h>

#define SHARED_CALL(name, cuda, hip, parameters) CALL(cuda, #cuda, parameters)
#define SHARED_CONSTANT(name, value, cuda, hip) OWN_CONSTANT(name, value, cuda)
#define ATTRIBUTE(name, cuda, cuda_name, hip, hip_name)                                            \
    OWN_CONSTANT(name, cuda, CU_DEVICE_ATTRIBUTE_##cuda_name)

CUDA_CALLS(OWN_CALL)
NVRTC_CALLS(OWN_CALL)
NVML_CALLS(OWN_CALL)
CUDA_CONSTANTS(OWN_CONSTANT)
NVML_CONSTANTS(OWN_CONSTANT)
static_assert(Declared<NvmlErrorText>::matches(nvmlErrorString));
SAME_FIELD(NvmlMemory, version, nvmlMemory_v2_t, version)
SAME_FIELD(NvmlMemory, total, nvmlMemory_v2_t, total)
SAME_FIELD(NvmlMemory, free, nvmlMemory_v2_t, free)
SAME_FIELD(NvmlMemory, used, nvmlMemory_v2_t, used)
SAME_FIELD(NvmlBar1, total, nvmlBAR1Memory_t, bar1Total)
SAME_FIELD(NvmlBar1, free, nvmlBAR1Memory_t, bar1Free)
SAME_FIELD(NvmlBar1, used, nvmlBAR1Memory_t, bar1Used)
SAME_FIELD(NvmlUtilization, gpu, nvmlUtilization_t, gpu)
SAME_FIELD(NvmlUtilization, memory, nvmlUtilization_t, memory)
SAME_FIELD(NvmlPci, device_and_vendor, nvmlPciInfo_t, pciDeviceId)
SAME_FIELD(NvmlPci, subsystem_and_vendor, nvmlPciInfo_t, pciSubSystemId)
SAME_FIELD(NvmlProcess, pid, nvmlProcessInfo_t, pid)
SAME_FIELD(NvmlProcess, memory_bytes, nvmlProcessInfo_t, usedGpuMemory)

#elif defined(CHECK_AMD)
#define __HIP_DISABLE_CPP_FUNCTIONS__
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <hip/hiprtc.h>
#include COMGR_HEADER

#define SHARED_CALL(name, cuda, hip, parameters) CALL(hip, #hip, parameters)
#define SHARED_CONSTANT(name, value, cuda, hip) OWN_CONSTANT(name, value, hip)
#define ATTRIBUTE(name, cuda, cuda_name, hip, hip_name)                                            \
    OWN_CONSTANT(name, hip, hipDeviceAttribute##hip_name)

HIP_CALLS(OWN_CALL)
COMGR_CALLS(OWN_CALL)
HIP_CONSTANTS(OWN_CONSTANT)
#if HIP_VERSION_MAJOR >= 7
HIP_7_CONSTANTS(OWN_CONSTANT)
#endif
static_assert(Declared<HipErrorText>::matches(hipGetErrorString));
SAME_FIELD(HipProperties, arch_name, hipDeviceProp_t, gcnArchName)
#endif

DRIVER_CALLS(SHARED_CALL)
COMPILER_CALLS(SHARED_CALL)
DRIVER_CONSTANTS(SHARED_CONSTANT)
COMPILER_CONSTANTS(SHARED_CONSTANT)
DEVICE_ATTRIBUTES(ATTRIBUTE)

// The check itself tells these apart.
static_assert(!alike<int *, size_t *>() && !alike<int, float>() && !alike<void *, int>());
