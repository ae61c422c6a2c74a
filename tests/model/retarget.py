"""Turns the optimised LLVM IR of AMD device code into IR for x86-64 that calls the model."""

import itertools
import re
from collections.abc import Iterator

from .control_flow import NAME, Callees, mark_sites

LINKAGE = (
    r"(?:(?:private|internal|external|weak|weak_odr|linkonce_odr|dso_local|hidden|protected) )*"
)
FUNCTION = re.compile(rf"^define {LINKAGE}([^@]*)@({NAME})(.*) {{\n((?:.*\n)*?)}}$", re.MULTILINE)
CONVERGENT = re.compile(rf"^; Function Attrs: .*convergent.*\ndeclare [^@]*@({NAME})", re.MULTILINE)
VARIABLE = re.compile(rf"^@({NAME}) = ({LINKAGE})(.*)$", re.MULTILINE)
NUMBER = r"(half|float|double) (\S+) to (i\d+)"

PRELUDE = """\
declare void @model_at(i32)
declare void @model_meet(i32)
declare void @model_enter(i32)
declare void @model_leave()
@model_dynamic_shared = external global i8
"""

# Each is a pattern and its replacement, for the whole module.
REWRITES = [
    (r"^(target |\$|@llvm\.(compiler\.)?used ).*\n", ""),
    (r",? comdat(\(\S+\))?(?=[ ,\n])", ""),
    # One address space. The program is linked low, so shared addresses still fit into 32 bits.
    (r",? addrspace\(\d+\)", ""),
    (r"\baddrspacecast\b", "bitcast"),
    (r" (amdgpu_kernel|immarg|nnan|ninf)\b| syncscope\(\S+\)| byref\([^()]*\)", ""),
    (r"^(attributes #\d+ = ).*strictfp.*", r"\1{ strictfp }"),
    (r"^(attributes #\d+ = )(?!.*strictfp).*", r"\1{ nounwind }"),
    # AMD's conversions saturate, as NVIDIA's do.
    (rf"= (fpto[su]i) {NUMBER}\b", r"= call \4 @llvm.\1.sat(\2 \3)"),
    # AMD's minimum and maximum take -0 for less than +0.
    (r"@llvm\.(min|max)num\.", r"@llvm.\1imumnum."),
    # An empty assembly statement only hides a value from the optimiser.
    (r'(asm (?:sideeffect )?)"(?:;[^"]*)?", "=[vs],0"', r'\1"", "=r,0"'),
    (r"@llvm\.trap\(", "@model_trap("),
    (r"@llvm\.read(cycle|steady)counter\(", "@model_clock("),
]


def split_parameters(signature: str) -> list[str]:
    """The parameters in the brackets at the start of `signature`."""
    parameters, depth = [""], 0
    for character in signature[1:]:
        depth += (character in "([{<") - (character in ")]}>")
        if depth < 0:
            break
        if character == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += character
    return [parameter.strip() for parameter in parameters if parameter]


def kernel_entry(entry: str, kernel: str, signature: str) -> str:
    """A function that calls a kernel with the arguments that an array of pointers points to."""
    lines, arguments = [f"define internal void @{entry}(ptr %all) {{"], []
    for number, parameter in enumerate(split_parameters(signature)):
        lines.append(f"  %slot{number} = getelementptr ptr, ptr %all, i32 {number}")
        lines.append(f"  %at{number} = load ptr, ptr %slot{number}")
        if "byref(" in parameter:
            arguments.append(f"ptr %at{number}")
        else:
            kind = re.split(r" (?!x )(?<! x )", parameter)[0]
            lines.append(f"  %value{number} = load {kind}, ptr %at{number}, align 1")
            arguments.append(f"{kind} %value{number}")
    return "\n".join([*lines, f"  call void @{kernel}({', '.join(arguments)})", "  ret void", "}"])


def symbol_rows(symbols: dict[str, str]) -> Iterator[str]:
    """The rows through which the host finds kernels and variables by name."""
    for number, (quoted, address) in enumerate(symbols.items()):
        name = quoted.strip('"')
        yield f'@model.name{number} = private constant [{len(name) + 1} x i8] c"{name}\\00"'
        yield (
            f"@model.row{number} = internal constant [2 x ptr] "
            f'[ptr @model.name{number}, ptr @{address}], section "model_symbols", align 8'
        )


class Module:
    """One unit of device code. Its names become local, as they are in a code object."""

    def __init__(self, text: str) -> None:
        """Surveys the module's functions."""
        defined = {function[2] for function in FUNCTION.finditer(text)}
        self.callees = Callees({*CONVERGENT.findall(text), "llvm.amdgcn.s.sleep"}, defined)
        self.sites = itertools.count(1)
        self.symbols: dict[str, str] = {}
        self.dynamic_shared: list[str] = []

    def function(self, found: re.Match[str]) -> str:
        """A function with its sites marked; for a kernel, its entry too."""
        result, name, signature, body = found.groups()
        marked = mark_sites(body.splitlines(), self.callees, self.sites)
        lines = [f"define internal {result}@{name}{signature} {{", *marked, "}"]
        if "amdgpu_kernel" in result:
            entry = self.symbols[name] = f"model.entry{len(self.symbols)}"
            lines.append(kernel_entry(entry, name, signature))
        return "\n".join(lines)

    def variable(self, found: re.Match[str]) -> str:
        """A global variable, in the section where the model keeps its kind."""
        name, linkage, rest = found.groups()
        if name.startswith("llvm."):
            return found[0]
        if "addrspace(3) global" in rest and "external" in linkage:
            self.dynamic_shared.append(name)
            return ""
        if "addrspace(3) global" in rest:
            rest = rest.replace(", align", ', section "model_shared", align')
        elif "externally_initialized" in rest:
            # The host may write to __constant__ memory.
            rest = rest.replace("externally_initialized constant", "externally_initialized global")
            self.symbols[name] = name
        return found[0] if "external" in linkage else f"@{name} = internal {rest}"


def without_repeated_declarations(text: str) -> str:
    """Several intrinsics may have become one function of the model."""
    seen = set()

    def first_only(found: re.Match[str]) -> str:
        repeated = found[1] in seen
        seen.add(found[1])
        return "" if repeated else found[0]

    return re.sub(rf"^declare [^@]*@({NAME}).*", first_only, text, flags=re.MULTILINE)


def retarget(text: str, lanes: int) -> str:
    """The module `text`, made for waves of `lanes`, as a module for the model."""
    module = Module(text)
    text = VARIABLE.sub(module.variable, FUNCTION.sub(module.function, text))
    for name in module.dynamic_shared:
        text = re.sub(rf"@{re.escape(name)}(?![-\w.$])", "@model_dynamic_shared", text)
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    text = re.sub(r"@llvm\.(amdgcn[\w.]+)", lambda found: "@" + found[1].replace(".", "_"), text)
    width = f"@model_wave_width = weak constant i32 {lanes}"
    text = without_repeated_declarations(text)
    return "\n".join([text, PRELUDE, width, *symbol_rows(module.symbols), ""])
