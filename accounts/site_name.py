"""The name that staff gave the site, for shared texts, pictures and files."""

from django.apps import apps
from django.utils.text import slugify


def site_name() -> str:
    """The model is looked up by its label, since the packages that need the name may not import `hosting`."""
    return str(apps.get_model("hosting", "Site").current().name)


def file_name(rest: str) -> str:
    """Such as `twofold-data.json`. It keeps to ASCII, in which some sites' names have no letters."""
    return f"{slugify(site_name()) or '2048'}-{rest}"
