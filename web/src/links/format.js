// A game as the end of an address, and back. docs/browser.md gives the format.

/**
 * @typedef {object} Letter
 * @property {import("../types.js").Game} game
 * @property {number} [seat] The receiver's, in a game that is played by link. From 0 here, and from 1 in the link.
 */

const VERSION = 1;
/** In bytes of JSON, however well they compress. */
const LARGEST = 1 << 20;
const PIECE = 1024;
const DAMAGED = "The link is damaged, or was cut short. Ask for it again, and copy all of it.";
const TOO_LARGE = `The link holds more than ${LARGEST >> 20} MiB, which is too much. Send the game as a file instead.`;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
async function through(bytes, stream) {
  let start = 0;
  // A browser inflates all that it is fed before it hands any over.
  const source = new ReadableStream({
    pull: (it) => (start < bytes.length ? it.enqueue(bytes.slice(start, (start += PIECE))) : it.close()),
  });
  const reader = source.pipeThrough(stream).getReader();
  const pieces = [];
  for (let size = 0; size <= LARGEST;) {
    const { value, done } = await reader.read();
    if (done) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new RangeError(TOO_LARGE);
}

/** @param {Letter} letter */
export async function encode({ game, seat }) {
  const letter = { game, seat: seat === undefined ? undefined : seat + 1 };
  const json = new TextEncoder().encode(JSON.stringify(letter));
  if (json.length > LARGEST) throw new RangeError(TOO_LARGE);
  const bytes = await through(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * The game in it is for the core to check.
 * @param {string} text
 * @returns {Promise<Letter>}
 */
export async function decode(text) {
  // A message may put a full stop or a bracket straight after a link.
  const [, version, base64] = /^(\d+)\.([\w-]*)/.exec(text) ?? [];
  if (Number(version) > VERSION) throw new Error("The link was made by a newer Sower than this one.");
  if (Number(version) !== VERSION) throw new Error(DAMAGED);
  if (base64.length > 2 * LARGEST) throw new RangeError(TOO_LARGE);
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const { game, seat } = JSON.parse(
      new TextDecoder().decode(await through(bytes, new DecompressionStream("deflate"))),
    );
    if (!game.rules || !(seat === undefined || (Number.isInteger(seat) && seat >= 1))) throw new TypeError(DAMAGED);
    return { game, seat: seat === undefined ? undefined : seat - 1 };
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new Error(DAMAGED, { cause });
  }
}
