"""cub::BlockRakingLayout has the constants of NVIDIA's header, and one warp rakes a block."""

from pathlib import Path

from cu2hip_tools import emulator, toolchain

SOURCE = Path(__file__).with_name("raking.cu")


def test_the_constants_are_nvidias(nvcc):
    toolchain.check(nvcc, "-std=c++17", "-ptx", SOURCE, "-o", "/dev/null")


def test_a_warp_sums_up_a_block(translate, tmp_path):
    output, translation = translate({SOURCE.name: SOURCE.read_text()}, "-Werror")
    assert translation.returncode == 0, translation.stderr
    program = emulator.build([output / SOURCE.name], tmp_path / "program", archs=[toolchain.WAVE64])
    sums = [sum(thread**2 for thread in range(threads)) for threads in (32, 64, 96, 128, 1024)]
    assert emulator.output_of(program).split() == list(map(str, sums))
