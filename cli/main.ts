#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { EmendError, explainRefusal, UsageError } from "../shared/errors.js";

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") throw error;
});

const { version, description } = createRequire(import.meta.url)("#package.json");
const program = new Command("emend")
  .description(description)
  .version(version)
  .addHelpText("after", "\nExample:\n  emend run manual.xlf --out edited")
  .exitOverride();

// Each file in commands/ is one command. Loading only the one that is called keeps the start quick.
const commands = new URL("commands/", import.meta.url);
const names = readdirSync(commands).flatMap((file) => /^(\w+)\.[jt]s$/.exec(file)?.[1] ?? []);
for (const name of names.includes(process.argv[2]) ? [process.argv[2]] : names) {
  const { define } = await import(`${commands}${name}.js`);
  define(program.command(name));
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof EmendError) {
    console.error(`emend: ${error.message}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  } else if (error instanceof Error && "syscall" in error) {
    console.error(`emend: ${explainRefusal(error)}`);
    process.exitCode = 1;
  } else throw error;
}
