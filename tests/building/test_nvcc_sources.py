"""cu2hip-nvcc translates all that the compiler reads, and everything names the originals."""

import os
import signal
import subprocess
import time

import pytest

from building import machine
from cu2hip_tools import toolchain

KERNEL = "__global__ void fill(int *out) { *out = warpSize; }\n"
AWKWARD = 'it\'s a "földer" #1'


def lines_of_project(preprocessed):
    return [line for line in preprocessed.splitlines() if "project_" in line and line[0] != "#"]


def test_everything_names_the_originals(builds, files, tmp_path):
    files(
        {
            f"{AWKWARD}/a.cu": f'#include "a.cuh"\n{KERNEL}const char *unit = __FILE__;\n'
            'static_assert(__LINE__ == 4, "");\n',
            f"{AWKWARD}/a.cuh": "#include <cuda_runtime.h>\ncudaError_t error;\n"
            'const char *header = __FILE__; static_assert(__LINE__ == 3, "");\n',
            "scratch/other": "",
        }
    )
    source, scratch = tmp_path / AWKWARD, tmp_path / "scratch"
    builds("-g", "-lineinfo", "-MMD", "-MP", "-c", source / "a.cu", TMPDIR=scratch)

    data = (tmp_path / "a.o").read_bytes()
    assert f"{source}/a.cu\0".encode() in data and f"{source}/a.cuh\0".encode() in data
    assert bytes(scratch) not in data and b"a cache" not in data
    assert "a.cuh" in toolchain.check("llvm-dwarfdump-22", "--debug-line", tmp_path / "a.o")
    escaped = str(source).replace(" ", "\\ ").replace("#", "\\#")
    rule = f"a.o : {escaped}/a.cu \\\n    {escaped}/a.cuh\n\n{escaped}/a.cuh:\n"
    assert (tmp_path / "a.d").read_text() == rule
    assert sorted(os.listdir(source)) == ["a.cu", "a.cuh"] and os.listdir(scratch) == ["other"]


def test_the_compilers_errors_name_the_original_line(drop_in, files, tmp_path):
    files({"src/a.cu": '#include "a.cuh"\n', "src/a.cuh": f"{KERNEL}\nint broken = absent;\n"})
    result = drop_in("-c", "src/a.cu")
    assert result.returncode == 1 and "src/a.cuh:3:" in result.stderr
    assert not (tmp_path / "a.o").exists()


def test_the_translators_errors_stop_the_build(drop_in, files, tmp_path):
    files({"a.cu": "#ifdef DEEP\n#include <cudnn.h>\n#endif\n"})
    result = drop_in("-DDEEP", "-c", "a.cu")
    assert result.returncode == 1 and "a.cu:2:" in result.stderr
    assert "[no-twin-header]" in result.stderr and not (tmp_path / "a.o").exists()
    assert "[no-twin-header]" not in drop_in("--dryrun", "-DDEEP", "-UDEEP", "-c", "a.cu").stderr


def test_no_header_escapes_translation(builds, files, tmp_path):
    names = ["computed", "nested", "device_only", "forced", "linked", "system", "by_variable"]
    files({f"real/{name}.inc": f"int project_{name} = warpSize;\n" for name in names})
    files(
        {
            "real/computed.inc": "int project_computed = warpSize;\n#include NESTED\n",
            "real/a.cu": '#define QUOTE(x) #x\n#define NESTED "nested.inc"\n'
            "#include QUOTE(computed.inc)\n"
            "#ifdef __CUDA_ARCH__\n#include QUOTE(device_only.inc)\n#endif\n"
            '#include "../other/linked.inc"\n#include <system.inc>\n#include <by_variable.inc>\n',
        }
    )
    for name in ("system", "by_variable"):
        (tmp_path / name).mkdir()
        (tmp_path / f"real/{name}.inc").rename(tmp_path / f"{name}/{name}.inc")
    for link in ("link", "other"):
        (tmp_path / link).symlink_to("real")

    flags = ["-include", "../real/forced.inc", "-isystem", "../system", "-E", "a.cu"]
    text = builds(*flags, cwd=tmp_path / "link", CPATH=tmp_path / "by_variable")
    assert sorted(lines_of_project(text)) == [
        f"int project_{name} = cu2hip_warpSize;" for name in sorted(names)
    ]


def test_a_computed_include_compiles_without_the_first_attempts_errors(drop_in, files):
    vote = "__global__ void vote(unsigned *out) { *out = __ballot_sync(~0u, *out); }\n"
    files({"a.cu": "#include PART\n", "part.cuh": vote})
    result = drop_in('-DPART="part.cuh"', "-cubin", "a.cu")
    assert (result.returncode, result.stderr) == (0, "")


def test_dependencies_cover_both_passes(builds, files):
    source = '#ifdef __CUDA_ARCH__\n#include "device.h"\n#else\n#include "host.h"\n#endif\n'
    files({"a.cu": f"{source}#include <far.h>\n", "device.h": "", "host.h": "", "sys/far.h": ""})
    words = builds("-MM", "-isystem", "sys", "-MT", "x.o", "a.cu").replace("\\", "").split()
    assert [os.path.normpath(word) for word in words] == ["x.o", ":", "a.cu", "device.h", "host.h"]
    everything = builds("-M", "-isystem", "sys", "-odir", "out", "a.cu")
    assert everything.startswith("out/a.o : a.cu") and "sys/far.h" in everything
    assert "hip_runtime.h" in everything and "cu2hip/config.h" not in everything.replace("\\", "")


def test_host_files_get_dependencies_too(builds, files, tmp_path):
    files({"b.cpp": '#include "b.h"\n', "b.h": "", "out/other": ""})
    builds("-MMD", "-c", "b.cpp", "-o", "out/b.obj")
    assert (tmp_path / "out/b.d").read_text().split() == ["out/b.obj:", "b.cpp", "b.h"]


@pytest.mark.parametrize("phase", ["-c", "-dc"])
def test_objects_are_the_same_on_any_machine(builds, files, tmp_path, phase):
    files(
        {f"{side}/a.cu": f"static __device__ int hidden;\n{KERNEL}" for side in ("here", "there")}
    )
    builds(phase, "a.cu", cwd=tmp_path / "here")
    builds(phase, "a.cu", "-o", "b.o", cwd=tmp_path / "there", XDG_CACHE_HOME=tmp_path / "cache")
    assert (tmp_path / "here/a.o").read_bytes() == (tmp_path / "there/b.o").read_bytes()


def test_modules_hold_code_objects(builds, files, tmp_path):
    files({"a.cu": KERNEL})
    builds("-cubin", "a.cu", CU2HIP_ARCH="gfx1201")
    assert machine.machine_of((tmp_path / "a.cubin").read_bytes()) == "gfx1201"
    builds("-fatbin", "a.cu")
    assert machine.architectures_with("fill", tmp_path / "a.fatbin") == ["gfx90a"]


def test_keep_shows_the_translation(builds, files, tmp_path):
    files({"a.cu": KERNEL})
    builds("--keep", "--keep-dir", "kept", "--dryrun", "-c", "a.cu")
    assert "cu2hip_warpSize" in (tmp_path / "kept/a.cu.translated/0-a.cu").read_text()


def test_an_interrupt_leaves_nothing_behind(amd_machine, toolkit, files, tmp_path):
    files({"b.cpp": "", "scratch/other": "", "slow": "#!/bin/sh\n: > started\nexec sleep 60\n"})
    (tmp_path / "slow").chmod(0o755)
    variables = amd_machine | {"CU2HIP_TARGET": "amd", "TMPDIR": str(tmp_path / "scratch")}
    command = ["cu2hip-nvcc", "-ccbin", "./slow", "b.cpp"]
    with subprocess.Popen(command, env=variables, cwd=tmp_path) as run:
        while run.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.01)
        run.terminate()
    assert run.returncode == -signal.SIGTERM and os.listdir(tmp_path / "scratch") == ["other"]


def test_an_error_in_a_template_that_is_never_used_is_forgiven(drop_in, files):
    unused = "template <class T> __device__ T unused(T value) { return value + absent; }\n"
    files({"a.cu": unused + KERNEL, "b.cu": unused + "__global__ void use() { unused(1); }\n"})
    forgiven, used = drop_in("-c", "a.cu"), drop_in("-c", "b.cu")
    assert forgiven.returncode == 0 and "-fdelayed-template-parsing" in forgiven.stderr
    assert "error:" not in forgiven.stderr
    assert used.returncode == 1 and "b.cu:1:" in used.stderr


def test_a_constexpr_template_may_hold_what_is_never_constant(drop_in, files):
    held = "struct Held { ~Held(); };\n"
    held += "template <class T> constexpr T pass(T x) { Held held; return x; }\n"
    files({"a.cu": held + KERNEL})
    result = drop_in("-cubin", "a.cu")
    assert result.returncode == 0 and "-std=gnu++23" in result.stderr


def test_the_host_pass_instantiates_nothing_for_a_kernel(builds, files, tmp_path):
    helpers = """
        #define KERNEL __global__
        __device__ inline int width(float *) { return 1; }
        #if __CUDA_ARCH__ >= 600
        __device__ inline int width(short *) { return 2; }
        constexpr bool is_recent = true;
        #else
        constexpr bool is_recent = false;
        #endif
        template <class T> __device__ int measure(T *cell) { return width(cell); }
        template <class T> KERNEL void direct(T *cell)
        {
            static_assert(is_recent && sizeof(T));
            if (*cell) return;
            *cell = [&] { return width(cell); }();
        }
    """
    source = """
        #include "helpers.cuh"
        __global__ void indirect(short *cell) { *cell += 10 * measure(cell); }
        __global__ void empty() {}
        void launch(short *cell) { direct<<<1, 1>>>(cell); indirect<<<1, 1>>>(cell); }
    """
    files({"helpers.cuh": helpers, "a.cu": source})
    builds("-c", "a.cu")
    for kernel in "direct", "indirect":
        assert machine.architectures_with(kernel, tmp_path / "a.o") == ["gfx90a"]


@pytest.mark.parametrize("included", ["__shfl_xor_sync(~0u, x, 1)", "x"])
def test_a_large_unit_gets_the_headers_that_escaped(builds, files, tmp_path, included):
    source = f"""
        #define QUOTED(name) #name
        #define HEADER(name) QUOTED(name.cuh)
        #include HEADER(late)
        __device__ const char padding[] = "{"x" * (5 << 20)}";
        __global__ void fill(int *out) {{ *out = late(padding[*out]); }}
    """
    files({"a.cu": source, "late.cuh": f"__device__ int late(int x) {{ return {included}; }}\n"})
    builds("-cubin", "a.cu")
    assert b"fill" in (tmp_path / "a.cubin").read_bytes()


def test_a_header_that_insists_on_nvcc_gets_its_arms(drop_in, files):
    check = """
        #define BY_NVCC 1
        #define BY_HIP 2
        #if defined(__NVCC__)
        #define BUILT BY_NVCC
        #elif defined(__HIP__)
        #define BUILT BY_HIP
        #endif
        static_assert(BUILT == BY_NVCC, "this back end needs nvcc");
    """
    files({"a.cu": check + KERNEL})
    result, kept = (
        drop_in("-cubin", "a.cu"),
        drop_in("-cubin", "a.cu", CU2HIP_OPTIONS="--arms=keep"),
    )
    assert result.returncode == 0 and "--arms=cuda" in result.stderr
    assert kept.returncode == 1 and "this back end needs nvcc" in kept.stderr


def test_a_member_type_needs_no_typename_in_a_cast(builds, files, tmp_path):
    source = """
        struct Cell { using type = short; struct view { __device__ view(int) {} }; };
        struct Other { __device__ static int half(int x) { return x / 2; } };
        namespace deep { template <class T> struct Of { using view = typename T::view; }; }
        #define NARROW(T, x) T::type(x)
        template <class T, class U> __device__ int narrow(int x)
        {
            auto first = T::view(x);
            auto second = ::deep::Of<T>::view(x);
            typename T::type plain(NARROW(T, x) + sizeof(T::type) + typename T::type(x));
            return T::type(plain + U::half(x));
        }
        __global__ void fill(int *out) { *out = narrow<Cell, Other>(*out); }
    """
    files({"a.cu": source})
    builds("-c", "a.cu")
    assert machine.architectures_with("fill", tmp_path / "a.o") == ["gfx90a"]


def test_a_kernel_may_call_what_only_the_device_pass_declares_for_it(builds, files, tmp_path):
    files(
        {
            "a.cu": "#ifdef __CUDA_ARCH__\n__device__ int pick() { return 1; }\n"
            "#else\n__host__ int pick() { return 2; }\n#endif\n"
            "__global__ void fill(int *out) { *out = pick(); }\n"
        }
    )
    builds("-c", "a.cu")
    assert (tmp_path / "a.o").exists()


def test_ptx_that_amd_lacks_stops_only_a_unit_that_uses_it(drop_in, files):
    helper = '__device__ inline void helper(int name) { asm("bar.arrive %0, 64;" ::"r"(name)); }\n'
    files({"a.cu": helper, "b.cu": helper + "__global__ void use(int name) { helper(name); }\n"})
    unused, used = drop_in("-c", "a.cu"), drop_in("-c", "b.cu")
    assert (unused.returncode, unused.stderr) == (0, "")
    assert used.returncode == 1 and "[ptx-no-twin]" in used.stderr


def test_nvccs_own_macro_on_the_command_line_does_not_reach_rocm(builds, files):
    files({"a.cu": "#include <thrust/execution_policy.h>\n"})
    assert "a.cu" in builds("-M", "-D__CUDACC__", "a.cu")
