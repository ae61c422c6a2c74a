"""Writes the routines of cublas.h, which take no handle, over hipBLAS's."""

from functools import partial

from cu2hip_tools.tables.catalog import Catalog
from cu2hip_tools.tables.headers import Release, Signature, Type
from cu2hip_tools.tables.shapes import bare, declaration, our_spelling

FILE = "blas_legacy.h"
OPTIONS = {
    "hipblasOperation_t": "cu2hip_legacy_operation",
    "hipblasFillMode_t": "cu2hip_legacy_fill_mode",
    "hipblasDiagType_t": "cu2hip_legacy_diag_type",
    "hipblasSideMode_t": "cu2hip_legacy_side_mode",
}


def argument(name: str, old: Type, new: Type) -> str:
    """Letters became enums, and scalars became pointers."""
    if new.name in OPTIONS:
        return f"{OPTIONS[new.name]}({name})"
    return f"&{name}" if new.shape == "pointer" and bare(old).shape != "pointer" else name


def routine(catalog: Catalog, name: str, old: Signature, new: Signature) -> str:
    spell = partial(our_spelling, catalog)
    names = [f"arg{number + 1}" for number in range(len(old.parameters))]
    arguments = list(map(argument, names, old.parameters, new.parameters[1:]))
    before = after = ""
    if old.result.name != "void":
        before = (
            declaration(old.result, "result", spell) + ";\nmemset(&result, 0, sizeof result);\n"
        )
        arguments, after = [*arguments, "&result"], "return result;\n"
    elif name.endswith("trmm"):  # it worked in place
        arguments += arguments[-2:]
    assert len(arguments) + 1 == len(new.parameters), name
    parameters = ", ".join(map(partial(declaration, spell=spell), old.parameters, names))
    head = declaration(old.result, f"CU2HIP_LEGACY({name})({parameters})", spell)
    call = f"hipblas{name}(cu2hip_legacy_handle(), {', '.join(arguments)})"
    return f"static inline {head} {{\n{before}cu2hip_legacy_record({call});\n{after}}}"


def add_legacy_blas(catalog: Catalog, legacy: Release) -> None:
    macros = []
    for name, symbol in legacy.symbols.items():
        row = catalog.rows.get(name)
        twin = catalog.newest.find(row.replacement) if row and row.kind == "twin" else None
        if symbol.header == "cublas.h" and symbol.signatures and twin:
            short = name.removeprefix("cublas")
            code = routine(catalog, short, symbol.signatures[0], twin.signatures[0])
            catalog.code[FILE].append(("-", code))
            macros.append(f"#undef hipblas{short}\n#define hipblas{short} CU2HIP_LEGACY({short})\n")
    catalog.code[FILE].append(("-", f"#ifndef __cplusplus\n{''.join(macros)}#endif"))
