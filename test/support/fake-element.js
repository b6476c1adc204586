// As much of an 800 x 600 element as the stand-ins and their originals need, for tests in Node.
export function fakeElement() {
  const ownerDocument = new EventTarget();
  const element = Object.assign(new EventTarget(), {
    ownerDocument,
    style: {},
    clientWidth: 800,
    clientHeight: 600,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }),
    setPointerCapture() {},
    releasePointerCapture() {},
    setAttribute() {},
    removeAttribute() {},
  });

  /** Sends an event that bubbles to the document. */
  function send(type, [x, y] = [0, 0], fields = {}) {
    const place = {
      clientX: x,
      clientY: y,
      pageX: x,
      pageY: y,
      pointerId: 1,
      pointerType: 'mouse',
      button: 0,
      deltaMode: 0,
    };
    for (const target of [element, ownerDocument])
      target.dispatchEvent(Object.assign(new Event(type), place, fields));
  }

  function drag([x, y], [dx, dy], fields, afterEach) {
    send('pointerdown', [x, y], fields);
    for (const share of [0.5, 1]) {
      send('pointermove', [x + dx * share, y + dy * share], fields);
      afterEach?.();
    }
    send('pointerup', [x + dx, y + dy], fields);
  }
  return { element, send, drag };
}
