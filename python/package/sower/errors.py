"""What can go wrong. Each exception has the text that the command line prints."""


class Error(ValueError):
    """Sower refused what it was given."""


class RulesError(Error):
    """A variant could not be found, or its rules, script, options or settings have problems."""


class ScriptError(Error):
    """A rule file's script failed while it ran."""


class PositionError(Error):
    """A position could not be read."""


class MoveError(Error):
    """A move or an action was not legal."""


class RecordError(Error):
    """A record could not be read, or cannot be written so."""
