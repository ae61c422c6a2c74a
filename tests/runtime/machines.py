"""Fake machines: vendor libraries, and the /sys, /dev and /proc that go with their GPUs.

    machine = Machine(tmp_path).with_amd(MI250X)
    toolchain.run("cu2hip", "info", env=machine.env)

The boards' figures follow public dumps of the kernel's topology. Addresses and readings are
made up.
"""

import os
from dataclasses import dataclass, field, replace

from cu2hip_tools import toolchain
from runtime import programs

GIB = 1 << 30
NODES = "sys/class/kfd/kfd/topology/nodes"
XGMI, PCIE = 11, 2


@dataclass(frozen=True)
class Gpu:
    """What the vendor's library says."""

    name: str
    arch: str
    address: str
    uuid: str
    multiprocessors: int
    wavefront: int
    xccs: int
    memory: int

    def line(self):
        values = [getattr(self, name) for name in Gpu.__dataclass_fields__]
        return "|".join(map(str, values))


@dataclass(frozen=True)
class AmdGpu(Gpu):
    """And what the kernel says: its node's properties, and its PCI device's files."""

    node: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    bridges: str = "pci0000:00/0000:00:01.1"


H100 = Gpu(
    name="NVIDIA H100 80GB HBM3",
    arch="sm_90",
    address="0000:3B:00.0",
    uuid="GPU-0fa1b2c3-d4e5-f607-8192-a3b4c5d6e7f8",
    multiprocessors=132,
    wavefront=32,
    xccs=1,
    memory=79 * GIB,
)
SECOND_H100 = replace(H100, address="0000:1A:00.0", uuid=H100.uuid.replace("0fa1", "ffff"))
L4 = Gpu("NVIDIA L4", "sm_89", "0001:9C:00.0", H100.uuid.replace("0fa1", "0004"), 58, 32, 1, GIB)

MI300X = AmdGpu(
    name="AMD Instinct MI300X",
    arch="gfx942:sramecc+:xnack-",
    address="0000:1b:00.0",
    uuid="GPU-f3a1c2d4e5b60718",
    multiprocessors=304,
    wavefront=64,
    xccs=8,
    memory=206141652992,
    node={"gfx_target_version": 90402, "simd_count": 1216, "simd_per_cu": 4, "num_xcc": 8},
    files={
        "device": "0x74a1",
        "mem_info_vram_total": 206141652992,
        "mem_info_vram_used": 2 * GIB,
        "mem_info_vis_vram_total": 206141652992,
        "mem_info_vis_vram_used": 2 * GIB,
        "gpu_busy_percent": 12,
        "hwmon/hwmon3/temp2_input": 47000,
        "hwmon/hwmon3/power1_input": 139000000,
        "hwmon/hwmon3/power1_cap": 750000000,
        "hwmon/hwmon3/freq1_input": 132000000,
        "hwmon/hwmon3/freq2_input": 900000000,
    },
)
MI300X_PARTITIONS = [
    replace(
        MI300X,
        address=f"0000:1b:00.{function}",
        multiprocessors=38,
        xccs=1,
        memory=MI300X.memory // 8,
        node=MI300X.node | {"simd_count": 152, "num_xcc": 1},
    )
    for function in range(8)
]
# Older kernels give no num_xcc.
MI250X = AmdGpu(
    name="AMD Instinct MI250X",
    arch="gfx90a:sramecc+:xnack-",
    address="0000:c1:00.0",
    uuid="GPU-1122334455667788",
    multiprocessors=110,
    wavefront=64,
    xccs=1,
    memory=68702699520,
    node={"gfx_target_version": 90010, "simd_count": 440, "simd_per_cu": 4},
    files={
        "device": "0x740c",
        "hwmon/hwmon1/temp1_input": 35000,
        "hwmon/hwmon1/temp2_input": 39000,
        "hwmon/hwmon1/power1_average": 91000000,
    },
    bridges="pci0000:c0/0000:c0:03.1",
)
MI250X_SECOND_DIE = replace(
    MI250X,
    address="0000:c6:00.0",
    uuid="GPU-99aabbccddeeff00",
    files={"device": "0x740c", "hwmon/hwmon2/temp1_input": 58000},
    bridges="pci0000:c0/0000:c0:03.2",
)
RX7900XTX = AmdGpu(
    name="Radeon RX 7900 XTX",
    arch="gfx1100",
    address="0002:03:00.0",
    uuid="GPU-XX",
    multiprocessors=48,
    wavefront=32,
    xccs=1,
    memory=25753026560,
    node={"gfx_target_version": 110000, "simd_count": 192, "simd_per_cu": 2, "num_xcc": 1},
    files={
        "device": "0x744c",
        "numa_node": -1,
        "mem_info_vram_used": GIB,
        "mem_info_vis_vram_total": 256 << 20,
        "mem_info_vis_vram_used": 16 << 20,
        "mem_busy_percent": 3,
    },
    bridges="pci0002:00/0002:00:01.1",
)
COMMON_FILES = {
    "vendor": "0x1002",
    "subsystem_vendor": "0x1002",
    "subsystem_device": "0x0b0c",
    "numa_node": 1,
    "local_cpulist": "48-51,63-65,130",
}


def is_setting(variable):
    return variable.startswith("CU2HIP_") or variable.endswith("_VISIBLE_DEVICES")


def plain_environment(folder):
    """The real machine, without the user's settings and cache."""
    env = {name: value for name, value in os.environ.items() if not is_setting(name)}
    env["CU2HIP_KERNEL_CACHE"] = str(folder / "kernels")
    env["ROCM_PATH"] = str(toolchain.hiprtc())
    env["CU2HIP_TRANSLATOR"] = "off"
    # The compilers keep memory until they exit.
    env["LSAN_OPTIONS"] = f"suppressions={programs.HERE}/leaks.supp:print_suppressions=0"
    return env


class Machine:
    """Starts with no vendor library and no GPU."""

    def __init__(self, folder):
        self.root = folder / "root"
        self.libraries = self.root / "opt/lib"
        self.libraries.mkdir(parents=True)
        self.env = plain_environment(folder)
        self.env["CU2HIP_SYSTEM_ROOT"] = str(self.root)
        self.env["LD_LIBRARY_PATH"] = str(self.libraries)
        self.env["ROCM_PATH"] = str(self.libraries.parent)

    def install(self, library, name=None):
        (self.libraries / (name or library.name)).symlink_to(library)
        return self

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else f"{content}\n".encode()
        (self.root / path).write_bytes(data)

    def with_nvidia(self, *gpus, nvml=True):
        self.env["FAKE_NVIDIA_DEVICES"] = "\n".join(gpu.line() for gpu in gpus)
        if nvml:
            self.install(programs.fake_nvml())
        return self.install(programs.fake_cuda())

    def with_amd(self, *gpus, visible=None):
        """The kernel lists the GPUs by address, and HIP the visible ones in the order given."""
        self.env["FAKE_AMD_DEVICES"] = "\n".join(gpu.line() for gpu in visible or gpus)
        self.write("dev/kfd", "")
        self.write_properties(f"{NODES}/0", cpu_cores_count=64, simd_count=0, vendor_id=0)
        # From 8, so that the nodes' names do not sort as their numbers do.
        nodes = dict(enumerate(sorted(gpus, key=lambda gpu: gpu.address), 8))
        for index, gpu in nodes.items():
            self.write_node(index, gpu)
            self.write_links(index, nodes)
            self.write_pci_device(120 + index, gpu)
        return self.install(programs.fake_hip())

    def with_hiprtc(self):
        for name in ("libhiprtc.so.?", "libamd_comgr.so.?"):
            for library in toolchain.hiprtc().glob(f"lib/{name}"):
                self.install(library)
        self.env["LD_LIBRARY_PATH"] += f":{toolchain.hiprtc()}/lib"
        return self

    def write_properties(self, folder, **values):
        self.write(f"{folder}/properties", "\n".join(f"{key} {n}" for key, n in values.items()))

    def write_node(self, index, gpu):
        domain, bus, device, function = (
            int(part, 16) for part in gpu.address.replace(".", ":").split(":")
        )
        folder = f"{NODES}/{index}"
        self.write(f"{folder}/gpu_id", 50000 + index)
        self.write_properties(
            folder,
            **gpu.node,
            local_mem_size=0,
            vendor_id=4098,
            location_id=bus << 8 | device << 3 | function,
            domain=domain,
            drm_render_minor=120 + index,
            unique_id=0 if gpu.uuid == "GPU-XX" else int(gpu.uuid[4:], 16),
        )
        self.write_properties(f"{folder}/mem_banks/0", heap_type=1, size_in_bytes=gpu.memory - GIB)
        self.write_properties(f"{folder}/mem_banks/1", heap_type=2, size_in_bytes=GIB)
        self.write_properties(f"{folder}/mem_banks/2", heap_type=4, size_in_bytes=65536)

    def write_links(self, index, nodes):
        self.write_properties(f"{NODES}/{index}/io_links/0", type=PCIE, node_to=0)
        for other in nodes.keys() - {index}:
            are_alike = nodes[other].name == nodes[index].name
            kind, link = ("io_links", XGMI) if are_alike else ("p2p_links", PCIE)
            self.write_properties(f"{NODES}/{index}/{kind}/{other}", type=link, node_to=other)

    def write_pci_device(self, minor, gpu):
        self.write(f"dev/dri/renderD{minor}", "")
        if not gpu.address.endswith(".0"):
            self.write(f"sys/class/drm/renderD{minor}/device/modalias", "platform:amdgpu_xcp")
            return
        folder = f"sys/devices/{gpu.bridges}/{gpu.address}"
        for name, content in (COMMON_FILES | gpu.files).items():
            self.write(f"{folder}/{name}", content)
        for link in (f"sys/class/drm/renderD{minor}/device", f"sys/bus/pci/devices/{gpu.address}"):
            (self.root / link).parent.mkdir(parents=True, exist_ok=True)
            (self.root / link).symlink_to(self.root / folder)
