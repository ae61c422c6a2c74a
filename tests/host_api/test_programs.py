"""Atomics on every memory, contexts and NVML on two GPUs, and kernels compiled at run time."""

import os
import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator, hipcc_stand_in, toolchain

BUILD = toolchain.ROOT / "build"
ARCH = toolchain.WAVE64
# What 100 threads leave, worked out from atomics.cu.
UPDATED = "0 100 4950 4950 50 200 100 25 -92 99 -200 fff f00 6 10 20 7f\n"


@pytest.fixture(scope="module")
def hip(checked_build, tmp_path_factory):
    output = tmp_path_factory.mktemp("programs")
    programs = Path(__file__).with_name("programs")
    toolchain.check(checked_build / "cu2hip", "-Werror", programs, "-o", output)
    return output


@pytest.fixture(scope="module")
def atomics(hip):
    return emulator.build([hip / "atomics.cu", hip / "shared_with_host.c"], hip / "atomics", "-w")


@pytest.mark.parametrize("arch", emulator.BOTH_WIDTHS)
@pytest.mark.parametrize("kind", ["managed", "pinned", "registered"])
def test_atomics_work_on_memory_that_comes_later(atomics, kind, arch):
    assert emulator.output_of(atomics, kind, arch=arch) == 2 * UPDATED


UNTRANSLATED = """#include <hip/hip_runtime_api.h>
void *shared_with_host(const char *kind, size_t size) {
    void *memory = NULL;
    hipHostMalloc(&memory, size, hipHostMallocMapped);
    return memory;
}"""


@pytest.fixture(scope="module")
def untranslated(hip):
    (hip / "untranslated.c").write_text(UNTRANSLATED)
    return hip / "untranslated.c"


def test_atomics_work_on_memory_from_plug_ins(atomics, hip, untranslated):
    flags = ["-shared", "-fPIC", "-D__HIP_PLATFORM_AMD__", f"-I{toolchain.rocm()}/include"]
    for source in (untranslated, hip / "shared_with_host.c"):
        plug_in = source.with_suffix(".so")
        toolchain.check("gcc", *flags, source, "-o", plug_in)
        assert emulator.output_of(atomics, "pinned", plug_in, arch=ARCH) == 2 * UPDATED


def test_atomics_work_on_memory_from_untranslated_files(hip, untranslated):
    program = emulator.build([hip / "atomics.cu", untranslated], hip / "mixed", "-w", archs=[ARCH])
    assert emulator.output_of(program, "pinned", arch=ARCH) == 2 * UPDATED


def test_atomics_need_no_loop_on_device_memory(atomics):
    def compare_and_swaps(**variables):
        result = emulator.run(atomics, arch=ARCH, options=["--trace"], env=os.environ | variables)
        assert result.stdout == UPDATED
        return len(re.findall("atomic_cmpswap", result.stderr))

    assert compare_and_swaps() == 0
    assert compare_and_swaps(CU2HIP_ATOMICS="loops") > 100


def test_contexts_and_nvml_tell_two_devices_apart(hip):
    program = emulator.build([hip / "two_devices.c", BUILD / "libcu2hip.a"], hip / "two_devices")
    assert emulator.output_of(program, arch=ARCH, options=["--devices=2"]).splitlines() == [
        "created: 1",
        "created another: 0",
        "popped: 1",
        "pushed: 0",
        "destroyed: 1",
        "Success, 2 devices, same: 1 1 1 1 1",
        "Invalid Argument, Insufficient Size",
    ]


def test_a_stream_waits_for_another_processes_event(hip):
    program = emulator.build([hip / "shared_events.c"], hip / "shared_events")
    assert emulator.output_of(program, arch=ARCH) == "40 waits, last error 0\n"


def test_nvml_has_nvidias_numbers_and_layouts(require, tmp_path):
    ours = toolchain.ROOT / "templates/cu2hip/api/nvml_types.h"
    theirs = require(toolchain.nvml_include(), "nvml.h") / "nvml.h"
    text = ours.read_text()
    constants = re.findall(r"^(?:#define |    )((?:NVML_|nvml[A-Z])\w+)[ ,]", text, re.MULTILINE)
    facts = [name for name in constants if not name.endswith(("_t", "_FMT", "API_VERSION"))]
    facts += [f"sizeof({name})" for name in re.findall(r"\} (nvml\w+_t);", text)]
    body = "".join(f'printf("{fact} %lld\\n", (long long){fact});' for fact in facts)

    def printed_with(header):
        source = f'#include <stdio.h>\n#include "{header}"\nint main(void) {{ {body} }}'
        toolchain.check("gcc", "-w", "-x", "c", "-", "-o", tmp_path / "facts", input=source)
        return toolchain.check(tmp_path / "facts")

    assert len(facts) > 90 and printed_with(ours) == printed_with(theirs)


PLAIN = """#include "base.h"
namespace names { __device__ int offset; }
using namespace names;
template <int step> __global__ void fill(int *out) {
    out[threadIdx.x] = offset + BASE + step * STEP * (threadIdx.x % warpSize);
}"""
ALL_OF_CUDA = """#include <cooperative_groups.h>
#include <cuda/std/utility>
#include "base.h"
namespace names { __device__ int offset; }
using namespace names;
#ifdef __CUDACC_RTC__
template <int step> __global__ void fill(int *out) {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    namespace cg = cooperative_groups;
    const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    const cuda::std::pair<int, int> both(tile.shfl(BASE + lane, 0), step * STEP * lane);
    out[threadIdx.x] = offset + both.first + both.second;
}
#endif"""


@pytest.fixture(scope="module")
def run_time(hip):
    program = emulator.build([hip / "run_time.c"], hip / "run_time", emulator.library("hiprtc"))
    hipcc = hipcc_stand_in.provide(hip)

    def run(source, translator=BUILD / "cu2hip"):
        variables = {"CU2HIP_TRANSLATOR": str(translator), "CU2HIP_HIPCC": str(hipcc)}
        variables["XDG_CACHE_HOME"] = str(hip / "cache")
        return emulator.run(program, source, "fill<3>", arch=ARCH, env=os.environ | variables)

    return run


def test_run_time_source_has_all_of_cuda(run_time):
    assert run_time(ALL_OF_CUDA).stdout == "1106 1112\n"


def test_the_log_says_that_the_translator_is_missing(run_time):
    said = run_time(PLAIN, translator="/missing").stdout
    assert "there is no cu2hip" in said and "untranslated" in said and said.endswith("1106 1112\n")


def test_the_log_has_the_translators_errors(run_time):
    result = run_time(PLAIN.replace("out[", 'asm("wgmma.fence.sync.aligned;"); out['))
    assert result.returncode == 1 and result.stdout.startswith("given.cu:5:")
