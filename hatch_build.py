"""Builds the package for one platform: its dependencies, its kernels and its wheel's tag.

The platform is this machine's, unless PEGWISE_PLATFORM names another.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement
from packaging.tags import platform_tags

BUILT = "pegwise/_native/built"

TRIPLES = {
    "manylinux_2_27_x86_64": "x86_64-linux",
    "manylinux_2_27_aarch64": "aarch64-linux",
    "macosx_10_15_x86_64": "x86_64-darwin",
    "macosx_12_0_arm64": "aarch64-darwin",
    "win_amd64": "x86_64-windows",
    "win_arm64": "aarch64-windows",
}
"""The tags of llvmlite's wheels, which load the kernels, each with the system to compile for."""

ANY = "any"
"""The platform of the wheel that has no kernels, and needs no Numba."""


def chosen_platform(compiler: list[str]) -> str:
    """`compiler` has the requirements for Numba, whose markers say where it exists."""
    if named := os.environ.get("PEGWISE_PLATFORM"):
        if named not in (*TRIPLES, ANY):
            known = ", ".join([*TRIPLES, ANY])
            sys.exit(f"PEGWISE_PLATFORM is {named!r}. Unset it, or set it to one of: {known}.")
        return named
    if not any(Requirement(line).marker.evaluate() for line in compiler):
        return ANY
    return next((tag for tag in platform_tags() if tag in TRIPLES), ANY)


class ChooseDependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        lists = self.config
        if chosen_platform(lists["compiler"]) == ANY:
            chosen = lists["without-kernels"]
        else:
            chosen = lists["with-kernels"] + lists["compiler"]
        metadata["dependencies"] = lists["everywhere"] + chosen


class CompileKernels(BuildHookInterface):
    @property
    def _compiler(self) -> list[str]:
        return self.metadata.hatch.metadata.hook_config["custom"]["compiler"]

    @property
    def _platform(self) -> str:
        return ANY if os.environ.get("PEGWISE_PLAIN") else chosen_platform(self._compiler)

    def dependencies(self) -> list[str]:
        return [] if self._platform == ANY else self._compiler

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self._platform == ANY:
            return
        if version == "editable":
            folder = Path(self.root, "src", BUILT)
            shutil.rmtree(folder, ignore_errors=True)
            self._compile("host", str(folder))
        else:
            self._scratch = TemporaryDirectory()
            self._compile("for", TRIPLES[self._platform], self._scratch.name)
            build_data["force_include"][self._scratch.name] = BUILT
            build_data["tag"] = f"py3-none-{self._platform}"
            build_data["pure_python"] = False

    def _compile(self, *arguments: str) -> None:
        # pip gives an isolated build its packages through PYTHONPATH.
        path = filter(None, [str(Path(self.root, "src")), os.environ.get("PYTHONPATH")])
        command = [sys.executable, "-B", "-m", "pegwise._native.build", *arguments]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(path)}
        if subprocess.run(command, env=environment).returncode:
            sys.exit(
                "The engine of pegwise did not compile, for the reason above. To install a slower "
                f"one that needs no compiling, set PEGWISE_PLATFORM={ANY} and try again."
            )
