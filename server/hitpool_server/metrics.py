"""What a process counts about itself, for Prometheus. No label holds anything that a user typed."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, namespace="hitpool", registry=REGISTRY)


ACTIONS = _counter("actions", "Actions that this process stored")
REFUSALS = _counter("refusals", "Commands and requests refused", "code")
RACES_LOST = _counter("races_lost", "Commits that were decided again because another process came first")
STORE_FAILURES = _counter(
    "store_failures", "Times that a room's work stopped because the store didn't answer"
)
LOSSES = _counter("losses", "Times that the store was found to have lost acknowledged actions")
SLOW_CLIENTS = _counter("slow_clients", "Connections cut off for not reading")
STORE_SECONDS = Histogram(
    "hitpool_store_seconds",
    "Time that the store took over a batch of requests",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2),
    registry=REGISTRY,
)
CONNECTIONS = Gauge("hitpool_connections", "Open WebSockets", registry=REGISTRY)
ROOMS = Gauge("hitpool_rooms", "Rooms in memory", registry=REGISTRY)
