"""What nvcc's flags become, as --dryrun shows it, and which GPU a build is for."""

import re
import shlex

import pytest

from cu2hip_tools import toolchain
from runtime import machines


@pytest.fixture
def planned(drop_in, files):
    """The words of the last command that a command line leads to."""
    files({"a.cu": "", "b.cpp": "", "c.c": ""})

    def plan(line, **changes):
        result = drop_in("--dryrun", *shlex.split(line), **changes)
        assert result.returncode == 0, result.stderr
        return shlex.split(re.findall(r"^#\$ (.*)", result.stderr, re.MULTILINE)[-1])

    return plan


def holds(words, run):
    wanted = shlex.split(run)
    return any(words[at : at + len(wanted)] == wanted for at in range(len(words)))


@pytest.mark.parametrize(
    "line, present, absent",
    [
        ("", ["-O3", "-Xarch_host -O0", "-std=gnu++17", "-DCU2HIP_CUDA_LEVEL=800"], ["-fgpu-rdc"]),
        ("-O2 -g", ["-O3", "-Xarch_host -O2", "-Xarch_host -g"], ["-Xarch_device -g"]),
        ("-G", ["-Xarch_device -g"], ["-O3"]),
        ("-G -dopt on", ["-Xarch_device -g", "-O3"], []),
        ("--generate-line-info", ["-Xarch_device -gline-tables-only"], []),
        ("-std c++20", ["-std=c++20"], []),
        ("--std=c++11", ["-std=c++14"], []),
        ("-arch sm_61", ["-DCU2HIP_CUDA_LEVEL=610", "--offload-arch=gfx90a"], []),
        ("-arch=sm_90a", ["-DCU2HIP_CUDA_LEVEL=800"], []),
        ("-arch=native", ["-DCU2HIP_CUDA_LEVEL=800"], []),
        ("-arch compute_52 -code sm_52,sm_60", ["-DCU2HIP_CUDA_LEVEL=600"], []),
        (
            "-gencode arch=compute_75,code=[sm_75,lto_75] --generate-code=code=sm_70",
            ["-DCU2HIP_CUDA_LEVEL=750"],
            [],
        ),
        (
            "--use_fast_math",
            ["-fgpu-approx-transcendentals", "-fgpu-flush-denormals-to-zero"],
            ["-ffast-math"],
        ),
        (
            "--ftz=false --prec-div true -use_fast_math",
            ["-fgpu-approx-transcendentals"],
            ["-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt"],
        ),
        ("", ["-fno-strict-aliasing", "-fno-strict-return", "-DCU2HIP_FLAGS"], []),
        ("-Xcompiler -ffast-math", ["-Xarch_host -fno-finite-math-only"], []),
        ("--fmad=false", ["-Xarch_device -ffp-contract=off"], []),
        ("-Xptxas -O3,-v,--fmad=false", ["-ffp-contract=off"], []),
        ("-rdc true", ["-fgpu-rdc"], []),
        ("--default-stream per-thread", ["-fgpu-default-stream=per-thread"], []),
        ("-DCUDA_API_PER_THREAD_DEFAULT_STREAM", ["-fgpu-default-stream=per-thread"], []),
        ("""-DA=1,B -D 'C="x,y"' -DD=x\\\\,y""", ["""-DA=1 -DB '-DC="x,y"' -DD=x,y"""], []),
        ("-DREAL=__nv_bfloat16", ["-DREAL=cu2hip_bfloat16", "-include cu2hip/bfloat16.h"], []),
        ("-U A -I 'p q,r' -isystem=s", ["-U A", "-I 'p q' -I r", "-isystem s"], []),
        (
            "-Xcompiler '-Wall -Werror,-Ofast,-fPIC,-Wl\\,-z\\,now,-fno-gnu-unique,-DA'",
            [
                "-Xarch_host -Wall",
                "-Xarch_host -ffast-math -Xarch_host -fno-finite-math-only",
                "-fPIC",
                "-DA",
            ],
            ["-Werror", "-Wl,-z,now", "-fno-gnu-unique", "-Ofast"],
        ),
        ("-forward-unknown-to-host-compiler -march=native -fopenmp", ["-march=native"], []),
        ("-t0 --threads 4 -m64 -maxrregcount=32 --expt-relaxed-constexpr", [], ["-t0", "4"]),
    ],
)
def test_flags_for_a_cuda_source(planned, line, present, absent):
    words = planned(f"{line} -c a.cu")
    assert [run for run in present if not holds(words, run)] == []
    assert [run for run in absent if holds(words, run)] == []


def test_paths_and_strings_in_definitions_stay_as_they_are(planned, files):
    quoting = "#define QUOTE(x) #x\n#define TEXT(x) QUOTE(x)\n"
    files({"a.cu": quoting + "const char *names[] = {TEXT(LIBRARY), TEXT(REAL)};\nREAL x;\n"})
    kept = ["-DA=/data/cub/curand", "-DB=data/cub/x", "-DC=curand.txt", "-DLIBRARY=cub"]
    words = planned(" ".join([*kept, "-DREAL=__nv_bfloat16 -DWARPS=256/warpSize -c a.cu"]))
    assert {*kept, "-DREAL=cu2hip_bfloat16", "-DWARPS=256/cu2hip_warpSize"} <= set(words)


def test_c_and_cxx_go_to_the_host_compiler(planned):
    words = planned("-std=c++17 -Xcompiler -Werror -O2 -c b.cpp")
    assert words[0] == "gcc" and holds(words, "-std=c++17 -Werror -O2")
    assert "-std=c++17" not in planned("-std=c++17 -c c.c")
    assert planned("-ccbin /usr/bin -c b.cpp")[0] == "/usr/bin/gcc"
    assert holds(planned("-x cu -c b.cpp"), "-x hip") and "b.cpp" in planned("-x cu -c b.cpp")


def test_ccbin_chooses_the_cxx_library(planned):
    assert any(word.startswith("--gcc-install-dir=") for word in planned("-ccbin=g++ -c a.cu"))


def test_option_files_and_variables_add_flags(planned, files):
    files({"outer": '-I"it\'s here" --options-file inner\n', "inner": "-DA\n-DB"})
    words = planned("-optf outer -c a.cu", NVCC_PREPEND_FLAGS="-DZ", NVCC_APPEND_FLAGS="-DC")
    assert holds(words, "-DZ -DA -DB -DC") and holds(words, '-I "it\'s here"')


def test_nvidias_folders_and_libraries_are_replaced(planned, files, toolkit):
    files({"cuda/include/cuda_runtime_api.h": "", "cuda/include/driver_types.h": ""})
    assert "cuda/include" not in planned("-Icuda/include -c a.cu")
    files({"cuda/conda-meta/history": ""})
    assert holds(planned("-Icuda/include -c a.cu"), "-idirafter cuda/include")
    words = planned("a.o cuda/lib64/libcublas_static.a -Lcuda/lib64 -Xlinker -rpath,x -shared")
    assert words[:2] == ["g++", f"-L{toolkit}/lib64"]
    assert holds(words, "a.o -lcublas_static -Xlinker -rpath -Xlinker x") and "-shared" in words


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("-reloc-ptx a.cu", "-reloc-ptx cannot be honoured for AMD GPUs: AMD GPUs run no PTX"),
        ("-Xptxas --return-at-end a.cu", "'-Xptxas --return-at-end' cannot be honoured"),
        ("-Xcudafe --restrict a.cu", "cannot be honoured"),
        ("-fPIC a.cu", "unknown option '-fPIC'"),
        ("--cu2hip-arc=gfx90a a.cu", "unknown option '--cu2hip-arc=gfx90a'"),
        ("-arch=gfx90a a.cu", "CU2HIP_ARCH chooses the AMD architectures"),
        ("--fmad=maybe a.cu", "takes one of 'true false'"),
        ("-m32 a.cu", "takes one of '64'"),
        ("a.cu -o", "-o needs a value"),
        ("-c a.cu b.cpp -o a.o", "each of the sources makes its own"),
        ("-c a.cu -o ./a.cu", "would overwrite an input"),
        ("-c a.o", "no source files"),
        ("a.ptx", "holds NVIDIA's code"),
        ("a.txt", "cannot tell what 'a.txt' is"),
        ("-optf loop a.cu", "leads back to itself"),
        ("-optf absent a.cu", "cannot read 'absent'"),
        ("", "no input files"),
    ],
)
def test_what_cannot_be_honoured_is_refused(drop_in, files, line, complaint):
    files({"a.cu": "", "loop": "-optf loop"})
    result = drop_in(*line.split())
    assert result.returncode == 2 and complaint in result.stderr


def test_flags_that_may_matter_are_not_dropped_in_silence(drop_in):
    said = drop_in("--dryrun", "-Xptxas=-dlcm=cg", "-lcudnn", "a.o").stderr
    assert "warning: -Xptxas -dlcm=cg has no effect" in said
    assert "warning: -lcudnn is left out" in said


def test_every_flag_of_the_real_nvcc_is_in_the_table(builds, nvcc):
    listed = re.findall(
        r"^(--[\w-]+).*?\((-[\w-]+)\)", toolchain.check(nvcc, "--help"), re.MULTILINE
    )
    ours = builds("--help")
    assert len(listed) > 100
    assert [pair for pair in listed if "{} ({})".format(*pair) not in ours] == []


def test_version_needs_neither_rocm_nor_an_architecture(builds):
    said = builds("--version", CU2HIP_ARCH=None, ROCM_PATH=None, CU2HIP_TARGET="amd")
    assert said.startswith("nvcc: NVIDIA (R) Cuda compiler driver") and "cu2hip" in said
    assert re.findall(r"release (\d+\.\d+), V\1\.\d+", said) == ["12.4"]


@pytest.mark.parametrize(
    "changes, complaint",
    [
        ({"CU2HIP_ARCH": None, "CU2HIP_TARGET": "amd", "HIP_VISIBLE_DEVICES": ""}, "CU2HIP_ARCH="),
        ({"CU2HIP_ARCH": "gfx90a,sm_80"}, "'sm_80' is none"),
        ({"CU2HIP_TARGET": "intel"}, "CU2HIP_TARGET"),
        ({"CU2HIP_HIPCC": "absent"}, "CU2HIP_HIPCC names 'absent', which is no program"),
        ({"CU2HIP_HIPCC": "false"}, "does not work as a HIP compiler"),
        ({"CU2HIP_OPTIONS": "--such-thing"}, "not '--such-thing'"),
    ],
)
def test_a_missing_choice_says_what_to_set(drop_in, files, changes, complaint):
    files({"a.cu": ""})
    result = drop_in("-c", "a.cu", **changes)
    assert result.returncode != 0 and complaint in result.stderr


def test_architectures_are_a_list_in_any_order(planned):
    words = planned("--cu2hip-arch='gfx90a:xnack+; gfx1100,gfx1100' -c a.cu")
    assert words[1:3] == ["--offload-arch=gfx1100", "--offload-arch=gfx90a:xnack+"]


def with_gpus(machine):
    kept = [name for name in machine.env if name.startswith(("FAKE_", "CU2HIP_SYSTEM", "LD_LIB"))]
    return {name: machine.env[name] for name in kept} | {"CU2HIP_ARCH": None}


def test_amd_gpus_that_are_present_choose_the_architectures(planned, tmp_path, nvcc):
    gpus = [machines.MI250X, machines.MI250X_SECOND_DIE, machines.RX7900XTX]
    words = planned("-c a.cu", **with_gpus(machines.Machine(tmp_path).with_amd(*gpus)))
    chosen = [word for word in words if word.startswith("--offload-arch")]
    assert chosen == ["--offload-arch=gfx1100", "--offload-arch=gfx90a"]


def test_an_nvidia_gpu_chooses_nvcc_unless_the_build_asks_for_amd(builds, toolkit, tmp_path, nvcc):
    variables = with_gpus(machines.Machine(tmp_path).with_nvidia(machines.H100, nvml=False))
    variables["CU2HIP_NVCC"] = nvcc
    assert builds("--version", **variables) == toolchain.check(nvcc, "--version")
    assert "cu2hip" in builds("--version", **variables | {"CU2HIP_ARCH": "gfx90a"})
    assert "cu2hip" in builds("--version", program=toolkit / "bin/nvcc", **variables)


def test_for_nvidia_nvcc_gets_the_same_arguments(drop_in, files, tmp_path, toolkit, amd_machine):
    files({"real/nvcc": '#!/bin/sh\nprintf "[%s]" "$@"\nexit 7\n'})
    (tmp_path / "real/nvcc").chmod(0o755)
    path = f"{toolkit}/bin:{tmp_path}/real:{amd_machine['PATH']}"
    result = drop_in("-ptx", "a b.cu", "", "--cu2hip-target=nvidia", "--new", PATH=path)
    assert (result.returncode, result.stdout) == (7, "[-ptx][a b.cu][][--new]")
