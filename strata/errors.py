"""The one error that users are meant to see."""


class Refused(Exception):
    """strata will not go on. The message gives the cause and the next step, and is shown with no traceback."""
