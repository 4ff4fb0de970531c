"""The site's one inline script. It keeps keys and swipes until static/js/board/input.js can play them."""

from base64 import b64encode
from hashlib import sha256

EARLY_INPUT = """
window.earlyInput = [];
for (const type of ["keydown", "pointerdown", "pointermove", "pointerup", "pointercancel"])
  addEventListener(type, (event) => {
    const isArrow = event.key?.startsWith("Arrow") && !event.altKey && !event.metaKey;
    if (earlyInput?.push(event) && isArrow && event.target === document.body) event.preventDefault();
  });
"""
# How the content security policy names it.
EARLY_INPUT_HASH = f"'sha256-{b64encode(sha256(EARLY_INPUT.encode()).digest()).decode()}'"
