import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Writes the whole file or none of it, whatever interrupts. */
export async function writeWhole(
  path: string,
  data: Parameters<typeof writeFile>[1],
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = join(dirname(path), `.emend-${randomUUID()}`);
  try {
    await writeFile(partial, data);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Has `fill` make a folder aside, which takes the place of the one at `path` only when complete. */
export async function replaceFolder<T>(
  path: string,
  fill: (fresh: string) => Promise<T>,
): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const aside = await mkdtemp(join(dirname(path), ".emend-"));
  try {
    const result = await fill(join(aside, "new"));
    if (existsSync(path)) await rename(path, join(aside, "old"));
    await rename(join(aside, "new"), path);
    return result;
  } finally {
    await rm(aside, { recursive: true });
  }
}
