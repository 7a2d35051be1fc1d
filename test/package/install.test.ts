import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readLines, root, scratch } from "../support/environment.js";

/** What npm passes to its scripts would carry this project's settings into the user's. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));

/** An empty project, as a user would have it, with Emend installed from `source`. */
function projectWith(source) {
  const cwd = scratch();
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--no-audit", source(run, cwd));

  run("npx", "emend", "run", join(root, "samples"), "--out", "edited");
  expect(readLines(join(cwd, "edited/manual.ape"))).not.toEqual(
    readLines(join(root, "samples/manual.mt")),
  );
  expect(existsSync(join(cwd, "node_modules/aws-cdk-lib"))).toBe(false);
  return { cwd, run };
}

test("from a tarball: the command, the typed library and the construct", () => {
  const { cwd, run } = projectWith((run, cwd) => {
    run("npm", "pack", root);
    return `./${readdirSync(cwd).find((name) => name.endsWith(".tgz"))}`;
  });
  run(
    "npm",
    "install",
    "--no-audit",
    "aws-cdk-lib@2.278",
    "constructs",
    "cdk-nag@3.1",
    "@types/node@20",
  );
  writeFileSync(
    join(cwd, "app.ts"),
    `import { App, Stack } from "aws-cdk-lib";
    import { createEditor, type Edit } from "emend";
    import { EmendPipeline } from "emend/cdk";

    const editor = await createEditor();
    const edits: Edit[] = await editor.edit([{ src: "Close the file.", mt: "Schließen Sie die Datei." }]);
    await editor.close();
    const app = new App({ outdir: "cdk.out" });
    new EmendPipeline(new Stack(app, "Own"), "Emend", { customer: "acme" });
    console.log(edits[0].outcome, app.synth().stacks[0].stackName);`,
  );
  run(
    join(root, "node_modules/.bin/tsc"),
    ..."app.ts --strict --module nodenext --target es2023 --types node --skipLibCheck".split(" "),
  );
  expect(run("node", "app.js")).toBe("unchanged Own\n");
});

test("from a git URL: the command", () => {
  projectWith(() => `git+${pathToFileURL(root)}`);
});
