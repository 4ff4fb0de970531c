"""Making accounts in bulk, each with a first password that must be changed."""

import copy
from itertools import count

from django.contrib.auth.hashers import check_password, get_hasher, make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.names.words import is_rude
from hosting.models import Sheet, Slip

_SALT = "hosting.sheets"  # Changing it makes every unprinted first password unknowable.
_SYLLABLES = [consonant + vowel for consonant in "bdfghjkmnprstvwz" for vowel in "aeiu"]
# With Django's default, a class would take 15 s to hash. These passwords are random, and are rehashed at sign-in.
_ITERATIONS = 20_000


def first_password(sheet: Sheet, place: int) -> str:
    """Such as "baki-rume-tesa": 36 bits, and easy to copy from paper. It is derived from SECRET_KEY."""
    for attempt in count():
        digest = salted_hmac(_SALT, f"{sheet.pk} {place} {attempt}", algorithm="sha256").digest()
        syllables = [_SYLLABLES[byte % len(_SYLLABLES)] for byte in digest[:6]]
        password = "-".join(syllables[start] + syllables[start + 1] for start in (0, 2, 4))
        if not is_rude(password):
            break
    return password


def make(sheet: Sheet, usernames: list[str]) -> None:
    hasher = copy.copy(get_hasher())
    hasher.iterations = _ITERATIONS  # type: ignore[attr-defined]
    users = [User(username=name, must_change_password=True) for name in usernames]
    for place, user in enumerate(users):
        user.password = make_password(first_password(sheet, place), hasher=hasher)
    with transaction.atomic():
        sheet.save(force_insert=True)
        for user in users:
            user.save()
        Slip.objects.bulk_create(Slip(sheet=sheet, place=place, user=user) for place, user in enumerate(users))


def passwords(sheet: Sheet) -> list[tuple[str, str]]:
    """Each username, with its first password if that still works and the user is not staff."""
    slips = sheet.slips.select_related("user").order_by("place")
    return [(slip.user.username, _if_it_works(first_password(sheet, slip.place), slip.user)) for slip in slips]


def _if_it_works(password: str, user: User) -> str:
    unused = user.must_change_password and not (user.is_staff or user.is_superuser)
    return password if unused and check_password(password, user.password) else ""
