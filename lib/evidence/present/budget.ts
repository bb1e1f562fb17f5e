const CITED_WEIGHT = 3;

/** Shares `chars` among passages. A cited one may take three times as much, and what a short one leaves goes to the rest. */
export function shareRoom(passages: { length: number; cited: boolean }[], chars: number): number[] {
  const claims = passages.map(({ length, cited }) => ({ length, weight: cited ? CITED_WEIGHT : 1, room: 0 }));
  let left = chars;
  let weights = claims.reduce((sum, { weight }) => sum + weight, 0);
  for (const claim of claims.toSorted((a, b) => a.length / a.weight - b.length / b.weight)) {
    claim.room = Math.min(claim.length, Math.floor((left * claim.weight) / weights));
    left -= claim.room;
    weights -= claim.weight;
  }
  return claims.map(({ room }) => room);
}
