"""The marketplace's warehouse, in Python. With an order's id as its argument, it scans that order's parcel."""

import sys
import uuid

from commands import Command, Refusal, Server, db

db.executescript("""
    create table if not exists stock (seller_id text, sku text, available integer, primary key (seller_id, sku));
    create table if not exists labels (tracking text primary key, order_id text, voided integer default 0);
""")


def reserve(_order_id: str, wanted: dict) -> dict:
    take = """update stock set available = available - :quantity
        where seller_id = :sellerId and sku = :sku and available >= :quantity"""
    for line in wanted["lines"]:
        if db.execute(take, line).rowcount == 0:
            raise Refusal(f"{line['sellerId']} has too little of {line['sku']}.")
    return wanted


def release(_order_id: str, reserved: dict) -> None:
    put_back = "update stock set available = available + :quantity where seller_id = :sellerId and sku = :sku"
    db.executemany(put_back, reserved["lines"])


def buy_label(order_id: str, _wanted: dict) -> dict:
    tracking = str(uuid.uuid4())
    db.execute("insert into labels values (?, ?, 0)", [tracking, order_id])
    return {"tracking": tracking}


def void_label(_order_id: str, label: dict) -> None:
    db.execute("update labels set voided = 1 where tracking = :tracking", label)


def wait_for_packer(_order_id: str, _parcel: dict) -> None:
    return None


stock = Command("reserve-stock", "stock.requested", "stock.reserved", reserve, refuses="stock.refused", undo=release)
label = Command("buy-label", "label.requested", "label.bought", buy_label, undo=void_label)
parcel = Command("ship-parcel", "parcel.requested", "parcel.shipped", wait_for_packer, phase="pivot")
server = Server("warehouse-python", "checkout", [stock, label, parcel])

if __name__ == "__main__":
    if len(sys.argv) > 1:
        print("Shipped." if server.resolve(parcel, sys.argv[1], "parcel", lambda data: data) else "It is not waiting.")
    else:
        print("Serving the warehouse's commands.", flush=True)
        server.serve()
