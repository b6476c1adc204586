/** What a button, the wheel or some fingers can do. Each is a bit, with the value that it has in camera-controls. */
export const ACTION = {
  NONE: 0,
  ROTATE: 1,
  TRUCK: 2,
  SCREEN_PAN: 4,
  OFFSET: 8,
  DOLLY: 16,
  ZOOM: 32,
  TOUCH_ROTATE: 64,
  TOUCH_TRUCK: 128,
  TOUCH_SCREEN_PAN: 256,
  TOUCH_OFFSET: 512,
  TOUCH_DOLLY: 1024,
  TOUCH_ZOOM: 2048,
  TOUCH_DOLLY_TRUCK: 4096,
  TOUCH_DOLLY_SCREEN_PAN: 8192,
  TOUCH_DOLLY_OFFSET: 16384,
  TOUCH_DOLLY_ROTATE: 32768,
  TOUCH_ZOOM_TRUCK: 65536,
  TOUCH_ZOOM_OFFSET: 131072,
  TOUCH_ZOOM_SCREEN_PAN: 262144,
  TOUCH_ZOOM_ROTATE: 524288,
} as const;

/** A value of `CameraControls.ACTION`, or the sum of several while more than one button is down. */
export type Action = number;

/** The bits of all the actions that have a word in their names. */
const bitsOf = (word: string): number =>
  Object.entries(ACTION).reduce((bits, [name, bit]) => (name.includes(word) ? bits | bit : bits), 0);

/** The actions that make each kind of move. */
export const MOVES = {
  rotate: /* @__PURE__ */ bitsOf('ROTATE'),
  truck: /* @__PURE__ */ bitsOf('TRUCK'),
  screenPan: /* @__PURE__ */ bitsOf('SCREEN_PAN'),
  offset: /* @__PURE__ */ bitsOf('OFFSET'),
  dolly: /* @__PURE__ */ bitsOf('DOLLY'),
  zoom: /* @__PURE__ */ bitsOf('ZOOM'),
};
