// Usage: node bundle.js WEB, from a folder that has node_modules.
// Prints JSON: {bundles: {name: text}, packages: the npm packages that went into them}.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";

const { build } = createRequire(resolve("package.json"))("esbuild");
const web = process.argv[2];

// Beside the pinned node_modules, so that imports find those and no others.
const sources = mkdtempSync(resolve("sources-"));
const common = {
  absWorkingDir: sources,
  outdir: "out",
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  logLevel: "error",
  target: ["es2022", "chrome112", "firefox115", "safari16.4"],
};

try {
  for (const part of ["src", "styles"]) {
    cpSync(join(web, part), join(sources, part), { recursive: true });
  }
  const results = await Promise.all([
    // Classic scripts: unlike modules, they run whatever type the host gives them.
    build({
      ...common,
      entryPoints: {
        app: "src/main.js",
        styles: "styles/main.css",
        offline: "src/runtime/service-worker.js",
      },
      format: "iife",
      jsx: "automatic",
      jsxImportSource: "preact",
      loader: { ".svg": "dataurl" },
    }),
    build({ ...common, entryPoints: ["src/runtime/guard.js"], target: "es6" }),
    build({
      ...common,
      entryPoints: ["src/runtime/worker.js"],
      format: "esm",
      external: ["node:*", "ws"],
    }),
  ]);
  const files = results.flatMap((result) => result.outputFiles);
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  const packages = inputs.flatMap(
    (input) => input.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const bundles = Object.fromEntries(files.map((file) => [basename(file.path), file.text]));
  console.log(JSON.stringify({ bundles, packages: [...new Set(packages)].sort() }));
} catch (error) {
  if (!error.errors) throw error; // esbuild has already printed its own.
  process.exitCode = 1;
} finally {
  rmSync(sources, { recursive: true });
}
