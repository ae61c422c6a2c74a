"""The library's calls on both fake drivers, and what it declares and exports."""

import re

import pytest

from cu2hip_tools import toolchain
from runtime import programs
from runtime.machines import H100, MI250X, MI250X_SECOND_DIE, SECOND_H100, Machine

HEADER = programs.RUNTIME / "cu2hip.h"


def equip(machine, vendor):
    machine.env["CU2HIP_TARGET"] = vendor
    if vendor == "nvidia":
        return machine.with_nvidia(H100, SECOND_H100)
    return machine.with_amd(MI250X, MI250X_SECOND_DIE).with_hiprtc()


@pytest.mark.parametrize("vendor", ["nvidia", "amd"])
@pytest.mark.parametrize(
    "name", [*programs.ON_ANY_BACKEND, "host_state", "every_failure", "fuzzed_handles"]
)
def test_scenario(scenarios, machine, hiprtc, vendor, name):
    toolchain.check(scenarios, name, env=equip(machine, vendor).env)


def test_helpers(scenarios):
    toolchain.check(scenarios, "helpers")


def test_no_gpu(scenarios, machine):
    toolchain.check(scenarios, "no_gpu", env=machine.with_nvidia().with_amd().env)


def test_failures_name_their_variables(scenarios, machine):
    equip(machine, "amd").env["HSA_ENABLE_IPC_MODE_LEGACY"] = "1"
    machine.env["FAKE_FAIL"] = "hipIpcGetMemHandle=1 hipExtMallocWithFlags=2"
    toolchain.check(scenarios, "named_failures", env=machine.env)


@pytest.mark.parametrize(
    "vendor, boot, words",
    [
        ("amd", "one", "foreign: it is for nvidia, and this process uses amd"),
        ("nvidia", "other", "foreign: it is from another machine"),
        ("nvidia", "one", "the exporter may have freed it or ended"),
    ],
)
def test_handle_from_elsewhere(scenarios, machine, tmp_path, vendor, boot, words):
    importer = equip(Machine(tmp_path / "importer"), vendor)
    importer.write("proc/sys/kernel/random/boot_id", boot)
    equip(machine, "nvidia").write("proc/sys/kernel/random/boot_id", "one")
    handle = toolchain.check(scenarios, "write_handle", env=machine.env)
    assert words in toolchain.check(scenarios, "open_handle", env=importer.env, input=handle)


def test_threads_under_tsan(machine, hiprtc, tmp_path):
    for vendor in ("nvidia", "amd"):
        env = equip(Machine(tmp_path / vendor), vendor).env
        env["TSAN_OPTIONS"] = "ignore_noninstrumented_modules=1"
        # gcc's TSan cannot cope with how widely newer kernels scatter the address space.
        toolchain.check("setarch", "-R", programs.scenarios_under_tsan(), "threads", env=env)


def check_declarations(*flags):
    source = programs.HERE / "abi_check.cpp"
    toolchain.check("c++", "-std=c++17", "-fsyntax-only", f"-I{programs.RUNTIME}", *flags, source)


def test_declarations_match_nvidias(nvcc, require):
    nvml = require(toolchain.nvml_include(), "nvml.h")
    check_declarations(
        "-DCHECK_NVIDIA", f"-isystem{nvml}", f"-isystem{programs.cuda_root()}/include"
    )


@pytest.mark.parametrize("major", [6, 7])
def test_declarations_match_amds(rocm6, hiprtc, major):
    comgr = toolchain.hiprtc() / "include/amd_comgr/amd_comgr.h"
    flags = ["-D__HIP_PLATFORM_AMD__", f"-isystem{toolchain.rocm(major)}/include"]
    check_declarations("-DCHECK_AMD", f'-DCOMGR_HEADER="{comgr}"', *flags)


def declared_functions():
    return set(re.findall(r"^\w[\w *]*\b(cu2hip_\w+)\(", HEADER.read_text(), re.MULTILINE))


@pytest.mark.parametrize("library, table", [("libcu2hip.so", "-D"), ("libcu2hip.a", "-g")])
def test_exports_are_just_the_headers_functions(library, table):
    listed = toolchain.check("nm", table, "--defined-only", programs.BUILD / library)
    assert set(re.findall(r"^\w+ \w (\S+)$", listed, re.MULTILINE)) == declared_functions()


def test_the_soname_has_a_version():
    assert "soname: [libcu2hip.so.0]" in toolchain.check(
        "readelf", "-d", programs.BUILD / "libcu2hip.so.0"
    )


def test_needs_only_libc():
    dynamic = toolchain.check("readelf", "-d", programs.BUILD / "libcu2hip.so")
    needed = set(re.findall(r"NEEDED.*\[([a-z]+)", dynamic))
    assert "libc" in needed and needed <= {"libc", "libdl", "libpthread", "ld"}


@pytest.mark.parametrize("language", [["c", "-std=c99"], ["c++", "-std=c++11"]])
def test_header_stands_alone(language):
    toolchain.check(
        "cc", "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", "-x", *language, HEADER
    )


def test_docs_name_every_function():
    page = programs.DOCS.read_text()
    short_names = {name.removeprefix("cu2hip_") for name in declared_functions()}
    assert {name for name in short_names if f"`{name}`" not in page} == set()


def test_example_in_the_docs(machine, tmp_path):
    """The fake driver runs no kernel, so the values come back as they went."""
    example = programs.example(tmp_path)
    assert toolchain.check(example, env=equip(machine, "nvidia").env) == "1 2 3 4\n"
