// How JavaScript's values lie in the module's memory, which is as a 64-bit C compiler would have them.
// Package wire is the other end.

/** The module's memory. Allocating may replace its buffer, so a view must be taken afterwards. */
export interface Heap {
  readonly view: DataView<ArrayBuffer>;
  /** Returns the address of zeroed memory, which lasts until the end of the call. */
  allocate(size: number): number;
}

/** Carries values of one type. `write` is given zeroed memory, and throws a {@link Mistake} for a value of another type. */
export interface Codec<H extends Heap = Heap> {
  size: number;
  read(heap: H, at: number): unknown;
  write(heap: H, at: number, value: unknown): void;
}

/** A value that can't cross. Each codec that it passes on the way out adds to its place. */
export class Mistake extends TypeError {
  place = "";
}

export function mistake(wanted: string, value: unknown): Mistake {
  const kind = Array.isArray(value) ? `an array of ${value.length}` : `another ${typeof value}`;
  const plain = value === null || (typeof value !== "object" && typeof value !== "function");
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : plain ? String(value) : kind;
  return new Mistake(`must be ${wanted}, not ${shown}`);
}

/** Writes a part of something, whose place a mistake is to name. */
export function writePart(codec: Codec, heap: Heap, at: number, value: unknown, place: string | number): void {
  try {
    codec.write(heap, at, value);
  } catch (error) {
    if (error instanceof Mistake) error.place = (typeof place === "number" ? `[${place}]` : `.${place}`) + error.place;
    throw error;
  }
}

// The module's addresses and counts fit in the low half of their eight bytes.
export const getWord = (heap: Heap, at: number): number => heap.view.getUint32(at, true);
export const setWord = (heap: Heap, at: number, word: number): void => heap.view.setUint32(at, word, true);

function real(value: unknown): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw mistake("a number", value);
  return value;
}

function whole(value: unknown, most: number): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > most) {
    throw mistake(`a whole number from 0 to ${most}`, value);
  }
  return value;
}

export const nothing: Codec = { size: 0, read() {}, write() {} };

export const bool: Codec = {
  size: 1,
  read: (heap, at) => heap.view.getUint8(at) !== 0,
  write(heap, at, value) {
    if (typeof value !== "boolean") throw mistake("true or false", value);
    heap.view.setUint8(at, Number(value));
  },
};

export const uint32: Codec = {
  size: 4,
  read: getWord,
  write: (heap, at, value) => setWord(heap, at, whole(value, 2 ** 32 - 1)),
};

export const uint53: Codec = {
  size: 8,
  read: (heap, at) => getWord(heap, at) + 2 ** 32 * getWord(heap, at + 4),
  write: (heap, at, value) => heap.view.setBigUint64(at, BigInt(whole(value, Number.MAX_SAFE_INTEGER)), true),
};

export const uint64: Codec = {
  size: 8,
  read: (heap, at) => heap.view.getBigUint64(at, true),
  write(heap, at, value) {
    if (typeof value !== "bigint" || BigInt.asUintN(64, value) !== value) throw mistake("an ID, which is a bigint", value);
    heap.view.setBigUint64(at, value, true);
  },
};

export const float32: Codec = {
  size: 4,
  read: (heap, at) => heap.view.getFloat32(at, true),
  write: (heap, at, value) => heap.view.setFloat32(at, real(value), true),
};

export const float64: Codec = {
  size: 8,
  read: (heap, at) => heap.view.getFloat64(at, true),
  write: (heap, at, value) => heap.view.setFloat64(at, real(value), true),
};

export function choice(names: string[]): Codec {
  return {
    size: 4,
    read: (heap, at) => names[getWord(heap, at)],
    write(heap, at, value) {
      const index = typeof value === "string" ? names.indexOf(value) : -1;
      if (index < 0) throw mistake(`one of ${names.filter(Boolean).join(", ")}`, value);
      setWord(heap, at, index);
    },
  };
}

const isIterable = (value: unknown): value is Iterable<unknown> => typeof value === "object" && value !== null && Symbol.iterator in value;

/** Takes anything that yields the right count of numbers, such as an array or a vector of three.js. */
export function vector(length: number): Codec {
  return {
    size: 4 * length,
    read(heap, at) {
      const parts = [];
      for (let i = 0; i < length; i++) parts.push(heap.view.getFloat32(at + 4 * i, true));
      return parts;
    },
    write(heap, at, value) {
      let count = 0;
      for (const part of isIterable(value) ? value : []) {
        if (++count > length) break;
        writePart(float32, heap, at + 4 * (count - 1), part, count - 1);
      }
      if (count !== length) throw mistake(`${length} numbers`, value);
    },
  };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function textAt(heap: Heap, start: number): string {
  const rest = new Uint8Array(heap.view.buffer, start);
  return rest[0] ? decoder.decode(rest.subarray(0, rest.indexOf(0))) : "";
}

export const text: Codec = {
  size: 8,
  read: (heap, at) => textAt(heap, getWord(heap, at)),
  write(heap, at, value) {
    if (typeof value !== "string" || value.includes("\0")) throw mistake("text with no zero character", value);
    const bytes = encoder.encode(value);
    const start = heap.allocate(bytes.length + 1);
    new Uint8Array(heap.view.buffer).set(bytes, start);
    setWord(heap, at, start);
  },
};

export function optional(item: Codec): Codec {
  return {
    size: 8,
    read: (heap, at) => (getWord(heap, at) ? item.read(heap, getWord(heap, at)) : undefined),
    write(heap, at, value) {
      const start = heap.allocate(item.size);
      item.write(heap, start, value);
      setWord(heap, at, start);
    },
  };
}

/** Makes room for a list, and returns the address of its first item. */
function allocateList(heap: Heap, at: number, count: number, size: number): number {
  const start = heap.allocate(count * size);
  setWord(heap, at, start);
  setWord(heap, at + 8, count);
  return start;
}

export function list(item: Codec): Codec {
  return {
    size: 16,
    read(heap, at) {
      const items = [];
      const start = getWord(heap, at);
      for (let i = 0, count = getWord(heap, at + 8); i < count; i++) items.push(item.read(heap, start + i * item.size));
      return items;
    },
    write(heap, at, value) {
      if (!Array.isArray(value)) throw mistake("an array", value);
      const start = allocateList(heap, at, value.length, item.size);
      for (let i = 0; i < value.length; i++) writePart(item, heap, start + i * item.size, value[i], i);
    },
  };
}

interface NumbersConstructor {
  new (buffer: ArrayBuffer, start: number, count: number): { slice(): unknown; set(from: never): void };
  BYTES_PER_ELEMENT: number;
}

function bytesOf(value: unknown): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw mistake("an ArrayBuffer or a view of one", value);
}

function numbersOf(value: unknown): ArrayLike<unknown> {
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return value as ArrayLike<unknown>;
  throw mistake("an array of numbers", value);
}

/** Carries a list of numbers in one copy. What it reads has a buffer of its own. */
export function numbers(Numbers: NumbersConstructor): Codec {
  return {
    size: 16,
    read: (heap, at) => new Numbers(heap.view.buffer, getWord(heap, at), getWord(heap, at + 8)).slice(),
    write(heap, at, value) {
      const items = Numbers === Uint8Array ? bytesOf(value) : numbersOf(value);
      const start = allocateList(heap, at, items.length, Numbers.BYTES_PER_ELEMENT);
      if (Numbers === Uint32Array && !(items instanceof Uint32Array || items instanceof Uint16Array)) {
        // A plain copy would turn a fraction, a NaN or a gap into an index.
        for (let i = 0; i < items.length; i++) writePart(uint32, heap, start + 4 * i, items[i], i);
      } else {
        new Numbers(heap.view.buffer, start, items.length).set(items as never);
      }
    },
  };
}

/** An absent field is left zero, unless it is required. One that the struct lacks is a mistake, since it may be misspelt. */
export function struct(size: number, fields: Record<string, [offset: number, codec: Codec, required: boolean]>): Codec {
  const entries = Object.entries(fields).map(([name, [offset, codec, required]]) => ({ name, offset, codec, required }));
  return {
    size,
    read(heap, at) {
      const value: Record<string, unknown> = {};
      for (const { name, offset, codec } of entries) value[name] = codec.read(heap, at + offset);
      return value;
    },
    write(heap, at, value) {
      if (typeof value !== "object" || value === null || isIterable(value)) throw mistake("an object", value);
      const stray = Object.keys(value).find((name) => !Object.hasOwn(fields, name));
      if (stray !== undefined) throw new Mistake(`has no field ${JSON.stringify(stray)}; it has ${Object.keys(fields).join(", ")}`);
      for (const { name, offset, codec, required } of entries) {
        const part: unknown = Reflect.get(value, name);
        if (required || (part !== undefined && part !== null)) writePart(codec, heap, at + offset, part, name);
      }
    },
  };
}

/** One of the flat layer's calls. */
export interface Call {
  index: number;
  name: string;
  params: [name: string, codec: Codec][];
  result: Codec;
}

export function call(index: number, name: string, params: Record<string, Codec>, result: Codec): Call {
  return { index, name, params: Object.entries(params), result };
}
