"""Timing things against each other in one run."""

import time
from io import BytesIO
from statistics import median
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.test import Client

CSRF = "a" * 32


def medians(jobs, rounds):
    """Median milliseconds for each job. They take turns, so that a noisy moment hits them all alike.

    A job prepares a round and returns the function to time.
    """
    times = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, prepare in jobs.items():
            timed = prepare()
            began = time.perf_counter()
            timed()
            times[name].append(1000 * (time.perf_counter() - began))
    return {name: median(taken[rounds // 10 :]) for name, taken in times.items()}


class Browser:
    """Calls the whole middleware stack as a server would, without the test client's own overhead."""

    def __init__(self, player):
        client, self.handler = Client(), WSGIHandler()
        if player.user:
            client.force_login(player.user)
        else:
            session = client.session
            session["guest"] = player.pk
            session.save()
        self.cookie = f"sessionid={client.session.session_key}; csrftoken={CSRF}"

    def request(self, url, form=None, htmx=False):
        path, _, query = url.partition("?")
        body = urlencode(form or {}).encode()
        environ = {
            "REQUEST_METHOD": "POST" if form else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": "localhost",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": self.cookie,
            "HTTP_X_CSRFTOKEN": CSRF,
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
            **({"HTTP_HX_REQUEST": "true"} if htmx else {}),
        }
        response = self.handler(environ, lambda *arguments: None)
        response.close()
        assert response.status_code == 200, response
