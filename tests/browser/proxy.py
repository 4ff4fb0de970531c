"""A proxy in front of a site. Playwright's routing and throttling do not reach what a service worker fetches."""

import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Proxy(ThreadingHTTPServer):
    """Use it in a `with`, and set its attributes at any time."""

    request_queue_size = 128

    def __init__(self, site_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site = urlsplit(site_url)
        self.url = f"http://{self.site.hostname}:{self.server_port}"
        self.delay = 0  # Seconds, for every answer.
        self.down = False  # Close every connection unanswered.
        self.held = {}  # A path, and the event that its requests wait for.
        self.instead = {}  # A path, or "*" for any, and its (status, content type, text).

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.down = True
        for event in self.held.values():
            event.set()
        self.shutdown()
        self.server_close()

    def hold(self, path):
        """Leave requests for this path unanswered until the event returned is set."""
        return self.held.setdefault(path, threading.Event())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        proxy, path = self.server, urlsplit(self.path).path
        if event := proxy.held.get(path):
            event.wait()
        if proxy.down:
            return
        with suppress(ConnectionError):
            status, headers, body = self.answer(path)
            time.sleep(proxy.delay)
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in {"connection", "transfer-encoding"}:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def answer(self, path):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if other := self.server.instead.get(path) or self.server.instead.get("*"):
            status, content_type, text = other
            return status, [("Content-Type", f"{content_type}; charset=utf-8")], text.encode()
        with closing(HTTPConnection(self.server.site.netloc)) as connection:
            connection.request(self.command, self.path, sent or None, dict(self.headers))
            answer = connection.getresponse()
            return answer.status, answer.getheaders(), answer.read()
