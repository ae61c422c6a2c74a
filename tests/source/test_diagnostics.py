"""What is said, where, and how gravely."""

import re

import pytest

from cu2hip_tools import toolchain
from cu2hip_tools.build import table_files

DIAGNOSTICS = table_files.read_diagnostics(
    (toolchain.ROOT / "translator/tables/diagnostics").glob("*.toml")
)
NO_TWIN = "cudaDeviceGetNvSciSyncAttributes"


def findings(result):
    pattern = r"^.*?([^/\n]+):(\d+):\d+: (\w+): .* \[([\w-]+)\]$"
    found = re.findall(pattern, result.stderr, re.MULTILINE)
    return [(name, int(line), severity, id) for name, line, severity, id in found]


@pytest.mark.parametrize("id", [id for id, row in DIAGNOSTICS.items() if row.example])
def test_each_example_gets_its_diagnostic(cu2hip, id):
    row = DIAGNOSTICS[id]
    said = findings(cu2hip("--check", *row.options, "-", input=row.example))
    assert (row.severity, id) in [finding[2:] for finding in said]
    assert row.cure.strip() in cu2hip("explain", id).stdout


def test_a_diagnostic_shows_the_line_and_folds_repeats(cu2hip):
    result = cu2hip("-", input=f"int f() {{\n\t{NO_TWIN}();\n\t{NO_TWIN}(); cudaFree(0);\n}}\n")
    assert result.returncode == 1
    assert result.stderr.splitlines()[:4] == [
        f"<stdin>:2:2: error: '{NO_TWIN}' has no counterpart in HIP [no-twin]",
        f"    2 | \t{NO_TWIN}();",
        "      | \t^",
        "  again on line 3",
    ]
    assert result.stderr.splitlines()[4].startswith("  cure: ")
    assert "hipFree(0)" in result.stdout


PRELUDE = """
#define ON 1
#define AT_LEAST(level) (__CUDA_ARCH__ >= level)
#if __CUDA_ARCH__ >= 900
#define HOPPER
#endif
#ifndef TILE
#define TILE 4
#endif
"""


@pytest.mark.parametrize(
    ("condition", "flags", "severity"),
    [
        ("1", [], "error"),
        ("0", [], None),
        ("ON && TILE == 4", [], "warning"),
        ("!ON", [], None),
        ("__CUDA_ARCH__ >= 800", [], "error"),
        ("__CUDA_ARCH__ >= 900", [], None),
        ("__CUDA_ARCH__ >= 900", ["--cuda-arch=sm_90a"], "error"),
        ("AT_LEAST(860)", [], None),
        ("defined(HOPPER)", [], None),
        ("!defined(__CUDA_ARCH__)", [], "error"),
        ("CUDART_VERSION < 11000 || __CUDACC_VER_MAJOR__ > 12", [], None),
        ("defined _WIN32", [], None),
        ("!defined(__HIP_PLATFORM_AMD__)", [], None),
        ("defined(GPU)", [], "warning"),
        ("defined(GPU) && 0", [], None),
        ("defined(GPU)", ["-DGPU"], "error"),
        ("GPU > 1", ["-D", "GPU=1"], None),
        ("defined(GPU)", ["-Werror"], "error"),
        ("1", ["-Wno-no-twin"], None),
    ],
)
def test_a_branch_decides_how_grave_it_is(cu2hip, condition, flags, severity):
    source = f"{PRELUDE}#if {condition}\nint x = {NO_TWIN}();\n#endif\n"
    result = cu2hip("--check", *flags, "-", input=source)
    assert [finding[2] for finding in findings(result)] == [severity] * bool(severity)
    assert result.returncode == (severity == "error")
    if severity == "warning":
        assert re.search("depends on (GPU|TILE)", result.stderr)


def test_an_else_is_dead_after_a_live_arm(cu2hip):
    source = f"#if A\n#elif __CUDACC__\n#elif B\n{NO_TWIN}\n#else\n{NO_TWIN}\n#endif\n"
    assert findings(cu2hip("-", input=source)) == []


def test_a_macro_is_judged_where_it_is_used(translate):
    _, result = translate(
        {
            "sync.h": f"#define INNER() {NO_TWIN}()\n#define OUTER() INNER()\n",
            "dead.cu": '#include "sync.h"\n#if 0\nint x = OUTER();\n#endif\n',
            "live.cu": '#include "sync.h"\n\nint x = OUTER();\n',
            "other.cu": "#define OUTER() 1\nint x = OUTER();\n",
        }
    )
    assert findings(result) == [("live.cu", 3, "error", "no-twin")]
    assert "sync.h:1:17, in the macro 'INNER'" in result.stderr


def test_a_macro_of_a_header_that_is_only_read_is_judged_too(cu2hip, tmp_path):
    (tmp_path / "sync.h").write_text(f"#define ASK() {NO_TWIN}()\nint y = {NO_TWIN}();\n")
    (tmp_path / "main.cu").write_text('#include "sync.h"\nint x = ASK();\n')
    assert findings(cu2hip(tmp_path / "main.cu")) == [("main.cu", 2, "error", "no-twin")]


def test_a_header_sees_what_its_includers_define(translate):
    header = f"#if MODE == 2\nint x = {NO_TWIN}();\n#endif\n"
    files = {"mode.h": header, "one.cu": '#define MODE 1\n#include "mode.h"\n'}
    assert findings(translate(files)[1]) == []
    files["two.cu"] = '#define MODE 2\n#include "mode.h"\n'
    assert findings(translate(files)[1]) == [("mode.h", 2, "warning", "no-twin")]


def test_a_comment_silences_one_diagnostic(cu2hip):
    source = f"""
        int a = {NO_TWIN}(); // cu2hip: ignore no-twin
        int b = {NO_TWIN}();
        /* cu2hip: ignore differs, no-twin */
        int c = {NO_TWIN}();
        #include <npp.h> // cu2hip: ignore no-twin
    """
    assert [finding[1] for finding in findings(cu2hip("-", input=source))] == [3, 6]


def test_a_fallback_stands_in_for_a_name_without_twin(cu2hip):
    source = f"#ifndef {NO_TWIN}\n#define {NO_TWIN}() 0\n#endif\nint x = {NO_TWIN}();\n"
    assert findings(cu2hip("-", input=source)) == []


def test_control_bytes_do_not_reach_the_terminal(cu2hip):
    assert "\x1b" not in cu2hip("-", input=f"int x = {NO_TWIN}(); // \x1b[2J\n").stderr
