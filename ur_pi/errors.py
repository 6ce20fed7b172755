"""The error that ends a command with a message and no traceback."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the file, line or key, and the cure."""
