"""--map: users' own names and headers."""

import pytest


@pytest.fixture
def mapped(run, write, tmp_path):
    """Translates one source, with other files beside it. Gives its text and the messages."""

    def translate(mappings, source, *flags, status=0, others=None):
        write({"a.cu": source} | (others or {}))
        (tmp_path / "map").write_bytes(mappings.encode())
        result = run("--map=map", "src", "-oout", *flags, status=status)
        return (tmp_path / "out/a.cu").read_text(), result.stderr

    return translate


def test_names_are_renamed_in_code_alone(mapped):
    mappings = "\ufeff# Ours.\r\n\r\nname\tpoolCuda  poolHip  acme/pool.h  # Why.\r\n"
    source = 'int a = poolCuda("poolCuda"), b = thing.poolCuda; // poolCuda\n'
    text, _ = mapped(mappings, source)
    assert text.endswith(source.replace("= poolCuda", "= poolHip"))
    assert "#include <acme/pool.h>\n" in text


def test_qualified_names_and_members(mapped):
    mappings = "name acme::cuda hip\nname .cuda_handle hip_handle\n"
    source = "namespace a = acme;\nint x = a::cuda::f(), y = other::cuda::f(), z = s.cuda_handle;\n"
    text, _ = mapped(mappings, source + "auto policy = thrust::cuda::par;\n")
    assert "x = a::hip::f(), y = other::cuda::f(), z = s.hip_handle;" in text
    assert "thrust::hip::par" in text


def test_mappings_win_over_the_tables(mapped):
    no_twin = "cudaDeviceGetNvSciSyncAttributes"
    mappings = f"name cudaMalloc poolAlloc\nname {no_twin} stub\nname cudaFree cudaFree\n"
    mappings += "header npp.h images.h\nheader cub/* ours/*\n"
    source = "#include <npp.h>\n#include <cub/cub.cuh>\n"
    source += f"void f(void *p) {{ cudaMalloc(&p, 1); {no_twin}(); cudaFree(p); }}\n"
    text, _ = mapped(mappings, source)
    assert "#include <images.h>\n#include <ours/cub.cuh>\n" in text
    assert "poolAlloc(&p, 1); stub(); cudaFree(p);" in text


def test_a_rule_that_reads_a_replaced_row_still_works(mapped):
    source = '#include <cuda.h>\nvoid f(CUmodule *m) { cuModuleLoad(m, "kernel.ptx"); }\n'
    assert "loadOurs(m," in mapped("name cuModuleLoad loadOurs\n", source)[0]


def test_the_projects_own_declarations_are_renamed_with_their_uses(mapped):
    mappings = "name ON_CUDA ON_HIP\nname CudaPool HipPool\nname cudaSetUp hipSetUp\n"
    source = "#define ON_CUDA 1\nstruct CudaPool { CudaPool(); };\nvoid cudaSetUp() {}\n"
    source += "#if ON_CUDA\nvoid f(CudaPool *) { cudaSetUp(); }\n#endif\n"
    text, _ = mapped(mappings, source)
    assert text.endswith(
        source.replace("CUDA", "HIP").replace("Cuda", "Hip").replace("cuda", "hip")
    )


def test_headers_keep_their_quotes_and_bring_their_libraries(mapped):
    mappings = 'header "on_cuda.h" on_hip.h\nheader <acme/cuda/*> acme/hip/* extra.h -lacme\n'
    source = '#include "on_cuda.h"\n#include <acme/cuda/pool.h>\n'
    text, said = mapped(mappings, source, others={"on_cuda.h": "", "on_hip.h": ""})
    assert '#include "on_hip.h"\n#include <acme/hip/pool.h>\n#include <extra.h>\n' in text
    assert "-lacme" in said


def test_no_twin_gives_the_users_advice_where_the_code_is_live(mapped):
    mappings = "name tune - Ask for tuner #2.\nheader acme/nv/* - Use acme/any.\n"
    source = "#include <acme/nv/a.h>\nint a = tune();\n#if 0\nint b = tune();\n#endif\n"
    _, said = mapped(mappings, source, status=1)
    assert "a.cu:1:10: error: <acme/nv/a.h>" in said and "cure: Use acme/any.\n" in said
    assert "a.cu:2:9: error: 'tune'" in said and "cure: Ask for tuner #2.\n" in said
    assert "2 errors" in said


def test_single_source_gets_an_alias(mapped, tmp_path):
    text, _ = mapped("name poolCuda poolHip\n", "int a = poolCuda();\n", "--single-source")
    assert "poolCuda()" in text
    assert "#define poolCuda poolHip\n" in (tmp_path / "out/cuda_to_hip.h").read_text()


BAD_LINES = [
    ("rename a b", "starts with 'name' or 'header'"),
    ("name a", "expected 'name OLD NEW'"),
    ("name 1a b", "'1a' is none of"),
    ("name a:b c", "'a:b' is none of"),
    ("name a b::c", "one identifier"),
    ("name a b word", "'word' is no header's name"),
    ("name a b c.h d.h", "nothing follows"),
    ("name a -", "say what to do instead"),
    ("name a - \x1b[0m", "control character"),
    ("name good other", "mapped already, at map:1"),
    ("name c cudaMalloc", "itself translated, to 'hipMalloc'"),
    ("name d good", "itself translated, to 'fine'"),
    ("header a*.h b.h", "only at the end"),
    ("header a.h b/*", "stands for nothing"),
    ("header a.h <b.h", "'<b.h' is no header's name"),
    ("header a.h -lb", "'-lb' is no header's name"),
]


def test_every_bad_line_is_named_and_nothing_is_written(run, write, tmp_path):
    write({"a.cu": "int a;\n"})
    (tmp_path / "map").write_text("\n".join(["name good fine", *(line for line, _ in BAD_LINES)]))
    said = run("--map=map", "src", "-oout", status=2).stderr.splitlines()
    assert len(said) == len(BAD_LINES) and not (tmp_path / "out").exists()
    for number, (_, cause) in enumerate(BAD_LINES, 2):
        assert any(f"error: map:{number}: " in line and cause in line for line in said), cause


def test_files_that_are_no_mappings(run, tmp_path):
    (tmp_path / "wide").write_text("name a b\n", encoding="utf-16")
    assert "UTF-16" in run("--map=wide", "-", status=2, input="").stderr
    assert "cannot read 'absent'" in run("--map=absent", "-", status=2, input="").stderr


@pytest.mark.parametrize("header", ["<ATen/cuda/CUDAContext.h>", '"c10/cuda/CUDAGuard.h"'])
def test_pytorchs_cuda_headers_get_a_note_with_advice(run, header):
    said = run("--check", "-", status=0, input=f"#include {header}\n").stderr
    assert "[pytorch-extension]" in said and "cu2hip build" in said
