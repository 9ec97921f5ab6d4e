"""The systems and the kinds of processor that kernels are compiled for."""

import os
from typing import Any, NamedTuple

from pegwise._model.errors import InputError


class Target(NamedTuple):
    triple: str
    """LLVM's name for the architecture and the operating system."""
    name: str
    cpu: str
    """LLVM's name for the processor."""
    features: str = ""
    """What a processor must have to run its code."""


_AVX2 = "avx avx2 bmi bmi2 f16c fma lzcnt movbe popcnt"
_AVX512 = f"{_AVX2} avx512f avx512bw avx512cd avx512dq avx512vl"
_AVX512_VBMI = f"{_AVX512} avx512vbmi avx512bitalg avx512vpopcntdq"

_SYSTEMS = {
    "linux": "unknown-linux-gnu",
    "darwin": "apple-macosx10.15",
    "windows": "pc-windows-msvc-elf",  # Even there, LLVM's loader wants ELF objects.
}

WASM = Target(
    "wasm32-unknown-emscripten",
    "wasm",
    "mvp",
    "simd128 bulk-memory mutable-globals nontrapping-fptoint sign-ext",
)


def of_system(triple: str) -> list[Target]:
    """Slowest first. All releases and vendors of a system get the same, and so share their code."""
    architecture = triple.partition("-")[0].replace("arm64", "aarch64")
    for word, system in _SYSTEMS.items():
        if word in triple:
            triple = f"{architecture}-{system}"
    if architecture != "x86_64":
        return [Target(triple, "baseline", "generic")]
    return [
        Target(triple, "baseline", "x86-64"),
        Target(triple, "avx2", "x86-64-v3", _AVX2),
        Target(triple, "avx512", "x86-64-v4", _AVX512),
        Target(triple, "avx512vbmi", "x86-64-v4", _AVX512_VBMI),
    ]


def native() -> list[Target]:
    """The targets of this machine's system and architecture, slowest first."""
    from llvmlite import binding

    return of_system(binding.get_process_triple())


def runnable() -> list[Target]:
    """Those that this processor can run, slowest first."""
    from llvmlite import binding

    def has(feature: str) -> bool:
        return bool(binding.get_host_cpu_features().get(feature))

    return [target for target in native() if all(map(has, target.features.split()))]


def chosen() -> Target:
    """The fastest target that runs here, unless PEGWISE_CPU names another."""
    targets = {target.name: target for target in runnable()}
    name = os.environ.get("PEGWISE_CPU") or list(targets)[-1]
    if name not in targets:
        raise InputError(
            f"PEGWISE_CPU is {name!r}, which this processor cannot run. "
            f"Unset it, or set it to one of: {', '.join(targets)}."
        )
    return targets[name]


def machine(target: Target) -> Any:
    """LLVM's code generator. Native code is made to be loaded as if compiled just in time."""
    from llvmlite import binding

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    options = {"reloc": "pic", "codemodel": "default"} if target == WASM else {"jit": True}
    features = ",".join(f"+{feature}" for feature in target.features.split())
    architecture = binding.Target.from_triple(target.triple)
    return architecture.create_target_machine(target.cpu, features, opt=3, **options)
