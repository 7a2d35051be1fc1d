/** Of the segment's length, the most that an alternative may have. It bounds the work. */
const MAX_GROWTH = { times: 4, characters: 400 };

export const longestFor = (src: string, text: string): number =>
  MAX_GROWTH.times * Math.max(src.length, text.length) + MAX_GROWTH.characters;
