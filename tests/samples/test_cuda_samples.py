"""The samples in CUDA: built for both vendors, and run on the emulator."""

import os
import shutil
import struct
from pathlib import Path

import pytest
import tiny_llama

from building import machine
from cu2hip_tools import emulator, toolchain

HERE = Path(__file__).parent
# Each sample, with one of its kernels.
NAMES = {"attention": "attend", "llm": "attend", "warp_primitives": "multiply_tiles"}
PROMPT = "3,1,4,1,5,7,2,6,5,3,5,0"
# What transformers 5.17 gives for tiny_llama and PROMPT, in single precision.
TRANSFORMERS_LOGITS = [-0.84399, 0.11619, -1.10977, 0.57109, 0.29456, 0.46169, -0.70065, 1.06768]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """A copy to build in. All builds of llm share the objects that hold no CUDA."""
    folder = tmp_path_factory.mktemp("samples")
    for name in NAMES:
        shutil.copytree(toolchain.ROOT / "samples" / name, folder / name)
        toolchain.check("make", "-C", folder / name, "clean")
    return folder


def make(folder, variables, **settings):
    """Gives the program, renamed after its vendor."""
    for stale in (folder.name, "engine.o"):
        (folder / stale).unlink(missing_ok=True)
    result = toolchain.run("make", "-C", folder, "NVCC=cu2hip-nvcc", env=variables | settings)
    assert result.returncode == 0, result.stderr
    assert "warning" not in result.stderr
    return (folder / folder.name).rename(folder / f"for_{settings['CU2HIP_TARGET']}")


@pytest.fixture(scope="module")
def variables(tmp_path_factory, checked_build):
    return machine.variables(tmp_path_factory.mktemp("machine"), checked_build)


@pytest.fixture(scope="module")
def for_nvidia(samples, variables, nvcc):
    settings = {"CU2HIP_TARGET": "nvidia", "CU2HIP_NVCC": nvcc, "LDFLAGS": ""}
    return {name: make(samples / name, variables, **settings) for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_builds_for_nvidia_and_says_when_there_is_no_gpu(name, for_nvidia):
    result = toolchain.run(for_nvidia[name], env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert result.returncode == 77
    assert "there is no GPU" in result.stderr


def make_for_amd(name, samples, variables):
    """With no warning, and with code for every target."""
    settings = {"CU2HIP_ARCH": ",".join(emulator.ALL_TARGETS), "CU2HIP_OPTIONS": "-Werror"}
    program = make(samples / name, variables, CU2HIP_TARGET="amd", **settings)
    assert machine.architectures_with(NAMES[name], program) == sorted(emulator.ALL_TARGETS)
    return program


def test_attention_is_right_on_every_target(samples, variables):
    program = make_for_amd("attention", samples, variables)
    for arch in emulator.ALL_TARGETS:
        assert emulator.output_of(program, arch=arch).endswith(": right\n")


def test_warp_primitives_is_right_on_every_target(samples, variables):
    program = make_for_amd("warp_primitives", samples, variables)
    for arch in emulator.ALL_TARGETS:
        assert emulator.output_of(program, "1000", arch=arch).count("right") == 5


def test_llm_matches_its_reference_on_every_target(samples, variables, tmp_path):
    program = make_for_amd("llm", samples, variables)
    soname = next(toolchain.rocm().glob("lib/**/libhipblas.so.?")).name
    flags = ["-O2", "-shared", "-fPIC", f"-I{samples}/llm", f"-isystem{toolchain.rocm()}/include"]
    flags += [f"-Wl,-soname,{soname}", "-o", tmp_path / soname]
    toolchain.check("g++", *flags, HERE / "blas_on_cpu.cpp")
    with_blas = os.environ | {"LD_PRELOAD": str(tmp_path / soname)}
    for arch in emulator.ALL_TARGETS:
        assert "right" in emulator.output_of(program, "--generate=3", arch=arch, env=with_blas)
    faulty = with_blas | {"BLAS_DROPS_A_TERM": "1"}
    result = emulator.run(program, "--generate=1", "--prompt-length=4", env=faulty)
    assert (result.returncode, "WRONG" in result.stdout) == (1, True)


@pytest.mark.parametrize("kinds", [("BF16",), ("F16", "F32", "BF16")], ids="+".join)
def test_llm_reference_gives_the_logits_of_transformers(kinds, for_nvidia, tmp_path):
    model, logits = tiny_llama.write(tmp_path / "model", kinds), tmp_path / "logits"
    arguments = ["--cpu", "--model", model, "--tokens", PROMPT, "--generate=1", "--logits", logits]
    assert toolchain.check(for_nvidia["llm"], *arguments).startswith("tokens: 7\n")
    assert struct.unpack("8f", logits.read_bytes()) == pytest.approx(TRANSFORMERS_LOGITS, abs=5e-5)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"model_type": "gpt2"}, 'model_type is "gpt2"'),
        ({"attention_bias": True}, "attention_bias is true"),
        ({"rope_scaling": {"type": "yarn"}}, "RoPE of type yarn"),
        ({"hidden_size": None}, "hidden_size is missing"),
        ({"num_key_value_heads": 3}, "heads do not fit"),
        ({"vocab_size": 9}, "model.embed_tokens.weight: its shape"),
        ({"num_hidden_layers": 3}, "no safetensors file holds it"),
    ],
)
def test_llm_refuses_a_model_that_it_would_get_wrong(changes, complaint, for_nvidia, tmp_path):
    result = toolchain.run(
        for_nvidia["llm"], "--cpu", "--model", tiny_llama.write(tmp_path, **changes)
    )
    assert result.returncode == 2
    assert complaint in result.stderr


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_llm_refuses_a_file_that_is_cut_short(name, for_nvidia, tmp_path):
    file = tiny_llama.write(tmp_path) / name
    whole = file.read_bytes()
    for length in (0, 5, 100, len(whole) - 1):
        file.write_bytes(whole[:length])
        result = toolchain.run(for_nvidia["llm"], "--cpu", "--model", tmp_path)
        assert result.returncode == 2
        assert ("parse error" if name == "config.json" else "ends early") in result.stderr


def test_llm_refuses_a_token_beyond_the_vocabulary(for_nvidia):
    result = toolchain.run(for_nvidia["llm"], "--cpu", "--tokens=1,256")
    assert result.returncode == 2
    assert '"256" is not a number from 0 to 255' in result.stderr
