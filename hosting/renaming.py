"""Taking a name away, and giving a new one."""

import secrets

from accounts.models import RefusedName, User


def require_new_name(user_id: int) -> None:
    """Put a neutral name on every page at once. The member signs in with the old one until they have chosen."""
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    if not user.refused_name:
        RefusedName.add(user.username)
        rename(user, _neutral_name(), refused=user.folded_name)


def rename(user: User, name: str, refused: str = "") -> None:
    user.username, user.refused_name = name, refused
    user.save(update_fields=["username", "folded_name", "look", "refused_name"])


def _neutral_name() -> str:
    while User.objects.named(name := f"player-{secrets.randbelow(900_000) + 100_000}").exists():
        pass
    return name
