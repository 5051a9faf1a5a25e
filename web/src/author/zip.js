// Packs files into one .zip, uncompressed.

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const short = (/** @type {number} */ number) => [number & 255, (number >>> 8) & 255];
const long = (/** @type {number} */ number) => [...short(number), ...short(number >>> 16)];
const zeros = (/** @type {number} */ count) => Array(count).fill(0);

/** @param {Record<string, string>} files */
export function zip(files) {
  const [VERSION, NAMES_ARE_UTF8, MADE_ON_UNIX, READABLE_FILE] = [20, 1 << 11, 3 << 8, 0o100644 << 16];
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const entries = [];
  /** @type {number[]} */
  const index = [];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, bytes] = [path, text].map((it) => new TextEncoder().encode(it));
    const sizes = [crc32(bytes), bytes.length, bytes.length].flatMap(long);
    const facts = [
      ...[VERSION, NAMES_ARE_UTF8, 0, time, date].flatMap(short),
      ...sizes,
      ...short(name.length),
      ...zeros(2),
    ];
    const header = new Uint8Array([...long(0x04034b50), ...facts, ...name]);
    entries.push(header, bytes);
    index.push(
      ...long(0x02014b50),
      ...short(MADE_ON_UNIX | VERSION),
      ...facts,
      ...zeros(6),
      ...long(READABLE_FILE),
      ...long(offset),
      ...name,
    );
    offset += header.length + bytes.length;
  }
  const count = short(Object.keys(files).length);
  const end = [
    ...long(0x06054b50),
    ...zeros(4),
    ...count,
    ...count,
    ...long(index.length),
    ...long(offset),
    ...zeros(2),
  ];
  return new Blob([...entries, new Uint8Array(index), new Uint8Array(end)]);
}
