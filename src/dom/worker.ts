// Input across `postMessage`. Our messages have an `eyepoint` field; all others are left alone.
import type { Controls } from '../controls/controls.js';
import { callback } from '../math/checks.js';
import { Listeners } from '../math/listeners.js';
import { type Input, linkTo, type RemoteControls, type Status } from './input.js';

/** A `Worker`, a `MessagePort`, or a worker's own `self`. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  removeEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  start?(): void;
}

/** Each end says hello when it starts, since the other may not have been listening before. */
type Message =
  | { eyepoint: 'input'; name: keyof Input; args: unknown[] }
  | { eyepoint: 'hello' }
  | { eyepoint: 'status'; status: Status };

/** Starts listening, and says hello. Returns the undo. */
function connect(port: Port, receive: (message: Message) => void): () => void {
  callback('port.postMessage', port?.postMessage);
  const listener = ({ data }: MessageEvent) => data?.eyepoint && receive(data);
  port.addEventListener('message', listener);
  port.start?.();
  port.postMessage({ eyepoint: 'hello' } satisfies Message);
  return () => port.removeEventListener('message', listener);
}

/**
 * For controls that run in a web worker, as with an `OffscreenCanvas`. Call this on the page, and pass the
 * result to `attach`, `attachPointerLock` or `attachGamepad` in place of the controls. The worker calls
 * {@link receiveInput}.
 *
 * @example
 * ```ts
 * attach(remoteControls(worker), canvas);
 * ```
 */
export function remoteControls(port: Port): RemoteControls {
  const watchers = new Listeners();
  /** The latest of the messages that describe the page, for a worker that starts late. */
  const standing = new Map<string, Message>();
  let status: Status = { enabled: true, isDisposed: false, drag: 'orbit' };

  function setStatus(next: Status): void {
    status = next;
    watchers.call();
  }

  const disconnect = connect(port, (message) => {
    if (message.eyepoint === 'status') setStatus(message.status);
    if (message.eyepoint === 'hello') for (const latest of standing.values()) port.postMessage(latest);
  });

  const sender =
    (name: keyof Input) =>
    (...args: unknown[]) => {
      const message: Message = { eyepoint: 'input', name, args };
      if (name === 'resize' || name === 'reduceMotion') standing.set(name, message);
      port.postMessage(message);
    };

  return {
    link: {
      input: new Proxy({} as Input, { get: (_, name: keyof Input) => sender(name) }),
      status: () => status,
      watch: (listener) => watchers.add(listener),
    },
    dispose() {
      disconnect();
      setStatus({ ...status, isDisposed: true });
    },
  };
}

/**
 * Call this in a web worker. It passes to `controls` the input and the viewport size that
 * {@link remoteControls} sends from the page.
 *
 * @returns A function that stops listening.
 * @example
 * ```ts
 * receiveInput(controls, self);
 * animate(controls, draw);
 * ```
 */
export function receiveInput(controls: Controls, port: Port): () => void {
  const { input, status, watch } = linkTo(controls);
  const report = () => port.postMessage({ eyepoint: 'status', status: status() } satisfies Message);
  const disconnect = connect(port, (message) => {
    if (message.eyepoint === 'hello') report();
    if (message.eyepoint === 'input') Reflect.apply(input[message.name], input, message.args);
  });
  const unwatch = watch(report);
  report();
  return () => {
    disconnect();
    unwatch();
  };
}
