/** Keeps what is no translation of its source from being learned. */
import { misalignmentOf, shiftsOf } from "../check/alignment.js";
import { type Claim, whyNoTranslation } from "../check/translation.js";
import { groupBy } from "../collections/lists.js";
import { InputError } from "../errors.js";
import { counted } from "../report/figures.js";
import { printable } from "../report/terminal.js";
import type { Languages } from "../segment.js";

/** Where a post-edit was read. */
export interface Row {
  readonly file: string;
  readonly id: string;
}

export interface LeftOut extends Row {
  readonly reason: string;
}

/** Throws `InputError` for a file whose translations stand beside the wrong sources. */
export function sift<T extends Claim & { readonly row: Row }>(
  all: readonly T[],
  languages: Languages,
): { kept: Omit<T, "row">[]; leftOut: LeftOut[] } {
  const reasons = new Map<T, string | undefined>();
  for (const [file, claims] of groupBy(all, ({ row }) => row.file)) {
    const shifts = shiftsOf(claims);
    const fault = misalignmentOf(claims, shifts, languages);
    if (fault) {
      const { index, shift } = fault;
      const message = `${file} is misaligned: from about segment ${claims[index].row.id}, each translation belongs to the source ${counted(Math.abs(shift), "row")} ${shift > 0 ? "below" : "above"} it. Put back the missing line, or take out the extra one.`;
      throw new InputError("misaligned", message);
    }
    for (const [i, claim] of claims.entries())
      reasons.set(
        claim,
        whyNoTranslation(claim, languages) ?? (shifts[i] ? "it belongs to another row" : undefined),
      );
  }
  return {
    kept: all.filter((claim) => !reasons.get(claim)).map(({ row, ...claim }) => claim),
    leftOut: all.flatMap((claim) => {
      const reason = reasons.get(claim);
      return reason ? { ...claim.row, reason } : [];
    }),
  };
}

/** The same for approved translations that have no raw MT. */
export function siftUnits<
  T extends { readonly src: string; readonly target: string; readonly row?: Row },
>(units: readonly T[], languages: Languages): { kept: Omit<T, "row">[]; leftOut: LeftOut[] } {
  const claims = units.map(({ row = { file: "", id: "" }, ...unit }) => ({
    src: unit.src,
    pe: unit.target,
    row,
    unit,
  }));
  const { kept, leftOut } = sift(claims, languages);
  return { kept: kept.map(({ unit }) => unit), leftOut };
}

const NAMED = 20;

/** For a person: a heading, and the first rows. */
export function leftOutText(leftOut: readonly LeftOut[]): string[] {
  if (leftOut.length === 0) return [];
  return [
    `Left out: ${counted(leftOut.length, "segment")}.`,
    ...leftOut
      .slice(0, NAMED)
      .map(({ file, id, reason }) => printable(`  ${file}:${id}: ${reason}`)),
    ...(leftOut.length > NAMED ? [`  and ${leftOut.length - NAMED} more`] : []),
  ];
}
