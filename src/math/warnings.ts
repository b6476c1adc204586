// For what is probably a mistake, but may be meant.

const said = /* @__PURE__ */ new Set<string>();

/** Says each thing once, since the mistake may be in a frame loop. */
export function warn(message: string): void {
  if (said.has(message)) return;
  said.add(message);
  console.warn(`Eyepoint: ${message}`);
}

/** Warns of an angle that is over `most`, and so was probably given in degrees. */
export function warnOfDegrees(name: string, angles: readonly number[], most: number): void {
  if (angles.some((angle) => Number.isFinite(angle) && Math.abs(angle) > most))
    warn(`${name} is in radians, and looks like degrees. Multiply it by Math.PI / 180.`);
}
