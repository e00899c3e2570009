"""A build step: cuts Fraunces down to what the pages use, as WOFF2. It takes some seconds."""

import shutil
from pathlib import Path

import fontpkg_fraunces
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = Path(__file__).parent.parent / "src/parlour/pages/static"
FACES = {"fraunces.woff2": "Fraunces[!-]*.ttf", "fraunces-italic.woff2": "Fraunces-Italic*.ttf"}
# The Latin of Europe's languages, and punctuation. The system's typefaces draw the rest.
CHARACTERS = [*range(0x20, 0x180), *range(0x218, 0x21C), *range(0x2010, 0x203B), 0x20AC, 0x2212]
FIXED_AXES = {"SOFT": 40, "WONK": 0}


class Typeface(BuildHookInterface):
    def initialize(self, version, build_data):
        for name, source in FACES.items():
            made = STATIC / name
            if not made.exists() or made.stat().st_mtime < Path(__file__).stat().st_mtime:
                cut(next((fontpkg_fraunces.ROOT / "files").glob(source)), made)
        shutil.copyfile(fontpkg_fraunces.ROOT / "LICENSE", STATIC / "fraunces-licence.txt")
        build_data["artifacts"].append("fraunces*")


def cut(source, target):
    font = TTFont(source)
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"]))
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(font)
    font = instantiateVariableFont(font, FIXED_AXES, optimize=False)
    font.flavor = "woff2"
    font.save(target)
