"""ccache serves cu2hip-nvcc, and never with an object for another GPU."""

import shutil

import pytest

from building import machine

CHECK = "%compiler% --cu2hip-identity"


@pytest.fixture
def cached(require, builds, files, tmp_path):
    """Compiles through ccache, and gives its verdict."""
    require(shutil.which("ccache"), "ccache")
    files({"a.cu": "__global__ void fill(int *out) { *out = warpSize; }\n"})
    log = tmp_path / "verdicts"
    settings = {"CCACHE_DIR": tmp_path / "ccache", "CCACHE_STATSLOG": log}
    settings["CCACHE_SLOPPINESS"] = "include_file_ctime,include_file_mtime,time_macros"

    def compile_unit(**changes):
        log.unlink(missing_ok=True)
        builds("cu2hip-nvcc", "-c", "a.cu", "-o", "a.o", program="ccache", **settings | changes)
        verdicts = {"cache_miss", "direct_cache_hit", "preprocessed_cache_hit"}
        (verdict,) = verdicts.intersection(log.read_text().split())
        return verdict

    return compile_unit


@pytest.mark.parametrize(
    "settings, hit",
    [({}, "preprocessed_cache_hit"), ({"CCACHE_COMPILERCHECK": CHECK}, "direct_cache_hit")],
    ids=["as it comes", "with the compiler check"],
)
def test_a_hit_and_then_a_miss_for_another_architecture(cached, tmp_path, settings, hit):
    assert cached(**settings) == "cache_miss"
    assert cached(**settings, XDG_CACHE_HOME=tmp_path / "another user's") == hit
    assert machine.architectures_with("fill", tmp_path / "a.o") == ["gfx90a"]
    assert cached(**settings, CU2HIP_ARCH="gfx1100") == "cache_miss"
    assert machine.architectures_with("fill", tmp_path / "a.o") == ["gfx1100"]


def test_nvidias_object_is_not_given_to_amd(cached, nvcc, tmp_path):
    assert cached(CU2HIP_TARGET="nvidia", CU2HIP_NVCC=nvcc) == "cache_miss"
    assert cached() == "cache_miss"
    assert machine.architectures_with("fill", tmp_path / "a.o") == ["gfx90a"]


def test_depend_mode_is_refused_without_the_compiler_check(cached, drop_in, tmp_path):
    settings = {"CCACHE_DIR": tmp_path / "ccache", "CCACHE_DEPEND": "1"}
    result = drop_in("cu2hip-nvcc", "-MD", "-c", "a.cu", program="ccache", **settings)
    assert result.returncode != 0 and f"CCACHE_COMPILERCHECK='{CHECK}'" in result.stderr
