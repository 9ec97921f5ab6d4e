// Joins the page into start.js, worker.js and page.css, in syntax that the oldest browsers read.
// Usage: node bundle.mjs ESBUILD_FOLDER PAGE_FOLDER FOLDER STYLE_SHEET...

import { createRequire } from "node:module";

const [esbuildFolder, page, outdir, ...sheets] = process.argv.slice(2);
const { build } = createRequire(import.meta.url)(`${esbuildFolder}/lib/main.js`);
const options = {
  absWorkingDir: page,
  bundle: true,
  minify: true,
  target: ["chrome103", "firefox114", "safari16.4"],
};
await build({
  ...options,
  entryPoints: ["js/engine/start.js", "js/engine/worker.js"],
  format: "esm",
  outdir,
});
const contents = sheets.map((sheet) => `@import "./${sheet}";`).join("");
await build({
  ...options,
  stdin: { contents, loader: "css", resolveDir: page },
  outfile: `${outdir}/page.css`,
});
