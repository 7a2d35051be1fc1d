import lazy from "./lazy.cjs";

/** Loaded on first use: UTF-8 text needs none of them, and they would slow every start. */
export const libraries = lazy as {
  chardet(): typeof import("chardet");
  iconv(): typeof import("iconv-lite");
  json(): typeof import("jsonc-parser");
  saxes(): typeof import("saxes");
};
