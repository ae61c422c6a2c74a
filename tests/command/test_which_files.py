"""A run reads the project's files, all of them and no others, or says what it has left."""

import json
import re

import pytest

from cu2hip_tools import toolchain

CALL = "void f() { cudaFree(0); }\n"
NO_TWIN = "#include <npp.h>\n"
LANES = "__device__ inline int lanes() { return warpSize; }\n"


@pytest.mark.parametrize(
    "mark",
    [
        "b/CMakeCache.txt",
        "b/pyvenv.cfg",
        "b/conda-meta/history",
        "b/meson-private/coredata.dat",
        "b/config.status",
        "b/temp.linux-x86_64-cpython-311/k.o",
    ],
)
def test_builds_and_environments_are_left_out(desk, mark):
    desk.write({"p/a.cu": CALL, f"p/{mark}": "", "p/b/x.cu": NO_TWIN})
    assert "and left out: b\n" in desk.run("p -o out")
    assert not (desk / "out/b").exists()
    desk.run("--check p/b", status=1)
    desk.run("--check p p/b/x.cu", status=1)


def test_a_build_among_the_sources_hides_none_of_them(desk):
    made = {"CMakeCache.txt": "", "CMakeFiles/id.cu": NO_TWIN, "a.cudafe1.cpp": NO_TWIN}
    desk.write({f"p/sub/{name}": text for name, text in made.items()})
    desk.write({"p/sub/CMakeLists.txt": "", "p/sub/a.cu": CALL})
    desk.run("p -o out")
    assert "hipFree" in desk.read("out/sub/a.cu")


def test_what_git_ignores_counts_only_if_it_is_included_or_named(desk):
    desk.write(
        {
            "p/.gitignore": "gen/\n*.tmp.cu\n",
            "p/a.cu": '#include "gen/near.cuh"\n#include <lib/far.cuh>\n',
            "p/gen/near.cuh": LANES,
            "p/gen/include/lib/far.cuh": CALL,
            "p/gen/unused.cu": NO_TWIN,
            "p/old.tmp.cu": NO_TWIN,
            "p/tracked.tmp.cu": CALL,
            "p/module/.gitignore": "x.cu\n",
            "p/module/x.cu": NO_TWIN,
        }
    )
    for folder in ("p", "p/module"):
        toolchain.check("git", "init", "-q", desk / folder)
    toolchain.check("git", "add", "-f", "tracked.tmp.cu", cwd=desk / "p")
    assert "left out: gen module/x.cu old.tmp.cu\n" in desk.run("p -o out")
    sources = {name for name in desk.contents("out") if name.endswith((".cu", ".cuh"))}
    assert sources == {"a.cu", "gen/near.cuh", "gen/include/lib/far.cuh", "tracked.tmp.cu"}
    assert "cu2hip_warpSize" in desk.read("out/gen/near.cuh")
    assert "unused.cu:1" in desk.run("--check p/gen", status=1)


def test_cuda_under_another_suffix_is_named(desk):
    with_cuda = {
        "k.cuh.in": "#define N @N@\n" + LANES,
        "main.cpp.Cuda": CALL,
        "only_include.h.in": "#  include <cuda_runtime.h>\n",
        "ops.py": 'kernel = "__global__ void k() {}"\n',
    }
    without = {"README.md": CALL, "config.h.in": "#define V @CUDA_VERSION@\n", "k.o": "\0" + CALL}
    desk.write({f"p/{name}": text for name, text in {**with_cuda, **without}.items()})
    assert f"not translated: {' '.join(with_cuda)}\n" in desk.run("--check p")
    desk.write({"p/a.cu": CALL})
    desk.run("--check p --report=r.json")
    report = json.loads(desk.read("r.json"))
    assert (report["verdict"], report["needs"]["other_cuda_files"]) == ("review", [*with_cuda])


def test_a_file_brings_its_local_headers(desk):
    desk.write(
        {
            "src/a.cu": '#include "plain.h"\n',
            "src/plain.h": '#include "sub/w.cuh"\n',
            "src/sub/w.cuh": LANES,
            "src/unrelated.cuh": LANES,
        }
    )
    assert desk.run("src/a.cu -o out/a.hip") == ""
    assert '"../cu2hip/' in desk.read("out/sub/w.cuh")
    assert (desk / "out/plain.h").exists() and not (desk / "out/unrelated.cuh").exists()


@pytest.mark.parametrize(
    ("include", "header", "line"),
    [
        ('"w.cuh"', "src/w.cuh", "src/a.cu -o src/a.hip"),
        ('"../w.cuh"', "w.cuh", "src/a.cu -o out/a.hip"),
        ("<w.cuh>", "src/inc/w.cuh", "-Isrc/inc src/a.cu -o out/a.hip"),
    ],
)
def test_a_header_that_cannot_be_brought_is_an_error(desk, include, header, line):
    desk.write({"src/a.cu": f"\n#include {include}\n", header: LANES})
    assert f"a.cu:2:10: error: '{header}' holds CUDA" in desk.run(line, status=1)
    desk.write({header: "int plain;\n"})
    assert desk.run(line) == ""


def test_a_header_outside_the_tree_is_named_once(desk):
    desk.write({f"p/{name}.cu": '#include "../w.cuh"\n' for name in "ab"} | {"w.cuh": LANES})
    assert desk.run("p -o out").count("warning: 'w.cuh' holds CUDA") == 1


@pytest.mark.parametrize(
    ("condition", "said"), [("_WIN32", " 0 errors, 0 warnings"), ("GUI", " 0 errors, 1 warning")]
)
def test_utf_16_matters_only_where_it_is_compiled(desk, condition, said):
    wide = "#define ICON 1\r\n".encode("utf-16")
    include = f'#ifdef {condition}\n#include "resource.h"\n#endif\n'
    desk.write({"p/a.cu": include, "p/resource.h": wide, "p/unused.h": wide})
    desk.write({"p/excluded.cu": CALL.encode("utf-16")})
    assert said in desk.run("--check --exclude=excluded.cu p")


def with_command(desk, command):
    entry = {"directory": str(desk / "p/build"), "file": "../src/a.cu", "command": command}
    desk.write({"p/build/compile_commands.json": json.dumps([entry])})
    desk.write({"p/src/a.cu": "#if A == 2 && !defined B\n#include <h.cuh>\n#endif\n"})
    desk.write({"p/in c/h.cuh": LANES + "#if A != 2 || defined B\n#include <npp.h>\n#endif\n"})
    desk.write({"p/build/a.rsp": '-I"../in c"\r\n', "p/build/b.rsp": "-optf a.rsp"})


@pytest.mark.parametrize(
    "command",
    [
        "nvcc -isystem='../in c' -DA=2 -ptx -Xptxas -odd -std=c++26",
        "ccache /usr/bin/nvcc --include-path '../src,../in c' --define-macro=A=2,B -UB",
        "nvcc -include '../in c/h.cuh' -D A=2",
        "nvcc --options-file b.rsp -DA=2",
        "nvcc -Xcompiler=@a.rsp,-DA=2",
        "nvcc -iquote '../in c' -DA=2 -forward-unknown-to-host-compiler",
        "clang++ -x cuda @a.rsp @a.modmap -DA=2 -DLIST=1,B -O2 -Werror -m32",
    ],
)
def test_compile_commands_are_read_as_their_compiler_does(desk, command):
    with_command(desk, f"{command} -c ../src/a.cu")
    desk.run("-p p/build -o out")
    assert "cu2hip_warpSize" in desk.read("out/in c/h.cuh")


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("-optf gone.rsp", 2, "gone.rsp': No such file"),
        ("-include gone.h", 2, "cannot find 'gone.h'"),
        ("-Igone", 0, "build/gone' is not there"),
        ("", 0, "headers that were not found: generated.h\n"),
    ],
)
def test_what_compile_commands_lack_is_named(desk, flags, status, said):
    with_command(desk, f"nvcc {flags} -c ../src/a.cu")
    desk.write({"p/src/a.cu": '#include "generated.h"\n#include "stdio.h"\n'})
    assert said in desk.run("-p p/build --check", status)


def test_a_unit_among_many_headers_is_translated_as_among_few(desk):
    """Large include graphs and long functions are searched through indices."""
    header = "#pragma once\n#include <math.h>\n__device__ int declared(int);\n"
    header += "__device__ inline void wait(volatile int *p) { while (!*p) {} }\n"
    kernel = (
        "__global__ void k(int *p) {{ {} int t = threadIdx.x; if (t) wait(p); else *p = 1; }}\n"
    )
    rest = "int declared(int x) { return x; }\nint root() { return sqrt(2); }\n"
    results = []
    for count in (2, 100):
        names = [f"{number}.h" for number in range(count)]
        umbrella = "".join(f'#include "{name}"\n' for name in [*names, "real.h", "all.h"])
        others = " ".join(f"int t{number} = 0; {{ int t = 0; }}" for number in range(count))
        desk.write({f"{count}/{name}": '#pragma once\n#include "all.h"\n' for name in names[:2]})
        desk.write({f"{count}/{name}": "#define SAME 1\n" for name in names[2:]})
        desk.write({f"{count}/all.h": "#pragma once\n" + umbrella, f"{count}/real.h": header})
        desk.write({f"{count}/a.cu": '#include "all.h"\n' + kernel.format(others) + rest})
        run = toolchain.run(desk.program, "--in-place", desk / str(count))
        results.append((re.findall(r"\[[a-z-]+\]\n", run.stderr), desk.read(f"{count}/a.cu")))
        assert results[-1][0] and "__device__ int declared" in results[-1][1]
    assert results[0][0] == results[1][0]
    assert "math.h" not in results[1][1]
