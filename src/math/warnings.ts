// For mistakes that cannot be errors, because programs that make them have always run.

const said = /* @__PURE__ */ new Set<string>();

/** Says each thing once, since the mistake may be in a frame loop. */
export function warn(message: string): void {
  if (said.has(message)) return;
  said.add(message);
  console.warn(`Eyepoint: ${message}`);
}

/** Names the keys that will be ignored. */
export function warnOfOtherKeys<T extends object>(name: string, value: T, keys: readonly string[]): T {
  const others = Object.keys(value).filter(
    (key) => !keys.includes(key) && value[key as keyof T] !== undefined,
  );
  if (others.length > 0) warn(`ignored '${others.join("', '")}' in ${name}. It has ${keys.join(', ')}.`);
  return value;
}

/** Warns of an angle that is over `most`, and so was probably given in degrees. */
export function warnOfDegrees(name: string, angles: readonly number[], most: number): void {
  if (angles.some((angle) => Number.isFinite(angle) && Math.abs(angle) > most))
    warn(`${name} is in radians, and looks like degrees. Multiply it by Math.PI / 180.`);
}
