/** What the sandbox writes to the command: frames of a kind, a length, and that many bytes. */

export const Frame = { Begun: 0, Piece: 1, Ended: 2, Spent: 3 } as const;

const HEADER = 5;

export function frame(kind: number, body: Uint8Array | string = ""): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(HEADER), Buffer.from(body)]);
  bytes.writeUInt8(kind, 0);
  bytes.writeUInt32LE(bytes.length - HEADER, 1);
  return bytes;
}

/** A listener for a stream's chunks, which calls `take` with each whole frame. */
export function framed(take: (kind: number, body: Buffer) => void): (chunk: Buffer) => void {
  let pending: Buffer = Buffer.alloc(0);
  return (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER && pending.length >= HEADER + pending.readUInt32LE(1)) {
      const end = HEADER + pending.readUInt32LE(1);
      const [kind, body] = [pending.readUInt8(0), pending.subarray(HEADER, end)];
      pending = pending.subarray(end);
      take(kind, body);
    }
  };
}
