"""Subset Noto Sans CJK SC Medium into assets/font/teahouse-sans.otf.

Needs Debian's fonts-noto-cjk-extra. Run it after dictionary.py: the font covers the idiom table.
"""

import argparse
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "games" / "idiom" / "data" / "idioms.tsv"
OUTPUT = ROOT / "assets" / "font" / "teahouse-sans.otf"

COLLECTION = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Medium.ttc")
FACE = 2
FACE_NAME = "NotoSansCJKsc-Medium"

# Inclusive ranges. The face covers some of them only in part.
BLOCKS = [
    (0x0020, 0x007E),  # ASCII
    (0x00A0, 0x024F),  # Latin-1, Latin Extended-A and -B, with pinyin's vowels
    (0x02B0, 0x02FF),  # zhuyin's tone marks
    (0x0370, 0x04FF),  # Greek, Cyrillic
    (0x1E00, 0x1EFF),  # Vietnamese
    (0x2010, 0x203B),  # dashes, quotes, bullet, ellipsis
    (0x2190, 0x21FF),  # arrows
    (0x2660, 0x2667),  # suits
    (0x3000, 0x30FF),  # CJK punctuation, kana
    (0x3105, 0x312F),  # zhuyin
    (0xFF01, 0xFF65),  # full-width forms
]
SYMBOLS = "✓✗×∅Ø○●★☆↻€−"
# A codec, and the inclusive range of its two-byte codes to cover.
CHARSETS = [
    ("gb2312", 0xA1A1, 0xF7FE),
    ("big5", 0xA440, 0xC67E),  # level 1
    ("euc_kr", 0xB0A1, 0xC8FE),  # the Hangul of KS X 1001
]
# Layout, vertical metrics and the signature: the renderer reads none of them.
UNUSED_TABLES = ["BASE", "DSIG", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=COLLECTION, help="the font collection")
    source = parser.parse_args().source
    if not source.is_file():
        sys.exit(f"{source} is missing: install fonts-noto-cjk-extra, or pass --source")

    # Keeping the source's timestamp makes the output repeatable.
    font = TTFont(source, fontNumber=FACE, recalcTimestamp=False, recalcBBoxes=False)
    if font["name"].getDebugName(6) != FACE_NAME:
        sys.exit(f"face {FACE} of {source} is not {FACE_NAME}")
    available = {chr(point) for point in font.getBestCmap()}
    required = set(TABLE.read_text(encoding="utf-8")) - set("\t\n")
    if missing := required - available:
        sys.exit(f"the face lacks characters of the idiom table: {''.join(sorted(missing))}")

    characters = (required | repertoire()) & available
    cut(font, characters)
    rename(font)
    font.save(OUTPUT)
    print(f"{len(characters)} characters, {OUTPUT.stat().st_size} bytes", file=sys.stderr)
    print("symbols the face lacks:", *sorted(set(SYMBOLS) - available), file=sys.stderr)


def repertoire() -> set[str]:
    """What names and messages may need, beyond the idiom table."""
    characters = set(SYMBOLS)
    for first, last in BLOCKS:
        characters.update(map(chr, range(first, last + 1)))
    for codec, first, last in CHARSETS:
        for code in range(first, last + 1):
            decoded = code.to_bytes(2, "big").decode(codec, errors="ignore")
            characters.update(character for character in decoded if not character.isascii())
    return characters


def cut(font: TTFont, characters: set[str]) -> None:
    options = subset.Options()
    options.hinting = False
    # Few subroutines are still shared in a subset, and inlining them leaves simpler glyphs.
    options.desubroutinize = True
    options.layout_features = []
    options.drop_tables += UNUSED_TABLES
    options.name_IDs = [0, 1, 2, 3, 4, 5, 6, 13, 14]  # 0, 13 and 14 are the copyright and licence
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=sorted(map(ord, characters)))
    subsetter.subset(font)


def rename(font: TTFont) -> None:
    """Give the subset its own name, so that it is never mistaken for the full face."""
    family, postscript = "Teahouse Sans", "TeahouseSans"
    names = {1: family, 2: "Regular", 3: postscript, 4: family, 6: postscript}
    for record in font["name"].names:
        if record.nameID in names:
            record.string = names[record.nameID]
    cff = font["CFF "].cff
    cff.fontNames = [postscript]
    cff.topDictIndex[0].FullName = cff.topDictIndex[0].FamilyName = family


if __name__ == "__main__":
    main()
