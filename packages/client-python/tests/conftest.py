import os

import nats
import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from skillplane import AsyncClient, Client
from skillplane.nats import NatsTransport
from support.awaited import Awaited
from support.proxy import Proxy
from support.skills import BIKE, TEA
from support.tenant import NATS_URL, URL, Tenant

# Set before the frameworks are imported. Neither may send anything from a test.
os.environ |= {
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def tenant():
    tenant = Tenant()
    tenant.create(TEA, BIKE)
    return tenant


@pytest.fixture
def proxy():
    proxy = Proxy()
    yield proxy
    proxy.stop()


@pytest.fixture
async def connection():
    connection = await nats.connect(NATS_URL)
    yield connection
    await connection.close()


@pytest.fixture(params=["sync", "async", "nats"])
async def client(request, tenant, connection):
    """Each kind of client, straight to the server."""
    if request.param == "nats":
        transport = NatsTransport(connection, token=tenant.token, tenant=tenant.name)
        client = AsyncClient(transport=transport)
    else:
        client = http_client(request.param, URL, tenant.token)
    yield client
    await client.aclose()


@pytest.fixture(params=["sync", "async"])
async def proxied(request, tenant, proxy):
    """Each kind of HTTP client, through the proxy."""
    client = http_client(request.param, proxy.url, tenant.token)
    yield client
    await client.aclose()


def http_client(kind, url, token):
    return Awaited(Client(url, token)) if kind == "sync" else AsyncClient(url, token)


@pytest.fixture
def spans(monkeypatch):
    """The application's tracer, for one test. The global one can be set only once."""
    exporter = InMemorySpanExporter()
    provider = TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)
    return exporter
