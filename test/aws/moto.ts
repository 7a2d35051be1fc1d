import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const venv = "node_modules/.cache/moto";
const python = `${venv}/bin/python`;
const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });

/** Installs moto, and serves it on a free loopback port while the tests run. */
export default async function setup({ provide }) {
  if (!existsSync(python)) run("python3", "-m", "venv", venv);
  const install = ["pip", "install", "--quiet", "-r", "test/aws/requirements.txt"];
  if (spawnSync("uv", ["--version"]).status === 0) run("uv", ...install, "--python", python);
  else run(python, "-m", ...install);

  const server = spawn(python, ["-m", "moto.server", "-H", "127.0.0.1", "-p", "0"]);
  const url = await new Promise((resolve, reject) => {
    let log = "";
    server.on("exit", () => reject(new Error(`moto did not start:\n${log}`)));
    server.stdout.resume();
    server.stderr.on("data", function listen(data) {
      log += data;
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(log);
      if (!found) return;
      server.stderr.off("data", listen).resume();
      resolve(found[0]);
    });
  });
  provide("moto", url);
  return () => server.kill();
}
