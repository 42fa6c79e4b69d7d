"""The entries of a comparison. Each is a model of the catalogue with settings of its own."""

from dataclasses import dataclass
from typing import Any

from indotweet.config import Settings
from indotweet.config.common import Hardware, Seeding
from indotweet.config.comparison import Baselines
from indotweet.config.data import Normalizing
from indotweet.config.discovery import Keywords
from indotweet.config.neural import Encoding, Training
from indotweet.data.run_folder import read_record, read_search
from indotweet.errors import UserError
from indotweet.estimators.catalogue import HEADS, MAJORITY, expand
from indotweet.estimators.variations import kind_of, read_value, uses_encoder, vary
from indotweet.estimators.weighting import common_weighting
from indotweet.render.sentences import Sentences

TUNED = "tuned"
_OF_A_MODEL = [name for group in (Normalizing, Encoding, Training, Baselines, Keywords) for name in group.model_fields]


@dataclass(frozen=True)
class Entry:
    """One row of the ranking."""

    name: str
    """Such as `tfidf:lr`, `tfidf:lr@C=1` or `finetune:gelu@tuned`."""
    settings: Settings
    chosen_on: frozenset[str] = frozenset()
    """The `text_keys` of the rows on which `tune` chose its settings."""

    @property
    def kind(self) -> str:
        """Its name in the catalogue."""
        return self.name.partition("@")[0]

    @property
    def is_head(self) -> bool:
        return self.kind in HEADS

    @property
    def is_encoded(self) -> bool:
        return uses_encoder(self.kind)

    def identity(self) -> dict[str, Any]:
        """All that its scores depend on, besides the rows and the seed."""
        return self.settings.model_dump(mode="json", include=set(_OF_A_MODEL))

    def spelled_out(self, say: Sentences) -> str:
        """The name that a paper would give it."""
        if self.name == MAJORITY:
            return say("majority")
        names, (features, classifier) = say.texts["names"], self.kind.split(":")
        encoder = "IndoBERTweet" if self.settings.model == Settings.model_fields["model"].default else "encoder"
        details = [one.replace(TUNED, say("tuned"), 1) if "=" not in one else one for one in self.name.split("@")[1:]]
        if self.is_head:
            name, details = names[features].format(encoder=encoder), [names[classifier], *details]
        elif self.kind in ("tfidf:lstm", "tfidf:capsnet"):  # They learn their own word vectors.
            name = names[classifier]
        else:
            name = f"{names[features].format(encoder=encoder)} + {names[classifier]}"
        return name[0].upper() + name[1:] + f" ({'; '.join(details)})" * bool(details)


def choose_entries(settings: Settings) -> dict[str, Entry]:
    """The entries by name, checked, with the majority class last."""
    if settings.baseline:
        raise UserError(f"--baseline is for train. To compare, pass --models {settings.baseline}.")
    entries: dict[str, Entry] = {}
    for written in settings.models or expand([]):
        kinds, *details = map(str.strip, written.split("@"))
        for kind in expand([kinds]):
            if kind != MAJORITY:
                name = "@".join([kind, *details])
                entries[name] = Entry(name, _own_settings(kind, details, settings))
    for run in dict.fromkeys(settings.tuned):
        own, chosen_on = _tuned(run, settings)
        name = f"{kind_of(own)}@{TUNED}"
        earlier = sum(other.startswith(name) for other in entries)
        name += f" {earlier + 1}" * bool(earlier)
        entries[name] = Entry(name, own.but(baseline=None), chosen_on)
    if not entries:
        raise UserError("Expected a model besides the majority class, which is always there. Try --models tfidf:lr.")
    return entries | {MAJORITY: Entry(MAJORITY, settings.but(params={}))}


def _own_settings(kind: str, details: list[str], settings: Settings) -> Settings:
    pairs = [detail.partition("=") for detail in details]
    if wrong := [name for name, equals, _ in pairs if not (name and equals)]:
        raise UserError(
            f"Expected @NAME=VALUE after {kind}, as in tfidf:lr@C=1, but got @{wrong[0]}. "
            "For the settings that tune found, pass --tuned RUN."
        )
    changes = {name.strip().replace("-", "_"): read_value(value) for name, _, value in pairs}
    if kind in HEADS:  # Or else the baselines would find a small class that the heads pass over.
        settings = settings.but(class_weight=common_weighting(settings))
    return vary(kind, settings, changes)


def _tuned(run: str, settings: Settings) -> tuple[Settings, frozenset[str]]:
    search, recipe = read_search(run), read_record(run).recipe
    if not search or not recipe:
        raise UserError(f"--tuned expects the --out of `indotweet tune`, but {run} holds no search. Check the path.")
    own = {name: value for name, value in recipe.items() if name in _OF_A_MODEL and name != "report_to"}
    if own.get("class_weight") == "auto" and "class_weight" not in search["best"]:  # Nobody chose it.
        own["class_weight"] = settings.class_weight if own.get("baseline") else common_weighting(settings)
    return Settings().but(**own, **settings.of(Hardware, Seeding)), frozenset(search["chosen_on"])
