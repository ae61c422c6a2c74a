"""docs/coverage.md says what the tables say."""

import sys

from cu2hip_tools import toolchain


def test_coverage_page_is_current():
    result = toolchain.run(sys.executable, toolchain.ROOT / "tools/coverage", "--check")
    assert result.returncode == 0, result.stderr
