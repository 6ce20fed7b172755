"""The daemon's voice: lines for the pages, and on a real board for the speaker too."""

from collections.abc import Mapping

from ur_pi.config.voice import VoiceSection
from ur_pi.player_settings import LANGUAGE
from ur_pi.setting import Choice
from ur_pi.table import View
from ur_pi.voice.narrator import Narrator, Utterance
from ur_pi.voice.speaker import Speaker, Spoken


class Voice:
    def __init__(self, section: VoiceSection, aloud: bool) -> None:
        self._narrator = Narrator()
        self.speaker = Speaker(section) if aloud else None

    @property
    def lines(self) -> tuple[Utterance, ...]:
        return self._narrator.lines

    def follow(self, view: View, choices: Mapping[str, Choice], now: int) -> bool:
        """Say whether `lines` changed."""
        changed = self._narrator.watch(view, choices, now)
        if changed and self.speaker:
            self.speaker.say([Spoken(*line, str(choices[LANGUAGE.name])) for line in self.lines])
        return changed
