"""The stylesheets keep to what Safari 16.4 can read. No browser here is that old, so they are read as text."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parents[2] / "static" / "css").rglob("*.css"))

# Each with the Safari that first had it. Without one of these a page breaks, rather than looking a little plainer.
TOO_NEW = {
    "light-dark() (17.5): write color-mix(in srgb, LIGHT, DARK var(--dark))": r"light-dark\(",
    "a relative colour (18)": r"\b(rgb|hsl|lab|lch|oklab|oklch|color)\(\s*from\b",
    "@scope (17.4) or @starting-style (17.5)": r"@scope|@starting-style",
    "a style query (18)": r"@container[^{]*style\(",
    "safe alignment (17.6)": r":\s*safe\s",
    "anchor positioning (26)": r"anchor-name|position-anchor|position-area",
    ":popover-open (17) or :user-invalid (16.5)": r":popover-open|:user-(in)?valid",
    "user-select with no -webkit- twin": r"(?<!-)user-select:(?![^}]*-webkit-user-select)",
}


def nested_rules(css):
    """The heads of blocks that open inside a style rule."""
    heads, found = [], []
    for head, brace in re.findall(r"([^{};]*)([{}])", css):
        if brace == "}":
            heads.pop()
            continue
        if heads and not heads[-1].startswith("@"):
            found.append(head.strip())
        heads.append(head.strip())
    return found


def too_new(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    features = [name for name, pattern in TOO_NEW.items() if re.search(pattern, css)]
    return features + [f"nesting (16.5): {head}" for head in nested_rules(css)]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_safari_16_4_can_read_every_stylesheet(sheet):
    assert too_new(sheet.read_text()) == []


@pytest.mark.parametrize(
    "css",
    [
        "a { color: light-dark(red, blue); }",
        "a { color: red; &:hover { color: blue; } }",
        "a { b { color: blue; } }",
        "@media print { a { @media (hover) { color: blue; } } }",
    ],
)
def test_what_is_too_new_is_noticed(css):
    assert len(too_new(css)) == 1
