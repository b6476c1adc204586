// What the viewer remembers of its user's choices, in this browser.

const KEY = 'eyepoint-viewer-settings';
const VERSION = 1;

type Settings = Partial<Record<'theme' | 'convention' | 'preset', string>>;

function stored(): Settings & { version?: number } {
  try {
    return Object(JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    // Storage may be switched off, and the defaults will do.
    return {};
  }
}

/** Sets a list to the remembered choice, and tells whether there is one. */
export function recall(name: keyof Settings, select: HTMLSelectElement): boolean {
  const { version, [name]: value } = stored();
  const option = [...select.options].find((option) => version === VERSION && option.value === value);
  if (option) option.selected = true;
  return option !== undefined;
}

export function remember(name: keyof Settings, { value }: HTMLSelectElement): void {
  const { version = VERSION, ...others } = stored();
  try {
    // A later viewer's settings are left as they are.
    if (version === VERSION)
      localStorage.setItem(KEY, JSON.stringify({ ...others, format: KEY, version, [name]: value }));
  } catch {
    // The choice then lasts until the page is closed.
  }
}
