import type { TypeJson } from './shape.ts';

/** How a logical type looks to a handler. */
export interface Conversion {
  readonly typeScript: 'Date' | 'string';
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

/** As Avro asks, a logical type that is unknown or malformed leaves its underlying type as it is. */
export function conversionFor({
  type,
  logicalType,
  precision = 0,
  scale = 0,
  size,
}: TypeJson): Conversion | undefined {
  switch (`${logicalType} ${type}`) {
    case 'timestamp-millis long':
      return timestamp(1, 'a valid Date');
    case 'timestamp-micros long':
      return timestamp(1000, 'a Date between the years 1685 and 2254');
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

function timestamp(perMillisecond: number, expected: string): Conversion {
  return {
    typeScript: 'Date',
    expected,
    toAvro(value) {
      const ticks = value instanceof Date ? value.getTime() * perMillisecond : undefined;
      return Number.isSafeInteger(ticks) ? ticks : undefined;
    },
    fromAvro: (ticks: number) => dateAt(Math.floor(ticks / perMillisecond)),
  };
}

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
