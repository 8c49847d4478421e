// A socket file takes connections even on a read-only mount, and the service behind it can write. Such a file can lie
// anywhere, so the kernel is given a seccomp filter that refuses to make a Unix socket. A connected pair, which is how
// programs talk to their children, is still allowed.

/** Each processor's audit id and its numbers for the system calls. Both are little-endian. */
const PROCESSORS: Partial<Record<NodeJS.Architecture, { id: number; socket: number; socketpair: number }>> = {
  x64: { id: 0xc000003e, socket: 41, socketpair: 53 },
  arm64: { id: 0xc00000b7, socket: 198, socketpair: 199 },
};
/** An io_uring can make a socket without the system call. */
const IO_URING_SETUP = 425;
/** From here on, the numbers are those of x86's second calling convention. */
const X32_CALLS = 0x40000000;
const AF_UNIX = 1;
const SOCK_STREAM = 1;
const SOCK_SEQPACKET = 5;
const SOCK_TYPE_MASK = 0xf;

/** Offsets in the kernel's `seccomp_data`. */
const FIELD = { call: 0, processor: 4, firstArgument: 16, secondArgument: 24 };
const OPCODE = { load: 0x20, and: 0x54, equals: 0x15, atLeast: 0x35, answer: 0x06 };
/** The last two instructions of the filter. A refusal is the error EACCES. */
const ANSWERS = { allow: 0x7fff0000, refuse: 0x0005000d };

/** Where a comparison goes on: to an answer, or past so many instructions. */
type Jump = keyof typeof ANSWERS | number;
type Instruction = [opcode: number, value: number, ifTrue?: Jump, ifFalse?: Jump];

function assemble(body: readonly Instruction[]): Buffer {
  const program: Instruction[] = [...body, [OPCODE.answer, ANSWERS.allow], [OPCODE.answer, ANSWERS.refuse]];
  const places = { allow: body.length, refuse: body.length + 1 };
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [opcode, value, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    const distance = (jump: Jump): number => (typeof jump === "number" ? jump : places[jump] - index - 1);
    bytes.writeUInt16LE(opcode, index * 8);
    bytes.writeUInt8(distance(ifTrue), index * 8 + 2);
    bytes.writeUInt8(distance(ifFalse), index * 8 + 3);
    bytes.writeUInt32LE(value, index * 8 + 4);
  }
  return bytes;
}

/** The filter as a classic BPF program. Throws on a processor whose system calls are not listed. */
export function socketFilter(): Buffer {
  const processor = PROCESSORS[process.arch];
  if (!processor) throw new Error(`sockets cannot be filtered on ${process.arch}`);
  return assemble([
    [OPCODE.load, FIELD.processor],
    [OPCODE.equals, processor.id, 0, "refuse"],
    [OPCODE.load, FIELD.call],
    [OPCODE.atLeast, X32_CALLS, "refuse"],
    [OPCODE.equals, IO_URING_SETUP, "refuse"],
    [OPCODE.equals, processor.socket, 0, 2],
    [OPCODE.load, FIELD.firstArgument],
    [OPCODE.equals, AF_UNIX, "refuse", "allow"],
    [OPCODE.equals, processor.socketpair, 0, "allow"],
    // One end of a datagram pair could still send to any address.
    [OPCODE.load, FIELD.secondArgument],
    [OPCODE.and, SOCK_TYPE_MASK],
    [OPCODE.equals, SOCK_STREAM, "allow"],
    [OPCODE.equals, SOCK_SEQPACKET, "allow", "refuse"],
  ]);
}
