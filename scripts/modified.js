import { statSync } from 'node:fs';

/** When a file was last written, in milliseconds; 0 if there is none. */
export const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
