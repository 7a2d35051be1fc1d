import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// Bundling when the package is built spares those who deploy it both esbuild and Docker.
const outdir = "dist/bundle";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ["advance", "edit", "sweep", "learn", "batch"]
    .map((name) => `functions/${name}.ts`)
    .concat("functions/Dockerfile"),
  loader: { "": "copy" },
  outdir,
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  mainFields: ["module", "main"],
  external: ["onnxruntime-node"],
  // The CommonJS packages in the bundle need it for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');
