"""What a library only declares, or never instantiates, is in nobody's way."""

LIBRARY = """#pragma once
#include <cuda.h>
#include <cudaTypedefs.h>
#define LOADER(name) template <class... A> CUresult call_##name(A... a) { void *f; \\
    cudaGetDriverEntryPoint(#name, &f, cudaEnableDefault); return ((PFN_##name)f)(a...); }
LOADER(cuTensorMapEncodeTiled)
struct Descriptor { CUtensorMap map; CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_32B; };
struct Dot { __device__ static void run(int &d) { asm("dp2a.s32.s32 %0, %0, %0, 0;" : "+r"(d)); } };
template <class T> __device__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }
template <class T> __device__ void step() { fence<T>(); }
#if defined(__CUDA_ARCH_FEAT_SM120_ALL)
__global__ void newer() { asm volatile("barrier.cluster.arrive;"); }
#endif
"""
KERNEL = "__global__ void kernel(int *x) {{ *x = sizeof(Descriptor); {} }}\n"


def test_the_drop_in_stops_only_at_what_is_used(drop_in, files):
    def compiled(statement):
        source = "#include <cutlass/tiles.h>\n" + KERNEL.format(statement)
        files({"copy/cutlass/tiles.h": LIBRARY, "a.cu": source})
        return drop_in("-Icopy", "-c", "a.cu")

    unused, used = compiled(""), compiled("step<int>();")
    assert (unused.returncode, unused.stderr) == (0, "")
    assert used.returncode == 1 and "tiles.h:9:" in used.stderr and "[ptx-no-twin]" in used.stderr


def test_a_tree_has_errors_only_where_a_use_shows(translate):
    def severities(files):
        _, result = translate(files)
        return {line.split(": ")[1] for line in result.stderr.splitlines() if line.endswith("]")}

    def with_header(statement):
        source = "#include <cutlass/tiles.h>\n" + KERNEL.format(statement)
        return {"copy/cutlass/tiles.h": LIBRARY, "a.cu": source}

    assert severities(with_header("")) == {"warning"}
    assert severities(with_header("Dot::run(*x);")) == {"warning", "error"}


def test_in_a_unit_nothing_is_said_of_what_nothing_names(cu2hip, tmp_path):
    functions = "".join(LIBRARY.splitlines(keepends=True)[6:10])
    for statement, code in ("", 0), ("step<int>();", 1):
        (tmp_path / "a.cu").write_text("#include <cuda.h>\n" + functions + KERNEL.format(statement))
        result = cu2hip("--check", tmp_path / "a.cu")
        assert result.returncode == code and bool(result.stderr) == bool(code)


def test_a_missing_copy_is_named(cu2hip):
    result = cu2hip("-", input="#include <cute/tensor.hpp>\n")
    assert result.returncode == 1 and "your own copy" in result.stderr
