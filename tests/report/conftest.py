"""A small project with a file in each state."""

import pytest

PROJECT = {
    "Makefile": "app: ; nvcc main.cu\n",
    "blocked.cu": "#include <npp.h>\n#include <nppi.h>\nvoid *p; int e = cudaFree(p);\n",
    "main.cu": "#include <cublas_v2.h>\n#include <thrust/sort.h>\n"
    "#if 0\n#include <cufft.h>\n#include <cub/cub.cuh>\n#endif\n",
    "plain.h": "int twice(int);\n",
    "sub/review.cu": "#ifdef IMAGES\n#include <npp.h>\n#endif\n",
    "vendor/theirs.cu": "#include <npp.h>\n",
}


@pytest.fixture
def write(tmp_path):
    """Writes {name: text or bytes} below src/ in the test's folder."""

    def write_files(files):
        for name, text in files.items():
            path = tmp_path / "src" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    return write_files


@pytest.fixture
def project(write):
    write(PROJECT)
    return ["src", "--exclude=vendor"]


@pytest.fixture
def run(cu2hip, tmp_path):
    """Runs the translator in the test's folder, and checks its exit code."""

    def run_there(*words, status=0, **options):
        result = cu2hip(*words, **{"cwd": tmp_path} | options)
        assert result.returncode == status, result.stderr
        return result

    return run_there
