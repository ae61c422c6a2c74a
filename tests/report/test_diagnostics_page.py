"""docs/diagnostics.md is current, and says what `cu2hip explain` says."""

from cu2hip_tools import toolchain


def test_the_page_is_current():
    result = toolchain.run(toolchain.ROOT / "tools/diagnostics", "--check")
    assert result.returncode == 0, result.stderr


def test_the_page_has_each_cure_that_explain_gives(cu2hip):
    page = (toolchain.ROOT / "docs/diagnostics.md").read_text()
    ids = [line.split()[0] for line in cu2hip("explain").stdout.splitlines()]
    cures = [line for line in cu2hip("explain", *ids).stdout.splitlines() if line[:5] == "Cure:"]
    assert ids and ids == [line[3:] for line in page.splitlines() if line.startswith("## ")]
    assert cures == [line for line in page.splitlines() if line.startswith("Cure:")]
