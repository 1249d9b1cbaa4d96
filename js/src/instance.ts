import { wasi } from "./wasi.js";
import { type Call, type Codec, type Heap, Mistake, mistake, setWord, textAt, uint53, writePart } from "./wire.js";

/** What bindings/wasm exports. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): number;
  call(index: number, args: number, result: number): number;
  finish(): void;
  dispose(handle: number): void;
}

/** A running copy of the module. */
export class Instance implements Heap {
  /** Why Go's runtime stopped, if it has. Only running out of memory or stack, in spite of its checks, should do that. */
  stopped: string | undefined;
  readonly forgotten = new FinalizationRegistry<number>((handle) => this.dispose(handle));
  #exports!: Exports;
  #view = new DataView(new ArrayBuffer(0));
  #bytes = new Uint8Array(0);
  #printed = "";
  #busy = false;
  #successor: Instance | undefined;

  constructor(readonly module: WebAssembly.Module) {}

  /** Starts a copy without holding up the thread. */
  static async start(module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance(module);
    return instance.#begin(await WebAssembly.instantiate(module, instance.#imports()));
  }

  /** Returns a copy in place of this one, which has stopped. A browser's main thread must wait a moment for it. */
  successor(): Instance {
    const next = new Instance(this.module);
    return this.#successor ?? next.#begin(new WebAssembly.Instance(this.module, next.#imports()));
  }

  #imports(): WebAssembly.Imports {
    const print = (text: string) => {
      this.#printed = (this.#printed + text).slice(0, 500);
    };
    return wasi(this.module, () => this.view, print);
  }

  #begin({ exports }: WebAssembly.Instance): this {
    this.#exports = exports as unknown as Exports;
    this.#exports._initialize();
    return this;
  }

  get view(): DataView<ArrayBuffer> {
    // Growth empties the old buffer's arrays.
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#exports.memory.buffer);
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#view;
  }

  allocate(size: number): number {
    const start = this.#enter(() => this.#exports.allocate(size)) >>> 0;
    if (start === 0) throw new Mistake(`needs ${size} bytes, which is more memory than can be had`);
    return start;
  }

  call({ index, name, params, result }: Call, args: unknown[]): unknown {
    if (this.#busy) throw new Error(`${name}: it was called from within the arguments of another call`);
    this.#busy = true;
    try {
      const slot = (codec: Codec) => 8 * Math.ceil(codec.size / 8);
      const table = this.allocate(params.reduce((size, [, codec]) => size + 8 + slot(codec), result.size));
      let next = table + 8 * params.length;
      for (const [i, [param, codec]] of params.entries()) {
        setWord(this, table + 8 * i, next);
        if (param !== "options" || (args[i] ?? undefined) !== undefined) writePart(codec, this, next, args[i], param);
        next += slot(codec);
      }
      const message = this.#enter(() => this.#exports.call(index, table, next)) >>> 0;
      if (message !== 0) throw new Error(`${name}: ${textAt(this, message)}`);
      return result.read(this, next);
    } catch (error) {
      throw error instanceof Mistake ? new TypeError(`${name}: ${error.place.slice(1)} ${error.message}`) : error;
    } finally {
      this.#busy = false;
      if (!this.stopped) this.#enter(this.#exports.finish);
    }
  }

  dispose(handle: number): void {
    if (!this.stopped) this.#enter(() => this.#exports.dispose(handle));
  }

  /** Runs an export. Go turns its panics into messages, so whatever is thrown here has left it unfit to go on. */
  #enter<T>(run: () => T): T {
    if (!this.stopped) {
      try {
        return run();
      } catch (error) {
        this.stopped = this.#printed.match(/fatal error: (.*)/)?.[1] ?? String(error);
        Instance.start(this.module).then(
          (next) => {
            this.#successor = next;
          },
          () => {}, // the next call tries again, and reports it
        );
      }
    }
    throw new Error(`Sunder has lost all its meshes and worlds, and new ones must be made: ${this.stopped}`);
  }
}

/** What the class Sunder is built on. */
export class Root {
  #instance: Instance;

  /** @internal */
  constructor(instance: Instance) {
    this.#instance = instance;
  }

  /** The bytes of memory that the module has taken. They are reused, but never given back. */
  get memory(): number {
    return this.#instance.view.byteLength;
  }

  /** @internal */
  protected call<T>(call: Call, args: unknown[]): T {
    if (this.#instance.stopped) this.#instance = this.#instance.successor();
    return this.#instance.call(call, args) as T;
  }
}

/** Something that is kept in the module's memory. */
export class Handle {
  readonly #instance: Instance;
  #number: number;

  /** @internal */
  constructor(instance: Instance, number: number) {
    this.#instance = instance;
    this.#number = number;
    instance.forgotten.register(this, number, this);
  }

  /** Whether it can be used: it has been neither disposed of nor lost. */
  get alive(): boolean {
    return this.#number !== 0 && !this.#instance.stopped;
  }

  /** Frees it at once, which the garbage collector would do only much later. What was made from it goes on. */
  dispose(): void {
    this.#instance.forgotten.unregister(this);
    this.#instance.dispose(this.#number);
    this.#number = 0;
  }

  /** @internal */
  protected call<T>(call: Call, args: unknown[]): T {
    return this.#instance.call(call, args) as T;
  }

  /** @internal */
  static codec(Kind: typeof Handle, noun: string): Codec<Instance> {
    return {
      size: 8,
      read: (instance, at) => new Kind(instance, uint53.read(instance, at) as number),
      write(instance, at, value) {
        if (!(value instanceof Kind)) throw mistake(`a ${noun} that Sunder made`, value);
        if (value.#number === 0) throw new Mistake("has been disposed of");
        if (value.#instance !== instance) throw new Mistake(value.#instance.stopped ? "has been lost" : "is from another init()");
        uint53.write(instance, at, value.#number);
      },
    };
  }
}
