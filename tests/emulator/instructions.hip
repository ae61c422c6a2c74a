// What AMD's manuals say of single instructions, where the host has no twin to compare with or
// NVIDIA's GPUs do otherwise. Each lane compares its result with a formula, and prints if they
// differ.
#include <hip/hip_runtime.h>

#include <cstdio>

#if defined(__GFX9__)
constexpr int lanes = 64;
#else
constexpr int lanes = 32;
#endif

using u32 = unsigned;
using f16 = _Float16;
template <class T, int size> using Vector = T __attribute__((ext_vector_type(size)));

__device__ int checked;

__device__ __noinline__ void expect(int line, u32 got, u32 wanted)
{
    if (got != wanted)
        printf("line %d, lane %d: %x, not %x\n", line, int(threadIdx.x), got, wanted);
    atomicAdd(&checked, 1);
}

template <class T> __device__ u32 bits(T value)
{
    u32 result = 0;
    __builtin_memcpy(&result, &value, sizeof value);
    return result;
}

// Keeps the compiler from working an instruction out.
template <class T> __device__ T hidden(T value)
{
    asm volatile("" : "+v"(value));
    return value;
}

#define EXPECT(got, wanted) expect(__LINE__, bits(got), bits(wanted))
// One instruction, whose destination %0 holds 0xaaaabbbb before.
#define RUN(text, a, b, c)                                                                         \
    ({                                                                                             \
        u32 result = 0xaaaabbbb;                                                                   \
        asm volatile(text : "+v"(result) : "v"(bits(a)), "v"(bits(b)), "v"(bits(c)) : "vcc");      \
        result;                                                                                    \
    })
#define DPP(control, rows, banks, zeros)                                                           \
    __builtin_amdgcn_update_dpp(-1, 100 + lane, control, rows, banks, zeros)

__global__ void between_lanes()
{
    const int lane = threadIdx.x, place = lane % 16, row = lane - place, own = 100 + lane;
    EXPECT(DPP(0x1b, 15, 15, false), 100 + (lane ^ 3));
    EXPECT(DPP(0x103, 15, 15, false), place < 13 ? own + 3 : -1);
    EXPECT(DPP(0x112, 15, 15, true), place >= 2 ? own - 2 : 0);
    EXPECT(DPP(0x125, 15, 15, false), 100 + row + (place + 11) % 16);
    EXPECT(DPP(0x140, 2, 15, false), row == 16 ? 100 + (lane ^ 15) : -1);
    EXPECT(DPP(0x141, 15, 5, true), place / 4 % 2 ? -1 : 100 + (lane ^ 7));
    EXPECT(DPP(0x153, 15, 15, false), 103 + row);
    EXPECT(__builtin_amdgcn_ds_swizzle(own, 0x141f), 100 + (lane ^ 5));
    EXPECT(__builtin_amdgcn_ds_swizzle(own, 0x8055), 101 + lane / 4 * 4);
    EXPECT(__builtin_amdgcn_ds_swizzle(own, 0xc020), 100 + lane / 32 * 32 + (lane + 1) % 32);
    EXPECT(__builtin_amdgcn_ds_bpermute(4 * (lane + 7), own), 100 + (lane + 7) % lanes);
    EXPECT(__builtin_amdgcn_ds_permute(8 * (lane / 2), own), lane % 2 ? 0 : own + 1);
    EXPECT(__builtin_amdgcn_readlane(own, lanes + 9), 109);
#if defined(__GFX9__)
    // v_readfirstlane_b32 m0, v0, which clang 19 emits and LLVM 22 no longer assembles.
    EXPECT(({
               int first;
               asm volatile(".long 0x7ef80500\n v_mov_b32 %0, m0" : "=v"(first) : "{v0}"(own));
               first;
           }),
           100);
#endif
    // An inactive lane gives 0 to a permute, and nothing to DPP.
    if (lane % 2) {
        EXPECT(__builtin_amdgcn_ds_bpermute(4 * (lane - 1), own), 0);
        EXPECT(DPP(0x111, 15, 15, false), -1);
        EXPECT(__builtin_amdgcn_readfirstlane(own), 101);
    }
#if defined(__GFX9__)
    EXPECT(DPP(0x130, 15, 15, false), lane < 63 ? own + 1 : -1);
    EXPECT(DPP(0x13c, 15, 15, false), 100 + (lane + 63) % 64);
    EXPECT(DPP(0x142, 10, 15, false), row % 32 ? 99 + row : -1);
    EXPECT(DPP(0x143, 12, 15, false), lane >= 32 ? 131 : -1);
#else
    EXPECT(DPP(0x166, 15, 15, false), 100 + (lane ^ 6));
    EXPECT(__builtin_amdgcn_mov_dpp8(own, 001234567), 100 + (lane ^ 7));
    EXPECT(__builtin_amdgcn_permlanex16(0, own, 0x89abcdef, 0x01234567, false, false),
           100 + (lane ^ 31));
#endif
}

__global__ void numbers()
{
    const float nan = __builtin_nanf(""), signalling = __builtin_nansf(""), tiny = 0x1p-140f;
    EXPECT(RUN("v_cvt_i32_f32 %0, %1", nan, 0, 0), 0);
    EXPECT(RUN("v_cvt_i32_f32 %0, %1", 3e9f, 0, 0), 0x7fffffff);
    EXPECT(RUN("v_cvt_u32_f32 %0, %1", -5.0f, 0, 0), 0);
    EXPECT(RUN("v_cvt_u32_f32 %0, %1", 5e9f, 0, 0), 0xffffffff);
    EXPECT(RUN("v_lshlrev_b32 %0, %1, %2", 33, 1, 0), 2);
    EXPECT(RUN("v_sqrt_f32 %0, %1", -1.0f, 0, 0), 0xffc00000);
    EXPECT(RUN("v_add_f32 %0, %1, %2", 0x7f800123, 1.0f, 0), 0x7fc00123);
    EXPECT(RUN("v_add_f32 %0, %1, %2 clamp", nan, 1.0f, 0), 0.0f);
    EXPECT(RUN("v_min_f32 %0, %1, %2", 0.0f, -0.0f, 0), -0.0f);
    EXPECT(RUN("v_max_f32 %0, %1, %2", nan, 2.0f, 0), 2.0f);
    EXPECT(RUN("v_med3_f32 %0, %1, %2, %3", 3.0f, nan, 2.0f), 2.0f);
#if defined(__GFX12__)
    EXPECT(RUN("v_max_num_f32 %0, %1, %2", signalling, 2.0f, 0), 2.0f);
#else
    EXPECT(RUN("v_max_f32 %0, %1, %2", signalling, 2.0f, 0), bits(signalling) | 1 << 22);
#endif
    // The approximations have no denormals.
    EXPECT(RUN("v_exp_f32 %0, %1", -130.0f, 0, 0), 0.0f);
    EXPECT(RUN("v_log_f32 %0, %1", tiny, 0, 0), -__builtin_inff());
    EXPECT(RUN("v_sin_f32 %0, %1", 2.75f, 0, 0), -1.0f);
    EXPECT(RUN("v_cos_f32 %0, %1", 0.25f, 0, 0), 0.0f);
    EXPECT(RUN("v_fract_f32 %0, %1", -0x1p-40f, 0, 0), 0x1.fffffep-1f);
    EXPECT(RUN("v_cvt_pkrtz_f16_f32 %0, %1, %2", 1e9f, -1.9999f, 0), 0xbfff7bff);
    EXPECT(RUN("v_perm_b32 %0, %1, %2, %3", 0x81223344, 0x55667788, 0x0c0b0701), 0x00ff8177);
    EXPECT(RUN("v_sad_u8 %0, %1, %2, %3", 0x01ff0010, 0x03000020, 1), 2 + 255 + 16 + 1);
    EXPECT(RUN("v_dot4_u32_u8 %0, %1, %2, %3 clamp", 0xff, 0xff, -5), 0xffffffff);
    EXPECT(RUN("v_dot2_f32_f16 %0, %1, %2, %3 neg_hi:[1,0,0]", 0x40003c00, 0x44004200, 1.0f),
           -4.0f);
    EXPECT(RUN("v_fma_mixhi_f16 %0, %1, %2, %3 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 0x40000000, 3.0f,
               1.0f),
           0x4700bbbb);
#if defined(__GFX9__)
    EXPECT(RUN("v_add_f16 %0, %1, %2", 0x3c00, 0x3c00, 0), 0x4000);
    EXPECT(RUN("v_fma_f16 %0, %1, %2, %3", 0x3c00, 0x3c00, 0x3c00), 0xaaaa4000);
    EXPECT(RUN("v_add_u32_sdwa %0, sext(%1), %2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT "
               "src0_sel:BYTE_2 src1_sel:WORD_1",
               0x00f00000, 0x00010000, 0),
           0xfffff100);
#endif
#if defined(__gfx942__)
    EXPECT(__builtin_amdgcn_cvt_pk_fp8_f32(hidden(1.0f), 240.0f, 0x1234, true), 0x7f401234);
    EXPECT(__builtin_amdgcn_cvt_pk_bf8_f32(hidden(-0.0f), nan, 0, false), 0x8000);
    EXPECT(__builtin_amdgcn_cvt_f32_fp8(hidden(0x00c10000), 2), -1.125f);
    EXPECT(__builtin_amdgcn_cvt_sr_fp8_f32(hidden(1.01f), -1, 0, 1), 0x4100);
#elif defined(__GFX12__)
    EXPECT(__builtin_amdgcn_cvt_pk_fp8_f32(hidden(1.0f), 448.0f, 0x1234, true), 0x7e381234);
    EXPECT(__builtin_amdgcn_cvt_pk_bf8_f32(hidden(-0.0f), 1e9f, 0, false), 0x7c80);
    EXPECT(__builtin_amdgcn_cvt_f32_fp8(hidden(0x00b90000), 2), -1.125f);
    EXPECT(__builtin_amdgcn_cvt_pk_f32_bf8(hidden(0x3c400000), true)[1], 1.0f);
    EXPECT(__builtin_amdgcn_cvt_sr_fp8_f32(hidden(1.01f), -1, 0, 1), 0x3900);
#endif
}

// The low byte of MODE: two rounding directions, then two ways with denormals.
#define IN_MODE(mode, text)                                                                        \
    "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), " #mode "\n" text                                \
    "\ns_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), 0xf0"

__global__ void modes()
{
    EXPECT(RUN(IN_MODE(0xf1, "v_add_f32 %0, %1, %2"), 1.0f, 1e-20f, 0), 0x1.000002p0f);
    EXPECT(RUN(IN_MODE(0xf2, "v_sub_f32 %0, %1, %2"), 1.0f, 1.0f, 0), -0.0f);
    EXPECT(RUN(IN_MODE(0xf3, "v_mul_f32 %0, %1, %2"), 1e30f, 1e30f, 0), 0x1.fffffep127f);
    EXPECT(RUN(IN_MODE(0xf3, "v_cvt_f32_u32 %0, %1"), 0xffffffff, 0, 0), 0x1.fffffep31f);
    EXPECT(RUN(IN_MODE(0xf4, "v_add_f32 %0, %1, %2"), 1.0f, 1e-20f, 0), 1.0f);
    EXPECT(RUN(IN_MODE(0xf4, "v_pk_add_f16 %0, %1, %2"), 0xbc003c00, 0x00010001, 0), 0xbbff3c01);
    EXPECT(RUN(IN_MODE(0xfc, "v_pk_mul_f16 %0, %1, %2"), 0xf8000003, 0x78003800, 0), 0xfbff0001);
    EXPECT(RUN(IN_MODE(0xc0, "v_mul_f32 %0, %1, %2"), 0x1p-140f, 0x1p100f, 0), 0.0f);
    EXPECT(RUN(IN_MODE(0xd0, "v_mul_f32 %0, %1, %2"), 0x1p-140f, 0x1p100f, 0), 0x1p-40f);
    EXPECT(RUN(IN_MODE(0xd0, "v_mul_f32 %0, %1, %2"), -0x1p-100f, 0x1p-40f, 0), -0.0f);
    EXPECT(RUN("v_mul_f32 %0, %1, %2", 0x1p-100f, 0x1p-40f, 0), 0x1p-140f);
}

__device__ int words[8] = {1, 2, 3, 4, 5, 6, 7, 8};

__global__ void memory()
{
    const int lane = threadIdx.x;
    // A buffer reads 0 outside its range, and is no fault.
    const auto buffer = __builtin_amdgcn_make_buffer_rsrc(words, 0, 20, 0x31027000);
    EXPECT(__builtin_amdgcn_raw_buffer_load_b32(buffer, 4 * lane, 0, 0), lane < 5 ? lane + 1 : 0);
    EXPECT(__builtin_amdgcn_raw_buffer_load_b32(buffer, 4 * lane, 8, 0), lane < 3 ? lane + 3 : 0);
    const auto pair = __builtin_amdgcn_raw_buffer_load_b64(buffer, hidden(16), 0, 0);
    EXPECT(pair[0] * 10 + pair[1], 50);
    __builtin_amdgcn_raw_buffer_store_b32(0, buffer, 4 * lane, 0, 0);
    __builtin_amdgcn_raw_buffer_store_b64(pair + 1, buffer, hidden(-4), 0, 0);
    __threadfence();
    EXPECT(words[hidden(0)], 0);
    EXPECT(words[hidden(4)] * 10 + words[hidden(5)], 6);
    // Fresh shared memory is not zero.
    __shared__ volatile u32 fresh[lanes];
    EXPECT(fresh[lane] != 0, true);
    EXPECT(RUN("ds_read_b32 %0, %1", 0xf00000, 0, 0), 0);
    __shared__ u32 counter;
    counter = 0;
    __syncthreads();
    EXPECT(atomicInc(&counter, 9), lane % 10);
}

__device__ int left(int i, int k, int block = 0)
{
    return (i * 5 + k * 3 + block) % 7 - 3;
}

__device__ int right(int k, int j, int block = 0)
{
    return (k * k + j * 2 + block * 3) % 5 - 2;
}

__device__ __noinline__ int product(int i, int j, int depth, int a_block = 0, int b_block = 0)
{
    int sum = 1;
    for (int k = 0; k < depth; k++)
        sum += left(i, k, a_block) * right(k, j, b_block);
    return sum;
}

template <class T, int size, class F> __device__ Vector<T, size> filled(F element)
{
    Vector<T, size> result;
    for (int e = 0; e < size; e++)
        result[e] = T(element(e));
    return result;
}

// Of each four values of k, a sparse A has the second and the fourth.
constexpr int odd_places = 0xdd;

__device__ __noinline__ int sparse_product(int i, int j)
{
    int sum = 1;
    for (int k = 1; k < 32; k += 2)
        sum += left(i, k) * right(k, j);
    return sum;
}

#define FILLED(T, size, value) filled<T, size>([=](int e) { return value; })
#define ONES(T, size) Vector<T, size>(1)
#define EXPECT_EACH(size, result, wanted)                                                          \
    for (int e = 0; e < size; e++)                                                                 \
    EXPECT(int(result[e]), wanted)

__global__ void matrices()
{
    const int lane = threadIdx.x, line = lane % 16, group = lane / 16;
#if defined(__GFX9__)
    const auto a = FILLED(f16, 4, left(line, 4 * group + e));
    const auto b = FILLED(f16, 4, right(4 * group + e, line));
    const auto square = __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, ONES(float, 4), 0, 0, 0);
    EXPECT_EACH(4, square, product(4 * group + e, line, 16));
    const auto large = __builtin_amdgcn_mfma_f32_32x32x2f32(
        left(lane % 32, lane / 32), right(lane / 32, lane % 32), ONES(float, 16), 0, 0, 0);
    EXPECT_EACH(16, large, product(e / 4 * 8 + lane / 32 * 4 + e % 4, lane % 32, 2));
    const auto wide = __builtin_amdgcn_mfma_f64_16x16x4f64(left(line, group), right(group, line),
                                                           ONES(double, 4), 0, 0, 0);
    EXPECT_EACH(4, wide, product(4 * e + group, line, 4));
    // Sixteen blocks, of which each four take A from their second.
    const int block = lane / 4;
    const auto small = __builtin_amdgcn_mfma_f32_4x4x4f16(FILLED(f16, 4, left(lane % 4, e, block)),
                                                          FILLED(f16, 4, right(e, lane % 4, block)),
                                                          ONES(float, 4), 2, 1, 0);
    EXPECT_EACH(4, small, product(e, lane % 4, 4, block / 4 * 4 + 1, block));
    // MFMA writes inactive lanes too.
    Vector<float, 4> all = 0;
    unsigned long long saved;
    asm volatile("s_and_saveexec_b64 %1, 1\n v_mfma_f32_16x16x16f16 %0, %2, %3, 1.0\n"
                 "s_mov_b64 exec, %1"
                 : "+v"(all), "=&s"(saved)
                 : "v"(a), "v"(b)
                 : "scc");
    EXPECT_EACH(4, all, product(4 * group + e, line, 16));
#if defined(__gfx942__)
    const auto sparse = __builtin_amdgcn_smfmac_f32_16x16x32_f16(
        FILLED(f16, 4, left(line, 8 * group + 2 * e + 1)),
        FILLED(f16, 8, right(8 * group + e, line)), ONES(float, 4), odd_places << 16, 0, 2);
    EXPECT_EACH(4, sparse, sparse_product(4 * group + e, line));
#endif
#elif defined(__GFX11__)
    const auto a = FILLED(f16, 16, left(line, e)), b = FILLED(f16, 16, right(e, line));
    const auto floats = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, ONES(float, 8));
    EXPECT_EACH(8, floats, product(2 * e + group, line, 16));
    const auto halves = __builtin_amdgcn_wmma_f16_16x16x16_f16_tied_w32(a, b, ONES(f16, 16), true);
    EXPECT_EACH(16, halves, e % 2 ? product(e - 1 + group, line, 16) : 1);
    const auto integers = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(
        true, Vector<int, 4>(FILLED(signed char, 16, left(line, e))), true,
        Vector<int, 4>(FILLED(signed char, 16, right(e, line))), ONES(int, 8), false);
    EXPECT_EACH(8, integers, product(2 * e + group, line, 16));
#elif defined(__GFX12__)
    const auto a = FILLED(f16, 8, left(line, 8 * group + e));
    const auto b = FILLED(f16, 8, right(8 * group + e, line));
    const auto floats = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, ONES(float, 8));
    EXPECT_EACH(8, floats, product(8 * group + e, line, 16));
    const auto halves = __builtin_amdgcn_wmma_f16_16x16x16_f16_w32_gfx12(a, b, ONES(f16, 8));
    EXPECT_EACH(8, halves, product(8 * group + e, line, 16));
    const auto sparse = __builtin_amdgcn_swmmac_f32_16x16x32_f16_w32(
        FILLED(f16, 8, left(line, e / 4 * 16 + 8 * group + e % 4 * 2 + 1)),
        FILLED(f16, 16, right(e / 8 * 16 + 8 * group + e % 8, line)), ONES(float, 8),
        odd_places * 0x101);
    EXPECT_EACH(8, sparse, sparse_product(8 * group + e, line));
#endif
}

int main()
{
    int width = 0;
    (void)hipDeviceGetAttribute(&width, hipDeviceAttributeWarpSize, 0);
    for (auto kernel : {between_lanes, numbers, modes, memory, matrices}) {
        int count = 0;
        (void)hipMemcpyToSymbol(checked, &count, sizeof count);
        kernel<<<1, width>>>();
        (void)hipMemcpyFromSymbol(&count, checked, sizeof count);
        std::printf("%s\n", count >= width ? "checked" : "not run");
    }
}
