"""Build the two faces in assets/font from Noto Sans CJK SC, with letters from Noto Sans Medium.

Needs Debian's fonts-noto-cjk, fonts-noto-cjk-extra and fonts-noto-extra. Run it after dictionary.py
and after changing texts: the regular face covers the idiom table, and the bold one the locales.
"""

import argparse
import re
import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "games" / "dictionary" / "data" / "idioms.tsv"
OUTPUT = ROOT / "assets" / "font" / "teahouse-sans.otf"
BOLD_OUTPUT = OUTPUT.with_stem("teahouse-sans-bold")

COLLECTION = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Medium.ttc")
FACE = 2
FACE_NAME = "NotoSansCJKsc-Medium"
BOLD_COLLECTION = COLLECTION.with_stem("NotoSansCJK-Bold")
BOLD_NAME = "NotoSansCJKsc-Bold"
DONOR = Path("/usr/share/fonts/truetype/noto/NotoSans-Medium.ttf")
DONOR_NAME = "NotoSans-Medium"

# Inclusive ranges. The faces cover some of them only in part.
BLOCKS = [
    (0x0020, 0x007E),  # ASCII
    (0x00A0, 0x024F),  # Latin-1, Latin Extended-A and -B, with pinyin's vowels
    (0x0250, 0x02AF),  # IPA, with letters of Azerbaijani and of African languages
    (0x02B0, 0x02FF),  # zhuyin's tone marks
    (0x0370, 0x052F),  # Greek, Cyrillic
    (0x1E00, 0x1EFF),  # Latin Extended Additional, with Vietnamese
    (0x2010, 0x203B),  # dashes, quotes, bullet, ellipsis
    (0x2190, 0x21FF),  # arrows
    (0x2660, 0x2667),  # suits
    (0x3000, 0x30FF),  # CJK punctuation, kana
    (0x3105, 0x312F),  # zhuyin
    (0xFF01, 0xFF65),  # full-width forms
]
SYMBOLS = "✓✗×∅Ø○●★☆↻€−"
# The donor fills gaps, and replaces these: punctuation that the CJK face makes full-width, and
# the alphabets that it has only in part, so that no word mixes two designs.
REPLACED = set("·…‘’") | set(map(chr, range(0x0370, 0x0530)))
# A codec, and the inclusive range of its two-byte codes to cover.
CHARSETS = [
    ("gb2312", 0xA1A1, 0xF7FE),
    ("big5", 0xA440, 0xC67E),  # level 1
    ("euc_kr", 0xB0A1, 0xC8FE),  # the Hangul of KS X 1001
]
# The bold face has these blocks, and the characters of the locales and of the code that draws.
BOLD_BLOCKS = [(0x0020, 0x007E), (0x00A0, 0x024F), (0x02B0, 0x02FF)]
BOLD_SOURCES = [
    "assets/locales/*.ftl",
    "games/*/locales/*.ftl",
    "plugins/*/locales/*.ftl",
    "src/builtins/**/*.rs",
    "games/*/src/view/**/*.rs",
]
COMMENTS_AND_TESTS = re.compile(r"^ *(//|# ).*|^mod tests \{(?s:.*)", re.MULTILINE)
# Layout, vertical metrics and the signature: the renderer reads none of them.
UNUSED_TABLES = ["BASE", "DSIG", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=COLLECTION, help="the font collection")
    parser.add_argument("--donor", type=Path, default=DONOR, help=DONOR.name)
    parser.add_argument("--bold", type=Path, default=BOLD_COLLECTION, help=BOLD_COLLECTION.name)
    arguments = parser.parse_args()
    font = load(arguments.source, FACE_NAME, "install fonts-noto-cjk-extra, or pass --source")
    donor = load(arguments.donor, DONOR_NAME, "install fonts-noto-extra, or pass --donor")
    bold = load(arguments.bold, BOLD_NAME, "install fonts-noto-cjk, or pass --bold")

    available = {chr(point) for point in font.getBestCmap()}
    # The overrides have the variant spellings that the table leaves out, which players still type.
    tables = (TABLE, TABLE.with_name("overrides.tsv"))
    required = set("".join(path.read_text(encoding="utf-8") for path in tables)) - set("\t\n")
    if missing := required - available:
        sys.exit(f"the face lacks characters of the idiom table: {''.join(sorted(missing))}")

    wanted = required | repertoire()
    offered = {chr(point) for point in donor.getBestCmap()}
    borrowed = wanted & offered & (REPLACED | (wanted - available))
    characters = wanted & available | borrowed
    cut(font, characters - borrowed)
    graft(font, donor, borrowed)
    save(font, "Regular", OUTPUT)
    print("symbols the faces lack:", *sorted(set(SYMBOLS) - characters), file=sys.stderr)

    cut(bold, bold_repertoire() & (characters - borrowed))
    match_widths(bold, font)
    save(bold, "Bold", BOLD_OUTPUT)


def save(font: TTFont, style: str, path: Path) -> None:
    rename(font, style)
    # A build that is running meanwhile sees the old file or the new one, never half of either.
    draft = path.with_suffix(".tmp")
    font.save(draft)
    draft.replace(path)
    count = len(font.getBestCmap())
    print(f"{path.name}: {count} characters, {path.stat().st_size} bytes", file=sys.stderr)


def load(path: Path, name: str, remedy: str) -> TTFont:
    if not path.is_file():
        sys.exit(f"{path} is missing: {remedy}")
    # Keeping the source's timestamp makes the output repeatable.
    font = TTFont(path, fontNumber=FACE, recalcTimestamp=False, recalcBBoxes=False)
    if font["name"].getDebugName(6) != name:
        sys.exit(f"{path} is not {name}: {remedy}")
    return font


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


def bold_repertoire() -> set[str]:
    """What the project's own bold labels may need. The renderer thickens any other character."""
    characters = set(SYMBOLS)
    for first, last in BOLD_BLOCKS:
        characters.update(map(chr, range(first, last + 1)))
    for pattern in BOLD_SOURCES:
        for path in ROOT.glob(pattern):
            characters.update(COMMENTS_AND_TESTS.sub("", path.read_text(encoding="utf-8")))
    return characters


def match_widths(bold: TTFont, regular: TTFont) -> None:
    """Scale each bold glyph to the regular one's advance, so that a bold label is no wider."""
    glyphs, regular_names = bold.getGlyphSet(), regular.getBestCmap()
    strings = bold["CFF "].cff.topDictIndex[0].CharStrings
    for point, name in sorted(bold.getBestCmap().items()):
        old_width, bearing = bold["hmtx"][name]
        width = regular["hmtx"][regular_names[point]][0]
        if width != old_width:
            scale, old = width / old_width, strings[name]
            pen = T2CharStringPen(width - old.private.nominalWidthX, None)
            glyphs[name].draw(TransformPen(pen, (scale, 0, 0, 1, 0, 0)))
            strings[name] = pen.getCharString(old.private, old.globalSubrs)
            bold["hmtx"][name] = (width, round(bearing * scale))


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


def graft(font: TTFont, donor: TTFont, characters: set[str]) -> None:
    """Append the donor's glyphs for `characters`, scaled to the same height of capitals."""
    scale = font["OS/2"].sCapHeight / donor["OS/2"].sCapHeight
    glyphs, donor_names = donor.getGlyphSet(), donor.getBestCmap()
    top = font["CFF "].cff.topDictIndex[0]
    strings = top.CharStrings
    latin = strings.getItemAndSelector(font.getBestCmap()[ord("A")])[1]
    private = top.FDArray[latin].Private
    order = list(font.getGlyphOrder())
    unused = sorted({f"cid{number:05}" for number in range(1, 0xFFFF)} - set(order))

    for character, name in zip(sorted(characters), unused, strict=False):
        glyph = glyphs[donor_names[ord(character)]]
        width = round(glyph.width * scale)
        outline = DecomposingRecordingPen(glyphs, reverseFlipped=True)
        glyph.draw(outline)
        pen = T2CharStringPen(width - private.nominalWidthX, None)
        # TrueType contours run the opposite way round to CFF's.
        outline.replay(TransformPen(ReverseContourPen(pen), (scale, 0, 0, scale, 0, 0)))

        strings.charStrings[name] = len(strings.charStringsIndex)
        strings.charStringsIndex.append(pen.getCharString(private, top.GlobalSubrs))
        top.FDSelect.append(latin)
        order.append(name)
        font["hmtx"][name] = (width, round(glyph.lsb * scale))
        for table in font["cmap"].tables:
            if table.isUnicode() and table.format != 14:  # 14 holds variation sequences
                table.cmap[ord(character)] = name
    top.charset = order
    font.setGlyphOrder(order)

    for record in font["name"].names:
        if record.nameID == 0:
            record.string = f"{record} {donor['name'].getDebugName(0)}"


def rename(font: TTFont, style: str) -> None:
    """Give the subset its own name, so that it is never mistaken for the full face."""
    family = "Teahouse Sans"
    full = family if style == "Regular" else f"{family} {style}"
    postscript = full.replace(" ", "")
    names = {1: family, 2: style, 3: postscript, 4: full, 6: postscript}
    for record in font["name"].names:
        if record.nameID in names:
            record.string = names[record.nameID]
    cff = font["CFF "].cff
    cff.fontNames = [postscript]
    cff.topDictIndex[0].FullName, cff.topDictIndex[0].FamilyName = full, family


if __name__ == "__main__":
    main()
