import os
import uuid
from base64 import b64encode

import httpx

# test-e2e/python/client.test.ts starts the servers, and sets these.
URL = os.environ["TEST_URL"]
NATS_URL = os.environ["TEST_NATS_URL"]
OWNER_TOKEN = os.environ["TEST_OWNER_TOKEN"]

http = httpx.Client(base_url=f"{URL}/api/v1", timeout=60)


class Tenant:
    """A new tenant with a runtime's token, and an admin's plain REST calls to check the results."""

    def __init__(self):
        self.name = f"t-{uuid.uuid4().hex[:8]}"
        self._admin_token = self.token_for("admin")
        self.token = self.token_for("runtime")

    def token_for(self, scope):
        body = {"scope": scope, "tenant": self.name}
        return call(OWNER_TOKEN, "POST", "/tokens", json=body)["token"]

    def get(self, path, **query):
        return call(self._admin_token, "GET", path, params=query)

    def send(self, method, path, body):
        return call(self._admin_token, method, path, json=body)

    def create(self, *skills):
        for skill in skills:
            self._write("POST", "/skills", skill)

    def import_skill(self, files):
        encoded = [{"path": path, "data": b64encode(data).decode()} for path, data in files.items()]
        self._write("POST", "/imports", {"skills": [{"files": encoded}]})

    def set_agent(self, name, *bindings):
        self._write("PUT", f"/agents/{name}", {"bindings": bindings})

    def _write(self, method, path, body):
        self.send(method, path, body)
        # This read waits for the write, so that any client then sees it.
        self.send("POST", "/select", {"message": "", "trial": True})

    def executions(self, **filters):
        return self.get("/executions", **filters)["executions"]

    def payloads(self, execution_id):
        payloads = self.get(f"/executions/{execution_id}/payloads")
        return payloads["start"] | payloads["finish"]

    def selections(self, session):
        return self.get(f"/sessions/{session}/selections")["selections"]

    def carried(self, session):
        return self.get(f"/sessions/{session}")["carried"]

    def sessions(self):
        return [each["session"] for each in self.get("/sessions")["sessions"]]


def call(token, method, path, **options):
    response = http.request(method, path, headers={"authorization": f"Bearer {token}"}, **options)
    assert response.is_success, response.text
    return response.json()
