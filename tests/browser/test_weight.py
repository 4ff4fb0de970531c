"""How the play page loads. Its weight is a benchmark."""

from tests.browser.conftest import PHONE
from tests.helpers import start


def test_every_module_is_asked_for_at_once_and_not_import_by_import(visit, member):
    start(member)
    page = visit("/play/classic/", member, **PHONE)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    named = page.evaluate(
        "[...document.querySelectorAll('script[src], [rel=modulepreload]')].map((e) => e.src ?? e.href)"
    )
    assert {url for url in loaded if url.endswith(".js") and not url.endswith("/service-worker.js")} == set(named)
