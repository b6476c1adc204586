// The look that all parts share. Each of the first four is a custom property that the page may set.
export const BACKGROUND = 'var(--eyepoint-background,light-dark(#fff,#23272e))';
export const COLOR = 'var(--eyepoint-color,light-dark(#1d232b,#e8ebef))';
export const ACCENT = 'var(--eyepoint-accent,light-dark(#2457b8,#8fb4ff))';
export const FONT = 'var(--eyepoint-font,600 12px/1.2 system-ui,sans-serif)';

export const CARD = `color:${COLOR};background:${BACKGROUND};border:1px solid #8886;box-shadow:0 1px 3px #0003`;

/** Whether the page leaves light and dark to the user's system, and does not choose by `color-scheme`. */
export const followsSystem = (element: Element): boolean =>
  !/light|dark/.test(getComputedStyle(element).colorScheme);
