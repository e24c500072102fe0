"""A mail server and a Discord on loopback. Import the fixtures `smtp` and `discord` to use them."""

import json
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from aiosmtpd.controller import Controller

HOOK_PATH = "/api/webhooks/1/hush"


class Mailbox:
    def __init__(self):
        self.mail = []
        self.raw = []
        self.refusals = []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.raw.append(envelope.content)
        self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.asked.append((self.headers["Host"], self.path))
        status, headers, body = self.server.replies.pop(0) if self.server.replies else (200, {}, "")
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@contextmanager
def webhook_server(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Webhook) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.posts, server.asked, server.replies = [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}{HOOK_PATH}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def discord(settings):
    settings.REALM_ALLOW_PRIVATE_WEBHOOKS = True
    with webhook_server() as server:
        yield server


@pytest.fixture
def smtp(settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port, server_hostname="mock")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", port, False
    yield server.handler
    server.stop()
