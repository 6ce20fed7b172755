"""The errors that people are meant to read."""

from ur_pi.messages import Message, as_message


class WordedError(Exception):
    """Raise it with a `Message` if a player may meet it, or with English text if only a maker can."""

    def __init__(self, *reasons: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Message) else each for each in reasons))
        self.message = next((each for each in reasons if isinstance(each, Message)), as_message(str(self)))


class UserError(WordedError):
    """A mistake that the user can mend. The message names the file, line or key, and the cure."""
