"""A folder in which to play through several runs."""

import pytest

from cu2hip_tools import toolchain


class Desk:
    """Paths are relative to the folder, which is also where cu2hip runs."""

    def __init__(self, folder, program):
        self.folder, self.program = folder, program

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        for name, text in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def append(self, name, text):
        self.write({name: self.read(name) + text})

    def read(self, name):
        return (self / name).read_text()

    def contents(self, name="."):
        files = [path for path in (self / name).rglob("*") if path.is_file()]
        return {path.relative_to(self / name).as_posix(): path.read_bytes() for path in files}

    def run(self, line, status=0, before=()):
        """Gives what the run has said."""
        result = toolchain.run(*before, self.program, *line.split(), cwd=self.folder)
        assert result.returncode == status, result.stderr
        return result.stderr

    def refuse(self, line):
        """The run must fail and change nothing."""
        before = self.contents()
        said = self.run(line, status=2)
        assert self.contents() == before
        return said


@pytest.fixture
def desk(checked_build, tmp_path):
    return Desk(tmp_path, checked_build / "cu2hip")
