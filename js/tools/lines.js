// A sixth of the download would be tables that only give a stack trace its files, lines and inlined calls, and the linker has no flag to omit them.
// They are marked absent here, as the runtime allows, and zeroed. A trace keeps its functions' names.
// The offsets are those of pcHeader, moduledata and _func in Go's runtime.

/** The release whose layout this is. */
export const goRelease = "go1.26";

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functions: 8, names: 32, units: 40, tables: 56, index: 64 };
const moduleFuncdata = 320;
const func = { name: 4, stack: 16, file: 20, line: 24, tableCount: 28, unit: 32, firstLine: 36, dataCount: 43, tables: 44 };
const inlineTable = 2;
const inlineData = 3;
const absent = 2 ** 32 - 1;

/** Strips the memory that a module starts with. */
export function stripLines(memory) {
  const word = (at) => memory.readUInt32LE(at);
  const start = memory.indexOf(magic);
  const part = (field) => start + word(start + field);
  const index = part(header.index);
  const functions = Array.from({ length: word(start + header.functions) }, (_, i) => index + word(index + 8 * i + 4));
  const module = memory.indexOf(new Uint8Array(BigUint64Array.of(BigInt(start), BigInt(part(header.names))).buffer));
  if (start < 0 || module < 0) throw new Error("The module's tables are not where this release of Go should have them.");

  const tableFields = [];
  const isInlineTree = new Map(); // by the offset of each piece of function data
  for (const at of functions) {
    memory.fill(0, at + func.file, at + func.tableCount).fill(0, at + func.unit, at + func.firstLine + 4);
    tableFields.push(at + func.stack);
    let field = at + func.tables;
    for (let i = 0; i < word(at + func.tableCount); i++, field += 4) {
      if (i === inlineTable) memory.writeUInt32LE(0, field);
      tableFields.push(field);
    }
    for (let i = 0; i < memory[at + func.dataCount]; i++, field += 4) {
      isInlineTree.set(word(field), i === inlineData && isInlineTree.get(word(field)) !== false);
      if (i === inlineData) memory.writeUInt32LE(absent, field);
    }
  }
  isInlineTree.delete(absent);
  const data = memory.subarray(word(module + moduleFuncdata));
  const offsets = [...isInlineTree.keys()].sort((a, b) => a - b);
  for (let i = 1; i < offsets.length; i++) {
    if (isInlineTree.get(offsets[i - 1])) data.fill(0, offsets[i - 1], offsets[i]);
  }

  memory.fill(0, part(header.units), part(header.tables));
  keepOnly(
    memory.subarray(part(header.tables), index),
    tableFields.map(word).filter((offset) => offset !== 0),
    tableEnd,
  );
  keepOnly(
    memory.subarray(part(header.names), part(header.units)),
    functions.map((at) => word(at + func.name)),
    (names, at) => names.indexOf(0, at),
  );
}

/** Zeroes all but the runs that start at some offsets. */
function keepOnly(bytes, offsets, endOf) {
  const all = Buffer.from(bytes);
  bytes.fill(0);
  for (const offset of offsets) all.copy(bytes, offset, offset, endOf(all, offset));
}

/** A table is pairs of varints, up to one after the first that starts with zero. */
function tableEnd(tables, start) {
  let at = start;
  do {
    while (tables[at++] >= 128);
    while (tables[at++] >= 128);
  } while (tables[at] !== 0);
  return at;
}
