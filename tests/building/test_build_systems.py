"""One small program, built by Make, CMake and SCons for both vendors, in awkward folders."""

import os
import shutil
from pathlib import Path

import pytest

from building import machine
from cu2hip_tools import toolchain

ALL = ",".join(machine.ARCHITECTURES)


@pytest.fixture
def project(tmp_path):
    """CMake cannot build where a path holds a double quote."""
    return machine.copy_project(tmp_path / "it's a project")


@pytest.fixture
def nvidia_project(tmp_path):
    """Nor can nvcc where one holds an apostrophe."""
    return machine.copy_project(tmp_path / "a project")


@pytest.fixture(scope="module")
def glue(amd_machine):
    return Path(toolchain.check("cu2hip", "--print-glue-dir", env=amd_machine).rstrip("\n"))


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def build_with_cmake(source, output, variables, *options, cmake="/usr/bin/cmake"):
    toolchain.check(cmake, "-S", source, "-B", output, *options, env=variables)
    toolchain.check(cmake, "--build", output, env=variables)
    return output / "sums"


def test_make_builds_for_amd_and_rebuilds_just_what_it_should(tmp_path, amd_machine, toolkit):
    project = machine.copy_project(tmp_path / 'it\'s a "project"')
    variables = amd_machine | {"CU2HIP_ARCH": ALL}
    make = ["make", "-j4", "NVCC=cu2hip-nvcc", f"CUDA_HOME={toolkit}"]

    def outdated_by(header):
        planned = toolchain.check(*make, "-n", "-W", header, cwd=project, env=variables)
        return sorted(word for word in planned.split() if word.startswith("src/"))

    toolchain.check(*make, cwd=project, env=variables)
    machine.check_amd_program(project / "sums", machine.ARCHITECTURES)
    assert outdated_by("Makefile") == []
    assert outdated_by("include/square.cuh") == ["src/square.cu", "src/sums.cu"]
    assert outdated_by("include/sums.h") == ["src/main.cpp", "src/sums.cu"]


def test_make_builds_for_nvidia(nvidia_project, nvidia_machine):
    real = toolchain.check("cu2hip", "--print-toolkit-dir", env=nvidia_machine).strip()
    make = ["make", "NVCC=cu2hip-nvcc", f"CUDA_HOME={real}"]
    toolchain.check(*make, cwd=nvidia_project, env=nvidia_machine)
    machine.check_nvidia_program(nvidia_project / "sums")


@pytest.mark.parametrize(
    "cmake, generator, architectures",
    [
        ("/usr/bin/cmake", "Unix Makefiles", ["gfx90a"]),
        (toolchain.PYTHON_TOOLS / "bin/cmake", "Ninja", machine.ARCHITECTURES),
    ],
    ids=["Debian's", "current"],
)
def test_unedited_cmake_project_builds_for_amd(
    project, tmp_path, amd_machine, require, cmake, generator, architectures
):
    require(shutil.which(cmake), cmake)
    output, before = tmp_path / "for amd", snapshot(project)
    options = ["-G", generator, "-DCMAKE_CUDA_COMPILER=cu2hip-nvcc"]
    variables = amd_machine | {"CU2HIP_ARCH": "gfx90a"}
    toolchain.check(cmake, "-S", project, "-B", output, *options, env=variables)
    variables["CU2HIP_ARCH"] = ",".join(architectures)
    toolchain.check(cmake, "--build", output, env=variables)

    machine.check_amd_program(output / "sums", architectures)
    assert "/usr/local/cuda" not in (output / "CMakeCache.txt").read_text()
    assert snapshot(project) == before


def test_unedited_cmake_project_builds_for_nvidia(nvidia_project, tmp_path, nvidia_machine):
    option = "-DCMAKE_CUDA_COMPILER=cu2hip-nvcc"
    machine.check_nvidia_program(
        build_with_cmake(nvidia_project, tmp_path / "out", nvidia_machine, option)
    )


def test_cmake_package_builds_for_amd(project, tmp_path, amd_machine, glue):
    output = tmp_path / "for amd"
    options = [f"-Dcu2hip_ROOT={glue}", "-DUSE_HIP=ON", "-S", project / "explicit", "-B", output]
    toolchain.check("cmake", *options, "-DCMAKE_HIP_ARCHITECTURES=gfx90a", env=amd_machine)
    several = f"-DCMAKE_HIP_ARCHITECTURES={';'.join(machine.ARCHITECTURES)}"
    toolchain.check("cmake", *options, several, env=amd_machine)

    # The build folder remembers every choice.
    forgetful = {name: value for name, value in amd_machine.items() if name != "ROCM_PATH"}
    toolchain.check("cmake", "--build", output, env=forgetful | {"CU2HIP_TARGET": "nvidia"})
    machine.check_amd_program(output / "sums", machine.ARCHITECTURES)

    switched = toolchain.run("cmake", *options, "-DUSE_HIP=OFF", env=amd_machine)
    assert "a build folder of its own" in " ".join(switched.stderr.split())


def test_cmake_package_leaves_nvidia_to_nvcc(nvidia_project, tmp_path, nvidia_machine, glue):
    output = tmp_path / "out"
    options = [f"-Dcu2hip_ROOT={glue}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    program = build_with_cmake(nvidia_project / "explicit", output, nvidia_machine, *options)
    machine.check_nvidia_program(program)
    commands = (output / "compile_commands.json").read_text()
    assert "cu2hip-" not in commands and "USE_HIP" not in commands


def test_cmake_package_says_what_to_set(project, tmp_path, amd_machine, glue):
    options = [f"-Dcu2hip_ROOT={glue}", "-DUSE_HIP=ON", "-S", project / "explicit", "-B", tmp_path]
    result = toolchain.run("cmake", *options, env=amd_machine | {"HIP_VISIBLE_DEVICES": ""})
    assert "Set CMAKE_HIP_ARCHITECTURES" in " ".join(result.stderr.split())


def test_scons_tool_builds_for_amd(project, amd_machine, glue):
    scons = ["scons", f"TOOLS={glue}/share/cu2hip/scons", f"LINKFLAGS={amd_machine['LDFLAGS']}"]

    def is_current(architectures):
        choice = f"HIP_ARCHITECTURES={architectures}"
        return toolchain.run(*scons, choice, "-q", cwd=project, env=amd_machine).returncode == 0

    toolchain.check(*scons, f"HIP_ARCHITECTURES={ALL}", cwd=project, env=amd_machine)
    machine.check_amd_program(project / "sums", machine.ARCHITECTURES)
    assert is_current(ALL) and not is_current("gfx90a")
    with (project / "include/square.cuh").open("a") as header:
        header.write(f"// An edit.{os.linesep}")
    assert not is_current(ALL)


def test_scons_tool_builds_for_nvidia(nvidia_project, nvidia_machine, glue):
    tools = f"TOOLS={glue}/share/cu2hip/scons"
    said = toolchain.check("scons", tools, cwd=nvidia_project, env=nvidia_machine)
    machine.check_nvidia_program(nvidia_project / "sums")
    assert "cu2hip-nvcc" not in said
