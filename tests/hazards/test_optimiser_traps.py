"""What is kept from clang's optimiser, and where the source is left alone.

tests/executed has the results.
"""

import pytest

from cu2hip_tools import toolchain

MARK = "cu2hip_aliasing<"


def kernel(body):
    return f"__global__ void k(float *out, const float *in, void *any, int i) {{ {body} }}\n"


@pytest.mark.parametrize(
    "body",
    [
        "((float4 *)out)[i] = ((const float4 *)in)[i];",
        "out[i] = ((float4 *)out)[i].x;",
        "out[i] = ((const int *)in)[i];",
        "((unsigned char *)out)[i] = 1;",
        "((half2 *)out)[i] = half2();",
        "((int *)any)[i] = 1;",
        "float x = in[i]; out[i] = *(int *)&x + reinterpret_cast<int &>(x);",
        "int counts[4] = {}; out[i] = ((unsigned *)counts)[i];",
        "atomicMax((int *)out + i, 1);",
        "extern __shared__ int raw[]; float *tile = (float *)raw; tile[i] = 1;",
        "out[i] = sizeof(int *) * (i * in[0]);",
    ],
)
def test_a_cast_that_clang_judges_rightly_stays(cu2hip, body):
    result = cu2hip("-", input=kernel(body))
    assert MARK not in result.stdout and "type-pun" not in result.stderr


def test_host_code_keeps_its_casts(cu2hip):
    source = kernel("") + "int bits(float *values, int i) { return ((int *)values)[i]; }\n"
    assert MARK not in cu2hip("-", input=source).stdout


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("out[i] = ((int4 *)out)[i].x;", "((cu2hip_aliasing<int4> *)out)"),
        ("volatile int *p = (int *)out; *p = 1;", "volatile cu2hip_aliasing<int> *p = (int *)"),
        ("long long const *p = (long long *)out; i = *p;", "cu2hip_aliasing<long long> const *p"),
        ("((std::uint32_t *)out)[i] = 1;", "cu2hip_aliasing<std::uint32_t>"),
        ("((Pack<int, 2> *)out)->first = 1;", "cu2hip_aliasing<Pack<int, 2>>"),
        ("int *p = i ? (int *)out : nullptr; *p++ = 1;", "cu2hip_aliasing<int> *p"),
        ("int *p = &((int *)out)[i]; *p = 1;", "cu2hip_aliasing<int> *p"),
        ("float4 v; i = reinterpret_cast<int (&)[4]>(v)[i];", "cu2hip_aliasing<int> (&)[4]"),
        ("Wide w; i = reinterpret_cast<Words &>(w).at[i];", "cu2hip_aliasing<Words> &"),
        ("int &word = ((int *)out)[i]; word = 1;", "cu2hip_aliasing<int> &word"),
        ("char *row = (char *)out; *(int *)(row + i) = 1;", "*(cu2hip_aliasing<int> *)(row"),
        ("((int *)any)[i] = ((short *)any)[i];", "cu2hip_aliasing<short>"),
    ],
)
def test_the_type_of_the_access_is_marked(cu2hip, body, marked):
    assert marked in cu2hip("-", input=kernel(body)).stdout


@pytest.mark.parametrize("body", ["elsewhere((int *)out);", "Word SPACE *p = (int *)out; *p = 1;"])
def test_a_pointer_that_cannot_be_followed_gets_a_note(cu2hip, body):
    result = cu2hip("-", "-Werror", input=kernel(body))
    assert result.returncode == 0 and body in result.stdout
    assert "k(cu2hip_aliasing<float> *out," in result.stdout
    assert "note: 'out' is of type float, and is handed on as int [type-pun]" in result.stderr


def test_the_summary_names_the_flags_for_what_no_rule_sees(translate):
    summary = translate({"a.cu": kernel("")})[1].stderr
    assert "more flags: -fgpu-defer-diag -fno-strict-aliasing -fno-strict-return" in summary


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
    ("function", "ending"),
    [
        ("int f() {}", "{ return 0;}"),
        ("void *f(void *) { g(); }", "g(); return 0; }"),
        ("cudaError_t f() { g(); }", "g(); return {}; }"),
        ("size_t Box::f(int x) const { while (x--) g(); }", "g(); return 0; }"),
        ("int f(int x) { return 1; failed: g(); }", "g(); return 0; }"),
        ("int f() {\n#ifdef A\nreturn 1;\n#else\ng();\n#endif\n}", "#endif\nreturn 0; }"),
    ],
)
def test_a_missing_return_is_added(cu2hip, function, ending):
    assert cu2hip("-", input=kernel("") + function + "\n").stdout.endswith(ending + "\n")


def test_files_for_the_host_compiler_keep_their_functions(translate):
    output, _ = translate({"a.cpp": "int f() { g(); }\n"})
    assert (output / "a.cpp").read_text() == "int f() { g(); }\n"


@pytest.mark.parametrize(
    "body",
    [
        "float v; v = 1; *out = v;",
        "float v; if (i) v = 1; else if (*in) v = 2; else { v = 3; } *out = v;",
        "float v; if (i) v = 1; else return; *out = v;",
        "int n; for (n = 0; n < i; n++) out[n] = n;",
        "float v; while (i--) { v = in[i]; out[i] = v; }",
        "float v; do v = in[i]; while (i--); *out = v;",
        "float s, c; sincosf(*in, &s, &c); *out = s + c;",
        "float v; load(v); *out = v;",
        "float2 v; v.x = 1; v.y = 2; *out = length(v);",
        "float v; if (!i) v = 1; *out = __shfl_sync(~0u, v, 0);",
        "__shared__ float v; if (!i) v = 1; *out = v;",
        "if (i) goto end; float v; if (*in) v = 1; *out = v; end:;",
        "int n = Pick<A, B, C>::value; *out = n + B;",
        "struct Two { float a, b; }; *out = a;",
    ],
)
def test_a_local_that_needs_no_value_gets_none(cu2hip, body):
    assert "{}" not in cu2hip("-", input=kernel(body)).stdout


@pytest.mark.parametrize(
    "body",
    [
        "int v; if (!i) v = 1; *out = f(i & v);",
        "int v; switch (i) { case 0: v = 1; } *out = f(v);",
        "int v; for (int n = i; n < 1; n++) v = 1; *out = f(v);",
        "int v; if (!i) load(&v); *out = __shfl_total(v);",
        'int *p, v; if (!i) asm("mov.b32 %0, 1;" : "=r"(v)); *out = f(v);',
    ],
)
def test_a_local_that_some_threads_leave_unset_gets_a_value(cu2hip, body):
    assert "v{};" in cu2hip("-", input=kernel(body)).stdout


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
    toolchain.compile_hip(output, "--offload-arch=gfx90a", "-fsyntax-only")
