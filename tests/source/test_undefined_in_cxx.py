"""Which shifts and casts get an edit, and what the passes must agree on. The executed cases
shifts_and_casts and two_passes check the results."""

import pytest

from cu2hip_tools import toolchain

LEFT_ALONE = """#include "sizes.h"
#define LOG_TILE 4
#define HOST_BIT(n) (1 << (n))
#define REPORT(x) std::cout << x << std::endl
template <class T> struct Box {};
constexpr int host_only(int n) { return 1 << n; }
__global__ void k(unsigned *out, unsigned long long wide, int n)
{
    const int lane = threadIdx.x % warpSize, byte = (n & 3) * 8;
    unsigned word = out[0], half = n & 16;
    out[1] = word << lane | word >> (31 - lane) | word >> byte | word << half;
    out[2] = word >> LOG_TILE | word << log_banks | word >> second_field | 1u << n % 32;
    out[3] = wide >> 32 | wide >> (n & 63) | 1ull << (lane + 1) | __shfl_sync(~0u, word, lane);
    for (int i = 0; i < 8; ++i)
        out[4] += word >> 4 * i;
    for (int bit = 16; bit > 0; bit >>= 1)
        word >>= bit;
    Box<Box<int>> box;
    Box<Box<decltype(int{})>> other;
    out[5] = (int)1e9f + (unsigned char)255.5f + (float)INFINITY + int(-2.5);
}
__host__ __device__ void say(int n)
{
#ifndef __CUDA_ARCH__
    std::clog << n;
#endif
    Log() << n << " cells" << n;
    Log log;
    log << n << n + 1 << n;
}
int main(int count, char **) { REPORT(HOST_BIT(count) + host_only(count)); return 1 << count; }
"""
SIZES = "constexpr int log_banks = 5;\nenum { second_field = 12 };\n"


@pytest.mark.parametrize("flags", [[], ["--single-source"]])
def test_what_is_surely_in_range_or_not_for_the_device_stays(translate, flags):
    output, _ = translate({"a.cu": LEFT_ALONE, "sizes.h": SIZES}, *flags)
    text = (output / "a.cu").read_text()
    assert [mark for mark in ("shifted", "CU2HIP_SH", "cu2hip_cast") if mark in text] == []


@pytest.mark.parametrize(
    "lines",
    [
        "int n = *out & 31; n += 1;",
        "int n = *out & 31; lengthen(n);",
        "int n = *out & 31; int &same = n; same++;",
        "int n = *out & 31; int *same = &n; ++*same;",
        'int n = 0; asm("mov.b32 %0, 32;" : "=r"(n));',
        "const int n = 32 - threadIdx.x % 32;",
        "for (int n = 0; n <= 32; n++)",
        "for (int n = 0; n < 32; n++) if (n++)",
        "for (int n = 31; n < 32; n--)",
        "const int n = Bits;",
        "const int n = given;",
    ],
)
def test_a_count_that_may_be_too_large_is_marked(translate, lines):
    head = "template <int Bits = 8> __device__ void f(int *out, int given = 3)"
    output, _ = translate({"a.cu": f"{head} {{ {lines} out[0] = out[1] >> n; }}\n"})
    assert "cu2hip_shifted(out[1]) >> n" in (output / "a.cu").read_text()


def test_a_definition_is_for_the_device_if_its_declaration_is(translate):
    source = "struct Bits { __device__ int low(int n); };\nint Bits::low(int n) { return 1 << n; }"
    assert "cu2hip_shifted(1) << n" in (translate({"a.cu": source})[0] / "a.cu").read_text()


def test_an_operator_that_takes_anything_never_sees_a_mark(translate):
    source = """#define PUT(to, what) to << what
struct Counter {
    int calls;
    template <class T> __device__ constexpr Counter operator<<(T) const { return {calls + 1}; }
};
struct Sink {
    template <class T> __device__ Sink &operator<<(T)
    { static_assert(__is_same(T, int)); return *this; }
};
__device__ constexpr int calls(Counter c, int n) { return (c << n << n).calls + (PUT(c, n)).calls; }
__global__ void k(Sink sink, int n)
{
    static_assert(calls({0}, 1) == 3);
    PUT(sink, n);
}
"""
    output, _ = translate({"a.cu": source})
    assert "CU2HIP_SHL" in (output / "a.cu").read_text()
    toolchain.compile_hip(output / "a.cu", "-fsyntax-only", f"--offload-arch={toolchain.WAVE64}")


SETTINGS = "struct Settings {\n#ifdef _OPENMP\n int threads;\n#endif\n int offset;\n};\n"
KERNEL = "__global__ void k(Settings settings, int *out) { *out = settings.offset; }\n"
HOST_THREADS = """#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_thread_num() 0
#endif
__global__ void k() {}
int main() {
#ifdef _OPENMP
    omp_set_num_threads(2);
#endif
    return omp_get_thread_num();
}
"""


def test_openmp_in_host_code_is_no_concern(translate):
    assert "_OPENMP" not in translate({"a.cu": HOST_THREADS})[1].stderr


def test_openmp_that_shapes_device_code_needs_its_flag(translate):
    check = "static_assert(sizeof(Settings) == 8);\n"
    output, result = translate({"a.cu": SETTINGS + KERNEL + check})
    assert "a.cu:2:1: warning: device code depends on _OPENMP" in result.stderr
    flags = ["-fopenmp", "-fsyntax-only", f"--offload-arch={toolchain.WAVE64}"]
    toolchain.compile_hip(output / "a.cu", *flags, "-DCU2HIP_OPENMP")
    with pytest.raises(RuntimeError, match="give the compiler -DCU2HIP_OPENMP"):
        toolchain.compile_hip(output / "a.cu", *flags, "--offload-host-only")


def test_lambdas_that_only_macros_make_are_reported(translate):
    source = """#ifdef __CUDA_ARCH__
#define NOTE()
#else
#define NOTE() [](int) {}(0)
#endif
#define FOR_EACH(body) each<<<1, 4>>>([=] __device__(int i) { body; })
template <class Body> __global__ void each(Body body) { body(0); }
void fill(int *p) { NOTE(); FOR_EACH(p[i] = 1); }
"""
    assert "a.cu:8:6: warning: macros give this function" in translate({"a.cu": source})[1].stderr


def test_the_compiler_with_the_faulty_structurizer_is_named(translate):
    output, _ = translate({"a.cu": "__global__ void k() {}\n"})
    command = [*toolchain.bare_hip_compiler(), f"@{output}/cu2hip/flags", "-Werror", "-O2"]
    command += ["-fsyntax-only", "--offload-host-only", "-x", "hip", output / "a.cu"]
    result = toolchain.run(*command)
    is_faulty = "version 22." in toolchain.check(toolchain.clang(), "--version")
    assert result.returncode == 0
    assert ("cu2hip-nvcc steers round" in result.stderr) == is_faulty


def test_an_assignment_whose_type_is_open_gets_no_cast(translate):
    source = """int shared_name;
#define RESET() shared_name = 1e30f
__global__ void k(float *out) {
#ifndef WHOLE
    float best;
#else
    int best;
#endif
    float shared_name;
    best = 1e30f;
    RESET();
    *out = best + shared_name;
}
"""
    assert "cu2hip_cast" not in (translate({"a.cu": source})[0] / "a.cu").read_text()


@pytest.mark.parametrize(
    "source",
    [
        "#ifndef PLAIN\n#define GET(m) p.m\n#else\n#define GET(m) m\n#endif\n"
        "#define OUTER(m) GET(m)\n__device__ int f(Limits p) { return OUTER(warpSize); }",
        "#define LIST(X) X(warpSize)\n#define MEMBER(m) p.m\n#define BARE(m) m\n"
        "#define VIA LIST(BARE)\n__device__ int f(Limits p) { return LIST(MEMBER) + VIA; }",
    ],
)
def test_a_warp_size_that_macros_may_leave_bare_is_translated(translate, source):
    assert "(cu2hip_warpSize)" in (translate({"a.cu": source})[0] / "a.cu").read_text()
