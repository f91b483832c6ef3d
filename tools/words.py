"""Builds the word lists of Five letters from Debian's scowl and wordnet-base.

It writes answers.tsv, guesses.txt and the sources' notices to games/word/data, whose README.md
gives the recipe. It needs apt-get and dpkg-deb, and installs nothing.
"""

import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).resolve().parent.parent / "games/word/data"
PACKAGES = {"scowl": "2020.12.07-2", "wordnet-base": "1:3.0-37"}
ANSWER_SIZE = 35
GUESS_SIZE = 80
LONGEST_MEANING = 160
# WordNet's parts of speech, under the digits that its sense keys use for them.
PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


class Sense(NamedTuple):
    """One meaning of a word."""

    uses: int
    gloss: str


def unpack(folder: Path) -> Path:
    """Downloads and unpacks the packages, and returns their usr/share."""
    pinned = [f"{name}={version}" for name, version in PACKAGES.items()]
    subprocess.run(["apt-get", "download", *pinned], cwd=folder, check=True)
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    return folder / "usr/share"


def rows(path: Path, separator: str | None = None) -> list[list[str]]:
    """The fields of each line, without comments or WordNet's indented header."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if line and line[0] not in "# "]


def scowl(share: Path, spellings: list[str], size: int) -> set[str]:
    """The lower-case words of these spellings, up to one of SCOWL's sizes."""
    return {
        word
        for spelling in spellings
        for path in (share / "dict/scowl").glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= size
        for word in path.read_text(encoding="utf-8").split()
        if re.fullmatch("[a-z]+", word)
    }


def is_inflected(word: str, words: set[str]) -> bool:
    """Whether a word looks like another with -s or -ed added."""
    endings = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y")]
    return not word.endswith(("ss", "eed")) and any(
        word.endswith(ending) and word.removesuffix(ending) + stem_end in words
        for ending, stem_end in endings
    )


def senses(wordnet: Path) -> dict[str, list[Sense]]:
    """The senses of each five-letter word, the most used first.

    Names are left out, and so is any sense with a usage note, such as slang or a slur.
    """
    uses = {}
    for key, rank, count in rows(wordnet / "cntlist.rev"):
        word, code = key.split("%")
        uses[word, PARTS[code[0]], int(rank)] = int(count)
    found = defaultdict(list)
    for part in dict.fromkeys(PARTS.values()):
        synsets = {fields[0][:8]: fields for fields in rows(wordnet / f"data.{part}", " | ")}
        for word, _, count, *rest in rows(wordnet / f"index.{part}"):
            for number, offset in enumerate(rest[-int(count) :], 1):
                head, gloss = synsets[offset]
                if len(word) == 5 and word in re.split("[ (]", head) and " ;u " not in head:
                    found[word].append(Sense(uses.get((word, part, number), 0), shorten(gloss)))
    return {word: sorted(each, key=lambda sense: -sense.uses) for word, each in found.items()}


def shorten(gloss: str) -> str:
    """A gloss up to its first semicolon or example."""
    first = re.split(r';(?![^(]*\))|[:,]? *(?:e\.g\.,? *)?"', gloss)[0]
    return first.replace("`", "'").strip()


def meaning(candidates: list[Sense], beginning: str) -> str:
    """The first gloss that is short enough and has this beginning, or else nothing."""
    glosses = (sense.gloss for sense in candidates if len(sense.gloss) <= LONGEST_MEANING)
    return next((gloss for gloss in glosses if gloss.startswith(beginning)), "")


def build(share: Path) -> None:
    """Writes the data files."""
    common = scowl(share, ["english", "american"], ANSWER_SIZE)
    known = scowl(share, ["english", "american", "british", "variant_1"], GUESS_SIZE)
    guesses = {word for word in known if len(word) == 5}
    answers = {word for word in common & guesses if not is_inflected(word, common)}
    excluded = {word for _, words in rows(DATA / "excluded.tsv", "\t") for word in words.split()}
    if unknown := excluded - answers:
        raise SystemExit(f"excluded.tsv: these would not be answers anyway: {sorted(unknown)}")
    answers -= excluded

    all_senses = senses(share / "wordnet")
    meanings = {word: meaning(all_senses.get(word, []), "") for word in answers}
    for word, beginning in rows(DATA / "senses.tsv", "\t"):
        chosen = meaning(all_senses.get(word, []), beginning)
        if word not in answers or (not chosen and beginning != "-"):
            raise SystemExit(f"senses.tsv: no answer {word} has a sense that begins {beginning!r}")
        meanings[word] = chosen

    lines = [f"{word}\t{meanings[word]}".rstrip() for word in sorted(answers)]
    (DATA / "answers.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (DATA / "guesses.txt").write_text("\n".join(sorted(guesses)) + "\n", encoding="utf-8")
    for package in PACKAGES:
        shutil.copyfile(share / "doc" / package / "copyright", DATA / f"NOTICE-{package}.txt")
    explained = sum(map(bool, meanings.values()))
    print(f"{len(answers)} answers, {explained} with a meaning; {len(guesses)} guesses")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(unpack(Path(scratch)))
