"""The config's [rules] section."""

from msgspec import Struct, structs

from ur_pi.game import Rules, rule_set


class RulesSection(Struct, frozen=True):
    name: str
    board: str | None = None
    route: str | None = None
    pieces: int | None = None
    dice: int | None = None
    none_marked: int | None = None
    safe_rosettes: bool | None = None
    again_on_rosette: bool | None = None
    again_on_capture: bool | None = None
    opening: str | None = None
    entry: str | None = None

    def build(self) -> Rules:
        return rule_set(**{key: value for key, value in structs.asdict(self).items() if value is not None})
