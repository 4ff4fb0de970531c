import pytest

from config.environment import email_url


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://mail.example", 25, []),
        ("smtps://mail.example", 465, ["SSL"]),
        ("smtps://mail.example:465", 465, ["SSL"]),
        ("smtps://mail.example:2465", 2465, ["SSL"]),
        ("smtps://mail.example:587", 587, ["TLS"]),
        ("smtp+ssl://mail.example", 465, ["SSL"]),
        ("smtp+tls://mail.example", 587, ["TLS"]),
        ("smtp+tls://mail.example:2525", 2525, ["TLS"]),
        ("smtp+tls://mail.example:465", 465, ["SSL"]),
    ],
)
def test_an_email_url_gives_the_port_and_its_encryption(url, port, encryption):
    mail = email_url(url)
    assert mail["EMAIL_PORT"] == port
    assert [kind for kind in ("SSL", "TLS") if mail.get(f"EMAIL_USE_{kind}")] == encryption


@pytest.mark.parametrize("url", ["smtp://", "smtp://mail.example:0", "smtp://mail.example:port"])
def test_an_smtp_url_needs_a_host_and_a_real_port(url):
    with pytest.raises(ValueError):
        email_url(url)
