"""cu2hip replaces and removes only what it wrote, and what nobody has edited since."""

import os
import shutil

import pytest

CALL = "void f() { cudaFree(0); }\n"
KERNEL = "__global__ void k(int *p) { *p = __shfl_sync(~0u, *p, 1); }\n"
FIX = "// my fix\n"


@pytest.fixture
def translated(desk):
    desk.write({"src/a.cu": CALL, "src/lib/k.cu": KERNEL, "src/Makefile": "all:\n"})
    desk.run("src -o out")
    return desk


@pytest.mark.parametrize("name", ["a.cu", "Makefile", "cu2hip/warp.h", "cu2hip/flags"])
def test_an_edited_output_stops_the_run_until_it_is_forced(translated, name):
    translated.append(f"out/{name}", FIX)
    translated.append("src/lib/k.cu", "int more;\n")
    assert f"'out/{name}' was edited" in translated.refuse("src -o out")
    translated.run("--force src -o out")
    translated.run("src -o fresh")
    assert translated.contents("out") == translated.contents("fresh")


def test_a_rerun_gives_what_a_first_run_gives(translated):
    (translated / "src/a.cu").rename(translated / "src/b.cu")
    shutil.rmtree(translated / "src/lib")
    translated.write({"src/lib": "now a file\n", "src/Makefile": "other:\n"})
    (translated / "out/cu2hip/config.h").unlink()
    translated.run("--cuda-arch=sm_70 src -o out")
    translated.run("--cuda-arch=sm_70 src -o fresh")
    assert translated.contents("out") == translated.contents("fresh")


def test_stale_outputs_go_after_the_input_has_moved(translated):
    (translated / "src").rename(translated / "moved")
    (translated / "moved/a.cu").unlink()
    translated.run("moved -o out")
    assert not (translated / "out/a.cu").exists()


def test_an_edited_output_outlives_its_input(translated):
    translated.append("out/a.cu", FIX)
    (translated / "src/a.cu").unlink()
    assert "'out/a.cu' was edited" in translated.refuse("src -o out")


def test_other_files_in_the_output_stay(translated):
    translated.write({"out/lib/k.o": "object", "other/o.cu": CALL, "single.cu": CALL})
    for line in ("other -o out", "single.cu -o out/single.hip", "src/a.cu -o out/", "src -o out"):
        translated.run(line)
        assert {"lib/k.o", "o.cu", "a.cu", "lib/k.cu", "cu2hip/warp.h"} <= {
            *translated.contents("out")
        }
    assert (translated / "out/single.hip").exists()


@pytest.mark.parametrize(
    "line", ["src -o .", "out -o src", "src/a.cu -o a.cu", "--check src --report=data.json"]
)
def test_a_foreign_file_is_not_replaced(translated, line):
    translated.write({"a.cu": "int mine;\n", "data.json": "{}"})
    assert "--force" in translated.refuse(line)


def test_a_source_that_was_translated_in_place_is_not_ours(desk):
    desk.write({"only/a.cu": KERNEL, "other/a.cu": CALL})
    desk.run("--in-place only")
    assert "was translated in place" in desk.refuse("other -o only")


def test_an_empty_file_may_be_the_output(desk):
    desk.write({"a.cu": CALL, "made-by-mktemp": ""})
    desk.run("a.cu -o made-by-mktemp")
    assert "hipFree" in desk.read("made-by-mktemp")


def test_an_edited_alias_header_is_kept(desk):
    desk.write({"p/a.cu": CALL})
    desk.run("--single-source --in-place p")
    desk.append("p/cuda_to_hip.h", FIX)
    for line in ("--in-place p", "--diff p", "p -o out"):
        assert "'p/cuda_to_hip.h' was edited" in desk.refuse(line)


def test_our_old_link_gives_way_to_a_folder(desk):
    desk.write({"src/a.cu": CALL, "dep/dep.cu": CALL})
    (desk / "src/dep").symlink_to("../dep")
    desk.run("src -o out")
    (desk / "src/dep").unlink()
    shutil.copytree(desk / "dep", desk / "src/dep")
    desk.run("src -o out")
    assert desk.contents("dep") == {"dep.cu": CALL.encode()}
    assert "hipFree" in desk.read("out/dep/dep.cu")


@pytest.mark.parametrize("name", ["lib", "a.cu", "cu2hip"])
def test_no_write_goes_through_a_users_link(desk, name):
    desk.write({"src/a.cu": CALL, "src/lib/k.cu": KERNEL, "away/a.cu": "int mine;\n"})
    (desk / "out").mkdir()
    (desk / f"out/{name}").symlink_to("../away/a.cu" if name == "a.cu" else "../away")
    assert f"'out/{name}' is a link" in desk.refuse("src -o out")
    desk.run("--force src -o out")
    assert desk.contents("away") == {"a.cu": b"int mine;\n"}


def test_any_name_fits_into_the_record(desk):
    odd = os.fsdecode(b"src/two\nlines \\n \xff\r.cu")
    desk.write({odd: CALL, "src/a.cu": CALL})
    desk.run("src -o out")
    (desk / odd).unlink()
    desk.run("src -o out")
    assert [name for name in desk.contents("out") if name.endswith(".cu")] == ["a.cu"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format 1", "format 2", "of a later release"),
        ("warp 32", "<<<<<<< HEAD", "damaged in line"),
        (" a.cu", " ../src/a.cu", "damaged in line"),
        ("end\n", "", "incomplete"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_named(translated, old, new, said):
    record = "out/.cu2hip-record"
    sound = translated.read(record)
    translated.write({record: sound.replace(old, new)})
    assert said in translated.refuse("src -o out")
    translated.run("--force src -o out")
    assert translated.read(record) == sound


def test_a_record_of_format_1_stays_readable(desk):
    desk.write({"src/a.cu": CALL, "out/a.cu": "old\n", "out/gone.cu": "old\n"})
    lines = ["format 1", "release 0.2.0", "target amd", "warp 32", "cuda-arch sm_80", "from ../src"]
    lines += [f"output ecec4b7e59dfe945 {name}" for name in ("a.cu", "gone.cu")]
    desk.write({"out/.cu2hip-record": "\r\n".join([*lines, "end", ""])})
    desk.run("src -o out")
    assert "hipFree" in desk.read("out/a.cu") and not (desk / "out/gone.cu").exists()
