// Go's linker splits a module's data at runs of zeroes, into 100,000 segments. As one, it packs 10% smaller.
// The format is in the WebAssembly Core Specification, section 5.5.

const dataSection = 11;

/** Returns a signed LEB128 number, which is also a valid unsigned one. */
function varint(value) {
  return value < 64 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/** Returns a module whose data is one segment, after `edit` has had its memory as it is at the start. */
export function withData(module, edit) {
  let at = 8;
  const number = () => {
    const byte = module[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  while (module[at++] !== dataSection) {
    const size = number();
    at += size;
  }
  const start = at;
  number();
  const segments = Array.from({ length: number() }, () => {
    at += 2; // memory 0, i32.const
    const address = number();
    at += 1; // end
    const size = number();
    at += size;
    return { address, bytes: module.subarray(at - size, at) };
  });
  const memory = Buffer.alloc(segments.at(-1).address + segments.at(-1).bytes.length);
  for (const { address, bytes } of segments) memory.set(bytes, address);
  edit(memory);
  const data = memory.subarray(segments[0].address);
  const head = [1, 0, 0x41, ...varint(segments[0].address), 0x0b, ...varint(data.length)];
  const size = varint(head.length + data.length);
  return Buffer.concat([module.subarray(0, start), Buffer.from([...size, ...head]), data, module.subarray(at)]);
}
