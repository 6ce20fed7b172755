"""The config's [play] section."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

DiceName = Literal["button", "coins", "keys"]
GuidanceName = Literal["everything", "lifted", "mistakes"]


class PlaySection(Struct, frozen=True):
    dice: DiceName
    dice_choices: Annotated[tuple[DiceName, ...], Meta(description='a list of any of "button", "coins" and "keys"')]
    careful: bool
    guidance_light: GuidanceName
    guidance_dark: GuidanceName
    sleep_minutes: Annotated[int, Meta(ge=0, description="whole minutes, or 0 for never")]
    sound: bool
    computer: Literal["nobody", "light", "dark"]
    level: Annotated[int, Meta(ge=1, le=5, description="a whole number from 1 to 5")]
    coach: Literal["nobody", "light", "dark", "both"]
