"""Serves a plan's commands, with SQLite for its database. It knows nothing of any one business."""

import json
import os
import signal
import sqlite3
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import wire

db = sqlite3.connect(os.environ.get("DATABASE_FILE", "commands.sqlite"))
db.executescript("""
    create table if not exists asks (
        saga_id text, ask text, state text, data text, cause text, primary key (saga_id, ask));
    create table if not exists outbox (id integer primary key, event text, saga_id text, data text, headers text);
""")


class Refusal(Exception):
    """A business no. Its text is the reason."""


@dataclass(frozen=True)
class Command:
    name: str
    asks: str
    succeeds: str
    run: Callable[[str, dict], dict | None]
    """Returns the success's data, or None to wait for `resolve`."""
    refuses: str | None = None
    undo: Callable[[str, dict], None] | None = None
    """None if the work leaves nothing behind."""
    phase: Literal["pivot", "after-pivot"] | None = None

    @property
    def is_pivot(self) -> bool:
        return self.phase == "pivot"

    @property
    def requests(self) -> list[str]:
        return [self.asks] if self.phase == "after-pivot" else [self.asks, self.recall]

    @property
    def recall(self) -> str:
        return f"{self.name}.halt" if self.is_pivot else f"{self.name}.undo"

    @property
    def recalled(self) -> str:
        return f"{self.name}.halted" if self.is_pivot else f"{self.name}.undone"


@dataclass(frozen=True)
class Server:
    name: str
    flow: str
    commands: list[Command]

    def resolve(self, command: Command, saga_id: str, ask: str, decide: Callable[[dict], dict]) -> bool:
        """Makes a waiting ask succeed. False if it is not waiting, as after a halt."""
        with db:
            state, data, cause = self._lock(saga_id, ask)
            if state == "waiting":
                self._store_and_answer(command, saga_id, cause, "done", decide(data))
        return state == "waiting"

    def serve(self) -> None:
        """A fault ends the process before the offset is committed, so the next start tries that record again."""
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        by_event = {event: each for each in self.commands for event in each.requests}
        consumer = wire.subscribe(self.name, list(by_event))
        try:
            while True:
                send_outbox()
                record = consumer.poll(0.1)
                if record is None:
                    continue
                if record.error():
                    print(record.error(), file=sys.stderr)
                    continue
                with db:
                    self._handle(by_event[wire.event_of(record)], record)
                consumer.commit(record)
        finally:
            consumer.close()

    def _handle(self, command: Command, record: wire.Message) -> None:
        saga_id, cause = record.key().decode(), wire.headers_of(record)
        if cause.get("ce_flow", self.flow) != self.flow:
            return
        state, data, _ = self._lock(saga_id, cause["ce_ask"])
        if wire.event_of(record) == command.asks:
            if state is None:
                state, data = run(command, saga_id, wire.data_of(record))
        elif state in (None, "waiting"):
            state = "blocked"
        elif state == "done" and not command.is_pivot:
            if command.undo:
                command.undo(saga_id, data)
            state = "undone"
        elif state == "refused" and not command.is_pivot:
            return self._emit(command.recalled, saga_id, {}, cause, cause.get("ce_reason"))
        self._store_and_answer(command, saga_id, cause, state, data)

    def _lock(self, saga_id: str, ask: str) -> tuple[str | None, dict, dict]:
        db.execute("insert or ignore into asks values (?, ?, null, '{}', '{}')", [saga_id, ask])
        select = "select state, data, cause from asks where saga_id = ? and ask = ?"
        state, data, cause = db.execute(select, [saga_id, ask]).fetchone()
        return state, json.loads(data), json.loads(cause)

    def _store_and_answer(self, command: Command, saga_id: str, cause: dict, state: str, data: dict) -> None:
        """The answer says how the ask stands, so a repeated request gets the same one."""
        row = [saga_id, cause["ce_ask"], state, json.dumps(data), json.dumps(cause)]
        db.execute("replace into asks values (?, ?, ?, ?, ?)", row)
        if state == "done":
            self._emit(command.succeeds, saga_id, data, cause, None)
        elif state == "refused":
            self._emit(command.refuses, saga_id, data, cause, data["reason"])
        elif state != "waiting":
            self._emit(command.recalled, saga_id, {}, cause, cause.get("ce_reason"))

    def _emit(self, event: str, saga_id: str, data: dict, cause: dict, reason: str | None) -> None:
        headers = wire.answer_headers(self.name, event, cause, reason)
        row = [event, saga_id, json.dumps(data), json.dumps(headers)]
        db.execute("insert into outbox values (null, ?, ?, ?, ?)", row)


def run(command: Command, saga_id: str, data: dict) -> tuple[str, dict]:
    db.execute("savepoint work")
    try:
        done = command.run(saga_id, data)
    except Refusal as refusal:
        db.execute("rollback to work")
        return "refused", {"reason": str(refusal)}
    return ("waiting", data) if done is None else ("done", done)


def send_outbox() -> None:
    for row_id, event, saga_id, data, headers in db.execute("select * from outbox order by id").fetchall():
        wire.send(event, saga_id, json.loads(data), json.loads(headers))
        with db:
            db.execute("delete from outbox where id = ?", [row_id])
