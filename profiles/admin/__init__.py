from profiles.admin import entries, players

__all__ = ["entries", "players"]
