const SEED = 0x9747b28c;
const MIX = 0x5bd1e995;

/** The partition that Java's producer chooses for a key. */
export function partitionForKey(key: string | Buffer, partitions: number): number {
  return (murmur2(typeof key === 'string' ? Buffer.from(key) : key) & 0x7fffffff) % partitions;
}

/** In 32-bit arithmetic; kafkajs's own goes through BigInt, and grows with the square of the key. */
function murmur2(bytes: Buffer): number {
  const tail = bytes.length % 4;
  const whole = bytes.length - tail;
  let hash = SEED ^ bytes.length;
  for (let position = 0; position < whole; position += 4) {
    const word = Math.imul(bytes.readInt32LE(position), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (tail > 0) hash = Math.imul(hash ^ bytes.readUIntLE(whole, tail), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return hash ^ (hash >>> 15);
}
