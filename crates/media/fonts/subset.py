"""Builds the bundled fonts from Liberation 2.1.5. Needs fontTools.

Usage: python3 subset.py FOLDER_WITH_LIBERATION_TTFS
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

LATIN = range(0x20, 0x180)
CODE_PAGES = ["mac_roman", "cp1252"]
# The licence reserves the original names, so only the copyright, version and licence records stay.
KEPT_NAME_RECORDS = [0, 1, 2, 4, 5, 6, 13, 14]

characters = set(LATIN)
for code_page in CODE_PAGES:
    characters.update(map(ord, bytes(range(0x20, 0x100)).decode(code_page, "ignore")))

options = subset.Options(
    layout_features=[], legacy_kern=True, notdef_outline=True, name_IDs=KEPT_NAME_RECORDS
)
options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB"]

for source in sorted(Path(sys.argv[1]).glob("Liberation*.ttf")):
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID != 0:
            record.string = record.toUnicode().replace("Liberation", "Footlight")
    font.save(Path(__file__).parent / source.name.replace("Liberation", "Footlight"))
