// Every export is a method of `emend table prune`.
export { barnard } from "./barnard.js";
export { cValue } from "./c-value.js";
export { fisher } from "./fisher.js";
export { marker } from "./marker.js";
export { monotone } from "./monotone.js";
export { nbest, nbestSquared } from "./nbest.js";
export { noise } from "./noise.js";
export { usage } from "./usage.js";
