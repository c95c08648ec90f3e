/** Text to and from base64url(zlib(UTF-8)). zlib's checksum is what notices a damaged link. */

export const MAX_UNPACKED_BYTES = 8 * 1024 * 1024;
const TOO_LARGE = `it holds more than ${MAX_UNPACKED_BYTES / 1024 / 1024} MB`;

/** Deflate expands at most about 1,000-fold, so small pieces keep a bomb from going off whole. */
const PIECE_BYTES = 1024;

/** Stepping changes the link but not its packed part. */
let latest = { text: "", packed: "" };

export async function pack(text: string): Promise<string> {
  if (text !== latest.text || !latest.packed) {
    const packed = await deflate(text);
    latest = { text, packed };
  }
  return latest.packed;
}

async function deflate(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MAX_UNPACKED_BYTES) throw new RangeError(TOO_LARGE);
  const stream = plain.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<string> {
  if (packed.length > MAX_UNPACKED_BYTES) throw new RangeError(TOO_LARGE);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new RangeError(TOO_LARGE);
      controller.enqueue(chunk);
    },
  });
  try {
    const inflated = piecesOf(packed).pipeThrough(new DecompressionStream("deflate"));
    return await new Response(inflated.pipeThrough(limit)).text();
  } catch {
    throw new Error(size > MAX_UNPACKED_BYTES ? TOO_LARGE : "it was cut short or altered");
  }
}

function piecesOf(packed: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      const piece = binary.slice(at, at + PIECE_BYTES);
      at += PIECE_BYTES;
      if (piece) controller.enqueue(Uint8Array.from(piece, (byte) => byte.charCodeAt(0)));
      else controller.close();
    },
  });
}
