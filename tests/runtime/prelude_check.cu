// Uses all that the prelude promises. It must compile, with no warning, under NVRTC and hipRTC.
#include <assert.h>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_runtime.h>
#include <math.h>
#include <math_constants.h>
#include <stdint.h>

template <class Left, class Right> constexpr bool same = false;
template <class Type> constexpr bool same<Type, Type> = true;

static_assert(__cplusplus == 201703L);
static_assert(sizeof(int8_t) == 1 && sizeof(uint16_t) == 2 && sizeof(std::int32_t) == 4);
static_assert(same<std::uint64_t, unsigned long long> && sizeof(uintptr_t) == sizeof(void *));
static_assert(same<decltype(INT_MIN), int> && same<decltype(UINT64_C(1)), uint64_t>);
static_assert(INT64_MAX == UINT64_MAX / 2 && INT_MIN + INT_MAX == -1 && SIZE_MAX == ~size_t(0));
static_assert(FLT_MAX == 0x1.fffffep127f && FLT_MIN == 0x1p-126f && FLT_EPSILON == 0x1p-23f);
static_assert(DBL_MAX == 0x1.fffffffffffffp1023 && DBL_MIN == 0x1p-1022 && DBL_EPSILON == 0x1p-52);
static_assert(M_PI == 0x1.921fb54442d18p1 && M_PI_2 * 2 == M_PI && M_SQRT1_2 * 2 == M_SQRT2);
static_assert(__CUDA_ARCH__ >= 800);

extern "C" __global__ void __launch_bounds__(128, 16) use(float *values, __half *halves)
{
    static_assert(same<decltype(__ballot_sync(~0u, 1)), unsigned>);
    assert(values != NULL);
    float sum = fmaxf(values[threadIdx.x], -INFINITY);
    for (int flip = warpSize / 2; flip > 0; flip /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, flip);
    __syncwarp();
    const unsigned peers = __match_any_sync(__activemask(), sum);
    values[threadIdx.x] = __any_sync(peers, sum > 0) ? __reduce_add_sync(peers, 1) : NAN;
    halves[threadIdx.x] = __shfl_down_sync(0xffffffff, halves[threadIdx.x], 1);
    values[32] = __bfloat162float(__float2bfloat16(CUDART_PI_F)) + float(__nv_fp8_e4m3(sum));
    values[33] =
        __fadd_rz(sum, __vadd4(peers, __popc(peers))) + atomicAdd_block(values, rsqrt(sum));
}
