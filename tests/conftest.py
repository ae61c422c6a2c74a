"""Fixtures that every test may use, and the closing line of a run."""

import os
import shutil

import pytest

from cu2hip_tools import toolchain

BUILD = toolchain.ROOT / "build"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the sanitized build")
    parser.addoption("--record", action="store_true", help="rewrite the golden files")


def pytest_configure():
    # A sanitizer's report must not look like one of the translator's exit codes.
    os.environ["UBSAN_OPTIONS"] = "exitcode=99"
    # gcc 12's leak checker guesses the bounds of a loaded library's thread-local storage, and now
    # and then crashes on its guess.
    os.environ["ASAN_OPTIONS"] = "exitcode=99:intercept_tls_get_addr=0"


def build_folders(config):
    return [BUILD] if config.getoption("quick") else [BUILD, BUILD / "sanitized"]


def pytest_generate_tests(metafunc):
    if "build" in metafunc.fixturenames:
        folders = build_folders(metafunc.config)
        metafunc.parametrize("build", folders, ids=[f.name for f in folders], scope="session")


@pytest.fixture
def cu2hip(build):
    """Runs the translator. A test that takes this or `build` runs once for each build."""
    return lambda *words, **options: toolchain.run(build / "cu2hip", *words, **options)


@pytest.fixture(scope="session")
def checked_build(pytestconfig):
    """The most closely checked build alone, for tests that are too costly to run twice."""
    return build_folders(pytestconfig)[-1]


@pytest.fixture(scope="session")
def link_with_stages(checked_build, tmp_path_factory):
    """Builds a C program that calls into the translator, under the sanitizers."""

    def link(source):
        program = tmp_path_factory.mktemp("program") / source.stem
        flags = ["-std=c11", "-D_GNU_SOURCE", "-g", "-fsanitize=address,undefined"]
        flags += [f"-I{root}/translator" for root in (toolchain.ROOT, checked_build)]
        stages = [checked_build / "translator/libstages.a", checked_build / "libcu2hip.a"]
        toolchain.check("gcc", *flags, source, *stages, "-ljansson", "-o", program)
        return program

    return link


@pytest.fixture
def translate(checked_build, tmp_path):
    """Translates {name: text} as a tree, once. Gives the output folder and the finished run."""

    def run(files, *flags):
        source, output = tmp_path / "cuda", tmp_path / "hip"
        for name, text in files.items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = toolchain.run(checked_build / "cu2hip", *flags, source, "-o", output)
        assert result.returncode in (0, 1), result.stderr
        return output, result

    return run


@pytest.fixture(scope="session")
def require():
    """require(found, what): skips the test where something is missing, but fails it in CI."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
        return found

    return check


@pytest.fixture(scope="session")
def nvcc(require):
    return require(toolchain.nvcc(), "nvcc")


@pytest.fixture(scope="session")
def rocm6(require):
    """The prefix of the oldest ROCm that the output must compile with."""
    prefix = toolchain.rocm(6)
    has_compiler = shutil.which(toolchain.clang(6)) and toolchain.device_libraries(6)
    require(prefix.exists() and has_compiler, "ROCm 6 with its clang and device libraries")
    return prefix


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(outcome, []))
            for outcome in ("passed", "failed", "error", "skipped")
        )
        print(
            f"{passed} passed, {failed + errors} failed" + (f", {skipped} skipped" * bool(skipped))
        )
