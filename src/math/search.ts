/** The least share, from 0 to 1, that passes a test which all greater ones pass too. It is 1 if none does. */
export function leastShare(passes: (share: number) => boolean): number {
  if (passes(0)) return 0;
  let [low, high] = [0, 1];
  // Forty halvings are exact to a millionth of a millionth.
  for (let i = 0; i < 40; i++) {
    const middle = (low + high) / 2;
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
