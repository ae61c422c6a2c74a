"""Textures, surfaces and arrays give what they gave on an NVIDIA GPU.

`tools/record-cases --folder tests/textures arrays gradients sampling` makes the records.
"""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

HERE = Path(__file__).parent


def translated(name, translate, *options):
    files = {each: (HERE / each).read_text() for each in (f"{name}.cu", "textures.cuh")}
    output, translation = translate(files, *options)
    assert translation.returncode == 0, translation.stderr
    return output / f"{name}.cu"


@pytest.mark.parametrize(
    ("name", "arch", "options", "major"),
    [
        ("sampling", "gfx942", [], 7),
        ("arrays", "gfx1201", ["--single-source"], 7),
        ("arrays", "gfx942", ["--single-source"], 6),
    ],
)
def test_prints_what_nvidia_printed(name, arch, options, major, translate, tmp_path):
    source = translated(name, translate, "-Werror", *options)
    program = emulator.build([source], tmp_path / name, archs=[arch], major=major)
    assert emulator.output_of(program, arch=arch) == (HERE / f"{name}.expected").read_text()


def test_gradients_give_nearly_what_nvidia_gave(translate, tmp_path):
    source = translated("gradients", translate)
    program = emulator.build([source], tmp_path / "gradients", archs=["gfx1100"])
    printed = emulator.output_of(program, arch="gfx1100").splitlines()
    recorded = (HERE / "gradients.expected").read_text().splitlines()
    for lines in zip(printed, recorded, strict=True):
        title = lines[0].partition(":")[0]
        ours, theirs = (map(int, line.partition(":")[2].split()) for line in lines)
        errors = [abs(one - other) for one, other in zip(ours, theirs, strict=True)]
        most, mean = (20, 3) if "values" in title else (6, 1) if "aniso" in title else (2, 0.1)
        assert max(errors) <= most and sum(errors) / len(errors) <= mean, title


def test_references_give_what_objects_give(translate, tmp_path):
    source, module = translated("references", translate), tmp_path / "module"
    program = emulator.build([source], tmp_path / "references", archs=["gfx942"])
    device_only = ["--offload-arch=gfx942", "--offload-device-only", "-O1"]
    toolchain.compile_hip(source, *device_only, "-o", module)
    assert emulator.output_of(program, module, arch="gfx942") == "0 differences\n"


FETCHES = {
    "tex1Dfetch": "1",
    "tex1D": "x",
    "tex2D": "x, x",
    "tex3D": "x, x, x",
    "texCubemap": "x, x, x",
    "tex1DLayered": "x, 1",
    "tex2DLayered": "x, x, 1",
    "texCubemapLayered": "x, x, x, 1",
    "tex2Dgather": "x, x, 1",
    "tex1DLod": "x, x",
    "tex2DLod": "x, x, x",
    "tex3DLod": "x, x, x, x",
    "texCubemapLod": "x, x, x, x",
    "tex1DLayeredLod": "x, 1, x",
    "tex2DLayeredLod": "x, x, 1, x",
    "texCubemapLayeredLod": "x, x, x, 1, x",
    "tex1DGrad": "x, x, x",
    "tex2DGrad": "x, x, two, two",
    "tex3DGrad": "x, x, x, *out, *out",
    "tex1DLayeredGrad": "x, 1, x, x",
    "tex2DLayeredGrad": "x, x, 1, two, two",
    "texCubemapGrad": "x, x, x, *out, *out",
    "texCubemapLayeredGrad": "x, x, x, 1, *out, *out",
}
SURFACES = {
    "1D": "16",
    "2D": "16, 1",
    "3D": "16, 1, 2",
    "1DLayered": "16, 1",
    "2DLayered": "16, 1, 2",
    "Cubemap": "16, 1, 2",
    "CubemapLayered": "16, 1, 8",
}


def compile_kernel(translate, statements, *flags, major=7):
    parameters = "cudaTextureObject_t t, cudaSurfaceObject_t s, float x, float2 two, float4 *out"
    kernel = f"__global__ void kernel({parameters}) {{\n" + "\n".join(statements) + "\n}\n"
    output, result = translate({"images.cu": kernel}, "-Werror")
    assert result.returncode == 0, result.stderr
    flags = ["--offload-arch=gfx942", "--offload-device-only", *flags]
    return toolchain.compile_hip(output / "images.cu", *flags, major=major)


def test_every_fetch_and_surface_access_compiles_with_rocm_6(translate, rocm6):
    fetches = [
        f"*++out = {name}<float4>(t, {at}); {name}(out + 99, t, {at});"
        for name, at in FETCHES.items()
    ]
    accesses = [
        f"surf{kind}read(++out, s, {at}, cudaBoundaryModeZero);"
        f"surf{kind}write(surf{kind}read<uchar4>(s, {at}), s, {at}, cudaBoundaryModeTrap);"
        for kind, at in SURFACES.items()
    ]
    code = compile_kernel(translate, fetches + accesses, "-S", "-emit-llvm", "-o-", major=6)
    assert "amdgpu_kernel" in code


def test_a_fetch_from_linear_memory_is_one_load(translate):
    statement = "out[threadIdx.x] = tex1Dfetch<float4>(t, threadIdx.x);"
    code = compile_kernel(translate, [statement], "-O2", "-S", "-o-")
    kernel = re.search(r"^_Z6kernel.*?s_endpgm", code, re.M | re.S)[0]
    assert re.findall(r"(?:global|flat|buffer)_load\w+", kernel) == ["global_load_dwordx4"]
