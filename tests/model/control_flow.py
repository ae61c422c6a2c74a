"""Marks, in the LLVM IR of a function, the sites at which the lanes of a wave meet.

The scheduler always runs the lanes at the lowest site. So sites are numbered in an order in which
a wave could run the blocks: each after those that lead to it, and a loop before what follows it.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

NAME = r'[-\w.$]+|"[^"]*"'
LABEL = re.compile(rf"({NAME}):")
BRANCH_TARGET = re.compile(rf"label %({NAME})")
CALLEE = re.compile(rf"\bcall\b[^@]*?([@%])({NAME})\(")
ORDERED_ACCESS = re.compile(r"  (%\S+ = )?((load|store) (atomic|volatile)|atomicrmw|cmpxchg|fence)")

Place = tuple[float, ...]


@dataclass
class Block:
    """A basic block."""

    lines: list[str] = field(default_factory=list)
    successors: list[str] = field(default_factory=list)


@dataclass
class Callees:
    """What the functions of a module are, by name."""

    cross_lane: set[str]
    defined: set[str]


def split_blocks(body: list[str]) -> dict[str, Block]:
    """The blocks by label. The first is the entry, whose label is empty unless it has a name."""
    blocks: dict[str, Block] = {}
    label = ""
    for line in body:
        if found := LABEL.match(line):
            label = found[1]
        block = blocks.setdefault(label, Block())
        block.lines.append(line)
        block.successors += BRANCH_TARGET.findall(line)
    return blocks


def reverse_postorder(blocks: dict[str, Block]) -> list[str]:
    """The labels that the entry reaches, each before its successors but for loops' back edges."""
    entry = next(iter(blocks))
    finished, seen = [], {entry}
    path = [(entry, reversed(blocks[entry].successors))]
    while path:
        label, successors = path[-1]
        unseen = next((successor for successor in successors if successor not in seen), None)
        if unseen is None:
            finished.append(label)
            path.pop()
        else:
            seen.add(unseen)
            path.append((unseen, reversed(blocks[unseen].successors)))
    return finished[::-1]


def find_loops(blocks: dict[str, Block], rank: dict[str, int]) -> dict[str, set[str]]:
    """The blocks of each loop, by its header; outer loops come first."""
    predecessors: dict[str, list[str]] = {label: [] for label in rank}
    for label in rank:
        for successor in blocks[label].successors:
            predecessors[successor].append(label)
    loops: dict[str, set[str]] = {}
    for header in rank:
        pending = [label for label in predecessors[header] if rank[label] >= rank[header]]
        while pending:
            label = pending.pop()
            members = loops.setdefault(header, {header})
            if label not in members and rank[label] > rank[header]:
                members.add(label)
                pending += predecessors[label]
    return loops


def marks_for(line: str, callees: Callees) -> tuple[str, str] | None:
    """The model's functions to call before and after an instruction, if it needs a site."""
    if ORDERED_ACCESS.match(line):
        return "model_meet", ""
    if call := CALLEE.search(line):
        if call[1] == "%" or call[2] in callees.defined:
            return "model_enter", "model_leave"
        if call[2] in callees.cross_lane:
            return "model_at", ""
    return None


def with_sites(lines: list[str], callees: Callees, sites: Iterator[int]) -> Iterator[str]:
    """The lines of a block, with a call to the model around each that needs a site."""
    for line in lines:
        before, after = marks_for(line, callees) or ("", "")
        if before:
            yield f"  call void @{before}(i32 {next(sites)})"
        yield line
        if after:
            yield f"  call void @{after}()"


def wait_at_top(header: Block, site: int) -> None:
    """Makes lanes start each round of a loop together: `site` is after all of the loop's own."""
    phis = sum(" = phi " in line for line in header.lines)
    header.lines.insert(1 + phis, f"  call void @model_meet(i32 {site})")


def mark_sites(body: list[str], callees: Callees, sites: Iterator[int]) -> list[str]:
    """The body of a function with its sites marked, numbered from `sites`."""
    blocks = split_blocks(body)
    rank = {label: number for number, label in enumerate(reverse_postorder(blocks))}
    loops = find_loops(blocks, rank)

    def place(label: str) -> Place:
        return (*(rank[header] for header in loops if label in loops[header]), rank[label])

    steps: list[tuple[Place, str]] = [(place(label), label) for label in rank]
    steps += [((*place(header)[:-1], math.inf), header) for header in loops]
    with_meetings = set()
    for (*_, last), label in sorted(steps):
        block = blocks[label]
        if last != math.inf:
            marked = list(with_sites(block.lines, callees, sites))
            if marked != block.lines:
                with_meetings.add(label)
            block.lines = marked
        elif loops[label] & with_meetings:
            wait_at_top(block, next(sites))
    return [line for block in blocks.values() for line in block.lines]
