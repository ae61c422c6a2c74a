"""A file that is missing or damaged in a cache is written again."""

import shutil
from pathlib import Path

import pytest


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    return {path: (path.read_bytes(), path.stat().st_mode) for path in paths}


@pytest.mark.parametrize("kind", ["include", "toolkit", "glue"])
def test_a_cache_heals(builds, tmp_path, kind):
    def unpack():
        printed = builds(f"--print-{kind}-dir", program="cu2hip", XDG_CACHE_HOME=tmp_path)
        return Path(printed.rstrip("\n"))

    folder = unpack()
    whole = contents(folder)
    files = sorted(whole)
    for number, damage in enumerate(
        [
            Path.unlink,
            lambda path: path.write_bytes(b""),
            lambda path: path.write_bytes(whole[path][0][::-1]),
            lambda path: shutil.rmtree(path.parent),
        ]
    ):
        damage(files[number * len(files) // 4])
        assert contents(unpack()) == whole
