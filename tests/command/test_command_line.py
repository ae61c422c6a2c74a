"""Options, inputs and outputs of the command."""

import json
import os
import pty
import subprocess

import pytest

from cu2hip_tools import toolchain

KERNEL = "__global__ void kernel(int *out) { *out = __ballot_sync(~0u, 1); }\n"
HOST = "#include <cuda_runtime.h>\nint sync() { return cudaDeviceSynchronize(); }\n"


@pytest.fixture
def tree(tmp_path):
    root = tmp_path / "cuda"
    (root / "src/deep").mkdir(parents=True)
    (root / "src/deep/kernel.cu").write_text(KERNEL)
    (root / "src/host.cpp").write_text(HOST)
    (root / "Makefile").write_text("app:\n\tnvcc src/deep/kernel.cu\n")
    return root


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ".git" not in path.parts and path.name != ".cu2hip-record"
    }


def test_a_file_goes_to_standard_output(cu2hip, tree):
    result = cu2hip(tree / "src/deep/kernel.cu")
    assert (result.returncode, result.stderr) == (0, "")
    assert "#include <cu2hip/warp.h>\n" in result.stdout


def test_standard_output_compiles_with_the_include_folder(checked_build, tmp_path):
    cu2hip, cache = checked_build / "cu2hip", {**os.environ, "XDG_CACHE_HOME": str(tmp_path)}
    source = "#if __CUDA_ARCH__ != 900\n#error\n#endif\n" + KERNEL
    output = tmp_path / "kernel.hip"
    output.write_text(toolchain.check(cu2hip, "--cuda-arch=sm_90", "-", input=source))
    folder = toolchain.check(cu2hip, "--print-include-dir", env=cache).strip()
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(output, *flags, f"-I{folder}")


def test_support_headers_go_beside_a_single_output(cu2hip, tree, tmp_path):
    assert cu2hip(tree / "src/deep/kernel.cu", "-o", tmp_path / "out/k.hip").returncode == 0
    assert '#include "cu2hip/warp.h"' in (tmp_path / "out/k.hip").read_text()
    assert (tmp_path / "out/cu2hip/warp.h").exists()


def test_a_file_that_needs_nothing_of_ours_gets_nothing(cu2hip, tree, tmp_path):
    (tree / "src/host.cpp").write_text("int main() {}\n")
    assert cu2hip(tree / "src/host.cpp", "-o", tmp_path / "out/host.cpp").returncode == 0
    assert list(contents(tmp_path / "out")) == ["host.cpp"]


def test_a_tree_keeps_its_shape_and_gets_a_summary(cu2hip, tree, tmp_path):
    (tree / ".git").mkdir()
    (tree / ".git/config").write_text("")
    (tree / "empty").mkdir()
    (tree / "blas.cu").write_text("#include <cublas_v2.h>\n")
    result = cu2hip(tree, "-o", tmp_path / "hip")
    output = contents(tmp_path / "hip")
    assert result.returncode == 0
    assert b'#include "../../cu2hip/warp.h"' in output["src/deep/kernel.cu"]
    assert output["Makefile"] == (tree / "Makefile").read_bytes()
    assert (tmp_path / "hip/empty").is_dir() and not (tmp_path / "hip/.git").exists()
    assert "hipcc @cu2hip/flags --offload-arch=GPU FILE... -lamdhip64 -lhipblas\n" in result.stderr
    assert "still name nvcc: Makefile\n" in result.stderr


def test_a_second_run_rewrites_nothing(cu2hip, tree, tmp_path):
    def stamps():
        return {path: path.stat().st_ino for path in (tmp_path / "hip").rglob("*")}

    cu2hip(tree, "-o", tmp_path / "hip")
    before = stamps()
    cu2hip(tree, "-o", tmp_path / "hip")
    assert stamps() == before


def test_nvidia_gets_the_same_bytes(cu2hip, tree, tmp_path):
    (tree / "no_twin.cu").write_bytes(b"\xef\xbb\xbf#include <npp.h>\r\n\xe9")
    result = cu2hip("--target=nvidia", tree, "-o", tmp_path / "same")
    assert (result.returncode, result.stderr) == (0, "")
    assert contents(tmp_path / "same") == contents(tree)


def test_check_writes_nothing(cu2hip, tree):
    (tree / "image.cu").write_text("#include <npp.h>\n")
    before = contents(tree)
    result = cu2hip("--check", tree)
    assert (result.returncode, result.stdout) == (1, "")
    assert contents(tree) == before


@pytest.mark.parametrize("mode", [[], ["--single-source"]], ids=["plain", "single-source"])
def test_diff_in_place_and_output_agree(cu2hip, tree, tmp_path, mode):
    (tree / 'odd "name" é.cu').write_bytes(KERNEL.replace("\n", "").encode())
    (tree / "two words.cu").write_bytes(HOST.replace("\n", "\r\n").encode() * 9)
    cu2hip(*mode, tree, "-o", tmp_path / "hip")
    toolchain.check("cp", "-r", tree, tmp_path / "patched")
    with open(tmp_path / "patch", "wb") as patch:
        command = cu2hip("--version").args[:1] + [*mode, "--diff", "."]
        subprocess.run(command, cwd=tree, stdout=patch, check=True)
    toolchain.check("git", "apply", tmp_path / "patch", cwd=tmp_path / "patched")
    assert cu2hip(*mode, "--in-place", tree).returncode == 0
    assert contents(tree) == contents(tmp_path / "hip") == contents(tmp_path / "patched")
    assert cu2hip(*mode, "--diff", tree).stdout == ""


@pytest.mark.parametrize("pattern", ["deep", "src/deep/", "*.cu", "src/*/kernel.cu"])
def test_excluded_files_are_copied(cu2hip, tree, tmp_path, pattern):
    cu2hip(f"--exclude={pattern}", tree, "-o", tmp_path / "hip")
    assert (tmp_path / "hip/src/deep/kernel.cu").read_text() == KERNEL
    assert "hipDeviceSynchronize" in (tmp_path / "hip/src/host.cpp").read_text()


def test_compile_commands_give_files_and_flags(cu2hip, tree, tmp_path):
    (tree / "my include").mkdir()
    (tree / "my include/image.h").write_text("#ifdef WITH_NPP\n#include <npp.h>\n#endif\n")
    (tree / "src/host.cpp").write_text("#include <image.h>\n" + HOST)
    (tree / "build").mkdir()
    entry = {
        "directory": str(tree / "build"),
        "file": "../src/host.cpp",
        "command": 'nvcc -I "../my include" -DWITH_NPP -c ../src/host.cpp',
    }
    (tree / "build/compile_commands.json").write_text(json.dumps([entry]))
    result = cu2hip("-p", tree / "build", "-o", tmp_path / "hip")
    assert result.returncode == 1
    assert "image.h:2:10: error:" in result.stderr
    written = [name for name in contents(tmp_path / "hip") if not name.startswith("cu2hip/")]
    assert sorted(written) == ["my include/image.h", "src/host.cpp"]


def test_a_terminal_gets_a_progress_bar(build, tree):
    ours, theirs = pty.openpty()
    subprocess.run([build / "cu2hip", "--check", tree], stderr=theirs, check=True)
    assert b"] 2 of 2 files" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "name a file or folder"),
        (["--frobnicate"], "unknown option '--frobnicate'"),
        (["--target=intel", "x.cu"], "amd, nvidia or auto"),
        (["--cuda-arch=gfx90a", "x.cu"], "such as sm_80"),
        (["-j0", "x.cu"], "-j takes a number"),
        (["x.cu", "-o"], "-o needs a value"),
        (["--check", "--diff", "."], "only one of"),
        (["--in-place", "-"], "standard input"),
        (["."], "say where the files go"),
        (["-p", ".", "--check"], "compile_commands.json': No such file"),
        (["explain", "such"], "no diagnostic 'such'"),
    ],
)
def test_wrong_usage_is_named(cu2hip, tmp_path, words, said):
    result = cu2hip(*words, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr


def test_silencing_an_unknown_diagnostic_is_no_error(cu2hip, tmp_path):
    (tmp_path / "x.cu").write_text("void f() { cudaFree(0); }\n")
    result = cu2hip("-Wno-such", "x.cu", cwd=tmp_path)
    assert result.returncode == 0 and "hipFree" in result.stdout
    assert "no diagnostic 'such'" in result.stderr


def test_help_and_version(cu2hip, tree, tmp_path):
    assert "--cuda-arch=sm_NN" in cu2hip("--help").stdout
    version = cu2hip("--version").stdout.removeprefix("cu2hip ").strip()
    cu2hip(tree, "-o", tmp_path / "hip")
    assert f'CU2HIP_RELEASE "{version}"\n' in (tmp_path / "hip/cu2hip/config.h").read_text()
    assert f"\nrelease {version}\n" in (tmp_path / "hip/.cu2hip-record").read_text()
    assert f"\n## {version}\n" in (toolchain.ROOT / "CHANGELOG.md").read_text()
