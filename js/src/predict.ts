// Go's code numbers each place where a function can resume, and counts its way out to the same loop at every call and jump. Those
// operands follow from where they stand, but they break up the repeats that xz looks for. So the file holds each one less what is
// predicted for it, which packs the code a seventh smaller. Only operands change, and never their lengths, so this can be undone
// whatever the code. The encodings are those of the WebAssembly Core Specification, chapter 5.

const codeSection = 10;
const firstFunction = 0x1000; // the high half of Go's first return address

/** Adds each prediction to its operand, or with a sign of -1 takes it away. */
export function applyPredictions(module: Uint8Array, sign: 1 | -1): void {
  let at = 8;
  const byte = () => module[at++] as number;
  const number = (): number => {
    const low = byte();
    return low < 128 ? low : low - 128 + 128 * number();
  };
  /** Changes the next number, seven bits at a time, and returns its true value. */
  const operand = (predicted: number): number => {
    let value = 0;
    for (let shift = 0, more = 128; more; shift += 7) {
      const stored = byte();
      const changed = (stored + sign * (predicted >>> shift)) & 127;
      more = stored & 128;
      module[at - 1] = more | changed;
      value |= (sign > 0 ? changed : stored & 127) << shift;
    }
    return value;
  };

  function body(index: number, end: number): void {
    for (let groups = number(); groups > 0; groups--) {
      number();
      byte();
    }
    let depth = 0;
    let place = 0; // the last resume point's number, plus its depth
    let recent = 0; // the last few opcodes
    while (at < end) {
      const opcode = byte();
      if (opcode >= 0x02 && opcode <= 0x04) {
        byte(); // block, loop and if
        depth++;
      } else if (opcode === 0x0b) {
        depth--;
      } else if (opcode === 0x0c || opcode === 0x0d) {
        operand(depth); // br and br_if
      } else if (opcode === 0x0e) {
        for (let count = number(), last = 0; count >= 0; count--) last = operand(last); // br_table
        place = depth;
      } else if (opcode === 0x42 && (recent & 0xffff) === 0x2420) {
        place = (operand(((firstFunction + index) << 16) + place - depth) & 0xffff) + depth; // a return address, after the stack is set
      } else if (opcode === 0x41) {
        const start = at;
        number();
        if (module[at] === 0x21 && module[at + 1] === 0) {
          at = start;
          operand(place - depth); // the target of a jump
        }
      } else if (opcode === 0x10 || opcode === 0x42 || opcode === 0x3f || opcode === 0x40 || (opcode >= 0x20 && opcode <= 0x24)) {
        number(); // calls, constants, the memory's size and variables
      } else if (opcode === 0x11 || (opcode >= 0x28 && opcode <= 0x3e)) {
        number(); // indirect calls, loads and stores
        number();
      } else if (opcode === 0x43 || opcode === 0x44) {
        at += opcode === 0x43 ? 4 : 8; // floats
      } else if (opcode === 0xfc) {
        number(); // the zeroes after a copy or a fill pass for opcodes
      }
      recent = (recent << 8) | opcode;
    }
    at = end;
  }

  while (at < module.length && byte() !== codeSection) {
    const size = number();
    at += size;
  }
  number();
  for (let index = 0, count = number(); index < count; index++) {
    const size = number();
    body(index, at + size);
  }
}
