"""--report: what the JSON and the SARIF say, and where reports may be written."""

import json
import os
from urllib.parse import unquote_to_bytes

import pytest

ALL = ["--report=r.json", "--report=r.sarif", "--report=r.html"]
NO_TWIN = "cudaDeviceGetNvSciSyncAttributes"
CALL = f"int e = {NO_TWIN}(0, 0, 0);\n"


@pytest.fixture
def read(tmp_path):
    return lambda name: json.loads((tmp_path / name).read_bytes().decode("utf-8"))


def test_json_has_states_needs_and_findings(run, project, read):
    run("--check", *project, "--report=r.json", "-Wno-slower", status=1)
    report = read("r.json")
    assert (report["format"], report["format_version"]) == ("cu2hip-report", 1)
    assert (report["verdict"], report["root"]) == ("blocked", "src")
    assert report["settings"]["silenced"] == ["slower"]
    assert {file["path"]: file["state"] for file in report["files"]} == {
        "blocked.cu": "blocked",
        "main.cu": "translated",
        "plain.h": "unchanged",
        "sub/review.cu": "review",
        "vendor/theirs.cu": "excluded",
    }
    assert report["totals"]["files"] == dict.fromkeys(
        ["blocked", "review", "translated", "unchanged", "excluded"], 1
    ) | {"unreadable": 0}
    assert [report["totals"][key] for key in ("errors", "warnings", "notes")] == [2, 1, 0]
    assert report["needs"]["libraries"] == [
        {"name": "hipBLAS", "link_flag": "-lhipblas", "files": 1},
        {"name": "rocThrust", "link_flag": None, "files": 1},
    ]
    assert report["needs"]["build_files"] == ["Makefile"]
    first = report["findings"][0]
    assert first.pop("cure") and first == {
        "id": "no-twin-header",
        "severity": "error",
        "path": "blocked.cu",
        "line": 1,
        "column": 10,
        "message": "<npp.h> has no counterpart in ROCm",
        "source": "#include <npp.h>",
        "origin": None,
    }


def test_changed_lines_are_counted(run, write, read):
    write({"a.cu": '#include "cu2hip/hip_runtime.h"\ncudaEvent_t a;\nint b;\ncudaEvent_t c;\n'})
    run("--check", "src", "--report=r.json")
    (file,) = read("r.json")["files"]
    assert (file["lines_removed"], file["lines_added"]) == (2, 2)


@pytest.mark.parametrize(
    "words, status, verdict",
    [
        (["--check", "src/main.cu"], 0, "ready"),
        (["--check", "src/sub"], 0, "review"),
        (["--check", "src/sub", "-Werror"], 1, "blocked"),
        (["--check", "src", "--target=nvidia"], 0, "untranslated"),
        (["src/main.cu", "-o", "/dev/full"], 2, "incomplete"),
        (["-"], 0, "ready"),
    ],
)
def test_verdicts(run, project, read, words, status, verdict):
    run(*words, *ALL, status=status, input="cudaEvent_t event;\n")
    assert read("r.json")["verdict"] == verdict
    (invocation,) = read("r.sarif")["runs"][0]["invocations"]
    assert invocation["executionSuccessful"] == (status != 2)


def test_every_mode_and_job_count_gives_the_same_bytes(run, project, write, tmp_path):
    write({f"many/{n}.cu": f"cudaEvent_t event{n};\n{CALL}" for n in range(30)})
    seen = set()
    for mode in (["--check", "-j1"], ["--diff", "-j7"], ["-oout", "-j3"], ["--in-place"]):
        run(*project, *mode, *ALL, status=1)
        reports = sorted(tmp_path.glob("r.*"))
        seen.add(tuple(path.read_bytes() for path in reports))
        for path in reports:
            path.unlink()
    assert [len(reports) for reports in seen] == [3]


def test_a_compilation_database(run, project, read, tmp_path):
    entry = {"directory": str(tmp_path), "file": "src/blocked.cu", "command": "nvcc src/blocked.cu"}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    refusal = run("--check", "-p.", "--report=compile_commands.json", status=2)
    assert "would overwrite an input" in refusal.stderr
    run("--check", "-p.", *ALL, status=1)
    assert [file["path"] for file in read("r.json")["files"]] == ["blocked.cu"]


def test_bytes_that_are_not_utf8_are_read_as_latin1(run, write, read, tmp_path):
    write({os.fsdecode(b"caf\xe9.cu"): b"/* \xe9 \xed\xa0\x80 \xc3 */ " + CALL.encode()})
    run("--check", "src", *ALL, status=1)
    (finding,) = read("r.json")["findings"]
    assert finding["path"] == "café.cu" and finding["source"].startswith("/* é í\xa0\x80 Ã */")
    assert "café.cu" in (tmp_path / "r.html").read_bytes().decode("utf-8")


def places(sarif):
    found = [result["locations"][0]["physicalLocation"] for result in sarif["runs"][0]["results"]]
    return [(place["artifactLocation"]["uri"], place["region"]) for place in found]


def test_sarif_has_rules_and_results(run, project, read, tmp_path):
    run("--check", *project, "--report=r.sarif", status=1)
    sarif = read("r.sarif")
    (scan,) = sarif["runs"]
    assert sarif["version"] == "2.1.0" and scan["tool"]["driver"]["name"] == "cu2hip"
    assert scan["originalUriBaseIds"] == {"SRCROOT": {"uri": tmp_path.resolve().as_uri() + "/"}}
    assert [result["level"] for result in scan["results"]] == ["error", "error", "warning"]
    for result in scan["results"]:
        assert scan["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert places(sarif)[2] == ("src/sub/review.cu", {"startLine": 2, "startColumn": 10})


def test_sarif_encodes_uris_and_counts_utf16_columns(run, write, read, tmp_path):
    name = "a b#c:%ü.cu"
    write({name: f"\ufeff{CALL}/* é😀 */ {CALL}/*{'x' * 500}*/ {CALL}"})
    (tmp_path / "elsewhere").mkdir()
    run("--check", "../src", "--report=../r.sarif", status=1, cwd=tmp_path / "elsewhere")
    uri = "a%20b%23c%3A%25%C3%BC.cu"
    assert unquote_to_bytes(uri) == name.encode()
    assert places(read("r.sarif")) == [
        (uri, {"startLine": 1, "startColumn": 9}),
        (uri, {"startLine": 2, "startColumn": 19}),
        (uri, {"startLine": 3}),
    ]


def test_sarif_messages_hold_no_placeholders_or_links(run, write, read):
    write({"a.cu": "int a = old;\n", "map": "name old - Write {0} or f[1](x).\n"})
    run("--check", "src", "--map=src/map", "--report=r.sarif", status=1)
    (result,) = read("r.sarif")["runs"][0]["results"]
    assert result["message"]["text"].endswith(r"Write {{0}} or f\[1\](x).")


@pytest.mark.parametrize(
    "words, cause",
    [
        (["--check", "src", "--report=r.txt"], "ends in .json, .sarif or .html"),
        (["--check", "src", "--report=src/data.json"], "would overwrite an input"),
        (["--in-place", "src", "--report=link.json"], "would overwrite an input"),
        (["src/data.json", "--report=src/data.json"], "would overwrite an input"),
        (["src/a.cu", "--map=src/map.json", "--report=src/map.json"], "would overwrite an input"),
        (["src", "-oout", "--report=out/data.json"], "would overwrite an output"),
        (["src/a.cu", "-or.json", "--report=r.json"], "would overwrite an output"),
        (["--check", "src", "--report=folder.html"], "must be a plain file"),
        (["--check", "src", "--report=src/a.cu/r.json"], "src/a.cu"),
    ],
)
def test_refusals_lose_nothing(run, write, tmp_path, words, cause):
    files = {"a.cu": "cudaEvent_t event;\n", "data.json": "{}\n", "map.json": "name a b\n"}
    write(files)
    (tmp_path / "link.json").symlink_to("src/data.json")
    (tmp_path / "folder.html").mkdir()
    assert cause in run(*words, status=2).stderr
    assert {path.name: path.read_text() for path in (tmp_path / "src").iterdir()} == files
    assert sorted(os.listdir(tmp_path)) == ["folder.html", "link.json", "src"]


def test_reports_within_the_input_are_written_again(run, project, read, write, tmp_path):
    run("--check", ".", *ALL, status=1)
    write(dict.fromkeys(["blocked.cu", "vendor/theirs.cu"], ""))
    run("--check", ".", *ALL)
    assert read("r.json")["verdict"] == "review" and len(places(read("r.sarif"))) == 1
    assert "id=verdict class=review" in (tmp_path / "r.html").read_text()
