// CUDA's address-space predicates and conversions. As on NVIDIA, a shared or local address fits
// in 32 bits and converts back to the pointer; a global or constant address is the pointer.
#ifndef CU2HIP_ADDRESS_SPACE_H
#define CU2HIP_ADDRESS_SPACE_H

#include "portable.h"

#ifdef __HIP__

namespace cu2hip
{

typedef __attribute__((address_space(3))) void *SharedPointer;
typedef __attribute__((address_space(5))) void *LocalPointer;

} // namespace cu2hip

CU2HIP_ON_DEVICE unsigned cu2hip_isShared(const void *pointer)
{
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}

CU2HIP_ON_DEVICE unsigned cu2hip_isLocal(const void *pointer)
{
    return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)pointer);
}

// AMD keeps constant data in global memory, so this holds for __constant__ variables too.
CU2HIP_ON_DEVICE unsigned cu2hip_isGlobal(const void *pointer)
{
    return !cu2hip_isShared(pointer) && !cu2hip_isLocal(pointer);
}

CU2HIP_ON_DEVICE unsigned cu2hip_isConstant(const void *)
{
    return 0;
}

CU2HIP_ON_DEVICE size_t cu2hip_cvta_generic_to_global(const void *pointer)
{
    return reinterpret_cast<size_t>(pointer);
}

CU2HIP_ON_DEVICE void *cu2hip_cvta_global_to_generic(size_t address)
{
    return reinterpret_cast<void *>(address);
}

CU2HIP_ON_DEVICE size_t cu2hip_cvta_generic_to_shared(const void *pointer)
{
    return (size_t)(cu2hip::SharedPointer)pointer;
}

CU2HIP_ON_DEVICE void *cu2hip_cvta_shared_to_generic(size_t address)
{
    return (void *)(cu2hip::SharedPointer)address;
}

CU2HIP_ON_DEVICE size_t cu2hip_cvta_generic_to_local(const void *pointer)
{
    return (size_t)(cu2hip::LocalPointer)pointer;
}

CU2HIP_ON_DEVICE void *cu2hip_cvta_local_to_generic(size_t address)
{
    return (void *)(cu2hip::LocalPointer)address;
}

#endif
#endif
