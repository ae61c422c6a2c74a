"""An SCons tool that builds .cu files: with nvcc, or for AMD GPUs where USE_HIP is true.

    env = Environment(tools=["default", "cu2hip"], toolpath=[...], USE_HIP=True,
                      HIP_ARCHITECTURES=["gfx90a"])
    env.Program("app", ["main.cu", "host.cpp"], LIBS=["cublas"])

NVCCFLAGS holds nvcc's flags for either vendor. Objects compiled with -rdc=true also need
env.DeviceLink("device.o", objects) among the program's sources.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

import SCons.Defaults
import SCons.Errors
import SCons.Tool
from SCons.Script import Action, Builder

PROGRAMS = Path(__file__).resolve().parents[3] / "bin"
# SCons starts commands without the user's variables, and cu2hip-nvcc needs these.
VARIABLES = ["HOME", "TMPDIR", "XDG_CACHE_HOME", "ROCM_PATH", "HIP_PATH", "CUDA_HOME", "CUDA_PATH"]
VARIABLES += ["CU2HIP_HIPCC", "CU2HIP_NVCC"]
COMPILE = "$NVCC $_NVCCTARGET $NVCCFLAGS $CPPFLAGS $_CPPDEFFLAGS $_CPPINCFLAGS"
COMPILE += " -c $SOURCE -o $TARGET"


def ask(env: Any, choice: dict[str, str], *command: str | Path) -> str:
    variables = {**env["ENV"], **choice}
    answer = subprocess.run(command, env=variables, capture_output=True, text=True)
    if answer.returncode:
        raise SCons.Errors.UserError(answer.stderr.strip())
    return answer.stdout.strip()


def amd_flags(env: Any) -> list[str]:
    """As flags, unlike variables, a change of these makes SCons build again."""
    named = ",".join(env.Split(env["HIP_ARCHITECTURES"])) or os.environ.get("CU2HIP_ARCH", "")
    choice = {"CU2HIP_TARGET": "amd", "CU2HIP_ARCH": named}
    identity = ask(env, choice, PROGRAMS / "cu2hip-nvcc", "--cu2hip-identity").splitlines()
    line = next(line for line in identity if line.startswith("architectures"))
    if not (architectures := line.split()[1:]):
        raise SCons.Errors.UserError(
            "USE_HIP is on, but it is unknown which GPUs to build for; "
            'set HIP_ARCHITECTURES, for example to ["gfx90a", "gfx1100"]'
        )
    options = [f"--cu2hip-options={','.join(env.Split(env['CU2HIP_OPTIONS']))}"]
    return ["--cu2hip-target=amd", f"--cu2hip-arch={','.join(architectures)}", *options]


def add_builders(env: Any) -> None:
    static, shared = SCons.Tool.createObjBuilders(env)
    static.add_action(".cu", Action("$NVCCCOM", "$NVCCCOMSTR"))
    static.add_emitter(".cu", SCons.Defaults.StaticObjectEmitter)
    shared.add_action(".cu", Action("$SHNVCCCOM", "$SHNVCCCOMSTR"))
    shared.add_emitter(".cu", SCons.Defaults.SharedObjectEmitter)
    for suffix in (".cu", ".cuh"):
        SCons.Tool.SourceFileScanner.add_scanner(suffix, SCons.Tool.CScanner)
    env["BUILDERS"]["DeviceLink"] = Builder(
        action=Action("$NVCCDLINKCOM", "$NVCCDLINKCOMSTR"),
        emitter=SCons.Defaults.SharedObjectEmitter,
        suffix="$OBJSUFFIX",
        src_builder="StaticObject",
    )
    env["NVCCCOM"] = COMPILE
    env["SHNVCCCOM"] = f"{COMPILE} -Xcompiler=-fPIC"
    env["NVCCDLINKCOM"] = (
        "$NVCC $_NVCCTARGET $NVCCFLAGS -Xcompiler=-fPIC -dlink $SOURCES -o $TARGET"
    )


def add_toolkit(env: Any, toolkit: Path) -> None:
    """Not in CPPPATH, LIBPATH and LIBS, which a builder's own would replace."""
    env["CUDA_TOOLKIT"] = env.Dir(str(toolkit))
    env["_CUDAINCLUDE"] = ["-isystem", env.Dir(str(toolkit / "include"))]
    env["_CUDALIBPATH"] = ["-L", env.Dir(str(toolkit / "lib64"))]
    env.Append(_CCCOMCOM=" $_CUDAINCLUDE", _LIBFLAGS=" $CUDA_LIBFLAGS")
    env.Prepend(_LIBDIRFLAGS="$_CUDALIBPATH ")


def generate(env: Any) -> None:
    env.SetDefault(USE_HIP=False, HIP_ARCHITECTURES=[], CU2HIP_OPTIONS=[], NVCCFLAGS=[])
    env.SetDefault(CUDA_LIBFLAGS="-lcudadevrt -lcudart_static -lstdc++ -lm -lrt -lpthread -ldl")
    for name in VARIABLES:
        if name in os.environ:
            env["ENV"].setdefault(name, os.environ[name])
    env.AppendENVPath("PATH", os.environ.get("PATH", ""))

    choice = {"CU2HIP_TARGET": "amd" if env["USE_HIP"] else "nvidia"}
    toolkit = Path(ask(env, choice, PROGRAMS / "cu2hip", "--print-toolkit-dir"))
    compiler = PROGRAMS / "cu2hip-nvcc" if env["USE_HIP"] else toolkit / "bin/nvcc"
    env.SetDefault(NVCC=env.File(str(compiler)))
    env["_NVCCTARGET"] = amd_flags(env) if env["USE_HIP"] else []
    if env["USE_HIP"]:
        env.AppendUnique(CPPFLAGS=["-DUSE_HIP"])
    add_builders(env)
    add_toolkit(env, toolkit)


def exists(env: Any) -> bool:
    return (PROGRAMS / "cu2hip-nvcc").exists()
