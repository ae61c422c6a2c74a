"""A pool that grows behind one reservation, as those of tiny-cuda-nn and ggml do."""

from pathlib import Path

from cu2hip_tools import emulator, toolchain

SOURCE = Path(__file__).with_name("growing_pool.cu")


def test_each_new_piece_can_be_given_access(translate, tmp_path):
    output, _ = translate({SOURCE.name: SOURCE.read_text()})
    program = emulator.build([output / SOURCE.name], tmp_path / "program", archs=[toolchain.WAVE64])
    assert emulator.output_of(program) == "6 pieces, 0 failures\n"
