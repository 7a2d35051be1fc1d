// CommonJS, because only a plain `require` is lazy, synchronous and seen by bundlers. Vitest strips
// no types from such a file, so they are in libraries.ts.
module.exports = {
  chardet: () => require("chardet"),
  iconv: () => require("iconv-lite"),
  json: () => require("jsonc-parser"),
  saxes: () => require("saxes"),
};
