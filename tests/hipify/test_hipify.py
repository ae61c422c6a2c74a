"""HIPIFY's command lines work, and none of them loses a user's text."""

import csv
import json

import pytest

from cu2hip_tools import toolchain

SOURCE = "#include <cuda_runtime.h>\nvoid f(void **p) { cudaMalloc(p, 1); cudaMalloc(p, 2); }\n"
SHUFFLE = "__global__ void k(int *p) { *p = __shfl_sync(~0u, *p, 0); }\n"


@pytest.fixture
def tool(build, tmp_path):
    """Runs the program under a name, in a folder that holds a.cu and sub/b.cu."""
    folder = tmp_path / "work"
    (folder / "sub").mkdir(parents=True)
    (folder / "a.cu").write_text(SOURCE)
    (folder / "sub/b.cu").write_text(SHUFFLE)

    def run(name, *words):
        if not (tmp_path / name).exists():
            (tmp_path / name).symlink_to(build / "cu2hip")
        return toolchain.run(tmp_path / name, *words, cwd=folder)

    run.folder = folder
    return run


def contents(tool):
    """The folder's files, less the support headers and the record."""
    names = [
        str(path.relative_to(tool.folder)) for path in tool.folder.rglob("*") if path.is_file()
    ]
    return {name: (tool.folder / name).read_text() for name in names if "cu2hip" not in name}


UNTOUCHED = {"a.cu": SOURCE, "sub/b.cu": SHUFFLE}


def test_perl_prints_its_files_one_after_another(tool):
    result = tool("hipify-perl", "a.cu", "sub/b.cu")
    assert result.returncode == 0 and contents(tool) == UNTOUCHED
    assert result.stdout == tool("cu2hip", "a.cu").stdout + tool("cu2hip", "sub/b.cu").stdout


@pytest.mark.parametrize(
    "line, made",
    [
        ("hipify-perl -o=x.hip a.cu", ["x.hip"]),
        ("hipify-perl --o x.hip a.cu", ["x.hip"]),
        ("cu2hip -o=x.hip a.cu", ["x.hip"]),
        ("cu2hip -experimental -o x.hip --warp=native a.cu", ["x.hip"]),
        ("hipify-clang a.cu --cuda-path=/none -- -x cuda -std=c++17", ["a.cu.hip"]),
        ("hipify-clang a.cu sub/b.cu --amap", ["a.cu.hip", "sub/b.cu.hip"]),
        ("hipify-clang --o-dir=out a.cu sub/b.cu", ["out/a.cu.hip", "out/b.cu.hip"]),
        ("cu2hip -o-dir out a.cu", ["out/a.cu.hip"]),
        ("hipify-clang -exclude-files=a.cu a.cu sub/b.cu", ["sub/b.cu.hip"]),
        ("hipify-clang -exclude-dirs=none,sub a.cu sub/b.cu", ["a.cu.hip"]),
        ("hipify-clang -examine a.cu", []),
        ("cu2hip --no-output a.cu", []),
    ],
)
def test_where_the_output_goes(tool, line, made):
    result = tool(*line.split())
    files = contents(tool)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert sorted(files) == sorted([*UNTOUCHED, *made]) and files.items() >= UNTOUCHED.items()
    for name in made:
        assert "hipMalloc" in files[name] or "cu2hip_shfl_sync" in files[name]
        for included in files[name].split('#include "')[1:]:
            assert ((tool.folder / name).parent / included.split('"')[0]).is_file()


@pytest.mark.parametrize(
    "line, has_backup",
    [
        ("hipify-perl -inpl", True),
        ("cu2hip --inplace", True),
        ("cu2hip -inplace -no-backup", False),
        ("hipify-clang --inplace", False),
    ],
)
def test_in_place(tool, line, has_backup):
    (tool.folder / "a.cu").rename(tool.folder / "a b.cu")
    assert tool(*line.split(), "a b.cu").returncode == 0
    files = contents(tool)
    assert "hipMalloc" in files["a b.cu"]
    assert files.get("a b.cu.prehip") == (SOURCE if has_backup else None)


def test_a_second_run_in_place_keeps_the_edits_since_the_first(tool):
    tool("hipify-perl", "-inplace", "a.cu")
    edited = contents(tool)["a.cu"] + "void g(void *p) { cudaFree(p); }\n"
    (tool.folder / "a.cu").write_text(edited)
    tool("hipify-perl", "-inplace", "a.cu")
    files = contents(tool)
    assert files["a.cu"] == edited.replace("cudaFree", "hipFree")
    assert (files["a.cu.prehip"], files["a.cu.prehip.1"]) == (SOURCE, edited)
    tool("hipify-perl", "-inplace", "a.cu")
    assert contents(tool) == files


@pytest.mark.parametrize(
    "line, code, complaint",
    [
        ("hipify-perl -o a.cu a.cu", 2, "would overwrite an input"),
        ("hipify-perl -inplace -no-output a.cu", 0, ""),
        ("hipify-perl -o x.hip a.cu sub/b.cu", 2, "there are several inputs"),
        ("hipify-perl -o x.hip -inplace a.cu", 2, "only one of"),
        ("hipify-perl -inplace a.cu absent.cu", 2, "cannot read 'absent.cu'"),
        ("hipify-perl -no-output -o-stats=a.cu a.cu", 2, "would overwrite the input"),
        ("hipify-clang sub", 2, "'sub' is a folder"),
        ("hipify-perl -roc a.cu", 2, "HIPIFY's -roc is not supported"),
        ("cu2hip --miopen a.cu", 2, "HIPIFY's -miopen is not supported"),
        ("hipify-clang --doc-format=full --md", 2, "HIPIFY's -doc-format is not supported"),
        ("hipify-perl -ex a.cu", 2, "unknown option '-ex'"),
        ("hipify-perl -whitelist", 2, "needs a value"),
        ("hipify-perl", 2, "name the files"),
        ("hipify-perl -help", 0, "-exclude-dirs=VALUE"),
        ("hipify-clang --version", 0, "cu2hip "),
    ],
)
def test_nothing_is_lost_or_ignored(tool, line, code, complaint):
    result = tool(*line.split())
    assert result.returncode == code and complaint in result.stderr
    assert contents(tool) == UNTOUCHED


def test_namesakes_do_not_share_an_output(tool):
    (tool.folder / "sub/a.cu").write_text(SHUFFLE)
    result = tool("hipify-clang", "-o-dir=out", "a.cu", "sub/a.cu")
    assert result.returncode == 2 and "would both become 'a.cu.hip'" in result.stderr


def test_statistics(tool):
    (tool.folder / "sub/b.cu").rename(tool.folder / '=b,"x".cu')
    said = tool("hipify-perl", "-examine", "--o-stats=s.csv", "a.cu", '=b,"x".cu').stderr
    assert (
        "[HIPIFY] info: file 'a.cu' statistics:\n  CONVERTED refs count: 2\n"
        "  TOTAL lines of code: 2\n  WARNINGS: 0\n"
        "[HIPIFY] info: CONVERTED refs by names:\n  cudaMalloc => hipMalloc: 2\n"
    ) in said
    assert "file 'GLOBAL' statistics:\n  CONVERTED refs count: 3\n" in said
    assert list(csv.reader(contents(tool)["s.csv"].splitlines()))[1:] == [
        ["a.cu", "cudaMalloc", "hipMalloc", "2"],
        ['\'=b,"x".cu', "__shfl_sync", "cu2hip_shfl_sync", "1"],
    ]
    tool("hipify-clang", "-no-output", "-print-stats-csv", "a.cu")
    assert "cudaMalloc" in contents(tool)["a.cu.csv"]


def test_whitelist_and_quiet_warnings(tool):
    text = "void f() { cudaVDPAUGetDevice(); }\n#ifdef LATER\ncudaEglFrame frame;\n#endif\n"
    (tool.folder / "a.cu").write_text(text)
    said = tool("hipify-perl", "a.cu").stderr
    assert "a.cu:1:12: error" in said and "a.cu:3:1: warning" in said
    quiet = tool("hipify-perl", "-quiet", "a.cu")
    assert quiet.returncode == 1 and "error" in quiet.stderr and "warning" not in quiet.stderr
    listed = tool("hipify-perl", "-whitelist=cudaEglFrame,cudaVDPAUGetDevice", "a.cu")
    assert (listed.returncode, listed.stderr) == (0, "")


@pytest.mark.parametrize(
    "flags", ["-D=LATER", "-DLATER", "--extra-arg=-DLATER", "-- -D LATER", "-p ."]
)
def test_clangs_definitions_reach_the_translator(tool, flags):
    (tool.folder / "a.cu").write_text("#ifdef LATER\ncudaEglFrame frame;\n#endif\n")
    entry = {"directory": str(tool.folder), "file": "a.cu", "command": "nvcc -DLATER -c a.cu"}
    (tool.folder / "compile_commands.json").write_text(json.dumps([entry]))
    assert "a.cu:2:1: error" in tool("hipify-clang", "a.cu", *flags.split()).stderr


LAUNCHES = {
    "plain<<<1, 2>>>();": "hipLaunchKernelGGL(plain, 1, 2, 0, 0);",
    "if (p) ::n::pair<int, 2><<<dim3(1, 2), 3, 4>>>(p);": (
        "if (p) hipLaunchKernelGGL(HIP_KERNEL_NAME(::n::pair<int, 2>), dim3(1, 2), 3, 4, 0, p);"
    ),
    "else (*plain)<<<1, 2, 3, NULL>>>();": "else hipLaunchKernelGGL((*plain), 1, 2, 3, NULL);",
    "plain<<<size<1, 2>, 1>>>();": "plain<<<size<1, 2>, 1>>>();",
    "return plain<<<1, 1>>>();": "return plain<<<1, 1>>>();",
}


def test_launches_by_macro(checked_build, tmp_path):
    head = (
        "__global__ void plain() {}\ntemplate <int a, int b> constexpr int size = a * b;\n"
        "namespace n { template <class T, int> __global__ void pair(T *) {} }\nvoid f(int *p) {\n"
    )
    (tmp_path / "a.cu").write_text(head + "\n".join(LAUNCHES) + "\n}\n")
    flags = ["-hip-kernel-execution-syntax", "-cuda-kernel-execution-syntax", "-o", "a.hip"]
    toolchain.check(checked_build / "cu2hip", *flags, "a.cu", cwd=tmp_path)
    assert (tmp_path / "a.hip").read_text().endswith("\n".join(LAUNCHES.values()) + "\n}\n")
    toolchain.compile_hip(tmp_path / "a.hip", "--offload-host-only", "-fsyntax-only")
