// The changes between two texts, and the merge of two tabs' edits.

import { presentableDiff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

/** Milliseconds after which a comparison settles for a coarser answer. */
const DIFF_TIMEOUT = 200;

/** The changes, in whole words, that turn `before` into `after`. */
export function changesBetween(before: string, after: string): ChangeSet {
  const found = presentableDiff(before, after, { timeout: DIFF_TIMEOUT });
  const changes = found.map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length);
}

/** `base` with the edits of both texts, or `undefined` if they change the same place. */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  const [myChanges, theirChanges] = [changesBetween(base, mine), changesBetween(base, theirs)];
  let collides = false;
  myChanges.iterChangedRanges((from, to) => {
    collides ||= theirChanges.touchesRange(from, to) !== false;
  });
  if (collides) return undefined;
  return theirChanges
    .map(myChanges)
    .apply(Text.of(mine.split("\n")))
    .toString();
}
