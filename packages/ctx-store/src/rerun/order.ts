/**
 * The fewest lines of `now` that must have moved, given each one's partner in `old`: those outside the longest run of
 * partners that is still in order. Only lines with a key above 0 count.
 */
export function movedLines(now: Float64Array, old: Float64Array, partners: Int32Array): Set<number> {
  // Once a copy of a line has come or gone, which copy is which cannot be told.
  const uncertain = new Set<number>();
  const isPaired = new Uint8Array(old.length);
  for (const [place, partner] of partners.entries()) {
    if (partner < 0) uncertain.add(now[place] as number);
    else isPaired[partner] = 1;
  }
  for (const [place, key] of old.entries()) if (!isPaired[place]) uncertain.add(key);
  const counts = (place: number): boolean => (now[place] as number) > 0 && !uncertain.has(now[place] as number);

  const tails: number[] = [];
  const previous = new Int32Array(now.length).fill(-1);
  for (const [place, partner] of partners.entries()) {
    if (!counts(place)) continue;
    let low = 0;
    let high = tails.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((partners[tails[middle] as number] as number) < partner) low = middle + 1;
      else high = middle;
    }
    previous[place] = tails[low - 1] ?? -1;
    tails[low] = place;
  }
  const inOrder = new Uint8Array(now.length);
  for (let place = tails.at(-1) ?? -1; place >= 0; place = previous[place] as number) inOrder[place] = 1;
  const moved = new Set<number>();
  for (let place = 0; place < now.length; place++) if (!inOrder[place] && counts(place)) moved.add(place);
  return moved;
}
