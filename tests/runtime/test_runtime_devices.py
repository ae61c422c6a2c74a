"""What `cu2hip info` and the library behind it say of each device."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from cu2hip_tools import toolchain
from runtime import programs
from runtime.machines import (
    GIB,
    H100,
    L4,
    MI250X,
    MI250X_SECOND_DIE,
    MI300X,
    MI300X_PARTITIONS,
    NODES,
    RX7900XTX,
    SECOND_H100,
)

MIB = 1 << 20
ROCM_6 = "60342134"
ABSENT = {"major": -1, "minor": -1, "patch": -1, "text": None}


def assert_has(facts, **expected):
    assert {key: facts[key] for key in expected} == expected


@pytest.fixture
def amd_machine(machine):
    machine.env["CU2HIP_TARGET"] = "amd"
    return machine


def test_nvidia(machine, info):
    machine.with_nvidia(H100).write("proc/4000/cmdline", b"/usr/bin/python3\0train.py\0")
    facts = info(machine)
    assert_has(
        facts["devices"][0],
        name=H100.name,
        arch="sm_90",
        family="Hopper",
        uuid=H100.uuid,
        pci_address="0000:3b:00.0",
        pci_vendor_id=0x10DE,
        pci_device_id=0x2330,
        pci_subsystem_vendor_id=0x1028,
        pci_subsystem_id=0x16C1,
        compute_units=132,
        wavefront_size=32,
        xcc_count=1,
        max_clock_khz=1980000,
        wall_clock_khz=None,
        static_shared_bytes=48 << 10,
        max_shared_bytes=227 << 10,
        usable_memory_bytes=79 * GIB,
        memory_total_bytes=79 * GIB + 512 * MIB,
        memory_used_bytes=0x3B * MIB,
        memory_free_bytes=79 * GIB - 0x3B * MIB,
        bar1_total_bytes=256 * MIB,
        bar1_used_bytes=2 * MIB,
        bar1_free_bytes=254 * MIB,
        utilization_percent=97,
        memory_utilization_percent=41,
        power_milliwatts=71500,
        power_limit_milliwatts=700000,
        clock_khz=345000,
        memory_clock_khz=2619000,
        numa_node=0,
        cpu_affinity=[4, 5, 6, 7],
        processes=[
            {"pid": 4000, "name": "/usr/bin/python3", "memory_bytes": MIB},
            {"pid": 4001, "name": None, "memory_bytes": None},
        ],
    )
    assert_has(facts["versions"]["kernel_driver"], major=580, minor=159, patch=4)
    assert_has(facts["versions"]["cuda"], major=13, minor=0, patch=-1, text="13.0")
    assert_has(facts["versions"]["nvml"], major=13, minor=580, patch=159)
    assert facts["versions"]["rocm"] == ABSENT


@pytest.mark.parametrize("failure", ["", "nvmlDeviceGetHandleByUUID=6"])
def test_nvml_is_joined_by_uuid_or_address(machine, info, failure):
    machine.with_nvidia(H100, L4, SECOND_H100).env["FAKE_FAIL"] = failure
    devices = info(machine)["devices"]
    assert [device["temperature_millicelsius"] for device in devices] == [59000, 156000, 26000]
    assert_has(devices[1], family="Ada", numa_node=1, cpu_affinity=[68, 69, 70, 71])
    assert devices[0]["peers"] == [
        {"device": 1, "link": "pcie", "ancestor": "system", "can_access": False},
        {"device": 2, "link": "nvlink", "ancestor": "pcie_switch", "can_access": True},
    ]


@pytest.mark.parametrize("is_installed", [False, True])
def test_without_nvml(bare_machine, info, is_installed):
    bare_machine.with_nvidia(H100, SECOND_H100, nvml=is_installed)
    bare_machine.env["FAKE_FAIL"] = "nvmlInit_v2=18"
    bare_machine.write("sys/bus/pci/devices/0000:3b:00.0/device", "0x2330")
    bare_machine.write("sys/module/nvidia/version", "551.23")
    facts = info(bare_machine)
    assert_has(
        facts["devices"][0],
        arch="sm_90",
        uuid=H100.uuid,
        usable_memory_bytes=79 * GIB,
        pci_device_id=0x2330,
        memory_used_bytes=None,
        processes=None,
        peers=[{"device": 1, "link": None, "ancestor": None, "can_access": True}],
    )
    assert_has(facts["versions"]["kernel_driver"], major=551, minor=23, patch=-1)
    assert facts["versions"]["nvml"] == ABSENT


def test_nvml_is_loaded_only_on_demand(machine, scenarios):
    machine.with_nvidia(H100).env["LD_DEBUG"] = "files"
    loaded = toolchain.run(scenarios, "memory", env=machine.env).stderr
    assert "libcuda.so.1" in loaded and "libnvidia-ml" not in loaded


def test_one_reading_that_fails_leaves_the_others(machine, info):
    machine.with_nvidia(H100)
    machine.env |= {"FAKE_FAIL": "nvmlDeviceGetPowerUsage=3", "FAKE_PROCESSES": "40"}
    (device,) = info(machine)["devices"]
    assert_has(device, power_milliwatts=None, power_limit_milliwatts=700000)
    assert [process["pid"] for process in device["processes"]] == list(range(4000, 4040))


@pytest.mark.parametrize("version", [ROCM_6, "70253211"])
def test_mi300x(amd_machine, info, version):
    amd_machine.with_amd(MI300X).env["FAKE_HIP_VERSION"] = version
    assert_has(
        info(amd_machine)["devices"][0],
        arch="gfx942",
        compile_target="gfx942:sramecc+:xnack-",
        family="CDNA3",
        uuid=MI300X.uuid,
        compute_units=304,
        wavefront_size=64,
        xcc_count=8,
        wall_clock_khz=100000,
        max_shared_bytes=64 << 10,
        pci_vendor_id=0x1002,
        pci_device_id=0x74A1,
        memory_total_bytes=MI300X.memory,
        memory_used_bytes=2 * GIB,
        memory_free_bytes=MI300X.memory - 2 * GIB,
        utilization_percent=12,
        temperature_millicelsius=47000,
        power_milliwatts=139000,
        power_limit_milliwatts=750000,
        clock_khz=132000,
        memory_clock_khz=900000,
        numa_node=1,
        cpu_affinity=[48, 49, 50, 51, 63, 64, 65, 130],
    )


def test_mi300x_partitions(amd_machine, info):
    amd_machine.with_amd(*MI300X_PARTITIONS).env["FAKE_HIP_VERSION"] = ROCM_6
    amd_machine.write("sys/class/kfd/kfd/proc/77/vram_50013", GIB)
    devices = info(amd_machine)["devices"]
    for device in devices:
        assert_has(
            device,
            compute_units=38,
            xcc_count=1,
            memory_total_bytes=MI300X.memory // 8,
            memory_used_bytes=None,
            temperature_millicelsius=47000,
        )
    assert [len(device["processes"]) for device in devices] == [0, 0, 0, 0, 0, 1, 0, 0]
    assert_has(devices[5]["peers"][0], device=0, link="xgmi", ancestor="board")


def test_mi250x_in_another_order_than_the_kernels(amd_machine, info):
    amd_machine.with_amd(
        MI300X, MI250X, MI250X_SECOND_DIE, RX7900XTX, visible=[MI250X_SECOND_DIE, MI250X, MI300X]
    ).env["FAKE_HIP_VERSION"] = ROCM_6
    second, first, _ = info(amd_machine)["devices"]
    assert_has(first, family="CDNA2", compute_units=110, xcc_count=1, power_milliwatts=91000)
    assert_has(first, temperature_millicelsius=35000)
    assert_has(second, temperature_millicelsius=58000, power_milliwatts=None)
    assert second["peers"] == [
        {"device": 1, "link": "xgmi", "ancestor": "host_bridge", "can_access": True},
        {"device": 2, "link": "pcie", "ancestor": "numa_node", "can_access": False},
    ]


def test_amd_is_joined_by_uuid_where_addresses_differ(amd_machine, info):
    amd_machine.with_amd(MI250X, MI300X, visible=[replace(MI300X, address="0000:07:00.0")])
    assert_has(info(amd_machine)["devices"][0], pci_device_id=0x74A1)


def test_rx7900xtx(amd_machine, info):
    amd_machine.with_amd(RX7900XTX)
    assert_has(
        info(amd_machine)["devices"][0],
        family="RDNA3",
        uuid=None,
        pci_address="0002:03:00.0",
        compute_units=96,
        multiprocessors=48,
        wavefront_size=32,
        bar1_total_bytes=256 * MIB,
        bar1_free_bytes=240 * MIB,
        memory_utilization_percent=3,
        numa_node=None,
    )
    shutil.rmtree(amd_machine.root / "sys")
    device = info(amd_machine)["devices"][0]
    total = device["usable_memory_bytes"]
    assert_has(device, compute_units=96, memory_total_bytes=total, bar1_total_bytes=None)
    assert device["memory_used_bytes"] + device["memory_free_bytes"] == total


def test_unreadable_and_garbled_files(amd_machine, info):
    amd_machine.with_amd(MI300X, MI250X)
    (amd_machine.root / NODES / "8/properties").unlink()
    amd_machine.write(f"{NODES}/1/properties", "simd_count 4\nsimd_per_cu 0\nvendor_id 4098\nx")
    board = "sys/bus/pci/devices/0000:c1:00.0"
    amd_machine.write(f"{board}/hwmon/hwmon1/temp1_input", "N/A")
    amd_machine.write(f"{board}/local_cpulist", "8190-99999999999999999999")
    denied, other = info(amd_machine)["devices"]
    assert_has(denied, compute_units=304, memory_total_bytes=denied["usable_memory_bytes"])
    assert_has(other, temperature_millicelsius=39000, cpu_affinity=[8190, 8191])


def test_amd_versions(amd_machine, info):
    versions = info(amd_machine.with_amd(MI250X))["versions"]
    assert_has(versions["user_driver"], major=7, minor=2, patch=53211)
    assert_has(versions["rocm"], major=7, minor=2, patch=-1)
    assert versions["kernel_driver"] == versions["cuda"] == versions["nvml"] == ABSENT
    amd_machine.write("opt/.info/version", "7.2.4-66")
    amd_machine.write("sys/module/amdgpu/version", "6.16.13")
    versions = info(amd_machine)["versions"]
    assert_has(versions["rocm"], major=7, minor=2, patch=4, text="7.2.4-66")
    assert_has(versions["kernel_driver"], major=6, minor=16, patch=13)


def test_table(amd_machine, cu2hip):
    amd_machine.with_amd(MI300X, MI250X)
    amd_machine.write("sys/class/kfd/kfd/proc/9/vram_50008", 3 * GIB // 2)
    amd_machine.write("sys/class/kfd/kfd/proc/9/vram_50009", 0)
    amd_machine.write("proc/9/cmdline", b"\x1b[2Jcaf\xe9\0")
    lines = [
        " ".join(line.split()) for line in cu2hip("info", env=amd_machine.env).stdout.split("\n")
    ]
    assert {
        "backend: amd",
        "rocm 7.2",
        "device 1",
        "name AMD Instinct MI300X",
        "compute units 304",
        "max clock 2100 MHz",
        "pci device id 0x74a1",
        "memory total 192.0 GiB",
        "memory used -",
        "utilization 12 %",
        "temperature 47.0 C",
        "power 139.0 W",
        "cpu affinity 48-51,63-65,130",
        "peer device 1, link pcie, same numa_node, not accessible",
    } <= set(lines)
    assert [line for line in lines if line.startswith("process")] == ["process 9 ?[2Jcaf?, 1.5 GiB"]


def test_full_disk(machine):
    with open("/dev/full", "w") as full:
        command = [programs.BUILD / "cu2hip", "info"]
        assert subprocess.call(command, env=machine.env, stdout=full) == 2
