"""Topics as lists of keywords: reading the user's, finding some in the tweets, and counting the tweets of each."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy import sparse

from indotweet.errors import UserError
from indotweet.reporting.breakdowns import Parts
from indotweet.reporting.questions.words import WORD, Words, words_of
from indotweet.text.lexicon import stem
from indotweet.text.phrases import spelling

type Topics = dict[str, list[str]]
"""The keywords of each named topic."""

MOST_FOUND = 12
_CANDIDATES, _FEWEST_TEXTS, _NAME_WORDS = 700, 5, 3
_EVERYWHERE = 0.6
"""A word in more of the texts than this is what the whole file is about, and no topic within it."""
_AFFIXES = re.compile(r"(?:(?:di|ke|se|me|pe|be|te|ku|kau)\w*|[kpst])?-(?:kan|an|i)?(?:ku|mu|nya)?(?:[lkt]ah|pun)?")
"""What may stand on each side of an Indonesian root, which the hyphen marks."""
_LEAST_LIFT, _LEAST_BOND = 2, 0.02


def read_topics(location: str) -> Topics:
    """Each topic's keywords, from a YAML file or from a folder written by `themes`."""
    path = Path(location) / "topics.yaml" if Path(location).is_dir() else Path(location)
    advice = "Write one line a topic, such as `anggaran: [anggaran, apbn, uang rakyat]`."
    if not path.is_file():
        raise UserError(f"There is no topics file at {path}. Check the path given to --topics.")
    try:
        # Everything stays text, so that the keywords `no`, `on` and `2025` are what they look like.
        document = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}\n{advice}") from None
    if not isinstance(document, yaml.MappingNode) or not document.value:
        raise UserError(f"{path} holds no topics. {advice}")
    topics = defaultdict(list)
    for name, listed in document.value:
        items = listed.value if isinstance(listed, yaml.SequenceNode) else [listed]
        plain = all(isinstance(item, yaml.ScalarNode) for item in [name, *items])
        keywords = [word.strip() for item in items for word in item.value.split(",")] if plain else []
        if not keywords or not all(map(WORD.search, keywords)):
            raise UserError(
                f"Line {name.start_mark.line + 1} of {path} should give a topic and its keywords. {advice} "
                "A hashtag needs quotes, or no #."
            )
        topics[name.value].extend(keywords)
    return dict(topics)


def by_topic(words: Words, topics: Topics, language: str) -> Parts:
    """The rows that hold any of each topic's keywords: in any spelling or affixed form, but never inside a word."""
    spell = spelling if language == "id" else str.lower
    spelled = defaultdict(set)
    for number, word in enumerate(words.vocabulary):
        for form in (word, spell(word), spell(word).removesuffix("nya")):
            spelled[form].add(number)
    vocabulary = pd.Series(words.vocabulary, dtype="string[pyarrow]")

    def forms(keyword: str) -> list[int]:
        found = spelled[spell(keyword)]
        if stem(keyword, language) != keyword:
            return list(found)
        # Stemming is slow, and an affix changes at most one letter of a root, so most words need none.
        core = keyword[keyword[0] in "kpst" :] if language == "id" else keyword[:-1]
        near = np.flatnonzero(vocabulary.str.contains(core, regex=False)).tolist()
        if language == "id":
            near = [number for number in near if _AFFIXES.fullmatch(words.vocabulary[number].replace(core, "-", 1))]
        return [*found, *(number for number in near if stem(words.vocabulary[number], language) == keyword)]

    def rows(keywords: list[str]) -> np.ndarray:
        phrases = [list(map(forms, words_of(keyword))) for keyword in keywords]
        singles = [number for phrase in phrases if len(phrase) == 1 for number in phrase[0]]
        longer = [phrase for phrase in phrases if len(phrase) > 1]
        return np.unique(np.concatenate([words.holding(phrase) for phrase in [[singles], *longer]]))

    return {name: rows(keywords) for name, keywords in topics.items()}


def find_topics(words: Words, texts: np.ndarray, language: str) -> Topics:
    """The largest sets of words that are used together in the rows `texts`, each named by its commonest three."""
    holding, forms = _roots(words, texts, language)
    groups = _word_groups(holding) if forms else []
    sizes = [np.count_nonzero(holding[:, group].sum(axis=1)) for group in groups]
    # A word that keeps no company is seldom a subject, so it needs twice the tweets to earn a place.
    order = np.argsort(
        [-size / (1 + (len(group) == 1)) for size, group in zip(sizes, groups, strict=True)], stable=True
    )
    return {
        ", ".join(forms[root][0] for root in group[:_NAME_WORDS]): [form for root in group for form in forms[root]]
        for group in (groups[place] for place in order[:MOST_FOUND])
    }


def _roots(words: Words, texts: np.ndarray, language: str) -> tuple[sparse.csr_array, list[list[str]]]:
    """Which texts hold each common root, commonest first, and its forms: `keracunan`, `beracun` and `racun`."""
    holding = words.subjects.matrix[texts]
    uses = holding.sum(axis=0)
    common = [column for column in np.argsort(-uses, stable=True)[:_CANDIDATES] if uses[column] >= _FEWEST_TEXTS]
    columns = defaultdict(list)
    for column in common:
        columns[stem(words.finder.read(words.subjects.names[column])[1].partition("-")[0], language)].append(column)
    roots = [each for each in columns.values() if uses[each[0]] <= _EVERYWHERE * len(texts)]
    roots.sort(key=lambda each: -uses[each].sum())
    merge = np.zeros((len(uses), len(roots)), np.float32)
    for root, each in enumerate(roots):
        merge[each, root] = 1
    forms = [[words.subjects.names[column] for column in each] for each in roots]
    return (holding @ sparse.csr_array(merge)).sign(), forms


def _word_groups(holding: sparse.csr_array) -> list[list[int]]:
    """Join the two groups of words with the strongest bond, until no two meet much more often than by chance."""
    # A long text brings many words together, so each of its pairs counts for less.
    weights = 1 / np.maximum(holding.sum(axis=1) - 1, 1)
    met = (holding.T @ (holding * weights[:, None])).toarray().astype(float)
    np.fill_diagonal(met, 0)
    company = met.sum(axis=1) + 1e-9

    def bond(group: int) -> np.ndarray:
        chance = company[group] * company / company.sum()
        excess = met[group] - chance
        beyond_chance = (met[group] > _LEAST_LIFT * chance) & (excess > 2 * np.sqrt(chance) + 0.8)
        return np.where(beyond_chance, excess / np.sqrt(company[group] * company), 0)

    groups = {word: [word] for word in range(len(met))}
    bonds = np.array([bond(word) for word in groups])
    while bonds.max() >= _LEAST_BOND:
        kept, joined = sorted(divmod(int(bonds.argmax()), len(bonds)))
        groups[kept] += groups.pop(joined)
        met[kept] = met[:, kept] = met[kept] + met[joined]
        met[joined] = met[:, joined] = met[kept, kept] = bonds[joined] = bonds[:, joined] = 0
        company[kept], company[joined] = company[kept] + company[joined], 1e-9
        bonds[kept] = bonds[:, kept] = bond(kept)
    return [sorted(group) for group in groups.values()]
