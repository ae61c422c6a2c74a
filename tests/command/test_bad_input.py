"""Whatever goes wrong, the message names the cause and no file is lost or half written."""

import os
import resource
import signal
import subprocess
import time

import pytest

from cu2hip_tools import toolchain

SOURCE = "int sync() { return cudaDeviceSynchronize(); }\n"
TRANSLATED = '#include "cu2hip/hip_runtime.h"\n' + SOURCE.replace("cuda", "hip")
OURS = ("cu2hip", ".cu2hip-record")


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "cuda").mkdir()
    (tmp_path / "cuda/a.cu").write_text(SOURCE)
    return tmp_path / "cuda"


def names(folder):
    """But for the support headers and the record."""
    paths = (path.relative_to(folder) for path in folder.rglob("*"))
    return sorted(path.as_posix() for path in paths if path.parts[0] not in OURS)


def test_a_missing_file(cu2hip, tmp_path):
    result = cu2hip(tmp_path / "absent.cu", "-o", tmp_path / "out/a.hip")
    assert result.returncode == 2
    assert "absent.cu': No such file or directory" in result.stderr
    assert names(tmp_path) == []


def test_an_unreadable_file_does_not_stop_the_others(build, tree, tmp_path):
    (tree / "secret.cu").write_text(SOURCE)
    (tree / "secret.cu").chmod(0)
    # Root reads any file until it gives that up.
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    result = toolchain.run(*drop, build / "cu2hip", tree, "-o", tmp_path / "hip")
    assert result.returncode == 2
    assert result.stderr.count("secret.cu': Permission denied") == 1
    assert names(tmp_path / "hip") == ["a.cu"]


def test_an_unwritable_output(cu2hip, tree):
    result = cu2hip(tree / "a.cu", "-o", tree / "a.cu/below.hip")
    assert result.returncode == 2
    assert "cannot make the folder" in result.stderr


def test_a_full_standard_output(build, tree):
    with open("/dev/full", "w") as full:
        command = [build / "cu2hip", tree / "a.cu"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert "No space left on device" in result.stderr


@pytest.mark.parametrize("room", [0, 1, 100, 5000, 40000])
@pytest.mark.parametrize("in_place", [False, True])
def test_a_disk_that_fills_up(cu2hip, tree, tmp_path, room, in_place):
    (tree / "large.cu").write_text(SOURCE * 1000)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    where = ["--in-place"] if in_place else ["-o", tmp_path / "hip"]
    result = cu2hip(tree, *where, preexec_fn=limit)
    assert result.returncode == 2
    assert "large.cu': File too large" in result.stderr
    assert names(tree) == ["a.cu", "large.cu"]
    assert (tree / "a.cu").read_text() == SOURCE
    assert (tree / "large.cu").read_text() == SOURCE * 1000
    assert all(path.read_text() == TRANSLATED for path in tmp_path.glob("hip/*.cu"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("drafts", [1, 20, 150])
def test_an_interrupt_damages_no_input(checked_build, tree, ending, drafts):
    for number in range(300):
        (tree / f"{number}.cu").write_text(SOURCE)
    before = names(tree)
    command = [checked_build / "cu2hip", "--in-place", tree]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and len(os.listdir(tree)) < len(before) + drafts:
            time.sleep(0.0005)
        run.send_signal(ending)
        said = run.stderr.read()
    assert all((tree / name).read_text() in (SOURCE, TRANSLATED) for name in before)
    if ending != signal.SIGKILL:
        assert names(tree) == before
        assert run.returncode == 0 or "interrupted" in said


@pytest.mark.parametrize("output", ["cuda/a.cu", "link.cu", "cuda/../cuda/a.cu"])
def test_an_output_never_replaces_its_input(cu2hip, tree, tmp_path, output):
    (tmp_path / "link.cu").symlink_to(tree / "a.cu")
    result = cu2hip(tree / "a.cu", "-o", tmp_path / output)
    assert result.returncode == 2
    assert "would overwrite an input" in result.stderr
    assert (tree / "a.cu").read_text() == SOURCE


def test_an_output_never_replaces_a_header_that_is_read(cu2hip, tree):
    (tree / "main.cu").write_text('#include "a.cu"\n')
    assert cu2hip(tree / "main.cu", "-o", tree / "a.cu").returncode == 2
    assert (tree / "a.cu").read_text() == SOURCE


def test_a_tree_is_not_written_over_itself(cu2hip, tree):
    (tree / "src").mkdir()
    (tree / "src/a.cu").write_text("// another\n")
    for output in (tree, tree / "src"):
        assert cu2hip(tree, "-o", output).returncode == 2
    assert (tree / "a.cu").read_text() == SOURCE
    assert (tree / "src/a.cu").read_text() == "// another\n"


def test_an_output_inside_the_tree_is_not_read_again(cu2hip, tree):
    for output in ("hip", "hip", "other"):
        assert cu2hip(tree, "-o", tree / output).returncode == 0
    assert names(tree / "hip") == names(tree / "other") == [".cu2hip-output", "a.cu"]


def test_a_users_file_is_not_replaced_by_a_support_header(cu2hip, tree):
    (tree / "cu2hip").mkdir()
    (tree / "cu2hip/config.h").write_text("// mine\n")
    (tree / "a.cu").write_text("int level = CUDART_VERSION;\n")
    assert cu2hip("--in-place", tree).returncode == 2
    assert (tree / "cu2hip/config.h").read_text() == "// mine\n"
    assert (tree / "a.cu").read_text() == "int level = CUDART_VERSION;\n"


def test_binary_files_and_modes_survive(cu2hip, tree, tmp_path):
    blob = bytes(range(256)) * 4 + b" cudaMalloc "
    (tree / "table.h").write_bytes(blob)
    (tree / "run.sh").write_text("cudaMalloc\n")
    (tree / "run.sh").chmod(0o751)
    (tree / "a.cu").chmod(0o440)
    os.mkfifo(tree / "pipe.cu")
    assert cu2hip(tree, "-o", tmp_path / "hip").returncode == 0
    assert (tmp_path / "hip/table.h").read_bytes() == blob
    assert (tmp_path / "hip/run.sh").stat().st_mode & 0o777 == 0o751
    assert (tmp_path / "hip/a.cu").stat().st_mode & 0o777 == 0o440


def test_links_never_loop_and_lead_to_translations(cu2hip, tree, tmp_path):
    (tmp_path / "outside.cu").write_text(SOURCE)
    links = {
        "loop": ".",
        "itself": "itself",
        "dangling.cu": "absent.cu",
        "beside.cu": "a.cu",
        "absolute.cu": tree / "a.cu",
        "outward.cu": "../outside.cu",
    }
    for name, target in links.items():
        (tree / name).symlink_to(target)
    output = tmp_path / "deeper/hip"
    assert cu2hip(tree, "-o", output).returncode == 0
    assert all((output / name).is_symlink() for name in links if name != "outward.cu")
    for name in ("beside.cu", "absolute.cu", "outward.cu"):
        assert (output / name).read_text() == TRANSLATED
    assert cu2hip("--in-place", tree).returncode == 0
    assert (tmp_path / "outside.cu").read_text() == SOURCE


@pytest.mark.parametrize("rubbish", ["} ) ] {{ (", '"open', "/* open", "#if\n#else\n#else", "'\0"])
def test_source_that_does_not_parse_is_still_translated(cu2hip, rubbish):
    result = cu2hip("-", input=f"#endif\n}}\n{SOURCE}{rubbish}")
    assert result.returncode == 0
    assert result.stdout.endswith(SOURCE.replace("cuda", "hip") + rubbish)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(cu2hip, tree, tmp_path, encoding):
    (tree / "a.cu").write_text(SOURCE, encoding=encoding)
    result = cu2hip(tree, "-o", tmp_path / "hip")
    assert result.returncode == 1
    assert "a.cu:1:1: error: the file is in UTF-16" in result.stderr
    assert (tmp_path / "hip/a.cu").read_bytes() == (tree / "a.cu").read_bytes()


@pytest.mark.parametrize(
    "text", ["(" * 100_000, "#if A\n" * 100_000, " " * (33 << 20)], ids=["brackets", "ifs", "size"]
)
def test_a_file_beyond_the_limits_is_refused(cu2hip, tree, tmp_path, text):
    (tree / "large.cu").write_text(text)
    result = cu2hip(tree, "-o", tmp_path / "hip")
    assert result.returncode == 1
    assert "[beyond-limits]" in result.stderr
    assert (tmp_path / "hip/large.cu").stat().st_size == len(text)
    assert (tmp_path / "hip/a.cu").read_text() == TRANSLATED


def test_macros_that_explode_are_survived(cu2hip):
    doubling = "".join(f"#define M{n + 1}(x) M{n}(x) M{n}(x)\n" for n in range(60))
    source = f"#define M0(x) cuda##x\n{doubling}#if M60(1)\nM60(Free)\n#endif\n{SOURCE}"
    assert "hipDeviceSynchronize" in cu2hip("-", input=source).stdout


def test_an_empty_place_in_a_list_is_left_to_the_compiler(cu2hip):
    source = "struct Ray { int id; float2 from; };\n__device__ Ray ray = {1, , 2};\n"
    result = cu2hip("-", input=source)
    assert result.returncode == 0 and "{1, , 2}" in result.stdout


def test_digraphs_are_read_as_what_they_stand_for(cu2hip):
    plain = "#include <cuda_fp16.h>\n__device__ int f(V<::T> v) { return v[warpSize]; }\n"
    pairs = str.maketrans({"#": "%:", "{": "<%", "}": "%>", "[": "<:", "]": ":>"})
    expected = cu2hip("-", input=plain).stdout.translate(pairs)
    assert "cuda_fp16" not in expected
    assert cu2hip("-", input=plain.translate(pairs)).stdout.replace("#", "%:") == expected


def test_a_function_that_only_the_first_arm_closes(cu2hip):
    arms = "#ifndef OLD\nk<<<1, 32, 4>>>();\n}\n#else\nk<<<1, 32, bytes>>>();\n#endif\n"
    source = "__global__ void k() {}\nvoid f(int bytes) {\n" + arms
    assert cu2hip("-", input=source, timeout=60).stdout.endswith(source)
