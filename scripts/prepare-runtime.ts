/**
 * onnxruntime-node's install script downloads CUDA files on Linux, and fails without a network. Our
 * own settings can't stop it for someone who installs Emend, so Emend bundles a copy without it.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const path = createRequire(import.meta.url).resolve("onnxruntime-node/package.json");
const { scripts: _, ...manifest } = JSON.parse(readFileSync(path, "utf8"));
writeFileSync(path, JSON.stringify(manifest, null, 2));
