import lazy from "./lazy.cjs";

/** Loaded on first use: UTF-8 text needs neither, and they would slow every start. */
export const libraries = lazy as {
  chardet(): typeof import("chardet");
  saxes(): typeof import("saxes");
};
