"""cu2hip installed outside the checkout, from a git clone and from the packages, does its job."""

import os
import shutil
import tarfile

import pytest

from building import machine
from cu2hip_tools import toolchain

SOURCE = """\
#include <cstdio>
__managed__ unsigned odd;
__global__ void vote() { odd = __ballot_sync(0xffffffff, threadIdx.x % 2); }
int main() { vote<<<1, 32>>>(); return cudaDeviceSynchronize() || printf("%x\\n", odd) < 0; }
"""
USES_RUNTIME = """\
#include <cu2hip.h>
#include <stdio.h>
int main(void) { return puts(cu2hip_vendor_name(CU2HIP_VENDOR_AMD)) < 0; }
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory, require):
    """A folder with what a clone of HEAD has installed and packaged. The clone itself is gone."""
    require((toolchain.ROOT / ".git").exists() and shutil.which("dpkg-deb"), "git or dpkg-deb")
    folder = tmp_path_factory.mktemp("made")
    clone, compiler = folder / "a clone", folder / "unoptimised-cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -O0 -g0\n')
    compiler.chmod(0o755)
    toolchain.check("git", "clone", "-q", toolchain.ROOT, clone)
    places = [f"DESTDIR={folder}/staged", "PREFIX=/opt/it's here"]
    toolchain.check("scons", "-s", f"CC={compiler}", "install", "package", *places, cwd=clone)
    shutil.move(clone / "build/packages", folder)
    shutil.rmtree(clone)
    return folder


def from_clone(made, folder):
    return made / "staged/opt/it's here"


def from_deb(made, folder):
    (package,) = made.glob("packages/cu2hip_*.deb")
    assert toolchain.check("dpkg-deb", "--field", package, "Package") == "cu2hip\n"
    toolchain.check("dpkg-deb", "--extract", package, folder)
    return folder / "usr"


def from_tarball(made, folder):
    (package,) = made.glob("packages/cu2hip-*.tar.gz")
    with tarfile.open(package) as archive:
        assert {member.uid for member in archive} == {0}
        archive.extractall(folder, filter="tar")
    return next(folder.iterdir()).rename(folder / "moved away")


def translate_and_build(prefix, folder):
    variables = machine.variables(folder, prefix / "bin") | {"CU2HIP_ARCH": "gfx1100"}
    machine.write_files(folder, {"vote.cu": SOURCE})
    toolchain.check("cu2hip", "vote.cu", "-o", "hip/vote.cu", cwd=folder, env=variables)
    assert "cu2hip_ballot_sync" in (folder / "hip/vote.cu").read_text()
    toolchain.check("cu2hip-nvcc", "vote.cu", cwd=folder, env=variables)
    assert machine.architectures_with("vote", folder / "a.out") == ["gfx1100"]
    assert toolchain.check("cu2hip", "run", "./a.out", cwd=folder, env=variables) == "aaaaaaaa\n"


def use_the_runtime(prefix, folder):
    machine.write_files(folder, {"vendor.c": USES_RUNTIME})
    (folder / "prefix").symlink_to(prefix)
    variables = os.environ | {"PKG_CONFIG_PATH": f"{folder}/prefix/lib/pkgconfig"}
    flags = toolchain.check("pkg-config", "--cflags", "--libs", "cu2hip", env=variables).split()
    toolchain.check("cc", "vendor.c", *flags, f"-Wl,-rpath,{prefix}/lib", cwd=folder)
    assert toolchain.check(folder / "a.out") == "amd\n"


def test_every_installation_does_the_main_job(made, tmp_path):
    """One test, so that the clone is built once however the tests are spread over workers."""
    for unpack in (from_clone, from_deb, from_tarball):
        folder = tmp_path / unpack.__name__
        (folder / "root").mkdir(parents=True)
        prefix = unpack(made, folder / "root")
        translate_and_build(prefix, folder)
        use_the_runtime(prefix, folder)
        assert "hipMalloc" in translated_by_link(prefix, folder)
    check_cmake_package(prefix, tmp_path / "cmake")
    check_manual_pages(prefix)


def translated_by_link(prefix, folder):
    machine.write_files(folder, {"host.cu": "void f(void **p) { cudaMalloc(p, 1); }\n"})
    return toolchain.check(prefix / "libexec/cu2hip/hipify-perl", folder / "host.cu")


def check_cmake_package(prefix, folder):
    project = """
        cmake_minimum_required(VERSION 3.25)
        project(vendor C)
        find_package(cu2hip 0.1 REQUIRED COMPONENTS runtime)
        add_executable(vendor vendor.c)
        target_link_libraries(vendor cu2hip::runtime_static)
    """
    machine.write_files(folder, {"CMakeLists.txt": project, "vendor.c": USES_RUNTIME})
    variables = {"PATH": f"{prefix}/bin:/usr/bin:/bin"}
    toolchain.check("cmake", "-S", folder, "-B", folder / "out", env=variables)
    toolchain.check("cmake", "--build", folder / "out", env=variables)
    assert toolchain.check(folder / "out/vendor") == "amd\n"


def check_manual_pages(prefix):
    pages = {"cu2hip": "--in-place", "cu2hip-nvcc": "--use_fast_math", "cu2hip-run": "--devices"}
    for program, option in pages.items():
        page = prefix / f"share/man/man1/{program}.1"
        shown = toolchain.run("groff", "-man", "-ww", "-Tascii", "-P-cbou", page)
        assert option in shown.stdout and shown.stderr == ""


@pytest.mark.parametrize(
    "words, choices",
    [
        (["cu2hip", "--in-p"], ["--in-place"]),
        (["cu2hip", "--warp", "=", "n"], ["native"]),
        (["cu2hip", "expl"], ["explain"]),
        (["cu2hip", "explain", "no-twin-h"], ["no-twin-header"]),
        (["cu2hip", "run", "--de"], ["--devices="]),
        (["cu2hip", "run", "--arch", "=", "gfx9"], ["gfx90a", "gfx942"]),
        (["cu2hip-nvcc", "--use_f"], ["--use_fast_math"]),
        (["cu2hip-nvcc", "--cu2hip-a"], ["--cu2hip-arch="]),
    ],
)
def test_completion(checked_build, tmp_path, words, choices):
    script = """
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _cu2hip "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    variables = os.environ | {"PATH": f"{checked_build}:{os.environ['PATH']}"}
    completion = toolchain.ROOT / "packaging/completion.bash"
    offered = toolchain.check("bash", "-c", script, completion, *words, env=variables, cwd=tmp_path)
    assert offered.split() == choices
