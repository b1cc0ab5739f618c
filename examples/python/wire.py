"""Quadrille's wire format, on Confluent's client and Avro serializer."""

import os
import uuid
from datetime import datetime, timezone
from functools import cache

from confluent_kafka import Consumer, KafkaException, Message, Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

PREFIX = os.environ.get("TOPIC_PREFIX", "")
BROKERS = {"bootstrap.servers": os.environ["KAFKA_BROKERS"]}
COPIED = ("ce_flow", "ce_flowversion", "ce_sagastart", "ce_ask", "traceparent", "tracestate")

registry = SchemaRegistryClient({"url": os.environ["SCHEMA_REGISTRY_URL"]})
deserialize = AvroDeserializer(registry)
producer = Producer({**BROKERS, "partitioner": "murmur2_random", "acks": "all", "enable.idempotence": True})


def subscribe(name: str, events: list[str]) -> Consumer:
    settings = {"group.id": PREFIX + name, "auto.offset.reset": "earliest", "enable.auto.commit": False}
    consumer = Consumer({**BROKERS, **settings})
    consumer.subscribe([PREFIX + event for event in events])
    return consumer


def event_of(record: Message) -> str:
    return record.topic().removeprefix(PREFIX)


def headers_of(record: Message) -> dict[str, str]:
    return {name: value.decode() for name, value in record.headers() or [] if value is not None}


def data_of(record: Message) -> dict:
    return deserialize(record.value(), SerializationContext(record.topic(), MessageField.VALUE))


def answer_headers(source: str, event: str, cause: dict[str, str], reason: str | None) -> dict[str, str]:
    headers = {
        "content-type": "application/avro",
        "ce_specversion": "1.0",
        "ce_id": str(uuid.uuid4()),
        "ce_type": event,
        "ce_source": source,
        "ce_time": datetime.now(timezone.utc).isoformat(timespec="milliseconds"),
        "ce_causationid": cause.get("ce_id"),
        "ce_reason": reason,
        **{name: cause.get(name) for name in COPIED},
    }
    return {name: value for name, value in headers.items() if value is not None}


@cache
def serializer_for(topic: str) -> AvroSerializer:
    schema = registry.get_latest_version(f"{topic}-value").schema
    return AvroSerializer(registry, schema, conf={"auto.register.schemas": False})


def send(event: str, key: str, data: dict, headers: dict[str, str]) -> None:
    """Returns once Kafka has acknowledged the event."""
    topic = PREFIX + event
    value = serializer_for(topic)(data, SerializationContext(topic, MessageField.VALUE))
    errors = []
    producer.produce(topic, value, key, headers=headers, on_delivery=lambda error, _: errors.append(error))
    producer.flush()
    if errors[0]:
        raise KafkaException(errors[0])
