"""As machine code, the twins give on edge values what twins_on_edges.cu printed on an H200."""

from pathlib import Path

from cu2hip_tools import emulator, toolchain

SOURCE = Path(__file__).with_name("twins_on_edges.cu")

# docs/differences.md has these.
TINY_ANGLES = "__sinf __tanf fast_sine"
BESSEL_AT_THE_ENDS = "jn jnf yn"
FED_A_HALF_ZERO = (
    "__hadd __hsub __hmul __hdiv __hfma __hneg hceil hfloor hrint htrunc hrcp hrsqrt hsqrt"
)


def test_only_the_known_functions_differ(translate, tmp_path):
    output, _ = translate({SOURCE.name: SOURCE.read_text()})
    program = emulator.build([output / SOURCE.name], tmp_path / "twins", archs=[toolchain.WAVE64])
    ours = emulator.output_of(program, arch=toolchain.WAVE64).splitlines()
    recorded = SOURCE.with_suffix(".expected").read_text().splitlines()
    differing = {
        theirs.partition("(")[0]
        for line, theirs in zip(ours, recorded, strict=True)
        if line.split()[-1] != theirs.split()[-1]
    }
    known = f"{TINY_ANGLES} {BESSEL_AT_THE_ENDS} {FED_A_HALF_ZERO}"
    assert differing <= set(known.split())
