"""What a command costs, for the benchmarks."""

import os
import subprocess
import sys
import tempfile

from cu2hip_tools import toolchain


def cost(*command: toolchain.Word) -> tuple[float, float]:
    """CPU seconds, and the MiB of the largest process."""
    with tempfile.NamedTemporaryFile("r") as record:
        # A child of Python would start with Python's memory as its peak.
        timed = ["time", "-qf", "%M", "-o", record.name, *command]
        child = subprocess.Popen(timed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"{command[0]} failed")
        return usage.ru_utime + usage.ru_stime, int(record.read()) / 1024
