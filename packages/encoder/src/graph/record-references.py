"""Writes references.json from the makers' own code. Needs `pip install sentence-transformers`.

Usage: python record-references.py [the model's repository or a copy of it]
"""

import base64
import json
import pathlib
import sys

import torch
from sentence_transformers import SentenceTransformer

REPOSITORY = "ibm-granite/granite-embedding-97m-multilingual-r2"
REVISION = "d0638e6c9b1f30388df3fd3187951b547c422883"

TEXTS = [
    "Turn this PDF into a slide deck",
    "Warum schlägt mein Test fehl?",
    "この契約書を要約して、リスクを教えてください。",
    "Почему падает сборка? 🙈 لماذا يفشل البناء",
    "it's 12345 ms SLOWER, I'LL check\r\n\tgetHTTPResponse(x);  "
    "// https://example.com/a?b=1\u00a0\u0085 ",
    "",
    " ".join(f"In week {week} the release slipped, since the tests failed." for week in range(30)),
]

source = sys.argv[1] if len(sys.argv) > 1 else REPOSITORY
model = SentenceTransformer(source, revision=REVISION, model_kwargs={"dtype": torch.float32})
model.max_seq_length = 128

references = [
    {
        "text": text,
        "tokens": " ".join(
            map(str, model.tokenizer(text, truncation=True, max_length=128).input_ids)
        ),
        "vector": base64.b64encode(model.encode(text).astype("<f4").tobytes()).decode(),
    }
    for text in TEXTS
]
target = pathlib.Path(__file__).parent.parent / "model" / "references.json"
target.write_text(json.dumps(references, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
