const POLYNOMIAL = 0x82f63b78;

/** Four tables of 256, so that the loop takes four bytes a turn. */
const TABLE = new Int32Array(1024);
const at = (index: number): number => TABLE[index] ?? 0;

for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ POLYNOMIAL : crc >>> 1;
  TABLE[byte] = crc;
}
for (let index = 256; index < 1024; index++)
  TABLE[index] = (at(index - 256) >>> 8) ^ at(at(index - 256) & 0xff);

/** The checksum of a record batch, as a signed integer. */
export function crc32c(bytes: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let position = 0;
  for (const last = bytes.length - 4; position <= last; position += 4) {
    crc ^= view.getInt32(position, true);
    crc =
      at(768 + (crc & 0xff)) ^
      at(512 + ((crc >>> 8) & 0xff)) ^
      at(256 + ((crc >>> 16) & 0xff)) ^
      at(crc >>> 24);
  }
  for (; position < bytes.length; position++) crc = (crc >>> 8) ^ at((crc ^ view.getUint8(position)) & 0xff);
  return ~crc;
}
