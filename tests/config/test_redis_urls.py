"""The queue reaches the same Redis as the cache, and trusts no more."""

import subprocess
from urllib.parse import unquote

import pytest
import redis
from django.conf import settings
from kombu import Connection
from kombu.exceptions import OperationalError

from config.environment import broker_url, redis_url
from server.backends.caches import RedisCache
from tests.services import free_port, listening


@pytest.fixture(scope="module")
def server():
    """It has a socket, and a TLS port with a certificate for localhost that it signed itself."""
    (folder := settings.SCRATCH / "tls-redis").mkdir()
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    sign = f"openssl req -x509 {key} -out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(sign.split(), cwd=folder, check=True, capture_output=True)
    port = free_port()
    tls = f"--tls-port {port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no"
    with listening(f"redis-server --port 0 --bind 127.0.0.1 --unixsocket {folder}/socket {tls}".split(), folder):
        yield {"port": port, "folder": folder}


def queue_a_message(url):
    with Connection(broker_url(redis_url(url))) as connection:
        connection.ensure_connection(max_retries=0)
        connection.SimpleQueue("default").put("a message")


@pytest.mark.parametrize(
    "url", ["rediss://localhost:{port}/0", "rediss://127.0.0.1:{port}/0?ssl_ca_certs={folder}/cert.pem"]
)
def test_a_certificate_that_is_self_signed_or_for_another_name_is_refused(server, url):
    with pytest.raises(OperationalError, match="certificate verify failed"):
        queue_a_message(url.format(**server))


@pytest.mark.parametrize(
    ("url", "number"),
    [
        ("unix://{folder}/socket?db=3", 3),
        ("rediss://localhost:{port}/4?ssl_ca_certs={folder}/cert.pem", 4),
        ("rediss://localhost:{port}?db=5&ssl_ca_certs={folder}/cert.pem", 5),
    ],
)
def test_the_queue_is_in_the_database_that_the_cache_is_in(server, url, number):
    queue_a_message(url.format(**server))
    with redis.from_url(url.format(**server)) as as_the_cache:
        assert (as_the_cache.llen("default"), int(as_the_cache.client_info()["db"])) == (1, number)


@pytest.fixture(params=["a,b", "a;b", "a%2Cb"])
def url_with_password(request, server):
    with redis.from_url(f"unix://{server['folder']}/socket") as admin:
        admin.acl_setuser("ada", True, passwords=[f"+{unquote(request.param)}"], categories=["+@all"], keys=["*"])
    return f"unix://ada:{request.param}@{server['folder']}/socket?db=6"


def test_the_cache_takes_a_password_with_a_comma_or_a_semicolon(url_with_password):
    cache = RedisCache(redis_url(url_with_password))
    cache.set("count", 1)
    assert cache.incr("count") == 2


def test_the_queue_takes_a_password_with_a_comma_or_a_semicolon(url_with_password):
    queue_a_message(url_with_password)
    with redis.from_url(url_with_password) as as_the_cache:
        assert as_the_cache.lpop("default")
