"""What each theme writes on a tile."""

_LADDERS = {
    "cards": "2 3 4 5 6 7 8 9 10 J Q K A JK",
    "karakusa": "一 十 百 千 万 億 兆 京 垓 秭 穣 溝 澗 正 載 極 恒河沙 阿僧祇 那由他 不可思議 無量大数",
}


def label(theme: str, value: int) -> str:
    if theme not in _LADDERS:
        return str(value)
    ladder = _LADDERS[theme].split()
    top = 1 << len(ladder)
    return ladder[value.bit_length() - 2] if value <= top else f"{ladder[-1]}×{value // top}"


def ladder(theme: str) -> str:
    """The theme's own labels, from which the browser writes tiles in the same way."""
    return _LADDERS.get(theme, "")
