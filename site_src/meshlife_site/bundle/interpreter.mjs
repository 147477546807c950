// Writes Pyodide as two files: its WebAssembly, and its JavaScript as a script that the worker can evaluate.

import { copyFile, readFile } from "node:fs/promises";
import { build } from "esbuild";

const { info } = JSON.parse(await readFile("../node_modules/pyodide/pyodide-lock.json", "utf8"));
await copyFile("../node_modules/pyodide/pyodide.asm.wasm", "out/python.wasm");
await build({
  stdin: {
    contents: `export { loadPyodide } from "pyodide";
      export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";
      export const lockFileContents = ${JSON.stringify({ info, packages: {} })};`,
    resolveDir: ".",
  },
  outfile: "out/loader.js",
  bundle: true,
  globalName: "loader",
  banner: { js: '"use strict";' },
  footer: { js: "return loader;\n//# sourceURL=pyodide.js" },
  external: ["node:*", "ws"],
  define: { "import.meta.url": '""' },
  minifyWhitespace: true,
  logLevel: "error",
});
