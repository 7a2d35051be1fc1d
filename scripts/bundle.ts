import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { type BuildOptions, build } from "esbuild";
import bundlePage from "./page.js";

async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    outdir,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    mainFields: ["module", "main"],
    // The CommonJS modules in the bundle need it for those outside.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    ...options,
  });
}

await bundlePage();

// Bundling when the package is built spares those who deploy it both esbuild and Docker.
await bundle("dist/bundle", {
  entryPoints: ["advance", "edit", "sweep", "learn", "batch"]
    .map((name) => `functions/${name}.ts`)
    .concat("functions/Dockerfile"),
  loader: { "": "copy" },
  external: ["onnxruntime-node"],
});
const manifest = { type: "module", imports: { "#models/*": "./models/*" } };
writeFileSync("dist/bundle/package.json", `${JSON.stringify(manifest)}\n`);

// Loading some 250 small modules, a third of them zod's, would slow the start of every thread.
const { zod, ...others } = JSON.parse(readFileSync("package.json", "utf8")).dependencies;
await bundle("dist/cli", {
  entryPoints: [
    { in: "cli/main.ts", out: "main" },
    { in: "shared/edit/threads/worker.ts", out: "worker" },
    { in: "shared/learn/corrections-worker.ts", out: "corrections-worker" },
    { in: "shared/phrases/build-worker.ts", out: "build-worker" },
    { in: "shared/phrases/translator-worker.ts", out: "translator-worker" },
    ...readdirSync("cli/commands").map((file) => ({
      in: `cli/commands/${file}`,
      out: `commands/${parse(file).name}`,
    })),
  ],
  external: Object.keys(others),
});
