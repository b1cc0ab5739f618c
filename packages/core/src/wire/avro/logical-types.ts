import { z } from 'zod';

/** How a logical type looks to a handler. */
export interface Conversion {
  readonly typeScript: 'Date' | 'string' | 'bigint';
  /** Completes "must be …". */
  readonly expected: string;
  /** Undefined for a value that the type cannot hold exactly. */
  toAvro(value: unknown): unknown;
  /** Throws a `RangeError` for a value outside the type's range. */
  fromAvro(value: unknown): unknown;
}

const DAY = 86_400_000;
const MAX_PRECISION = 1000;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DECIMAL = /^(-?\d+)(?:\.(\d+))?$/;

// Kafka Connect and Debezium name a unit in "connect.name", often with no logical type beside it.
const CONNECT_TYPE = /^(?:org\.apache\.kafka\.connect\.data|io\.debezium\.time)\.(\w+)$/;
const CONNECT_UNITS = new Map([
  ['Date', 'date'],
  ['Time', 'time-millis'],
  ['MicroTime', 'time-micros'],
  ['Timestamp', 'timestamp-millis'],
  ['MicroTimestamp', 'timestamp-micros'],
  ['NanoTimestamp', 'timestamp-nanos'],
]);

const text = z.string().optional().catch(undefined);
const annotations = z.object({
  type: z.string(),
  logicalType: text,
  precision: z.number().catch(0),
  scale: z.number().default(0).catch(NaN),
  size: z.number().optional().catch(undefined),
  'connect.name': text,
  'connect.parameters': z.record(z.string(), text).catch({}),
});
type Annotations = z.infer<typeof annotations>;

export type Longs = 'number' | 'bigint' | 'as-needed';

/** What a type's attributes say about its values. */
export function meaningOf(
  json: object,
  longs: Longs,
): { logicalType?: string; unit?: string; conversion?: Conversion } {
  const given = annotations.parse(json);
  const logicalType =
    given.logicalType === 'decimal' ? `decimal(${given.precision},${given.scale})` : given.logicalType;
  // A Date holds all of a time in milliseconds, and a number holds no time of this age in nanoseconds.
  const isWide =
    longs === 'bigint' ? logicalType !== 'timestamp-millis' : logicalType?.endsWith('timestamp-nanos');
  const isLong = given.type === 'long';
  const conversion =
    isLong && isWide
      ? bigint
      : (conversionFor(given) ?? (isLong && longs === 'as-needed' ? asRead : undefined));
  return { logicalType, unit: logicalType ?? connectUnit(given), conversion };
}

function connectUnit({
  'connect.name': name = '',
  'connect.parameters': parameters,
}: Annotations): string | undefined {
  const [, type] = CONNECT_TYPE.exec(name) ?? [];
  if (type !== 'Decimal') return type && (CONNECT_UNITS.get(type) ?? name);
  return `decimal(${parameters['connect.decimal.precision'] ?? 64},${parameters.scale ?? 0})`;
}

/** As Avro asks, a logical type that is unknown or malformed leaves its underlying type as it is. */
function conversionFor({ type, logicalType, precision, scale, size }: Annotations): Conversion | undefined {
  switch (`${logicalType} ${type}`) {
    case 'timestamp-millis long':
      return timestampMillis;
    case 'timestamp-micros long':
      return timestampMicros;
    case 'date int':
      return date;
    case 'uuid string':
      return uuid;
    case 'decimal bytes':
    case 'decimal fixed': {
      const isWhole = Number.isInteger(precision) && Number.isInteger(scale);
      const isValid = isWhole && scale >= 0 && precision >= Math.max(scale, 1) && precision <= MAX_PRECISION;
      return isValid ? decimal(precision, scale, type === 'fixed' ? size : undefined) : undefined;
    }
    default:
      return undefined;
  }
}

const bigint: Conversion = {
  typeScript: 'bigint',
  expected: 'a bigint of 64 bits',
  toAvro: (value) => (typeof value === 'bigint' && BigInt.asIntN(64, value) === value ? value : undefined),
  fromAvro: (value: number | bigint) => BigInt(value),
};

const asRead: Conversion = { ...bigint, fromAvro: (value) => value };

/** What a Date could not hold of the time that it was read from, so that passing it on changes nothing. */
const microseconds = new WeakMap<Date, { readonly of: number; readonly rest: number }>();

const timestampMillis: Conversion = {
  typeScript: 'Date',
  expected: 'a valid Date',
  toAvro: (value) => (value instanceof Date && !Number.isNaN(value.getTime()) ? value.getTime() : undefined),
  fromAvro: (milliseconds: number | bigint) => dateAt(Number(milliseconds)),
};

const timestampMicros: Conversion = {
  ...timestampMillis,
  toAvro(value) {
    if (!(value instanceof Date) || Number.isNaN(value.getTime())) return undefined;
    const read = microseconds.get(value);
    return BigInt(value.getTime()) * 1000n + BigInt(read?.of === value.getTime() ? read.rest : 0);
  },
  fromAvro(ticks: number | bigint) {
    const rest = ((BigInt(ticks) % 1000n) + 1000n) % 1000n;
    const value = dateAt(Number((BigInt(ticks) - rest) / 1000n));
    if (rest) microseconds.set(value, { of: value.getTime(), rest: Number(rest) });
    return value;
  },
};

// A string, since a Date at midnight falls on another day in half of the world.
const date: Conversion = {
  typeScript: 'string',
  expected: 'a date such as "2030-01-31"',
  toAvro(value) {
    const days = typeof value === 'string' ? Date.parse(`${value}T00:00Z`) / DAY : NaN;
    return Number.isInteger(days) && date.fromAvro(days) === value ? days : undefined;
  },
  fromAvro: (days: number) =>
    dateAt(days * DAY)
      .toISOString()
      .split('T')[0],
};

const uuid: Conversion = {
  typeScript: 'string',
  expected: 'a UUID',
  toAvro: (value) => (typeof value === 'string' && UUID.test(value) ? value : undefined),
  fromAvro: (value) => value,
};

function decimal(precision: number, scale: number, fixedSize: number | undefined): Conversion {
  const bound = 10n ** BigInt(precision);
  return {
    typeScript: 'string',
    expected: `a decimal in a string, with up to ${precision - scale} digits before the point and ${scale} after`,
    toAvro(value) {
      const [, whole, fraction = ''] = (typeof value === 'string' && DECIMAL.exec(value)) || [];
      if (whole === undefined || /[^0]/.test(fraction.slice(scale))) return undefined;
      const units = BigInt(whole + fraction.slice(0, scale).padEnd(scale, '0'));
      const needed = Math.floor((units < 0n ? ~units : units).toString(2).length / 8) + 1;
      const size = fixedSize ?? needed;
      if (units >= bound || units <= -bound || needed > size) return undefined;
      const digits = BigInt.asUintN(size * 8, units).toString(16);
      return Buffer.from(digits.padStart(size * 2, '0'), 'hex');
    },
    fromAvro(bytes: Buffer) {
      const units = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
      if (units >= bound || units <= -bound)
        throw new RangeError(`a decimal has more than ${precision} digits`);
      const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
      return (
        (units < 0n ? '-' : '') + (scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits)
      );
    },
  };
}

function dateAt(milliseconds: number): Date {
  const value = new Date(milliseconds);
  if (Number.isNaN(value.getTime())) throw new RangeError('a date is outside the range of a JavaScript Date');
  return value;
}
