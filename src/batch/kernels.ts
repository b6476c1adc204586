// Runs the WebAssembly kernels on ordinary arrays, a chunk at a time, or in place on arrays of their own.
import { KERNEL_CODE } from './kernel-code.js';

export type KernelName = 'projectPoints' | 'cullSpheres' | 'cullBoxes';
type Result = Float32Array | Uint8Array;

/** Takes byte offsets and a count that is a multiple of four. */
type Kernel = (items: number, out: number, count: number) => number;

export interface Instance {
  readonly buffer: ArrayBuffer;
  readonly kernels: Record<KernelName, Kernel>;
}

/** Bytes at the start of a memory, for constants and a block of boxes; and after an array, which a kernel may read into. */
export const HEADER = 6144;
export const PADDING = 16;
const PAGE = 65_536;

/** Items a chunk: few enough to stay in the processor's nearest cache between the copy and the kernel. */
const CHUNK = 1024;
const CHUNK_OUT = HEADER + CHUNK * 24 + PADDING;

const instances = /* @__PURE__ */ new WeakMap<ArrayBufferLike, Instance>();
let compiled: WebAssembly.Module | null | undefined;
let shared: Instance | undefined;

function compile(): WebAssembly.Module | null {
  try {
    return new WebAssembly.Module(Uint8Array.from(atob(KERNEL_CODE), (character) => character.charCodeAt(0)));
  } catch {
    // The page's content policy forbids WebAssembly, or the engine has no SIMD.
    return null;
  }
}

/** Kernels with a memory of their own, which never grows, so arrays in it stay valid. Nothing without WebAssembly. */
export function instantiate(bytes: number): Instance | undefined {
  if (compiled === undefined) compiled = compile();
  if (!compiled) return undefined;
  const pages = Math.ceil(bytes / PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const kernels = new WebAssembly.Instance(compiled, { env: { memory } })
    .exports as unknown as Instance['kernels'];
  const instance = { buffer: memory.buffer, kernels };
  instances.set(instance.buffer, instance);
  return instance;
}

function setConstants({ buffer }: Instance, constants: number[]): void {
  const lanes = new Float32Array(buffer, 0, 4 * constants.length);
  for (let i = 0; i < lanes.length; i++) lanes[i] = constants[i >> 2];
}

/** @returns What the kernel counted; or nothing, with nothing done, where there is no WebAssembly. */
export function runKernel(
  name: KernelName,
  constants: number[],
  items: Float32Array,
  out: Result,
  count: number,
): number | undefined {
  shared ??= instantiate(CHUNK_OUT + CHUNK * 12);
  if (!shared) return undefined;
  const [itemSize, outSize] = [items.length / count, out.length / count];
  let done = 0;
  let total = 0;

  const own = instances.get(items.buffer);
  if (own && out.buffer === items.buffer) {
    done = count - (count % 4);
    setConstants(own, constants);
    total = own.kernels[name](items.byteOffset, out.byteOffset, done);
  }

  setConstants(shared, constants);
  const chunk = new Float32Array(shared.buffer, HEADER, CHUNK * itemSize);
  const results = new (outSize === 1 ? Uint8Array : Float32Array)(shared.buffer, CHUNK_OUT, CHUNK * outSize);
  for (; done < count; done += CHUNK) {
    const size = Math.min(count - done, CHUNK);
    const padded = (size + 3) & ~3;
    chunk.set(items.subarray(done * itemSize, (done + size) * itemSize));
    total += shared.kernels[name](HEADER, CHUNK_OUT, padded);
    // The lanes past the end held whatever was there before.
    if (outSize === 1) for (let i = size; i < padded; i++) total -= results[i];
    out.set(size < CHUNK ? results.subarray(0, size * outSize) : results, done * outSize);
  }
  return total;
}
