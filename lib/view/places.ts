import type { Place } from '../contract/display.ts';

export function holds(outer: Place | undefined, inner: Place): boolean {
  return outer !== undefined && outer[0] <= inner[0] && inner[1] <= outer[1];
}

export function overlap(a: Place | undefined, b: Place): boolean {
  return a !== undefined && a[0] < b[1] && b[0] < a[1];
}

/** Gives a function that cuts a stretch wherever one of `places` starts or ends, so that none holds half a piece. */
export function cutterAt(places: (Place | undefined)[]): (stretch: Place) => Place[] {
  const edges = [...new Set(places.flatMap((place) => place ?? []))].sort((a, b) => a - b);
  return ([start, end]) => {
    const ends = [...edges.filter((edge) => start < edge && edge < end), end];
    return ends.map((to, i) => [ends[i - 1] ?? start, to]);
  };
}

export function placeOf(words: string, text: string): Place | undefined {
  const start = text.indexOf(words);
  return start === -1 ? undefined : [start, start + words.length];
}
