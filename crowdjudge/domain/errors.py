"""Errors that a user can mend. Each message is one line that names the cause."""


class CrowdjudgeError(Exception):
    """Shown without a traceback."""


class InputError(CrowdjudgeError):
    """A file or a setting cannot be used."""


class ProviderError(CrowdjudgeError):
    """A provider refuses every request, as with a bad key or an exhausted quota."""
