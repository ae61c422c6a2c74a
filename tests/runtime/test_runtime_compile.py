"""Run-time compilation with the real NVRTC and hipRTC, which need no GPU."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from runtime import programs
from runtime.compiling import Compiler
from runtime.machines import H100

NVIDIA, AMD = "sm_80", "gfx90a"
KERNEL = 'extern "C" __global__ void k(float *x) { x[0] = x[1] * x[2] + x[3]; }\n'
on_both = pytest.mark.parametrize("arch", [NVIDIA, AMD])


@pytest.fixture
def compiler(checked_build, tmp_path, nvcc, hiprtc):
    return Compiler(checked_build, tmp_path)


@pytest.mark.parametrize("arch", [NVIDIA, "gfx942:sramecc+:xnack-", "gfx1100"])
def test_prelude(compiler, arch):
    compiler.cleanly((programs.HERE / "prelude_check.cu").read_text(), arch)
    assert compiler.image.read_bytes().startswith(b"\x7fELF")
    if arch != NVIDIA:
        assert compiler.amd_metadata("max_flat_workgroup_size") == [128]
        assert "_dpp" in compiler.llvm("objdump", "-d"), "the shuffles are not ours"


@on_both
def test_log_has_the_callers_name_and_lines(compiler, arch):
    outcome = compiler("\ufeff// one\nint two = missing;\n", arch, 'name=a "b".cu')
    assert outcome.status == "compilation failed"
    assert outcome.error.startswith(('a "b".cu(2): error', 'a "b".cu:2:11: error'))
    assert outcome.error in outcome.log and "int two = missing;" in outcome.log
    assert not compiler.image.exists()


@on_both
def test_portable_flags(compiler, tmp_path, arch):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/disk.h").write_text("#define ON_DISK 1\n")
    source = """
        #include <disk.h>
        #include "sub/memory.h"
        #include "empty.h"
        #warning silenced
        #if defined(GONE) || defined(FOR_NVRTC) == defined(FOR_HIPRTC)
        #error
        #endif
        static_assert(ONE + TWO + ON_DISK + IN_MEMORY == 5 && __cplusplus > 201703L);
        int unmarked() { return 1; }
        __global__ void k(int *out) { *out = unmarked(); }"""
    flags = "-DONE=1 -D TWO=2 -DGONE -UGONE --include-path=include -std=c++20 -w -O3 -lineinfo"
    flags += " -default-device --use_fast_math --maxrregcount=64 --restrict --prec-div=true"
    flags += " --ftz=false -Xnvrtc=-DFOR_NVRTC -Xhiprtc=-DFOR_HIPRTC"
    headers = ["header=sub/memory.h", "#define IN_MEMORY 1", "header=empty.h", ""]
    compiler.cleanly(source, arch, *flags.split(), *headers)


def test_contraction_can_be_turned_off(compiler):
    for flags, is_fused in ([], True), (["--fmad=false"], False):
        compiler.cleanly(KERNEL, "compute_80", *flags)
        assert ("fma.rn" in compiler.image.read_text()) == is_fused
        compiler.cleanly(KERNEL, AMD, *flags)
        assert ("v_fma" in compiler.llvm("objdump", "-d")) == is_fused


def test_intrinsics_that_promise_two_roundings_keep_them(compiler):
    source = KERNEL.replace("x[1] * x[2] + x[3]", "__fadd_rn(__fmul_rn(x[1], x[2]), x[3])")
    compiler.cleanly(source, AMD)
    code = compiler.llvm("objdump", "-d")
    assert "v_mul_f32" in code and "v_fma" not in code


@pytest.mark.parametrize(
    "words, error",
    [
        (["-ffast-math"], "not portable"),
        (["-D"], "needs a value"),
        (["-arch=sm_80"], "give the target as `arch`"),
        (["-Xhiprtc=--offload-arch=gfx999"], "give the target as `arch`"),
        (["block=1025"], "at most 1024"),
        (["header=../up.h", "text"], "relative path"),
    ],
)
def test_bad_options(compiler, words, error):
    outcome = compiler(KERNEL, AMD, *words)
    assert outcome.status == "invalid argument" and error in outcome.error


@pytest.mark.parametrize(
    "arch",
    [
        "gfx999",
        "gfx",
        "gfx90a:",
        "gfx1100:xnack+",
        "gfx90a:xnack+:xnack-",
        "sm_81",
        "sm_80z",
        "x86",
    ],
)
def test_unknown_target(compiler, arch):
    outcome = compiler(KERNEL, arch)
    assert outcome.status == "unknown target" and f"'{arch}'" in outcome.error


def test_device_newer_than_the_compiler_gets_ptx(compiler, machine):
    compiler.env = machine.with_nvidia(replace(H100, arch="sm_250")).env
    compiler.cleanly(KERNEL, None)
    assert ".entry k(" in compiler.image.read_text()


def test_no_compiler(compiler, bare_machine):
    compiler.env = bare_machine.env
    outcome = compiler(KERNEL, AMD)
    assert outcome.status == "no compiler" and "ROCM_PATH" in outcome.error


def test_stated_block_size_ends_spilling(compiler):
    source = """__global__ void hungry(volatile double *memory) {
        double held[80];
        _Pragma("unroll") for (int i = 0; i < 80; i++) held[i] = memory[threadIdx.x + i];
        _Pragma("unroll") for (int i = 0; i < 80; i++) memory[threadIdx.x] = held[79 - i];
    }"""
    compiler.cleanly(source, AMD)
    assert compiler.amd_metadata("vgpr_spill_count") > [0]
    compiler.cleanly(source, AMD, "block=256")
    assert compiler.amd_metadata("vgpr_spill_count") == [0]


@on_both
def test_cache_keeps_image_and_log(compiler, arch):
    source = f"#include <cuda_fp16.h>\n#warning careful\n{KERNEL}"
    first = compiler(source, arch)
    image = compiler.image.read_bytes()
    compiler.image.unlink()
    second = compiler(source, arch)
    assert (first.status, second.status) == ("compiled", "cached")
    assert "careful" in first.log and second.log == first.log
    assert compiler.image.read_bytes() == image


def test_cache_tells_requests_apart(compiler):
    requests = [
        (KERNEL, NVIDIA),
        (KERNEL + " ", NVIDIA),
        (KERNEL, "sm_90"),
        (KERNEL, NVIDIA, "-DA"),
        (KERNEL, NVIDIA, "block=1024"),
        (KERNEL, NVIDIA, "header=a.h", "one"),
        (KERNEL, NVIDIA, "header=a.h", "two"),
    ]
    assert {compiler(*request).status for request in requests} == {"compiled"}
    assert {compiler(*request).status for request in requests} == {"cached"}


@pytest.mark.parametrize(
    "text, words",
    [
        ('#include "disk.h"', []),
        ("# include <disk.h>", ["-I."]),
        ("#include NAME", ['-DNAME="disk.h"']),
        ('#include "a.h"', ["header=a.h", '#include "disk.h"']),
        ("", ["-Xnvrtc=--pre-include=disk.h"]),
    ],
)
def test_header_on_disk_is_never_stale(compiler, tmp_path, text, words):
    for value, status in (1, "compiled"), (0, "compilation failed"):
        (tmp_path / "disk.h").write_text(f"static_assert({value});\n")
        assert compiler(text, NVIDIA, *words).status == status


def test_damaged_entries_are_compiled_again(compiler, tmp_path):
    compiler.cleanly(KERNEL, NVIDIA)
    (entry,) = (tmp_path / "kernels").iterdir()
    good = entry.read_bytes()
    flipped = good[:-100] + bytes([good[-100] ^ 1]) + good[-99:]
    for damaged in b"", good[:-1], flipped, b"\xff" * len(good):
        entry.write_bytes(damaged)
        assert compiler(KERNEL, NVIDIA).status == "compiled"
        assert entry.read_bytes() == good


def test_entry_under_the_wrong_name_or_owner_is_not_used(compiler, tmp_path):
    compiler.cleanly(KERNEL, NVIDIA)
    compiler.cleanly(KERNEL, "sm_90")
    entries = list((tmp_path / "kernels").iterdir())
    shutil.copy(*entries)
    assert {compiler(KERNEL, arch).status for arch in (NVIDIA, "sm_90")} == {"compiled", "cached"}
    if os.geteuid() == 0:
        for entry in entries:
            os.chown(entry, 1, 1)
        assert compiler(KERNEL, NVIDIA).status == "compiled"


def test_processes_share_the_cache(compiler, tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: compiler.cleanly(KERNEL, NVIDIA), range(12)))
    assert len(list((tmp_path / "kernels").iterdir())) == 1
    assert compiler(KERNEL, NVIDIA).status == "cached"


@pytest.mark.parametrize("place", ["off", "/dev/null/kernels"])
def test_without_a_cache(compiler, tmp_path, place):
    compiler.env["CU2HIP_KERNEL_CACHE"] = place
    assert [compiler(KERNEL, NVIDIA).status for _ in range(2)] == ["compiled"] * 2
    assert list(tmp_path.iterdir()) == [compiler.image]


def test_default_place_of_the_cache(compiler, tmp_path):
    del compiler.env["CU2HIP_KERNEL_CACHE"]
    compiler.env["XDG_CACHE_HOME"] = str(tmp_path / "caches")
    compiler.cleanly(KERNEL, NVIDIA)
    assert len(list(tmp_path.glob("caches/cu2hip/kernels/*"))) == 1
