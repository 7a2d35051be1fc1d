import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { WORTH_THREADS } from "../../shared/phrases/build.js";
import { methods } from "../../shared/phrases/prune/index.js";
import { emend, scratch } from "../support/environment.js";

const TABLE = [
  "la maison ||| the house ||| 1 1 1 1 2.718 ||| 0-0 1-1 ||| 3 3 3 ||| ||| {{Key value}}\r",
  "maison ||| house |||  1.0 1e-05 0.50 1 2.718 ||| 0-0 ||| 3 3 3",
  "fleur ||| flower ||| 1 1 1 1 2.718 ||| 0-0",
  "une ||| a ||| 1 1 1 1 2.718 ||| 0-0 ||| 3 3 3 |||",
];
const FILES = {
  fr: "la maison\nla maison est bleue\nla maison est rouge\nune fleur\nune porte\nune porte bleue\n",
  en: "the house\nthe house is blue\nthe house is red\na flower\na door\na blue door\n",
  table: `${TABLE.join("\n")}\n`,
};
const CORPUS = "--source fr --target en";

/** A folder with these files, in which to run `emend table`. */
function folderWith(files = {}) {
  const cwd = scratch();
  for (const [name, data] of Object.entries({ ...FILES, ...files }))
    writeFileSync(join(cwd, name), data);
  return {
    run: (args) => emend(["table", ...args.split(" ")], { cwd }),
    tune: (args) => emend(["tune", ...args.split(" ")], { cwd }),
    read: (name) => readFileSync(join(cwd, name)),
    names: () => readdirSync(cwd),
  };
}

describe("emend table", { timeout: 30_000 }, () => {
  test("never writes over its input", () => {
    const { run, read } = folderWith();
    expect(run(`build ${CORPUS} --out fr`).status).toBe(2);
    expect(String(read("fr"))).toBe(FILES.fr);
  });

  test("emend tune turns a table's weights toward the references", () => {
    const { run, tune, read } = folderWith({
      table: "porte ||| door ||| 0.6 0.6 0.6 0.6\nporte ||| gate ||| 0.4 0.4 0.4 0.4\n",
      words: "door\ngate\n",
      source: "porte\n".repeat(30),
      wanted: "gate\n".repeat(30),
    });
    run("lm words --out lm");
    run("translate table --lm lm --source source --out before");
    expect(tune("source --references wanted --table table --lm lm --out weights").status).toBe(0);
    run("translate table --lm lm --source source --weights weights --out after");
    expect([read("before"), read("after")].map(String)).toEqual(
      ["door\n", "gate\n"].map((line) => line.repeat(30)),
    );
  });

  test("builds a table and a language model, and translates a new sentence", () => {
    const { run, read } = folderWith({
      new: "la fleur inconnue\n\n",
      weights: '{"distortion": -5}',
    });
    run(`build ${CORPUS} --out table.gz`);
    run("lm en --out lm.gz");
    expect(gunzipSync(read("table.gz")).toString()).toContain("la maison ||| the house ||| 1 ");
    run("translate table.gz --lm lm.gz --source new --weights weights --out best");
    expect(read("best").toString()).toBe("the flower inconnue\n\n");
    run("translate table.gz --lm lm.gz --source new --nbest 2 --out lists");
    expect(read("lists").toString()).toMatch(
      /^(0 \|\|\| .+ \|\|\| lm= -.+ \|\|\| \S+\n){2}1 \|\|\| /,
    );
  });

  test("translates a long text alike on one thread and on several", () => {
    const words = FILES.fr.split(/\s+/);
    const lineAt = (n) => [n, 3 * n, 7 * n].map((k) => words[(k + (n >> 4)) % words.length]);
    const long = Array.from({ length: 620 }, (_, n) => `${lineAt(n).join(" ")}\n`).join("");
    const { run, read } = folderWith({ long, uneven: `${FILES.table}porte ||| door ||| 1 1\n` });
    run(`build ${CORPUS} --out built`);
    run("lm en --out lm");
    const translate = (table, threads) =>
      run(
        `translate ${table} --lm lm --source long --nbest 2 --threads ${threads} --out ${threads}`,
      );
    expect([translate("built", 1).status, translate("built", 3).status]).toEqual([0, 0]);
    expect(String(read("3"))).toBe(String(read("1")));
    expect(String(read("3"))).toContain("\n619 ||| ");
    expect(translate("uneven", 3)).toMatchObject({
      status: 1,
      stderr: translate("uneven", 1).stderr,
    });
  });

  test("builds the same table on threads as on one", () => {
    const lines = (letter) =>
      Array.from({ length: 800 }, (_, n) =>
        Array.from({ length: 30 }, (_, i) => `${letter}${(n * (i + 1) + i) % 997}`).join(" "),
      ).join("\n");
    const links = `${Array.from({ length: 30 }, (_, i) => `${i}-${i}`).join(" ")}\n`.repeat(800);
    const { run, read } = folderWith({ fr: lines("f"), en: lines("e"), links });
    const [one, three] = [1, 3].map((threads) => {
      run(`build ${CORPUS} --alignment links --threads ${threads} --out ${threads}.gz`);
      return String(gunzipSync(read(`${threads}.gz`)));
    });
    expect(one.split("\n").length).toBeGreaterThan(WORTH_THREADS + 1);
    expect(three === one).toBe(true);
  });

  test("splits at spaces only, whatever the line ends and the blank lines at the end", () => {
    const { run, read } = folderWith({
      fr: "\ufeff 10\u00a0%  a\tb \r\n",
      en: "x y\n \n\n",
      links: "0-0 1-1\r\n",
    });
    run(`build ${CORPUS} --alignment links --max-length 1 --out built`);
    expect(read("built").toString()).toMatch(/^10\u00a0% \|\|\| x .*\na\tb \|\|\| y .*\n$/);
  });

  test("leaves kept lines as they were, and tells α + ε from α − ε", () => {
    const { run, read } = folderWith({ "in.gz": gzipSync(FILES.table) });
    expect(run(`prune in.gz --method fisher ${CORPUS} --out a`).stdout).toContain(
      "Kept 3 of 4 pairs",
    );
    expect(read("a").toString()).toBe(`${TABLE.toSpliced(2, 1).join("\n")}\n`);
    run(`prune table --method fisher ${CORPUS} --threshold a-e --out table`);
    expect(read("table").toString()).toBe(FILES.table);
  });

  test.each(methods.filter((method) => !method.isRule).map(({ name }) => name))(
    "%s keeps a share",
    (name) => {
      const { run, read } = folderWith();
      expect(run(`prune table --method ${name} ${CORPUS} --keep 75% --out a`).stderr).toBe("");
      const lines = read("a").toString().split("\n").slice(0, -1);
      expect(lines).toHaveLength(3);
      expect(lines).toEqual(TABLE.filter((line) => lines.includes(line)));
    },
  );

  test("takes the user's closed-class words", () => {
    const { run } = folderWith({ closed: "la\n" });
    const { stdout } = run(
      "prune table --method marker --languages xx-en --closed-source closed --out a",
    );
    expect(stdout).toContain("Kept 3 of 4");
  });

  test("appends the c-value as a score", () => {
    const { run, read } = folderWith();
    run(`prune table --method c-value ${CORPUS} --keep 1 --feature --out a`);
    expect(read("a").toString().split("\n")[0]).toBe(TABLE[0].replace("2.718", "2.718 4"));
  });

  const fisher = `prune table --method fisher ${CORPUS}`;
  test.each([
    [`build ${CORPUS}`, { en: "one line\n" }, 1, /source has 6 lines and the target has 1/],
    [`build ${CORPUS}`, { fr: "a\nb|||c\n" }, 1, /fr, line 2: "\|\|\|"/],
    [`build ${CORPUS}`, { fr: "a ".repeat(1001) }, 1, /fr, line 1: 1001 words/],
    [
      `build ${CORPUS} --alignment links`,
      { links: "0-0\n0-4\n\n\n\n\n" },
      1,
      /Line 2 of the alignment/,
    ],
    [`build ${CORPUS} --alignment links`, { links: "\n".repeat(6) }, 1, /No words are aligned/],
    [fisher, { table: `${TABLE[0]}\nune ||| a\n` }, 1, /table, line 2: expected/],
    [fisher, { table: "une ||| a ||| 0,5\n" }, 1, /table, line 1: expected/],
    [fisher, { table: TABLE.join("\r") }, 1, /CR alone/],
    [fisher, { table: "" }, 1, /no phrase pairs/],
    [fisher, { table: gzipSync(FILES.table) }, 1, /named \.gz/],
    [fisher, { fr: FILES.en, en: FILES.fr }, 1, /table was built from/],
    [
      `prune cut.gz --method monotone`,
      { "cut.gz": gzipSync(FILES.table).subarray(0, 60) },
      1,
      /can't be read/,
    ],
    ["prune table --method monotone", { table: "a ||| b ||| 1\n" }, 1, /no word alignment/],
    [`${fisher} --threshold high`, {}, 2, /a\+e or a-e or a number/],
    [`${fisher} --keep 10`, {}, 2, /such as 0.1/],
    ["prune table --method marker --closed-target out.gz", { "out.gz": "the" }, 2, /overwrite/],
    [`build ${CORPUS} --alignment out.gz`, { "out.gz": "0-0" }, 2, /overwrite/],
    ["prune table --method fisher", {}, 2, /needs --source/],
    ["prune table --method monotone --keep 0.5", {}, 2, /can't keep a share/],
  ])("refuses %s and writes nothing (%#)", (args, files, status, message) => {
    const { run, names } = folderWith(files);
    const before = names();
    expect(run(`${args} --out out.gz`)).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
    expect(names()).toEqual(before);
  });
});
