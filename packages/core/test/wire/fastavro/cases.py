"""Prints random schemas and values as JSON lines, each with the bytes that fastavro writes for it.

Usage: cases.py SEED COUNT
"""

import base64
import datetime
import decimal
import io
import itertools
import json
import random
import struct
import sys
import uuid

import fastavro

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
WORDS = ["", "A", "B", "Orléans", "注文", "😀", "a\0b", "2030-01-31", "1.50", "constructor", "$type"]
decimal.getcontext().prec = 100
rng = random.Random(int(sys.argv[1]))
numbers = itertools.count()

# A type is its schema, and a function that gives a value for fastavro with the JSON that a handler should see.


def same(value):
    return value, value


def whole(bits):
    edge = 2 ** (bits - 1)
    return rng.choice([0, 1, -1, edge - 1, -edge, rng.randrange(-edge, edge) >> rng.randrange(bits)])


def long():
    value = whole(rng.choice([32, 53, 53, 53, 53, 64]))
    return value, str(value)


def real(code):
    value = rng.choice([0.0, 1.0, 0.1, float("inf"), rng.uniform(-1e9, 1e9)])
    value = struct.unpack(code, struct.pack(code, value))[0]
    return value, "Infinity" if value == float("inf") else value


def raw(size):
    value = rng.randbytes(size)
    return value, base64.b64encode(value).decode()


def moment(microseconds):
    value = EPOCH + datetime.timedelta(microseconds=rng.randrange(-(6 * 10**16), 25 * 10**16) // microseconds * microseconds)
    return value, value.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def day():
    value = datetime.date.fromordinal(rng.randint(1, datetime.date.max.toordinal()))
    return value, value.isoformat()


def money(schema):
    precision = rng.randint(1, 30)
    scale = rng.randint(0, precision)

    def value():
        units = rng.randrange(1 - 10**precision, 10**precision)
        # fastavro gives a negative power of two a byte more than it needs, and bytes are what is compared.
        units = abs(units) if bin(units).count("1") == 1 else units
        amount = decimal.Decimal(units).scaleb(-scale)
        return amount, f"{amount:f}"

    return {**schema, "logicalType": "decimal", "precision": precision, "scale": scale}, value


def name():
    return f"{rng.choice(['a', 'a.b'])}.T{next(numbers)}"


def logical(kind, logical_type):
    return {"type": kind, "logicalType": logical_type}


def enum():
    symbols = rng.sample(["A", "B", "C"], rng.randint(1, 3))
    return {"type": "enum", "name": name(), "symbols": symbols}, lambda: same(rng.choice(symbols))


def fixed():
    size = rng.randint(0, 2)
    return {"type": "fixed", "name": name(), "size": size}, lambda: raw(size)


LEAVES = [
    lambda: ("null", lambda: same(None)),
    lambda: ("boolean", lambda: same(rng.random() < 0.5)),
    lambda: ("int", lambda: same(whole(32))),
    lambda: ("long", long),
    lambda: ("float", lambda: real("f")),
    lambda: ("double", lambda: real("d")),
    lambda: ("string", lambda: same(rng.choice(WORDS))),
    lambda: ("bytes", lambda: raw(rng.randint(0, 2))),
    lambda: (logical("long", "timestamp-millis"), lambda: moment(1000)),
    lambda: (logical("long", "timestamp-micros"), lambda: moment(1)),
    lambda: (logical("long", "timestamp-nanos"), long),
    lambda: (logical("int", "date"), day),
    lambda: (logical("string", "uuid"), lambda: same(str(uuid.UUID(int=rng.getrandbits(128))))),
    lambda: money({"type": "bytes"}),
    lambda: money({"type": "fixed", "name": name(), "size": 13}),
    enum,
    fixed,
]


def record(depth, known):
    # Few names, so that the records of a union often look alike.
    fields = {field: any_type(depth + 1, known) for field in rng.sample("xyz", rng.choice([0, 1, 1, 2, 3]))}

    def value():
        pairs = {field: make() for field, (_, make) in fields.items()}
        return {k: v[0] for k, v in pairs.items()}, {k: v[1] for k, v in pairs.items()}

    return {"type": "record", "name": name(), "fields": [{"name": k, "type": v[0]} for k, v in fields.items()]}, value


def array(depth, known):
    schema, make = any_type(depth + 1, known)

    def value():
        pairs = [make() for _ in range(rng.randint(0, 3))]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    return {"type": "array", "items": schema}, value


def mapping(depth, known):
    schema, make = any_type(depth + 1, known)

    def value():
        pairs = {key: make() for key in rng.sample(["x", "y", *WORDS], rng.randint(0, 2))}
        return {k: v[0] for k, v in pairs.items()}, {k: v[1] for k, v in pairs.items()}

    return {"type": "map", "values": schema}, value


def union(depth, known):
    branches = {}
    for _ in range(rng.randint(1, 6)):
        inner = list(known)
        schema, make = any_type(depth + 1, inner, (record, record, array, mapping))
        label = schema if isinstance(schema, str) else schema.get("name", schema["type"])
        if label not in branches:
            branches[label] = schema, make
            known[:] = inner

    def value():
        label = rng.choice(list(branches))
        written, seen = branches[label][1]()
        return (label, written), seen

    return [schema for schema, _ in branches.values()], value


def any_type(depth, known, containers=(record, array, mapping, union, union, union)):
    if known and rng.random() < 0.1:
        return rng.choice(known)
    is_leaf = depth > 3 or rng.random() < 0.2 * depth
    schema, make = rng.choice(LEAVES)() if is_leaf else rng.choice(containers)(depth, known)
    if isinstance(schema, dict) and "name" in schema:
        known.append((schema["name"], make))
    return schema, make


for _ in range(int(sys.argv[2])):
    top, make_top = record(0, [])
    for _ in range(3):
        datum, expected = make_top()
        body = io.BytesIO()
        fastavro.schemaless_writer(body, fastavro.parse_schema(top), datum)
        print(json.dumps({"schema": top, "body": body.getvalue().hex(), "expected": expected}))
