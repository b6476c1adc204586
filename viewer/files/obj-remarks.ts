// An OBJ file declares no counts and has no end mark, so that it is cut off can only be guessed.

/** Vertices that nothing uses are common, but not this share of them. */
const MOST_UNUSED = 0.1;

/** Takes off a last line that stops short: one with fewer words than it needs, or a corner with fewer indices. */
export function withoutBrokenEnd(lines: string[]): { lines: string[]; isBroken: boolean } {
  const [keyword, ...words] = (lines.at(-1) ?? '').trim().split(/\s+/);
  const forms = new Set(words.map((word) => word.replace(/-?\d+/g, '0')));
  const isBroken =
    keyword === 'f'
      ? words.length < 3 || forms.size > 1
      : /^vn?$/.test(keyword) && (words.length < 3 || Number.isNaN(Number(words[2])));
  return { lines: isBroken ? lines.slice(0, -1) : lines, isBroken };
}

export interface Tally {
  readonly vertices: number;
  readonly used: number;
  readonly polylines: number;
  readonly isBroken: boolean;
  readonly endsInNewLine: boolean;
}

/** What is to be said of a file, each to follow its name. */
export function remarksOn({ vertices, used, polylines, isBroken, endsInNewLine }: Tally): string[] {
  const unused = vertices - used;
  const remarks = polylines > 0 ? ['is shown without its lines'] : [];
  if (isBroken) remarks.push('is cut off in the middle of a line, and is shown as far as it goes');
  else if (used === 0 && vertices > 0) remarks.push('has no faces, so its vertices are shown as points');
  else if (polylines === 0 && unused > (endsInNewLine ? MOST_UNUSED * vertices : 0))
    remarks.push(`may be cut off: ${unused} of its ${vertices} vertices are in no face`);
  return remarks;
}
