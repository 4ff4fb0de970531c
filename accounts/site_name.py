"""The name that staff gave the site, for shared texts, pictures and files."""

from django.utils.text import slugify

from accounts.access import site_of


def site_name() -> str:
    return str(site_of(None).name)


def file_name(rest: str) -> str:
    """Such as `twofold-data.json`. It keeps to ASCII, in which some sites' names have no letters."""
    return f"{slugify(site_name()) or '2048'}-{rest}"
