// A digest of mma.sync's results in each shape and type, for operands whose sums are exact.
// Three warps multiply different numbers of times, so each runs with and without its neighbour.
// shapes.expected is what this printed on an H100, built with nvcc -arch=sm_90.
#include <cstdio>

enum { threads = 96, most_forms = 48 };
enum Kind { f16, bf16, tf32, e4m3, e5m2, bits };

__device__ unsigned digests[most_forms][threads];
__device__ char names[most_forms][64];

__device__ __noinline__ unsigned noise(unsigned stream)
{
    const unsigned long long word = (threadIdx.x + threads * stream + 1) * 0x9e3779b97f4a7c15;
    return (word ^ word >> 29) * 0xbf58476d1ce4e5b9 >> 32;
}

// Reals are 1, 1.5, 2 or 3, of either sign.
__device__ __noinline__ unsigned operand(Kind kind, unsigned stream)
{
    const unsigned random = noise(stream);
    switch (kind) {
    case f16:
        return 0x3c003c00 + (random & 0x86008600);
    case bf16:
        return 0x3f803f80 + (random & 0x80c080c0);
    case tf32:
        return 0x3f800000 + (random & 0x80c01fff);
    case e4m3:
        return 0x38383838 + (random & 0x8c8c8c8c);
    case e5m2:
        return 0x3c3c3c3c + (random & 0x86868686);
    default:
        return random;
    }
}

__device__ __noinline__ void note(int form, const char *name, unsigned word)
{
    digests[form][threadIdx.x] = (digests[form][threadIdx.x] ^ word ^ word >> 15) * 0x9e3779b1;
    for (int at = 0; threadIdx.x == 0 && name[at]; at++)
        names[form][at] = name[at];
}

// NaNs count as one, and so do zeros.
__device__ unsigned word_of(float sum)
{
    return sum != sum ? 1 : __float_as_uint(sum + 0.0f);
}
__device__ unsigned word_of(double sum)
{
    return __double2hiint(sum) ^ __double2loint(sum);
}
__device__ unsigned word_of(unsigned sum)
{
    return sum;
}

// The sums are %0 to %3, A is %4 to %7, B is %8 to %11, and a sparse A's places are %12.
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define A1 "{%4}"
#define A2 "{%4, %5}"
#define A4 "{%4, %5, %6, %7}"
#define B1 "{%8}"
#define B2 "{%8, %9}"
#define B4 "{%8, %9, %10, %11}"
#define FOUR(constraint, x) constraint(x[0]), constraint(x[1]), constraint(x[2]), constraint(x[3])

#define PRODUCT(Sum, sum, Word, word, of_a, of_b, name, text)                                      \
    do {                                                                                           \
        Sum d[4] = {};                                                                             \
        _Pragma("unroll 1") for (unsigned turn = 0; turn <= threadIdx.x / 32; turn++)              \
        {                                                                                          \
            const Word a[4] = {of_a(turn), of_a(turn + 4), of_a(turn + 8), of_a(turn + 12)};       \
            const Word b[4] = {of_b(turn + 16), of_b(turn + 20), of_b(turn + 24),                  \
                               of_b(turn + 28)};                                                   \
            asm volatile(text : FOUR(sum, d) : FOUR(word, a), FOUR(word, b), "r"(places));         \
        }                                                                                          \
        for (const Sum result : d)                                                                 \
            note(form, name, word_of(result));                                                     \
        form++;                                                                                    \
    } while (0)
#define DENSE(Sum, sum, of_a, of_b, shape, types, d, a, b)                                         \
    PRODUCT(Sum, sum, unsigned, "r", drawn<of_a>, drawn<of_b>, shape types,                        \
            "mma.sync.aligned." shape ".row.col" types " " d ", " a ", " b ", " d ";")
#define SPARSE(Sum, sum, of_a, of_b, shape, types, d, a, b)                                        \
    PRODUCT(Sum, sum, unsigned, "r", drawn<of_a>, drawn<of_b>, "sparse " shape types,              \
            "mma.sp::ordered_metadata.sync.aligned." shape ".row.col" types " " d ", " a ", " b    \
            ", " d ", %12, 0;")
#define DOUBLES(shape, rounding, d, a, b)                                                          \
    PRODUCT(double, "+d", double, "d", third, third, shape rounding ".f64",                        \
            "mma.sync.aligned." shape ".row.col" rounding ".f64.f64.f64.f64 " d ", " a ", " b      \
            ", " d ";")

template <Kind kind> __device__ unsigned drawn(unsigned stream)
{
    return operand(kind, stream);
}

// Doubles are fused in a fixed order, so their sums need not be exact.
__device__ double third(unsigned stream)
{
    return int(noise(stream)) / 3.0;
}

__global__ void reals(int form, unsigned places)
{
    DENSE(float, "+f", f16, f16, "m16n8k8", ".f32.f16.f16.f32", D4, A2, B1);
    DENSE(float, "+f", f16, f16, "m16n8k16", ".f32.f16.f16.f32", D4, A4, B2);
    DENSE(unsigned, "+r", f16, f16, "m16n8k8", ".f16.f16.f16.f16", D2, A2, B1);
    DENSE(unsigned, "+r", f16, f16, "m16n8k16", ".f16.f16.f16.f16", D2, A4, B2);
    DENSE(float, "+f", bf16, bf16, "m16n8k8", ".f32.bf16.bf16.f32", D4, A2, B1);
    DENSE(float, "+f", bf16, bf16, "m16n8k16", ".f32.bf16.bf16.f32", D4, A4, B2);
    DENSE(float, "+f", tf32, tf32, "m16n8k4", ".f32.tf32.tf32.f32", D4, A2, B1);
    DENSE(float, "+f", tf32, tf32, "m16n8k8", ".f32.tf32.tf32.f32", D4, A4, B2);
    DENSE(float, "+f", e4m3, e4m3, "m16n8k16", ".f32.e4m3.e4m3.f32", D4, A2, B1);
    DENSE(float, "+f", e4m3, e5m2, "m16n8k32", ".f32.e4m3.e5m2.f32", D4, A4, B2);
    DENSE(float, "+f", e5m2, e4m3, "m16n8k32", ".f32.e5m2.e4m3.f32", D4, A4, B2);
    DOUBLES("m8n8k4", "", D2, A1, B1);
    DOUBLES("m8n8k4", ".rz", D2, A1, B1);
    DOUBLES("m16n8k8", "", D4, A4, B2);
    DOUBLES("m16n8k4", "", D4, A2, B1);
    DENSE(unsigned, "+r", f16, f16, "m8n8k4", ".f16.f16.f16.f16", D4, A2, B2);
}

__global__ void integers(int form, unsigned places)
{
    DENSE(unsigned, "+r", bits, bits, "m8n8k16", ".s32.s8.s8.s32", D2, A1, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k16", ".s32.u8.u8.s32", D4, A2, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k16", ".s32.s8.u8.s32", D4, A2, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k32", ".s32.s8.s8.s32", D4, A4, B2);
    DENSE(unsigned, "+r", bits, bits, "m16n8k32", ".satfinite.s32.u8.s8.s32", D4, A4, B2);
    DENSE(unsigned, "+r", bits, bits, "m8n8k32", ".s32.u4.s4.s32", D2, A1, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k32", ".s32.s4.u4.s32", D4, A2, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k64", ".s32.s4.s4.s32", D4, A4, B2);
    DENSE(unsigned, "+r", bits, bits, "m8n8k128", ".s32.b1.b1.s32.xor.popc", D2, A1, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k128", ".s32.b1.b1.s32.and.popc", D4, A2, B1);
    DENSE(unsigned, "+r", bits, bits, "m16n8k256", ".s32.b1.b1.s32.xor.popc", D4, A4, B2);
}

__global__ void sparse(int form, unsigned)
{
    unsigned places = 0; // Each nibble names two of four, in order.
    for (int nibble = 0; nibble < 8; nibble++)
        places = places << 4 | (0xedc984 >> noise(nibble) % 6 * 4 & 15);
    SPARSE(float, "+f", bf16, bf16, "m16n8k16", ".f32.bf16.bf16.f32", D4, A2, B2);
    SPARSE(float, "+f", f16, f16, "m16n8k32", ".f32.f16.f16.f32", D4, A4, B4);
    SPARSE(float, "+f", e4m3, e4m3, "m16n8k64", ".f32.e4m3.e4m3.f32", D4, A4, B4);
    SPARSE(unsigned, "+r", bits, bits, "m16n8k64", ".s32.s8.u8.s32", D4, A4, B4);
    SPARSE(unsigned, "+r", bits, bits, "m16n8k64", ".s32.s4.u4.s32", D4, A2, B2);
    places = 0x44444444 | (noise(0) & 0x11111111) * 0xa; // TF32 takes two places.
    SPARSE(float, "+f", tf32, tf32, "m16n8k8", ".f32.tf32.tf32.f32", D4, A2, B2);
}

// Each 8-bit float, alone in its row, times a B of ones.
__global__ void every_byte(int form, unsigned)
{
    for (unsigned first = 0; first < 256; first += 24) {
        const unsigned code = (first + threadIdx.x / 4) % 256;
        const unsigned a = threadIdx.x % 4 == code % 4 ? code << code / 4 % 4 * 8 : 0;
        float d[4] = {}, e[4] = {};
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32 " D4 ", " A2 ", {%6}, " D4
                     ";"
                     : FOUR("+f", d)
                     : "r"(a), "r"(0), "r"(0x38383838));
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.e5m2.e5m2.f32 " D4 ", " A2 ", {%6}, " D4
                     ";"
                     : FOUR("+f", e)
                     : "r"(a), "r"(0), "r"(0x3c3c3c3c));
        note(form, "every e4m3", word_of(d[0]));
        note(form + 1, "every e5m2", word_of(e[0]));
    }
}

int main()
{
    static unsigned words[most_forms][threads];
    static char labels[most_forms][64];
    reals<<<1, threads>>>(0, 0);
    integers<<<1, threads>>>(16, 0);
    sparse<<<1, threads>>>(32, 0);
    every_byte<<<1, threads>>>(40, 0);
    if (cudaMemcpyFromSymbol(words, digests, sizeof words) != cudaSuccess ||
        cudaMemcpyFromSymbol(labels, names, sizeof labels) != cudaSuccess)
        return 1;
    for (int form = 0; form < most_forms; form++) {
        unsigned digest = 0;
        for (const unsigned word : words[form])
            digest = digest * 31 + word;
        if (*labels[form])
            printf("%s: %08x\n", labels[form], digest);
    }
}
