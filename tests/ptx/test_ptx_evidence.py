"""Translated PTX, built for AMD, gives what tools/compare-on-gpu recorded on NVIDIA."""

import pytest

from cu2hip_tools import emulator, ptx_forms, toolchain

EVIDENCE = toolchain.ROOT / "tests/evidence"
# Executed cases cover the instructions that need a warp.
FAMILIES = ["integer", "video", "float", "convert", "memory"]


@pytest.mark.parametrize("family", FAMILIES)
def test_amd_build_gives_the_recorded_results(family, checked_build, tmp_path):
    source = EVIDENCE / f"ptx_{family}.forms"
    record = source.with_suffix(".recorded")
    forms = {form.text: form for form in ptx_forms.read_forms(source)}
    texts = {line.partition("\t")[0] for line in record.read_text().splitlines()}
    samples = [forms[text] for text in sorted(texts)]
    assert samples
    code = ptx_forms.write_program(samples, tmp_path / "forms.cu", checked_build / "cu2hip")
    includes = [f"-I{toolchain.ROOT}/templates", f"-I{EVIDENCE}"]
    program = emulator.build([code], tmp_path / "program", *includes, archs=[toolchain.WAVE64])
    result = emulator.run(program, record, arch=toolchain.WAVE64)
    assert result.returncode == 0, result.stderr
