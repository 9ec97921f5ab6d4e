"""The page's files for the site, with its scripts and its style sheets joined.

A browser spends some milliseconds on each file, even one that it has kept, and the page has a
hundred of them.
"""

import re
from pathlib import Path

from tools.site import fetch, icons
from tools.site.cache import cached

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "src" / "pegwise" / "_ui" / "page"
ICON_SIZES = (192, 512)
STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\s*')


def page_files() -> dict[str, bytes]:
    paths = sorted(path for path in PAGE.rglob("*") if path.is_file())
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    html = files["index.html"].decode()
    sheets = STYLE_SHEET.findall(html)
    recipe = [Path(__file__), HERE / "fetch.py", HERE / "bundle.mjs"]
    bundles = cached("page", [*recipe, *paths], lambda folder: _bundle(sheets, folder))

    html = STYLE_SHEET.sub('<link rel="stylesheet" href="page.css">\n    ', html, count=1)
    html = STYLE_SHEET.sub(lambda link: "" if link[1] in sheets else link[0], html)
    joined = {*sheets, *(name for name in files if name.endswith((".js", ".ts")))}
    return {
        **{name: content for name, content in files.items() if name not in joined},
        **{path.name: path.read_bytes() for path in sorted(bundles.iterdir())},
        **{f"icon-{size}.png": icons.png(PAGE / "icon.svg", size) for size in ICON_SIZES},
        "index.html": html.replace("js/main.js", "start.js").encode(),
    }


def bundler() -> Path:
    """The folder of esbuild."""
    return cached("bundler", [HERE / "fetch.py"], fetch.ESBUILD.fetch)


def _bundle(sheets: list[str], folder: Path) -> None:
    fetch.run("node", HERE / "bundle.mjs", bundler(), PAGE, folder, *sheets)
