"""Parallel sentences from the manuals of GNOME, MATE and KDE programs, unpacked from Debian's
packages: `python manuals.py UNPACKED LANGUAGE OUT` writes OUT.en and OUT.LANGUAGE."""

import argparse
import html
import re
from collections.abc import Iterator
from pathlib import Path

Pair = tuple[str, str]
# Where the English pages lie. A translation's folder is beside it.
ENGLISH = ("usr/share/help/C", "usr/share/doc/HTML/en")
PAGES = (".page", ".docbook", ".xml")
PARAGRAPH = re.compile(r"<(p|para|desc)\b[^>]*>((?:(?!<(?:p|para)\b).)*?)</\1\s*>", re.DOTALL)
# The parts of a key or menu path would run together, and credits are not translations.
LEFT_OUT = re.compile(r"<(?:key(?:seq|combo)|guiseq|menuchoice|email|screen|media|inlinemedia)")
SENTENCE_END = re.compile(r"(?<=\w{3}[.!?]) (?=[A-ZÄÖÜ])")


def paragraphs(page: Path) -> list[str]:
    found = PARAGRAPH.findall(page.read_text("utf-8", "replace")) if page.is_file() else []
    return ["" if LEFT_OUT.search(text) else plain(text) for _, text in found]


def plain(text: str) -> str:
    """KDE names its programs by entities."""
    quoted = re.sub(r"</?quote\s*>", '"', text)
    words = html.unescape(re.sub(r"<[^>]*>", "", quoted))
    return " ".join(re.sub(r"&([\w-]+);", lambda name: name[1].capitalize(), words).split())


def is_sound(source: str, target: str) -> bool:
    words = re.findall("[a-z]{3,}", source)
    is_translated = sum(word in target for word in words) < 0.4 * len(words)
    has_same_numbers = sorted(re.findall(r"\d+", source)) == sorted(re.findall(r"\d+", target))
    return is_translated and has_same_numbers and 0.8 * len(source) < len(target) < 2 * len(source)


def pairs(root: Path, language: str) -> Iterator[Pair]:
    """Pages, and then paragraphs, count as parallel where they have as many parts."""
    for english in (root / folder for folder in ENGLISH):
        for page in sorted(path for path in english.rglob("*") if path.suffix in PAGES):
            ours = paragraphs(page)
            theirs = paragraphs(english.with_name(language) / page.relative_to(english))
            for both in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else []:
                sources, targets = map(SENTENCE_END.split, both)
                if len(sources) == len(targets):
                    yield from zip(sources, targets, strict=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unpacked", type=Path)
    parser.add_argument("language")
    parser.add_argument("out", type=Path)
    given = parser.parse_args()
    kept = dict(pair for pair in pairs(given.unpacked, given.language) if is_sound(*pair))
    for ending, lines in (("en", kept.keys()), (given.language, kept.values())):
        given.out.with_suffix(f".{ending}").write_text("\n".join([*lines, ""]), "utf-8")
