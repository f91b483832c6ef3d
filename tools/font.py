"""Build assets/font/teahouse-sans.otf: Noto Sans CJK SC Medium, with letters from Noto Sans Medium.

Needs Debian's fonts-noto-cjk-extra and fonts-noto-extra. Run it after dictionary.py: the font
covers the idiom table.
"""

import argparse
import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "games" / "idiom" / "data" / "idioms.tsv"
OUTPUT = ROOT / "assets" / "font" / "teahouse-sans.otf"

COLLECTION = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Medium.ttc")
FACE = 2
FACE_NAME = "NotoSansCJKsc-Medium"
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
# Layout, vertical metrics and the signature: the renderer reads none of them.
UNUSED_TABLES = ["BASE", "DSIG", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=COLLECTION, help="the font collection")
    parser.add_argument("--donor", type=Path, default=DONOR, help=DONOR.name)
    arguments = parser.parse_args()
    font = load(arguments.source, FACE_NAME, "install fonts-noto-cjk-extra, or pass --source")
    donor = load(arguments.donor, DONOR_NAME, "install fonts-noto-extra, or pass --donor")

    available = {chr(point) for point in font.getBestCmap()}
    required = set(TABLE.read_text(encoding="utf-8")) - set("\t\n")
    if missing := required - available:
        sys.exit(f"the face lacks characters of the idiom table: {''.join(sorted(missing))}")

    wanted = required | repertoire()
    offered = {chr(point) for point in donor.getBestCmap()}
    borrowed = wanted & offered & (REPLACED | (wanted - available))
    characters = wanted & available | borrowed
    cut(font, characters - borrowed)
    graft(font, donor, borrowed)
    rename(font)
    # A build that is running meanwhile sees the old file or the new one, never half of either.
    draft = OUTPUT.with_suffix(".tmp")
    font.save(draft)
    draft.replace(OUTPUT)
    print(f"{len(characters)} characters, {OUTPUT.stat().st_size} bytes", file=sys.stderr)
    print("symbols the faces lack:", *sorted(set(SYMBOLS) - characters), file=sys.stderr)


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
