"""Pairs functions by their signatures, and writes adapters where only casts are missing."""

from dataclasses import dataclass, replace
from functools import partial

from cu2hip_tools.tables.catalog import Catalog, Entry, Row
from cu2hip_tools.tables.headers import Release, Signature, Type
from cu2hip_tools.tables.shapes import (
    Fit,
    bare,
    declaration,
    fit,
    hip_spelling,
    named_types,
    our_spelling,
    translated,
)

SUCCESS = {
    "driver": "CU2HIP_DRV_SUCCESS",
    "runtime": "hipSuccess",
    "blas": "HIPBLAS_STATUS_SUCCESS",
}
SUCCESS |= {
    "blaslt": SUCCESS["blas"],
    "fft": "HIPFFT_SUCCESS",
    "sparse": "HIPSPARSE_STATUS_SUCCESS",
}


@dataclass(frozen=True)
class Call:
    """How one signature of a CUDA function reaches a HIP function."""

    cuda: Signature
    target: str
    hip: Signature
    fits: tuple[Fit, ...]  # of each parameter that is passed on, the worst of all ROCm releases
    rocm: str

    @property
    def is_direct(self) -> bool:
        same_arguments = (
            len(self.fits) == len(self.cuda.parameters) and self.hip.required <= self.cuda.required
        )
        return same_arguments and all(each in (Fit.DIRECT, Fit.NARROWED) for each in self.fits)


def passed_on(catalog: Catalog, cuda: Signature, hip: Signature) -> list[int]:
    """The positions of the parameters that HIP gets."""
    if len(cuda.parameters) <= len(hip.parameters):
        return list(range(len(cuda.parameters)))
    texts = (declaration(each, "", lambda named: named.name) for each in cuda.parameters)
    return [
        position
        for position, text in enumerate(texts)
        if not catalog.exceptions.lookup("ignored_parameters", text)
    ]


def fits_in(
    catalog: Catalog, rocm: Release, cuda: Signature, hip: Signature
) -> tuple[Fit, ...] | None:
    positions = passed_on(catalog, cuda, hip)
    if len(positions) != len(hip.parameters):
        return None
    ours = (translated(catalog, rocm, cuda.parameters[position]) for position in positions)
    fits = tuple(
        fit(each, bare(theirs)) for each, theirs in zip(ours, hip.parameters, strict=False)
    )
    same_result = (
        "CUresult" in named_types(cuda.result)
        or fit(translated(catalog, rocm, cuda.result), bare(hip.result)) == Fit.DIRECT
    )
    return fits if same_result and Fit.NEVER not in fits else None


def call_in(catalog: Catalog, rocm: Release, cuda: Signature, target: str) -> Call | None:
    symbol = rocm.find(target)
    overloads = (
        (hip, fits_in(catalog, rocm, cuda, hip)) for hip in (symbol.signatures if symbol else ())
    )
    calls = [Call(cuda, target, hip, fits, "-") for hip, fits in overloads if fits is not None]
    return min(calls, key=lambda call: (not call.is_direct, sum(call.fits))) if calls else None


def call_to(catalog: Catalog, cuda: Signature, target: str) -> Call | None:
    oldest, newest = (
        call_in(catalog, rocm, cuda, target) for rocm in (catalog.rocm[0], catalog.newest)
    )
    if not newest or not oldest:
        return newest and replace(newest, rocm=catalog.newest.version)
    worst = tuple(map(max, oldest.fits, newest.fits))
    hip = oldest.hip if sum(oldest.fits) > sum(newest.fits) else newest.hip
    return replace(
        newest, hip=replace(hip, required=max(oldest.hip.required, newest.hip.required)), fits=worst
    )


def signatures(catalog: Catalog, entry: Entry) -> list[Signature]:
    """The distinct signatures of all releases. Of those that differ only in `const`, the wider."""
    found: dict[str, Signature] = {}
    for signature in (each for meaning in entry.meanings for each in meaning.signatures):
        types = [translated(catalog, catalog.newest, each) for each in signature.parameters]
        key = ", ".join(declaration(each, "", lambda named: named.name) for each in types).replace(
            "const ", ""
        )
        if key not in found or repr(signature).count("const=True") > repr(found[key]).count(
            "const=True"
        ):
            found[key] = signature
    return list(found.values())


def calls_for(catalog: Catalog, entry: Entry) -> list[Call]:
    targets = [
        name
        for name in catalog.candidates(entry)
        if (each := catalog.newest.find(name)) and each.signatures
    ]
    calls = []
    for signature in signatures(catalog, entry) if targets else ():
        call = next(filter(None, (call_to(catalog, signature, target) for target in targets)), None)
        if call:
            calls.append(call)
        else:
            parameters = ", ".join(
                declaration(each, "", lambda named: named.name) for each in signature.parameters
            )
            catalog.doubt(entry.name, f"({parameters}) does not fit {' or '.join(targets)}")
    return calls


def review(catalog: Catalog, entry: Entry, call: Call) -> None:
    """What may differ although the call compiles."""
    positions = passed_on(catalog, call.cuda, call.hip)
    narrowed = [
        call.cuda.names[position]
        for position, each in zip(positions, call.fits, strict=True)
        if each == Fit.NARROWED
    ]
    if narrowed:
        catalog.doubt(entry.name, f"{call.target} narrows {', '.join(narrowed)}")
    if any(
        bare(each).shape != "pointer"
        for each in call.cuda.parameters[call.cuda.required : call.hip.required]
    ):
        catalog.doubt(entry.name, f"{call.target} lacks a default that may not be 0")
    ours, theirs = [call.cuda.names[position] for position in positions], list(call.hip.names)
    if moved := [
        name for name in ours if name and name in theirs and ours.index(name) != theirs.index(name)
    ]:
        catalog.doubt(entry.name, f"{call.target} takes {', '.join(moved)} at another position")


def head(catalog: Catalog, name: str, signature: Signature, used: list[int]) -> tuple[str, str]:
    """A definition's first line, and the statements that mark its other parameters as unused."""
    spell = partial(our_spelling, catalog)
    parameters = [
        declaration(each, f"arg{position + 1}", spell)
        + (" CU2HIP_DEFAULT(0)" if position >= signature.required else "")
        for position, each in enumerate(signature.parameters)
    ]
    unused = "".join(
        f"(void)arg{position + 1};\n" for position in range(len(parameters)) if position not in used
    )
    return "static inline " + declaration(
        signature.result, f"{name}({', '.join(parameters) or 'void'})", spell
    ), unused


def argument(position: int, how: Fit, target: Type) -> str:
    cast = (
        f"({declaration(replace(target, const=False), '', hip_spelling)})"
        if how == Fit.CAST
        else ""
    )
    return f"{cast}arg{position + 1}"


def driver_call(catalog: Catalog, call: Call, arguments: list[str]) -> str:
    """Goes through the runtime's adapter of the HIP function, if one mends it."""
    mended = f"cu2{call.target}"
    is_mended = mended in catalog.by_hand and not call.target.startswith("hipDrv")
    types = (declaration(each, "", hip_spelling) for each in call.hip.parameters)
    is_resolved = is_mended or catalog.newest.find(f"{call.target}_spt")
    arguments = [
        f"cu2hip_meant_stream({text})" if each == "hipStream_t" and not is_resolved else text
        for text, each in zip(arguments, types, strict=True)
    ]
    return f"cu2hipDrvResultFrom({mended if is_mended else call.target}({', '.join(arguments)}))"


def adapter(catalog: Catalog, entry: Entry, name: str, call: Call) -> str:
    positions = passed_on(catalog, call.cuda, call.hip)
    first_line, unused = head(catalog, name, call.cuda, positions)
    arguments = list(map(argument, positions, call.fits, call.hip.parameters))
    if entry.library.key == "driver":
        result = driver_call(catalog, call, arguments)
    else:
        result = f"{call.target}({', '.join(arguments)})"
    return f"{first_line} {{\n{unused}return {result};\n}}"


def adapter_name(catalog: Catalog, entry: Entry) -> str:
    """cuMemAlloc_v2 shares the adapter of cuMemAlloc, which has all of its signatures."""
    plain = catalog.entries.get(entry.stem)
    shares = plain and any(meaning.name == entry.name for meaning in plain.meanings)
    return entry.library.adapter_name(entry.stem if shares else entry.name)


def add_adapter(catalog: Catalog, entry: Entry, calls: list[Call]) -> None:
    """C gets the first signature, and C++ the others as overloads."""
    name = adapter_name(catalog, entry)
    definitions = [adapter(catalog, entry, name, call) for call in calls]
    for call, code in zip(calls, definitions, strict=True):
        catalog.add_generated(
            entry,
            name,
            code if call is calls[0] else f"#ifdef __cplusplus\n{code}\n#endif",
            call.rocm,
        )
    catalog.add_generated(entry, name, "", calls[0].rocm)


def add_hint(catalog: Catalog, entry: Entry) -> None:
    """A call that only tunes NVIDIA's hardware succeeds and does nothing."""
    name = adapter_name(catalog, entry)
    first_line, unused = head(catalog, name, entry.symbol.signatures[0], [])
    catalog.add_generated(
        entry, name, f"{first_line} {{\n{unused}return {SUCCESS[entry.library.key]};\n}}"
    )


def review_templates(catalog: Catalog, entry: Entry, target: str) -> None:
    lacking = [
        rocm.version for rocm in catalog.rocm if (twin := rocm.find(target)) and not twin.template
    ]
    if any(meaning.template for meaning in entry.meanings) and (
        lacking or catalog.rows[entry.name].kind != "twin"
    ):
        catalog.doubt(entry.name, "CUDA has a template, which its translation lacks")


def pair_function(catalog: Catalog, entry: Entry) -> None:
    calls = calls_for(catalog, entry)
    for call in calls:
        review(catalog, entry, call)
    if not calls:
        return
    if entry.library.key != "driver" and all(
        call.is_direct and call.target == calls[0].target for call in calls
    ):
        catalog.add_twin(entry, calls[0].target, calls[0].rocm)
    else:
        add_adapter(catalog, entry, calls)
    review_templates(catalog, entry, calls[0].target)


def pair_template(catalog: Catalog, entry: Entry) -> None:
    found = (
        name
        for name in catalog.candidates(entry)
        if (each := catalog.newest.find(name)) and each.template
    )
    if twin := next(found, None):
        catalog.add_twin(entry, twin)


def date_hand_written(catalog: Catalog) -> None:
    """A hand-written adapter needs the ROCm that the types of its parameters need."""
    for name, row in catalog.rows.items():
        for signature in catalog.entries[name].symbol.signatures[:1]:
            types = (word for each in signature.parameters for word in named_types(each))
            needs = (catalog.rows[word].rocm for word in types if word in catalog.rows)
            catalog.rows[name] = replace(row, rocm=max(needs, default="-"))


def pair_functions(catalog: Catalog) -> None:
    date_hand_written(catalog)
    for entry in sorted(catalog.undecided("function"), key=lambda each: each.name != each.stem):
        if (
            entry.name != entry.stem
            and adapter_name(catalog, entry)
            == catalog.rows.get(entry.stem, Row("none")).replacement
        ):
            rocm = max((call.rocm for call in calls_for(catalog, entry)), default="-")
            catalog.rows[entry.name] = replace(catalog.rows[entry.stem], rocm=rocm)
        elif catalog.exceptions.lookup("hints", entry.stem):
            add_hint(catalog, entry)
        elif not any(meaning.signatures for meaning in entry.meanings):
            pair_template(catalog, entry)
        else:
            try:
                pair_function(catalog, entry)
            except LookupError as lacking:
                catalog.doubt(entry.name, f"its parameter type {lacking} has no translation")
