"""The device functions that NVIDIA's headers declare, read from nvcc's preprocessed output."""

import re
from dataclasses import dataclass

from cu2hip_tools import toolchain

# nvcc includes the rest by itself. sm_100 is the first target that declares them all.
SOURCE = """
#include <cuda_bf16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <crt/device_fp128_functions.h>
"""
HEADERS = re.compile(
    r"(sm_\d+_\w+|device_\w*functions|math_functions|\w+_indirect_functions|vector_functions"
    r"|cuda_(fp\d+|bf16))\.h"
)
LINE_MARKER = re.compile(r'^# \d+ "(.*)".*\n', re.MULTILINE)
PLACE = re.compile(r"__attribute__\(\((device|host)\)\)")
ATTRIBUTE = re.compile(
    r"__attribute__\s*\(\((?:[^()\"]|\"[^\"]*\"|\((?:[^()\"]|\"[^\"]*\")*\))*\)\)"
)
DECLARATION = re.compile(r"([^;{}]*?)\b(\w+)\s*\(([^();]*)\)\s*(?:noexcept\s*\(true\))?\s*[;{]")
SPECIFIERS = re.compile(r'\b(extern|static|inline|__inline__|constexpr|@\w+)\b|"C\+*"|@\w+')
# What stands before the name of an operator, a constructor or a member's initialiser.
MEMBER = re.compile(r"^$|operator|explicit|::$|\) :")
TYPE_WORDS = {"int", "unsigned", "long", "short", "char", "float", "double", "bool", "void"}


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: tuple[str, ...]
    on_host: bool
    is_template: bool


def parameter_type(parameter):
    words = re.findall(r"\w+|\S", parameter.partition("=")[0])
    named = len([word for word in words if word not in ("const", "enum")]) > 1
    return " ".join(words[:-1] if named and words[-1] not in TYPE_WORDS | {"*"} else words)


def functions_in(text):
    text = ATTRIBUTE.sub(" ", PLACE.sub(r" @\1 ", text))
    for head, name, parameters in DECLARATION.findall(text):
        result = " ".join(SPECIFIERS.sub(" ", head).split())
        if "@device" in head and not MEMBER.search(result):
            types = [parameter_type(each) for each in parameters.split(",")]
            yield Function(
                name,
                result,
                tuple(each for each in types if each not in ("", "void")),
                "@host" in head,
                "template" in head,
            )


def device_functions(nvcc, folder):
    source = folder / "declared.cu"
    source.write_text(SOURCE)
    _, *pieces = LINE_MARKER.split(toolchain.check(nvcc, "-arch=sm_100", "-E", source))
    wanted = [
        text
        for path, text in zip(pieces[::2], pieces[1::2], strict=True)
        if HEADERS.fullmatch(path.rpartition("/")[2])
    ]
    text = re.sub(r"(?m)^\s*#.*", "", "".join(wanted))
    return list(dict.fromkeys(functions_in(text)))
