"""A case marks each line that must get a diagnostic with `// expect: ID`. No other line may."""

import re
from pathlib import Path


def expected_in(path):
    lines = enumerate(path.read_text().splitlines(), 1)
    return sorted(
        (number, diagnostic)
        for number, line in lines
        for diagnostic in line.partition("// expect: ")[2].split()
    )


def found_in(stderr, name):
    found, diagnostic = set(), None
    for line in stderr.splitlines():
        if head := re.fullmatch(r"(\S+):(\d+):\d+: (\w+): .* \[([\w-]+)\]", line):
            diagnostic = head[4] if Path(head[1]).name == name and head[3] != "note" else None
            numbers = [head[2]]
        else:
            numbers = re.findall(r"\d+", line) if line.startswith("  again on") else []
        found |= {(int(number), diagnostic) for number in numbers if diagnostic}
    return sorted(found)
