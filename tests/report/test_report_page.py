"""The HTML report, as headless Chromium shows it."""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from cu2hip_tools import toolchain

MARKUP = "</pre></table></script><img src=x onload=f()> &amp; \"' @FILES@"
ODD_NAME = '<u onclick="f()">&lt;.cu'
CHANGED = [
    '#include "cu2hip/hip_runtime.h"',
    f"cudaEvent_t start; // {MARKUP}",
    *(f"int filler{n};" for n in range(8)),
    f"cudaStream_t {'long' * 100};",
]


@pytest.fixture
def seen(require, checked_build, project, write, tmp_path):
    chromium = require(shutil.which("chromium"), "Chromium")
    write({ODD_NAME: f"#include <npp.h> // {MARKUP}\n", "lines.cu": "\r".join(CHANGED)})
    words = ["--check", *project, "--report=r.html"]
    assert toolchain.run(checked_build / "cu2hip", *words, cwd=tmp_path).returncode == 1

    page, probe = tmp_path / "r.html", Path(__file__).with_name("probe.js").read_text()
    page.write_text(f"{page.read_text()}<script>{probe}</script>")
    # The sandbox needs privileges that containers lack. The browser resolves no host.
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path}/profile"]
    shown = toolchain.check(chromium, *flags, "--dump-dom", page.as_uri(), timeout=120)
    return json.loads(unquote(shown.split("SEEN")[1]))


def check_overview(seen):
    assert seen["verdict"].startswith("Not yet")
    assert seen["libraries"] == ["hipBLAS", "rocThrust"]
    unit = dict(seen["bars"])["review"]
    assert unit > 20 and {state: round(width / unit) for state, width in seen["bars"]} == {
        "blocked": 2,
        "review": 1,
        "translated": 2,
        "unchanged": 1,
        "excluded": 1,
    }
    assert len(seen["cures"]) == 2 and all(seen["cures"])
    assert seen["places"] == [f"{ODD_NAME}:1", "blocked.cu:1", "blocked.cu:2", "sub/review.cu:2"]


def check_changes(seen):
    assert ["2", CHANGED[1], "2", CHANGED[1].replace("cuda", "hip")] in seen["rows"]
    assert ["11", CHANGED[10], "11", CHANGED[10].replace("cuda", "hip")] in seen["rows"]
    assert [row[0] for row in seen["rows"] if "filler" in row[-1]] == ["3", "4", "9", "10"]
    assert any(row[:2] == ["", ""] and "hip_runtime.h" in row[3] for row in seen["rows"])
    assert {"cudaEvent_t", "hipEvent_t"} <= set(seen["marks"])
    assert not seen["scrollsSideways"]


def check_that_text_stays_text(seen):
    assert seen["paths"][0] == ODD_NAME and seen["sources"][0] == f"#include <npp.h> // {MARKUP}"
    assert seen["scripts"] == 2 and not {"img", "u", "link"} & set(seen["elements"])
    assert not {"src", "onload", "onclick"} & set(seen["attributes"])


def check_navigation(seen):
    assert seen["links"] and all(seen["links"]) and len(seen["paths"]) == 7
    assert seen["byName"] == ["sub/review.cu"] and seen["byNameAndState"] == []
    assert seen["opened"] == [ODD_NAME]


def test_the_page_in_a_browser(seen):
    """One test, because the browser takes seconds to start."""
    check_overview(seen)
    check_changes(seen)
    check_that_text_stays_text(seen)
    check_navigation(seen)
