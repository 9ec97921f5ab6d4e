"""The kinds of processor that kernels are compiled for."""

import os
from typing import Any, NamedTuple

from pegwise._model.errors import InputError


class Target(NamedTuple):
    name: str
    cpu: str
    """LLVM's name for it."""
    features: str = ""
    """What a processor must have to run its code."""


_AVX2 = "avx avx2 bmi bmi2 f16c fma lzcnt movbe popcnt"
_AVX512 = f"{_AVX2} avx512f avx512bw avx512cd avx512dq avx512vl"

X86_64 = [
    Target("baseline", "x86-64"),
    Target("avx2", "x86-64-v3", _AVX2),
    Target("avx512", "x86-64-v4", _AVX512),
    Target("avx512vbmi", "x86-64-v4", f"{_AVX512} avx512vbmi avx512bitalg avx512vpopcntdq"),
]
OTHER = [Target("baseline", "generic")]
WASM = Target("wasm", "mvp", "simd128 bulk-memory mutable-globals nontrapping-fptoint sign-ext")


def triple(target: Target) -> str:
    """LLVM's name for the architecture and the operating system."""
    from llvmlite import binding

    return "wasm32-unknown-emscripten" if target == WASM else str(binding.get_process_triple())


def native() -> list[Target]:
    """The targets of this machine's architecture, slowest first."""
    return X86_64 if triple(OTHER[0]).startswith("x86_64") else OTHER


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

    if target == WASM:
        binding.initialize_all_targets()
        binding.initialize_all_asmprinters()
        options: dict[str, object] = {"reloc": "pic", "codemodel": "default"}
    else:
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        options = {"jit": True}
    features = ",".join(f"+{feature}" for feature in target.features.split())
    architecture = binding.Target.from_triple(triple(target))
    return architecture.create_target_machine(target.cpu, features, opt=3, **options)
