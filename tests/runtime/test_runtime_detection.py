"""Which vendor is chosen, and what is said of the other."""

import ctypes
import os
import shutil

import pytest

from cu2hip_tools import toolchain
from runtime import programs
from runtime.machines import H100, MI250X, NODES

KERNEL = "__global__ void k() { __syncwarp(); }\n"


def test_no_library(bare_machine, info, cu2hip):
    facts = info(bare_machine)
    assert (facts["backend"], facts["devices"]) == ("none", [])
    assert facts["passed_over"]["nvidia"] == "no library: found no libcuda.so.1"
    assert facts["passed_over"]["amd"].startswith("no library: found no libamdhip64.so.7 or")
    table = cu2hip("info", env=bare_machine.env)
    assert table.returncode == 0
    assert all(reason in table.stdout for reason in facts["passed_over"].values())


def test_rocm_installed_on_an_nvidia_machine(machine, info):
    machine.with_nvidia(H100).with_amd()
    machine.write("opt/bin/hipcc", "#!/bin/sh")
    (machine.root / "opt/bin/hipcc").chmod(0o755)
    machine.env["PATH"] = f"{machine.root}/opt/bin:{machine.env['PATH']}"
    assert info(machine)["backend"] == "nvidia"
    machine.env["LD_PRELOAD"] = preload(programs.fake_hip())
    facts = info(machine)
    assert facts["backend"] == "nvidia"
    assert facts["passed_over"]["amd"].startswith("no device")


def test_cuda_installed_on_an_amd_machine(machine, info):
    facts = info(machine.with_nvidia().with_amd(MI250X))
    assert facts["backend"] == "amd"
    assert list(facts["passed_over"]) == ["nvidia"]
    assert facts["passed_over"]["nvidia"].startswith("no device")


def preload(library):
    """Stands for a host program that has loaded the library. ASan's own must still come first."""
    return f"{toolchain.check('cc', '-print-file-name=libasan.so').strip()} {library}"


def test_both_vendors(machine, info):
    machine.with_nvidia(H100).with_amd(MI250X)
    facts = info(machine)
    assert facts["backend"] == "nvidia"
    assert "CU2HIP_TARGET=amd overrides" in facts["passed_over"]["amd"]
    machine.env["LD_PRELOAD"] = preload(programs.fake_hip())
    assert info(machine)["backend"] == "amd"


@pytest.mark.parametrize(
    "target, backend", [("amd", "amd"), ("nvidia", "nvidia"), ("auto", "nvidia"), ("", "nvidia")]
)
def test_target_variable(machine, info, target, backend):
    machine.with_nvidia(H100).with_amd(MI250X).env["CU2HIP_TARGET"] = target
    assert info(machine)["backend"] == backend


def test_target_variable_never_falls_back(machine, info):
    machine.with_nvidia(H100).with_amd().env["CU2HIP_TARGET"] = "amd"
    facts = info(machine)
    assert facts["backend"] == "none"
    assert facts["passed_over"]["nvidia"] == "not tried: CU2HIP_TARGET is amd"


@pytest.mark.parametrize("words", [["info"], ["--target=auto", "-"]])
def test_bad_target_variable(machine, cu2hip, words):
    machine.env["CU2HIP_TARGET"] = "intel"
    result = cu2hip(*words, env=machine.env, input=KERNEL)
    assert (result.returncode, result.stdout) == (2, "")
    assert "CU2HIP_TARGET is 'intel'" in result.stderr


def test_info_usage(cu2hip):
    result = cu2hip("info", "--xml")
    assert result.returncode == 2
    assert "cu2hip info [--json]" in result.stderr


@pytest.mark.parametrize(
    "nvidia, amd, variable, is_translated",
    [
        ([H100], [], "", False),
        ([], [MI250X], "", True),
        ([], [], "", True),
        ([H100], [], "amd", True),
        ([], [], "nvidia", False),
    ],
)
def test_automatic_target(machine, cu2hip, nvidia, amd, variable, is_translated):
    machine.with_nvidia(*nvidia).with_amd(*amd).env["CU2HIP_TARGET"] = variable
    result = cu2hip("--target=auto", "-", env=machine.env, input=KERNEL)
    assert result.returncode == 0, result.stderr
    assert "cu2hip_syncwarp" in result.stdout if is_translated else result.stdout == KERNEL


@pytest.mark.parametrize(
    "vendor, failure, reason",
    [
        ("nvidia", "cuInit=34", "stub library"),
        ("nvidia", "cuInit=803", "driver mismatch"),
        ("nvidia", "cuInit=804", "forward-compatibility"),
        ("nvidia", "cuInit=802", "fabricmanager"),
        ("nvidia", "cuInit=3", "forked"),
        ("nvidia", "cuInit=999", "CUDA's own words (error 999"),
        ("nvidia", "cuDeviceGetCount=999", "does not start"),
        ("nvidia", "cuDeviceGet=999", "does not start"),
        ("amd", "hipInit=35", "driver mismatch"),
        ("amd", "hipGetDeviceCount=999", "HIP's own words (error 999"),
    ],
)
def test_driver_does_not_start(machine, info, vendor, failure, reason):
    machine.with_nvidia(H100).with_amd(MI250X)
    machine.env |= {"CU2HIP_TARGET": vendor, "FAKE_FAIL": failure}
    facts = info(machine)
    assert (facts["backend"], facts["devices"]) == ("none", [])
    assert reason in facts["passed_over"][vendor]


def test_the_toolkits_own_stub(machine, info):
    stub = programs.cuda_root() / "lib64/stubs/libcuda.so"
    if not stub.exists():
        pytest.skip("this CUDA toolkit has no stub")
    facts = info(machine.install(stub, "libcuda.so.1").with_amd(MI250X))
    assert facts["backend"] == "amd"
    assert facts["passed_over"]["nvidia"].startswith("stub library")


def test_real_hip_without_a_gpu(bare_machine, hiprtc):
    bare_machine.env["ROCM_PATH"] = str(toolchain.hiprtc())
    table = toolchain.check(programs.BUILD / "cu2hip", "info", env=bare_machine.env)
    assert "passed over amd: no /dev/kfd" in table


def test_library_that_is_broken_or_too_old(bare_machine, info):
    bare_machine.write("opt/lib/libcuda.so.1", "not a library")
    bare_machine.install(programs.fake_nvml(), "libamdhip64.so.5")
    reasons = info(bare_machine)["passed_over"]
    assert reasons["nvidia"].startswith("libcuda.so.1 does not load: ")
    assert reasons["amd"].startswith("library too old") and "ROCm 6" in reasons["amd"]


@pytest.mark.parametrize("variable", ["ROCR", "HIP", "CUDA"])
def test_hidden_amd_devices(machine, info, variable):
    machine.with_nvidia().with_amd(MI250X).env[f"{variable}_VISIBLE_DEVICES"] = ""
    expected = f"devices hidden: none is visible with {variable}_VISIBLE_DEVICES=''"
    assert info(machine)["passed_over"]["amd"] == expected


def test_hidden_nvidia_devices(machine, info):
    machine.with_nvidia(H100).with_amd().env["CUDA_VISIBLE_DEVICES"] = ""
    expected = "devices hidden: none is visible with CUDA_VISIBLE_DEVICES=''"
    assert info(machine)["passed_over"]["nvidia"] == expected


def obey_file_modes():
    """Root would open the file whatever its mode."""
    drop_from_bounding_set, dac_override = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override, 0, 0, 0)


@pytest.mark.parametrize("file", ["/dev/kfd", "/dev/dri/renderD128"])
def test_no_permission(machine, info, file):
    machine.with_nvidia().with_amd(MI250X).env["FAKE_FAIL"] = "hipInit=100"
    (machine.root / file[1:]).chmod(0o400)
    reason = info(machine, preexec_fn=obey_file_modes)["passed_over"]["amd"]
    assert reason.startswith(f"no permission on {file}")


def test_wsl_needs_no_kfd(machine, info):
    machine.with_nvidia().with_amd(MI250X)
    machine.write("dev/dxg", "")
    (machine.root / "dev/kfd").unlink()
    shutil.rmtree(machine.root / NODES)
    assert info(machine)["backend"] == "amd"
    machine.env["FAKE_AMD_DEVICES"] = ""
    assert info(machine)["passed_over"]["amd"].startswith("no device")
