# Builds build/cu2hip and the runtime library. `scons sanitized` builds both with ASan and UBSan.
import os
import sys
from pathlib import Path

sys.path.append(Dir("tools").abspath)
from cu2hip_tools.build import installation  # noqa: E402

variables = Variables()
variables.Add("CC", "the C compiler", os.environ.get("CC", "cc"))
variables.Add(BoolVariable("WERROR", "treat warnings as errors", False))
variables.Add("PREFIX", "where `scons install` puts cu2hip", "/usr/local")
variables.Add(
    "DESTDIR", "a folder that stands for / in `scons install`", os.environ.get("DESTDIR", "")
)

base = Environment(variables=variables, ENV=os.environ, tools=["default", "compilation_db"])
Help(variables.GenerateHelpText(base))
SConsignFile("build/signatures")
SetOption("num_jobs", os.cpu_count() or 1)

base.Append(
    CFLAGS=["-std=c11"],
    CCFLAGS=["-g", "-Wall", "-Wextra", "-Wshadow", "-Wformat=2", "-Wstrict-prototypes", "-pthread"],
    CPPDEFINES=["_GNU_SOURCE"],
    LINKFLAGS=["-pthread"],
)
if base["WERROR"]:
    base.Append(CCFLAGS=["-Werror"])


def build_variant(folder, flags):
    env = base.Clone(OUTPUT=Dir(folder))
    env.Append(CCFLAGS=flags, LINKFLAGS=flags)
    runtime = []
    if os.path.exists("runtime/SConscript"):
        runtime = SConscript(
            "runtime/SConscript",
            variant_dir=f"{folder}/runtime",
            duplicate=False,
            exports={"env": env.Clone()},
        )
    SConscript(
        "translator/SConscript",
        variant_dir=f"{folder}/translator",
        duplicate=False,
        exports={"env": env.Clone(), "runtime": runtime},
    )
    SConscript(
        "emulator/SConscript",
        variant_dir=f"{folder}/emulator",
        duplicate=False,
        exports={"env": env.Clone()},
    )


build_variant("build", ["-O2"])
# The sanitized build would list each source a second time.
base.CompilationDatabase("build/compile_commands.json", COMPILATIONDB_PATH_FILTER="build/[!s]*")
Default("build")

if "sanitized" in COMMAND_LINE_TARGETS:
    sanitizers = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    build_variant("build/sanitized", sanitizers)
    Alias("sanitized", "build/sanitized")


def install(target, source, env):
    prefix = os.path.abspath(os.path.join(GetLaunchDir(), os.path.expanduser(env["PREFIX"])))
    installation.install(Path(env["DESTDIR"] + prefix))


def package(target, source, env):
    installation.package(installation.BUILD / "packages")


products = [f"build/{name}" for name in [*installation.PROGRAMS, "libcu2hip.a", "libcu2hip.so"]]
products += [Dir("build/emulator")]
AlwaysBuild(base.Alias("install", products, Action(install, "installing")))
AlwaysBuild(base.Alias("package", products, Action(package, "packaging")))
