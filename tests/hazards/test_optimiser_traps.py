"""What is kept from clang's optimiser, and where the source is left alone.

tests/executed has the results.
"""

import pytest

from cu2hip_tools import toolchain


def kernel(body):
    return f"__global__ void k(float *out, const float *in, void *any, int i) {{ {body} }}\n"


@pytest.mark.parametrize(
    "function",
    [
        "int f(int x) { if (x) return 1; else { return 2; } }",
        "int f(int x) { return 1; UNUSED(x); }",
        "int f(int x) { for (;;) if (x++) return 1; }",
        "int f(int x) { do { if (x++) return 1; } while (true); }",
        "int f(int x) { switch (x) { case 0: return 1; default: { return 2; } } }",
        "int f(int x) { if (x) return 1; std::exit(1); }",
        "int f(int x) { try { return g(); } catch (...) { return 2; } }",
        "int f(int x) { assert(false); }",
        "int main() { g(); }",
        "int f() { g(); }",
        "struct Two { int a, b; }; Two f() { g(); }",
        "void CUDART_CB f(void *) { g(); }",
        "template <class T> T f() { g(); }",
        "auto f() { g(); }",
        "template <class T> T &f() { static_assert(sizeof(T) == 0); }",
        "template <int N> Box<N>::Box() { g(); }",
    ],
)
def test_a_function_that_needs_no_return_stays(cu2hip, function):
    result = cu2hip("-", input=kernel("") + function + "\n")
    assert function.split("{", 1)[1] in result.stdout and "warning:" not in result.stderr


@pytest.mark.parametrize(
    ("declaration", "aligned"),
    [
        ("extern __shared__ char bytes[];", True),
        ("extern __shared__ float tile[]; *(double *)tile = 1;", True),
        ("extern __shared__ __align__(8) char bytes[];", True),
        ("extern __shared__ __align__(128) char bytes[];", False),
        ("extern __shared__ float tile[]; cast_in_another_file(tile);", True),
        ("__shared__ char bytes[16];", False),
    ],
)
def test_dynamic_shared_memory_is_aligned_for_other_types(cu2hip, declaration, aligned):
    assert ("__align__(16)" in cu2hip("-", input=kernel(declaration)).stdout) == aligned


STORAGE_MACROS = """
#define SHARED __shared__
#define DYNAMIC extern SHARED
#define DYNAMIC_OF(type) DYNAMIC type
#define DECLARE(type, name) extern __shared__ type name[]
#define DECLARE_PASTED(name) extern __shared__ float name##ile[];
struct alignas(64) Line { float cells[16]; };
"""


@pytest.mark.parametrize(
    ("declaration", "alignment"),
    [
        ("extern SHARED float tile[];", 16),
        ("DYNAMIC float first[], tile[][4];", 16),
        ("DYNAMIC_OF(float) tile[];", 16),
        ("DECLARE(float, tile);", 16),
        ("DECLARE_PASTED(t)", 16),
        ("extern __shared__ Line tile[];", 64),
        ("DYNAMIC volatile Line tile[];", 64),
        ("DECLARE(Line, tile);", 64),
    ],
)
def test_dynamic_shared_memory_has_the_alignment_that_nvcc_gives(
    cu2hip, tmp_path, declaration, alignment
):
    check = f"static_assert(__alignof__(tile) == {alignment});"
    source = "#include <cuda_runtime.h>" + STORAGE_MACROS + kernel(f"{declaration} {check}")
    translated = cu2hip("-", input=source).stdout
    assert cu2hip("-", input=translated).stdout == translated
    output = tmp_path / "kernel.hip"
    output.write_text(translated)
    toolchain.compile_hip(
        output, "--offload-arch=gfx90a", "-fsyntax-only", f"-I{toolchain.ROOT}/templates"
    )
