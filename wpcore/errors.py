"""The errors that a user can cure. Each message names the cause and the cure."""


class WpcoreError(Exception):
    """Base of every error that bad input raises."""


class StateError(WpcoreError, ValueError):
    """A game state that cannot occur. `field` is the one to change."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class DataError(WpcoreError):
    """Plays that cannot be fetched, read or used."""


class ColumnError(DataError):
    """Plays that could be read if their user said which column gives what."""


class BundleError(WpcoreError):
    """A trained model that is missing, damaged or too new."""
