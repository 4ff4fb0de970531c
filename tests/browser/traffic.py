"""What a page has asked for."""


def asked_for(page):
    """A list that gains the address of each request from now on."""
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    return addresses


def unanswered(page):
    """A set of the requests from now on that have neither ended nor failed."""
    waiting = set()
    page.on("request", lambda request: waiting.add(request))
    for end in ("requestfinished", "requestfailed"):
        page.on(end, lambda request: waiting.discard(request))
    return waiting


def next_frame(page):
    """Let the page finish what it has begun, and let its events reach the test."""
    page.evaluate("() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
