import logging

import pytest

from config.logs import HideSecrets


@pytest.fixture
def logger(caplog):
    caplog.handler.addFilter(hider := HideSecrets())
    yield logging.getLogger("twofold.test")
    caplog.handler.removeFilter(hider)


@pytest.mark.parametrize(
    "line",
    [
        "Cannot connect to redis://:{}@redis:6379/0",
        "Cannot connect to postgres://ada:{}@postgres/twofold",
        "Forbidden: /accounts/password/reset/key/{}/",
        "Not Found: /accounts/confirm-email/{}/",
        "Not Found: /shared/{}/picture.png",
        "Not Found: /clubs/join/{}/",
        "Not Found: /api/v1/challenges/{}/play/",
        "Forbidden: /accounts/signup/?next=%2Fclubs%2Fjoin%2F{}",
    ],
)
def test_a_secret_is_masked_in_a_message_and_in_its_traceback(logger, caplog, line):
    logger.error("%s", secret := line.format("hunter2"), exc_info=ValueError(secret))
    assert caplog.text.count(line.format("***")) == 2
    assert "hunter2" not in caplog.text
