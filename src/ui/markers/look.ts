// How markers look until the page says otherwise. Rules in :where() give way to any of the page's.
import { adopt } from '../elements.js';
import { CARD, FONT, followsSystem } from '../theme.js';

const MARKER = '[data-eyepoint-marker]';

// Margins centre a marker on the container's corner, which leaves `transform` and `scale` to the page.
// The container keeps its markers from lying over the rest of the page, and from making it scroll sideways.
const STYLE = `
${MARKER}{position:absolute!important;inset:-50% 50% 50% -50%!important;margin:auto!important}
:where(:not(body):has(>${MARKER})){isolation:isolate;overflow:clip}
:where(:has(>${MARKER})>[data-eyepoint-overlay]){z-index:1000000}
:where(${MARKER}){width:fit-content;height:fit-content}
:where(${MARKER}[data-state=covered]:not(:focus-visible)){opacity:var(--eyepoint-covered,0);pointer-events:none}
:where(${MARKER}[data-state=outside]){display:none}
:where(button${MARKER}:not([class])){${CARD};padding:7px 12px;border-radius:2em;font:${FONT};cursor:pointer;transition:opacity .2s}`;

const FOLLOW_SYSTEM = `:where(button${MARKER}:not([class])){color-scheme:light dark}`;

const sheets = /* @__PURE__ */ new WeakMap<Node, { users: number; readonly remove: () => void }>();

/** Has the rules apply where an element is. Returns the undo. */
export function styleMarker(element: Element): () => void {
  const root = element.isConnected ? (element.getRootNode() as Document | ShadowRoot) : element.ownerDocument;
  const around = element.parentElement ?? element.ownerDocument.documentElement;
  const sheet = sheets.get(root) ?? {
    users: 0,
    remove: adopt(root, element, STYLE + (followsSystem(around) ? FOLLOW_SYSTEM : '')),
  };
  sheets.set(root, sheet);
  sheet.users++;
  return () => --sheet.users === 0 && sheets.delete(root) && sheet.remove();
}
