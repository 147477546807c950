// Runs one module of guest/ inside Pyodide, whose Python is the only one sure to write its bytecode.

import { loadPyodide } from "pyodide";

const [module, optimize] = process.argv.slice(2);
const pyodide = await loadPyodide({
  env: {
    // A fixed seed and date make the bytecode the same every time.
    PYTHONHASHSEED: "0",
    SOURCE_DATE_EPOCH: "1000000000",
    // Column numbers only underline source text, which the browser does not have.
    PYTHONNODEBUGRANGES: "1",
    PYTHONOPTIMIZE: optimize,
  },
});
const { NODEFS } = /** @type {any} */ (pyodide.FS).filesystems;
for (const [point, root] of [
  ["/workshop", "."],
  ["/wheels", "../wheels"],
]) {
  pyodide.FS.mkdir(point);
  pyodide.FS.mount(NODEFS, { root }, point);
}
pyodide.FS.chdir("/workshop");
try {
  pyodide.runPython(`from guest.${module} import main; main()`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
