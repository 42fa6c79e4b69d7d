"""Which settings concern which command. Its flags and its Python keywords both come from here."""

from collections.abc import Iterable

from indotweet.config import Settings
from indotweet.config.common import Hardware, Output, Resuming, Seeding, Shortcuts
from indotweet.config.comparison import Baselines, Comparing, EnglishResults, Searching, Sharing, Testing
from indotweet.config.data import Agreeing, Language, Normalizing, Preparing, Reading
from indotweet.config.discovery import Keywords, Themes
from indotweet.config.fields import Group
from indotweet.config.neural import Attributing, Encoding, Exporting, OtherFiles, Training
from indotweet.config.report import Clouds, Reporting
from indotweet.config.sampling import Labelling, Sampling
from indotweet.errors import UserError

_FITTING: list[type[Group]] = [Normalizing, Encoding, Training, Baselines, Keywords, Hardware, Seeding, Resuming]
FLAGS: dict[str, list[type[Group]]] = {
    "demo": [Encoding, Training, Reporting, Hardware, Seeding, Output],
    "train": [OtherFiles, Testing, Reading, *_FITTING],
    "tune": [Searching, Sharing, EnglishResults, OtherFiles, Testing, Reading, *_FITTING],
    "evaluate": [Reading, Hardware, Shortcuts, Output],
    "predict": [Reading, Hardware, Shortcuts, Resuming],
    "embed": [Reading, Normalizing, Encoding, Hardware, Shortcuts, Resuming],
    "explain": [Reading, Attributing, Clouds, Language, Hardware, Shortcuts, Seeding, Resuming],
    "report": [Reading, Reporting, Clouds, Attributing, Language, Hardware, Shortcuts, Seeding, Output],
    "compare": [Reading, Comparing, Sharing, EnglishResults, *_FITTING],
    "inspect": [Reading],
    "prepare": [Reading, Preparing, Labelling, Language, Seeding, Output],
    "sample": [Sampling, Labelling, Reading, Hardware, Shortcuts, Seeding, Output],
    "agree": [Agreeing, Reading, Output],
    "themes": [Reading, Themes, Normalizing, Encoding, Hardware, Seeding, Output],
    "keywords": [Keywords, Reading, Normalizing, Seeding, Output],
    "export": [Exporting, Output],
    "read": [Reading],
    "load": [Encoding, Hardware, Shortcuts, Attributing],
}
_LOADING = ["model", "max_length", *Normalizing.model_fields]
_DEMO: list[type[Group]] = [*_FITTING, Attributing, Clouds, Shortcuts]
_WITHOUT_A_FLAG: dict[str, Iterable[str]] = {
    "load": [*_LOADING, "label_names"],
    **dict.fromkeys(["evaluate", "predict", "report"], _LOADING),
    "explain": [*_LOADING, "lang", "mask"],
    **dict.fromkeys(["themes", "keywords"], ("stop_words", "mask")),
    "demo": [name for group in _DEMO for name in group.model_fields],
}


def settings_of(command: str) -> list[str]:
    """The settings that a command takes. `device` and `seed` go anywhere, so that a script can pass them to all."""
    flags = [name for group in FLAGS[command] for name in group.model_fields]
    return list(dict.fromkeys([*flags, *_WITHOUT_A_FLAG.get(command, []), "device", "seed"]))


def refuse_idle(command: str, keywords: Iterable[str]) -> None:
    """Refuse a setting that would do nothing. A settings file may hold any, since one file serves several commands."""
    given = {keyword.partition(".")[0] for keyword in keywords} & Settings.model_fields.keys()
    if idle := sorted(given - set(settings_of(command))):
        owners = " and ".join(other for other in FLAGS if other != "demo" and idle[0] in settings_of(other))
        raise UserError(f"The setting {idle[0]} does nothing in {command}: it belongs to {owners}. Leave it out.")
