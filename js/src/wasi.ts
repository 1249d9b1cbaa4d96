// The little of WASI that Go's runtime needs: clocks, random bytes, and somewhere to say why it stopped. There are no files.

const success = 0;
const badDescriptor = 8;

/** Returns a module's imports. What the module prints is handed on. */
export function wasi(module: WebAssembly.Module, view: () => DataView<ArrayBuffer>, print: (text: string) => void): WebAssembly.Imports {
  const getWord = (at: number) => view().getUint32(at, true);
  const setWord = (at: number, word: number) => view().setUint32(at, word, true);
  const none = (count: number, size: number) => {
    setWord(count, 0);
    setWord(size, 0);
    return success;
  };
  const known: Record<string, (...args: number[]) => number> = {
    args_sizes_get: none,
    environ_sizes_get: none,
    sched_yield: () => success,
    clock_time_get(_clock, _precision, result) {
      view().setBigUint64(result, BigInt(Math.ceil(performance.now() * 1e6)) + 1n, true);
      return success;
    },
    random_get(start, size) {
      crypto.getRandomValues(new Uint8Array(view().buffer, start, size));
      return success;
    },
    // The runtime polls only to sleep. Told that nothing happened, it looks at its clock and tries again.
    poll_oneoff(_subscriptions, _events, _count, happened) {
      setWord(happened, 0);
      return success;
    },
    fd_write(_file, runs, count, written) {
      let total = 0;
      for (let run = runs; run < runs + 8 * count; run += 8) {
        print(new TextDecoder().decode(new Uint8Array(view().buffer, getWord(run), getWord(run + 4))));
        total += getWord(run + 4);
      }
      setWord(written, total);
      return success;
    },
    proc_exit(status) {
      throw new Error(`exit status ${status}`);
    },
  };
  const functions = WebAssembly.Module.imports(module).map(({ name }) => {
    const answer = known[name] ?? (() => badDescriptor);
    // An address past 2 GiB arrives as a negative number.
    return [name, (...args: (number | bigint)[]) => answer(...args.map((arg) => Number(arg) >>> 0))];
  });
  return { wasi_snapshot_preview1: Object.fromEntries(functions) };
}
