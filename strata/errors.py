"""The one error that users are meant to see."""


class Refused(Exception):
    """strata will not go on. The message gives the cause and the next step, and is shown with no traceback."""


class TrinoFailed(Exception):
    """What Trino answered to a statement. Its client is optional, so callers cannot name the client's own errors."""
