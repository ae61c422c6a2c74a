"""libclang answers what tokens cannot, and whatever befalls it costs one file's answers."""

import ctypes.util
import os

import pytest

from cu2hip_tools import toolchain

# Only a compiler can tell that the first warpSize is inherited, and the second CUDA's.
QUESTION = """
struct Device { int warpSize; };
struct Gpu : Device {};
struct Other {};
struct Card : Gpu { __device__ int own() { return warpSize; } };
struct Kernel : Other { __device__ int builtin() { return warpSize; } };
"""
TEN = "#define TEN(x) x x x x x x x x x x\n"
DOUBLING = "#define A0 1,\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40))


def environment(**variables):
    return {**os.environ, **variables}


def is_answered(output):
    return "own() { return warpSize;" in output and "builtin() { return cu2hip_warpSize;" in output


@pytest.fixture(params=[19, 22])
def libclang(request, require):
    name = f"clang-{request.param}"
    return environment(CU2HIP_LIBCLANG=require(ctypes.util.find_library(name), f"lib{name}"))


def test_tells_whose_name(cu2hip, libclang):
    result = cu2hip("-", input=QUESTION, env=libclang)
    assert (result.returncode, result.stderr) == (0, "")
    assert is_answered(result.stdout)


@pytest.mark.parametrize(("stages", "is_too_large"), [(4, False), (5, True)])
def test_tells_values_in_templates(cu2hip, libclang, stages, is_too_large):
    source = f"""
        struct Tile {{ float cells[64][64]; }};
        __global__ void kernel();
        template <int Stages> void allow() {{
            size_t bytes = Stages * sizeof(Tile);
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
        }}
        void host() {{ allow<1>(); allow<{stages}>(); }}
    """
    said = cu2hip("-", input=source, env=libclang).stderr
    assert "81920 bytes" in said if is_too_large else said == ""


def test_reads_a_header_through_its_includer(translate):
    base, derived = QUESTION.split("struct Other {};")
    files = {"base.h": base + "struct Other {};", "derived.h": derived}
    output, _ = translate({**files, "main.cu": '#include "base.h"\n#include "derived.h"\n'})
    assert is_answered((output / "derived.h").read_text())


def test_thousands_of_errors_with_notes_are_read_in_time(cu2hip):
    errors = "void take(int);\nvoid give() {" + "take();" * 8000 + "}\n"
    result = cu2hip("-", input=errors + QUESTION, env=environment(CU2HIP_LIBCLANG_SECONDS="20"))
    assert is_answered(result.stdout), result.stderr


def test_missing_library_ends_the_run_only_where_it_is_needed(cu2hip, tmp_path):
    without = environment(CU2HIP_LIBCLANG=str(tmp_path / "none.so"))
    result = cu2hip("-", input=QUESTION, env=without)
    assert (result.returncode, result.stdout) == (2, "")
    assert "libclang1-19" in result.stderr
    assert cu2hip("-", input="__device__ int f() { return warpSize; }", env=without).returncode == 0


@pytest.mark.parametrize(
    ("trouble", "limits", "cause"),
    [
        (TEN + "int deep = TEN(TEN(TEN(TEN(TEN(!))))) 1;", {}, "crashed"),
        ('#include "pipe"', {"CU2HIP_LIBCLANG_SECONDS": "2"}, "took more than 2 s"),
        (DOUBLING + "int many[] = {A40};", {"CU2HIP_LIBCLANG_MIB": "300"}, "more than 300 MiB"),
    ],
    ids=["crash", "hang", "memory"],
)
def test_trouble_costs_one_file(checked_build, tmp_path, trouble, limits, cause):
    source = tmp_path / "cuda"
    source.mkdir()
    os.mkfifo(tmp_path / "pipe")
    for name, text in {"a.cu": "", "b.cu": trouble.replace("pipe", "../pipe"), "c.cu": ""}.items():
        (source / name).write_text(QUESTION + text + "\n")
    command = [checked_build / "cu2hip", "-j1", source, "-o", tmp_path / "hip"]
    result = toolchain.run(*command, env=environment(**limits))
    assert result.returncode == 0
    warnings = [line for line in result.stderr.splitlines() if "[unanswered]" in line]
    assert any("b.cu:" in line and cause in line for line in warnings), result.stderr
    assert "cu2hip_warpSize" in (tmp_path / "hip/b.cu").read_text()
    if "SECONDS" not in str(limits):  # On a busy machine, that limit can hit any file.
        assert len(warnings) == 1
        assert all(is_answered((tmp_path / "hip" / name).read_text()) for name in ("a.cu", "c.cu"))
