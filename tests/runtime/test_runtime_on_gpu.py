"""The runtime on the GPU that is present. Without one, these are skipped."""

import shutil
import sys

import pytest

from cu2hip_tools import toolchain
from runtime import machines, programs

MIB = 1 << 20


@pytest.fixture
def env(real_machine, tmp_path):
    if not real_machine["devices"]:
        pytest.skip("there is no GPU")
    env = machines.plain_environment(tmp_path)
    # The drivers map memory where ASan would guard it, and keep some until the end.
    env["ASAN_OPTIONS"] = "protect_shadow_gap=0:detect_leaks=0"
    return env


@pytest.mark.parametrize(
    "name", [*programs.ON_ANY_BACKEND, "threads", "own_process", "kernels", "rounds"]
)
def test_scenario(env, scenarios, name):
    print(toolchain.check(scenarios, name, env=env))


def test_fault_is_reported(env, scenarios, real_machine):
    if real_machine["backend"] == "amd":
        pytest.skip("HIP aborts the process when a kernel traps")
    toolchain.check(scenarios, "fault", env=env)


def test_example_in_the_docs(env, tmp_path):
    assert toolchain.check(programs.example(tmp_path), env=env) == "1 4 9 16\n"


def test_inside_pytorch(env):
    script = programs.HERE / "inside_pytorch.py"
    for python in sys.executable, shutil.which("python3"):
        result = toolchain.run(python, script, programs.BUILD / "libcu2hip.so", env=env)
        if "No module named 'torch'" not in result.stderr:
            assert result.returncode == 0, result.stderr
            return
    pytest.skip("PyTorch is not installed")


def ask_nvidia_smi(uuid, *fields):
    query = f"--query-gpu={','.join(fields)}"
    answer = toolchain.check("nvidia-smi", f"--id={uuid}", query, "--format=csv,noheader,nounits")
    return answer.strip().split(", ")


def test_values_agree_with_nvidia_smi(env, real_machine):
    if real_machine["backend"] != "nvidia":
        pytest.skip("the GPU is not NVIDIA's")
    for device in real_machine["devices"]:
        fixed = {
            "name": device["name"],
            "uuid": device["uuid"],
            "pci.bus_id": device["pci_address"].upper().zfill(16),
            "pci.device_id": f"0x{device['pci_device_id']:04X}{device['pci_vendor_id']:04X}",
            "compute_cap": f"{device['arch'][3:-1]}.{device['arch'][-1]}",
            "driver_version": real_machine["versions"]["kernel_driver"]["text"],
            "memory.total": str(round(device["memory_total_bytes"] / MIB)),
            "enforced.power.limit": f"{device['power_limit_milliwatts'] / 1000:.2f}",
        }
        assert ask_nvidia_smi(device["uuid"], *fixed) == list(fixed.values())
        # These move between two readings. The margins still catch a wrong unit or sensor.
        moving = {
            "memory.used": pytest.approx(device["memory_used_bytes"] / MIB, abs=1024),
            "memory.free": pytest.approx(device["memory_free_bytes"] / MIB, abs=1024),
            "temperature.gpu": pytest.approx(device["temperature_millicelsius"] / 1000, abs=8),
            "power.draw": pytest.approx(device["power_milliwatts"] / 1000, rel=0.9),
            "clocks.mem": pytest.approx(device["memory_clock_khz"] / 1000, rel=0.9),
        }
        assert list(map(float, ask_nvidia_smi(device["uuid"], *moving))) == list(moving.values())
