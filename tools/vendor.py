"""Copies Preact and its signals into the page, from the packages that package-lock.json pins.

The page is served as it is committed, so that it needs no Node. Run `make vendor` after changing a
version in package.json. A test fails if the copy differs from what this would write.
"""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ROOT / "node_modules"
VENDOR = ROOT / "src" / "pegwise" / "_ui" / "page" / "vendor"

# Each module's name, its copy's name, and its file among the packages.
MODULES = {
    "preact": ("preact", "preact/dist/preact.mjs"),
    "preact/hooks": ("hooks", "preact/hooks/dist/hooks.mjs"),
    "@preact/signals": ("signals", "@preact/signals/dist/signals.mjs"),
    "@preact/signals-core": ("signals-core", "@preact/signals-core/dist/signals-core.mjs"),
}
LICENSED = ("preact", "@preact/signals", "@preact/signals-core")


def files() -> dict[str, str]:
    copies = {"LICENSE.txt": "\n".join(map(_licence, LICENSED))}
    for module, (name, path) in MODULES.items():
        copies[f"{name}.js"] = _for_the_browser((PACKAGES / path).read_text("utf-8"))
        copies[f"{name}.d.ts"] = f'export * from "{module}";\n'
    return copies


def _licence(package: str) -> str:
    return f"{package}\n\n{(PACKAGES / package / 'LICENSE').read_text('utf-8')}"


def _for_the_browser(script: str) -> str:
    """Imports name files, since the page's content policy allows no import map."""
    for module, (name, _) in MODULES.items():
        script = script.replace(f'from"{module}"', f'from"./{name}.js"')
    return re.sub(r"//# sourceMappingURL=.*\n?", "", script)


if __name__ == "__main__":
    VENDOR.mkdir(exist_ok=True)
    for name, text in files().items():
        (VENDOR / name).write_text(text, "utf-8", newline="\n")
