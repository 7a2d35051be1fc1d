import type { Result } from "./experiment.js";

const [WIDTH, HEIGHT] = [780, 440];
const AREA = { left: 60, right: 630, top: 40, bottom: 385 };
const COLOURS =
  "#0072b2 #e69f00 #d55e00 #cc79a7 #000000 #009e73 #7a9a01 #56b4e9 #6a3d9a #999999".split(" ");
const DASHES = ["none", "6 3", "none", "2 3"];

/** The score against the share of the table kept, on a logarithmic axis. Better is always up. */
export function plot({ name, metric, lowerIsBetter, score, unedited, points }: Result): string {
  // The random control is so far below the methods that it would flatten them.
  const pruned = points.filter(
    ({ method, setting }) => method !== "random" && setting !== "feature",
  );
  const scores = [score, unedited ?? score, ...pruned.map((point) => point.score)];
  const range = Math.max(...scores) - Math.min(...scores);
  const step = [0.1, 0.2, 0.5, 1, 2, 5].find((size) => range / size < 9) ?? 10;
  const low = Math.floor(Math.min(...scores) / step) * step;
  const high = (Math.floor(Math.max(...scores) / step) + 1) * step;
  const least = 0.8 * Math.min(...pruned.map(({ share }) => share));
  const between = (from: number, to: number, part: number) => Math.round(from + (to - from) * part);
  const x = (share: number) => between(AREA.right, AREA.left, Math.log(share) / Math.log(least));
  const [atLow, atHigh] = lowerIsBetter ? [AREA.top, AREA.bottom] : [AREA.bottom, AREA.top];
  const y = (value: number) => between(atLow, atHigh, (value - low) / (high - low));

  const text = (left: number, top: number, anchor: string, words: string) =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;
  const line = (path: string, colour: string, dashes = "none", width = 1) =>
    `<path d="${path}" fill="none" stroke="${colour}" stroke-dasharray="${dashes}" stroke-width="${width}"/>`;
  const level = (value: number) => `M${AREA.left} ${y(value)}H${AREA.right}`;
  const title = `${name}: ${metric} against table size (better is up)`;
  const parts = [
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(AREA.left, 22, "start", title),
    text((AREA.left + AREA.right) / 2, HEIGHT - 14, "middle", "Pairs kept"),
  ];
  for (let value = low; value < high + step / 2; value += step) {
    parts.push(
      line(level(value), "#e5e5e5"),
      text(AREA.left - 8, y(value) + 4, "end", value.toFixed(1)),
    );
  }
  for (const percent of [0.5, 1, 2, 5, 10, 20, 50, 100].filter((value) => value / 100 >= least)) {
    const at = x(percent / 100);
    parts.push(
      line(`M${at} ${AREA.top}V${AREA.bottom}`, "#e5e5e5"),
      text(at, AREA.bottom + 18, "middle", `${percent}%`),
    );
  }
  for (const [label, value] of Object.entries({ "whole table": score, "raw MT": unedited })) {
    if (value === undefined) continue;
    parts.push(
      line(level(value), "#555", "4 4"),
      text(AREA.left + 4, y(value) - 5, "start", label),
    );
  }

  [...new Set(pruned.map(({ method }) => method))].forEach((method, i) => {
    const [colour, dashes] = [COLOURS[i % COLOURS.length], DASHES[i % DASHES.length]];
    const dot = ([left, top]: number[]) =>
      `<circle cx="${left}" cy="${top}" r="3.5" fill="${colour}"/>`;
    const places = pruned
      .filter((point) => point.method === method)
      .sort((a, b) => a.share - b.share)
      .map((point) => [x(point.share), y(point.score)]);
    const key = AREA.top + 10 + 22 * i;
    parts.push(line(`M${places.join("L")}M${AREA.right + 14} ${key}h30`, colour, dashes, 1.8));
    parts.push(
      ...[...places, [AREA.right + 29, key]].map(dot),
      text(AREA.right + 50, key + 4, "start", method),
    );
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">\n${parts.join("\n")}\n</svg>\n`;
}
