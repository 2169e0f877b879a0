"""semantic-router with Skillplane's model. Answers each JSON line on stdin with one on stdout."""

import json
import sys
import time
from typing import Any

import torch
from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder
from sentence_transformers import SentenceTransformer

repository, revision = sys.argv[1:]
# In float32, since the model's own bfloat16 is slower on most processors.
model = SentenceTransformer(
    repository, revision=revision, device="cpu", model_kwargs={"dtype": torch.float32}
)
model.max_seq_length = 128


class Encoder(DenseEncoder):
    """As its LocalEncoder, but at the pinned revision, and able to take routes' given vectors."""

    name: str = repository
    given: Any = None

    def __call__(self, docs):
        if self.given:
            return [self.given[doc] for doc in docs]
        return model.encode(docs, normalize_embeddings=True).tolist()


def build(routes):
    given = {route["text"]: route["vector"] for route in routes if "vector" in route}
    encoder = Encoder(given=given)
    built = IndexedRouter(encoder, [Route(name=r["name"], utterances=[r["text"]]) for r in routes])
    encoder.given = None
    return built


for line in sys.stdin:
    request = json.loads(line)
    if "routes" in request:
        router = build(request["routes"])
        reply = {}
    else:
        start = time.perf_counter()
        choice = router(request["message"])
        ms = (time.perf_counter() - start) * 1000
        reply = {"name": choice.name, "confidence": float(choice.confidence), "ms": ms}
    print(json.dumps(reply), flush=True)
