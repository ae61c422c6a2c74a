"""A run on a translated tree, on a part of it or on its parent joins the earlier one."""

import shutil
from pathlib import Path

import pytest

from cu2hip_tools import toolchain

CALL = "void f() { cudaFree(0); }\n"
KERNEL = "__global__ void k(int *p) { *p = __shfl_sync(~0u, *p, 1) % warpSize; }\n"
FILES = {"p/a.cu": KERNEL, "p/lib/l.cu": KERNEL + CALL}
FIRST_RELEASE = Path(__file__).with_name("first_release")


@pytest.mark.parametrize("option", ["--warp=native", "--cuda-arch=sm_70", "--single-source"])
def test_later_runs_take_the_settings(desk, option):
    desk.write({**FILES, "fresh/a.cu": KERNEL, "fresh/lib/l.cu": KERNEL + CALL})
    desk.run(f"{option} --in-place p")
    first = desk.contents("p")
    for line in ("--in-place p", "--in-place p/lib", "--in-place p/lib/l.cu"):
        assert f"taking {option}" in desk.run(line)
        assert desk.contents("p") == first

    new = "__global__ void n(int *p) { *p = __any_sync(~0u, warpSize); }\nauto g = cudaMemset;\n"
    desk.write({"p/new/n.cu": new, "fresh/new/n.cu": new})
    desk.run("--in-place p/new")
    desk.run(f"{option} --in-place fresh")
    assert desk.contents("p") == desk.contents("fresh")


def test_later_runs_keep_out_what_was_excluded_unless_it_is_named(desk):
    desk.write({**FILES, "p/lib/vendor/v.cu": CALL})
    desk.run("--exclude=lib/vendor --in-place p")
    first = desk.contents("p")
    for line in ("--in-place p", "--in-place p/lib", "--in-place .", "p -o q", "--in-place q"):
        assert "taking --exclude" in desk.run(line)
        assert desk.contents("p") == first
    assert desk.read("q/lib/vendor/v.cu") == CALL
    desk.run("--in-place p/lib/vendor")
    assert "hipFree" in desk.read("p/lib/vendor/v.cu")


def test_later_runs_keep_to_the_chosen_arms(desk):
    port = "#ifdef __HIPCC__\n#define LANES 64\n#else\n#define LANES 32\n#endif\n"
    desk.write({"p/a.cu": port + KERNEL})
    desk.run("--arms=keep --in-place p")
    desk.write({"p/b.cu": port + KERNEL})
    assert "taking --arms=keep" in desk.run("--in-place p")
    assert "#ifdef __HIPCC__" in desk.read("p/b.cu")
    desk.write({"p/c.cu": port + KERNEL})
    desk.run("--arms=cuda --in-place p")
    assert "#ifdef __HIPCC__" not in desk.read("p/c.cu")


@pytest.mark.parametrize("option", ["--warp=32", "--warp=native", "--single-source"])
def test_a_copy_of_a_translated_tree_is_the_same_to_the_byte(desk, option):
    desk.write(FILES)
    desk.run(f"{option} p -o once")
    first = desk.contents("once")
    desk.run("once -o twice")
    desk.run("--in-place once")
    assert desk.contents("once") == desk.contents("twice") == first


@pytest.mark.parametrize("path", ["p", "p/lib", "."])
@pytest.mark.parametrize("option", ["--warp=32", "--cuda-arch=sm_90"])
def test_other_settings_are_refused(desk, path, option):
    desk.write(FILES)
    desk.run("--warp=native --in-place p")
    assert f"does not mix with {option}" in desk.refuse(f"{option} --in-place {path}")


def test_trees_that_do_not_mix_are_not_joined(desk):
    desk.write({"p/one/a.cu": KERNEL, "p/two/b.cu": KERNEL})
    desk.run("--warp=native --in-place p/one")
    desk.run("--in-place p/two")
    assert "do not mix" in desk.refuse("--in-place p")


def test_outputs_in_one_folder_share_their_settings(desk):
    desk.write(FILES)
    desk.run("--warp=native p/a.cu -o out/a.hip")
    assert "does not mix" in desk.refuse("--warp=32 p/lib/l.cu -o out/l.hip")
    desk.run("--warp=32 p/a.cu -o out/a.hip")
    assert "NATIVE_WARP 0" in desk.read("out/cu2hip/config.h")


def test_an_output_beside_its_source_binds_no_other_run(desk):
    desk.write({**FILES, "top.cu": KERNEL})
    desk.run("--warp=native top.cu -o top.hip")
    desk.run("--in-place p")
    assert "NATIVE_WARP 0" in desk.read("p/cu2hip/config.h")


@pytest.mark.parametrize("line", ["p/lib -o out/lib", "p/lib/l.cu -o out/lib/l.cu"])
def test_a_part_is_translated_into_its_place(desk, line):
    desk.write(FILES)
    desk.run("--warp=native p -o out")
    desk.append("p/lib/l.cu", "__device__ int more() { return __ballot_sync(~0u, 1); }\n")
    desk.run(line)
    desk.run("--warp=native p -o fresh")
    ours, fresh = desk.contents("out"), desk.contents("fresh")
    assert {**ours, ".cu2hip-record": ""} == {**fresh, ".cu2hip-record": ""}


def test_a_part_that_is_copied_out_gets_its_own_support_files(desk):
    desk.write(FILES)
    desk.run("--warp=native --in-place p")
    desk.run("p/lib -o out")
    assert '"../' not in desk.read("out/l.cu")
    assert "NATIVE_WARP 1" in desk.read("out/cu2hip/config.h")


@pytest.mark.parametrize("mode", ["--warp=native", "--single-source"])
def test_the_parent_follows_its_part(desk, mode):
    own = "__device__ inline float powi(float x, int n) { return x + n; }\n"
    call = "__global__ void {}(float *p) {{ *p = powi(2.f, 3); }}\n"
    desk.write(
        {
            "p/lib/u.cuh": own,
            "p/lib/l.cu": '#include "u.cuh"\n' + call.format("j"),
            "p/a.cu": '#include "lib/u.cuh"\n' + call.format("j") + KERNEL + CALL,
        }
    )
    desk.run(f"{mode} --in-place p/lib")
    part = desk.read("p/lib/l.cu")
    assert f"taking {mode}" in desk.run("--in-place p")
    assert desk.read("p/lib/l.cu") == part
    assert "powi_own" in desk.read("p/a.cu")
    assert len([*(desk / "p").rglob("cuda_to_hip.h")]) == (mode == "--single-source")
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(desk / "p/a.cu", *flags)


def test_two_single_source_trees_get_one_alias_header(desk):
    desk.write({"p/one/a.cu": CALL, "p/two/b.cu": "auto g = cudaMemset;\n"})
    for line in ("--single-source --in-place p/one", "--single-source --in-place p/two"):
        desk.run(line)
    desk.run("--in-place p")
    joined = desk.contents("p")
    assert [name for name in joined if name.endswith("cuda_to_hip.h")] == ["cuda_to_hip.h"]
    assert b"cudaFree" in joined["cuda_to_hip.h"] and b"cudaMemset" in joined["cuda_to_hip.h"]
    assert b'"../cuda_to_hip.h"' in joined["two/b.cu"]
    desk.run("--in-place p/two")
    assert desk.contents("p") == joined


@pytest.fixture
def old(desk):
    """cuda/, and what release 0.1 made of it: hip/ with --cuda-arch=sm_70, and single/."""
    shutil.copytree(FIRST_RELEASE, desk.folder, dirs_exist_ok=True)
    return desk


@pytest.mark.parametrize("tree", ["hip", "single"])
def test_a_tree_of_the_first_release_is_upgraded_in_place(old, tree):
    old.append(f"{tree}/lib/level.cu", "// my fix\n")
    old.run(f"--in-place {tree}")
    assert "my fix" in old.read(f"{tree}/lib/level.cu")
    assert ("CUDA_LEVEL 700" in old.read(f"{tree}/cu2hip/config.h")) == (tree == "hip")
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(old / f"{tree}/lib/level.cu", *flags)
    upgraded = old.contents(tree)
    old.run(f"--in-place {tree}/lib")
    assert old.contents(tree) == upgraded


def test_a_part_of_such_a_tree_finds_its_root(old):
    assert "taking --cuda-arch=sm_70" in old.run("--in-place hip/lib")
    assert not (old / "hip/lib/cu2hip").exists()


def test_an_output_of_the_first_release_is_replaced_and_kept(old):
    before = old.read("hip/lib/level.cu")
    assert "hip/.cu2hip-old" in old.run("cuda -o hip")
    old.run("cuda -o fresh")
    assert old.contents("hip") == {
        **old.contents("fresh"),
        ".cu2hip-old/lib/level.cu.old": before.encode(),
    }


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("hip/lib/level.cu", "cuda -o hip"),
        ("hip/cu2hip/config.h", "--in-place hip"),
        ("single/cuda_to_hip.h", "--in-place single"),
    ],
)
def test_edits_in_a_tree_of_the_first_release_are_seen(old, name, line):
    old.write({name: old.read(name).replace("hipFree", "poolFree").replace("12040", "11000")})
    assert f"'{name}'" in old.refuse(line)


def test_a_file_of_directives_gets_nothing_more_from_a_second_run(desk):
    desk.write({"p/a.cu": "#if __CUDA_ARCH__ >= 700\n#define NEW\n#endif\n"})
    desk.run("p -o once")
    desk.run("once -o twice")
    assert desk.contents("once") == desk.contents("twice")


def test_new_code_passes_wide_masks_to_a_translated_part(desk):
    part = """\
#define ALL 0xffffffff
__device__ inline unsigned vote(int p) { return __ballot_sync(ALL, p); }
__device__ inline int take(unsigned mask, int v) { return __shfl_sync(mask, v, __popc(~mask)); }
"""
    user = "__global__ void k(int *p) { unsigned m = vote(*p); *p = take(~0u, __popc(m)); }\n"
    for tree in ("p", "whole"):
        desk.write({f"{tree}/lib/u.cuh": part, f"{tree}/a.cu": '#include "lib/u.cuh"\n' + user})
    desk.run("--warp=native --in-place whole")
    desk.run("--warp=native --in-place p/lib")
    assert " 0 warnings" in desk.run("--in-place p")
    assert "cu2hip_lane_mask m" in desk.read("p/a.cu")
    assert desk.read("p/a.cu") == desk.read("whole/a.cu")


def test_what_went_to_standard_output_keeps_its_settings(cu2hip):
    once = cu2hip("--warp=native", "--cuda-arch=sm_70", "-", input=KERNEL).stdout
    assert cu2hip("-", input=once).stdout == once
