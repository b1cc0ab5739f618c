"""The shop's award-points step, in Python, with SQLite for its database."""

import json
import os
import signal
import sqlite3
import sys
import time
from datetime import datetime

import wire
from confluent_kafka import Message

NAME = "points-python"
TRIGGER, CANCELS, COMPLETES = "payment.charged", "order.cancelled", "order.completed"

db = sqlite3.connect(os.environ.get("DATABASE_FILE", "points.sqlite"))
db.executescript("""
    create table if not exists accounts (customer_id text primary key, points integer, suspended integer default 0);
    create table if not exists sagas (id text primary key, state text, done text);
    create table if not exists outbox (id integer primary key, event text, saga_id text, data text, headers text);
    create table if not exists first_start (at real);
""")
with db:
    db.execute("insert into first_start select ? where not exists (select 1 from first_start)", [time.time()])
[FIRST_START] = db.execute("select at from first_start").fetchone()


def credit(customer_id: str, points: int) -> None:
    upsert = "insert into accounts values (?, ?, 0) on conflict do update set points = points + excluded.points"
    db.execute(upsert, [customer_id, points])


def handle(record: Message) -> None:
    """Runs in one transaction. SQLite has one writer, so the saga's row needs no lock."""
    event, saga_id, cause = wire.event_of(record), record.key().decode(), wire.headers_of(record)
    if "ce_sagastart" in cause and datetime.fromisoformat(cause["ce_sagastart"]).timestamp() < FIRST_START:
        return
    state, done = db.execute("select state, done from sagas where id = ?", [saga_id]).fetchone() or (None, None)

    def store(new_state: str, data: dict | None = None) -> None:
        db.execute("replace into sagas values (?, ?, ?)", [saga_id, new_state, json.dumps(data)])

    def emit(answer: str, data: dict, reason: str | None = None) -> None:
        headers = wire.answer_headers(NAME, answer, cause, reason)
        row = [answer, saga_id, json.dumps(data), json.dumps(headers)]
        db.execute("insert into outbox values (null, ?, ?, ?, ?)", row)

    if event == TRIGGER and state in (None, "confirm-owed"):
        paid = wire.data_of(record)
        if db.execute("select 1 from accounts where customer_id = ? and suspended", [paid["customerId"]]).fetchone():
            reason = "The points account is suspended."
            store("refused")
            emit("points.failed", {"reason": reason}, reason)
        else:
            awarded = {"customerId": paid["customerId"], "points": paid["amountCents"] // 100}
            credit(awarded["customerId"], awarded["points"])
            store("confirmed" if state else "done", awarded)
            emit("points.awarded", awarded)
    elif event == CANCELS and state is None:
        store("blocked")
    elif event == CANCELS and state == "done":
        awarded = json.loads(done)
        credit(awarded["customerId"], -awarded["points"])
        store("undone")
        emit("points.revoked", awarded, cause.get("ce_reason"))
    elif event == COMPLETES and state in (None, "done"):
        store("confirmed" if state else "confirm-owed")
    elif event != TRIGGER and (event == COMPLETES) != (state in ("confirmed", "confirm-owed")):
        print(f"The flow is wrong: {event} for {saga_id!r}, which is {state}.", file=sys.stderr)


def send_outbox() -> None:
    for row_id, event, saga_id, data, headers in db.execute("select * from outbox order by id").fetchall():
        wire.send(event, saga_id, json.loads(data), json.loads(headers))
        with db:
            db.execute("delete from outbox where id = ?", [row_id])


def main() -> None:
    """A fault ends the process before the offset is committed, so the next start tries that record again."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    consumer = wire.subscribe(NAME, [TRIGGER, CANCELS, COMPLETES])
    print("Awarding points for orders placed from the first start on.", flush=True)
    try:
        while True:
            send_outbox()
            record = consumer.poll(0.5)
            if record is None:
                continue
            if record.error():
                print(record.error(), file=sys.stderr)
                continue
            with db:
                handle(record)
            consumer.commit(record)
    finally:
        consumer.close()


if __name__ == "__main__":
    main()
