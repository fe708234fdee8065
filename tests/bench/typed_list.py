"""Times a typed list against all the installed catalogues, from a cold start of the program.

Run it as: python -m tests.bench.typed_list FOLDER_OF_CATALOGUES
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.support import Verdicts, compile_sources

LIMIT = 1.0
RUNS = 5
LISTS = {
    "Tyranids, with slips": (
        "1) Dominatrix 500\n  Boivore Brood 200\n  2x Termagants\n  Devourer Swarm 100\n"
        "2) Hive Tyrant Brood\n  Lictor Brood x2\n  Hierodule with Bio-Cannon & Razor Claw\n"
    ),
    "Marines, 6,000 points, with allies": (
        "1) Terminator Company 1000\n  Support: Land Raider Squadron x2\n2) Battle Company\n"
        "  Support: Predator Squadron\n  Support: Bike Squadron\n3) Devastator Company\n"
        "  Special: Apothecary\n  Support: Landspeeder Squadron\n  Support: Scorpion AA Battery\n"
        "  Special: Warlord Titan with Volcano Cannon, Rocket Launcher,\n  Gatling Blaster\n"
        "4) Leman Russ Company\n  Support: Basilisk Battery\n  Support: Hydra Squadron\n"
    ),
    "Eight titans and their weapons": (
        "Warlord Titan Battle Group\n"
        "#1) Fire Control, Deathstrike, Plasma Destructor, Barrage Missiles, Quake Cannon\n"
        "#2) Volcano Cannon, Gatling Blaster, 2x Multi-Rocket Launcher\n"
        "#3) Laser Blaster, Chain Fist, Warp Missile, Vortex Missile\n"
        "Reaver Titan Battle Group\n#1) Volcano Cannon, Turbo-Laser, Chain-Fist\n"
        "#2) Quake Cannon, Inferno Gun, Wrecker\n#3) Gatling Blaster, Melta Cannon, Power Fist\n"
        "Warhound Titan Detachment\n#1) Vulcan Mega-Bolter, Inferno Gun\n#2) 2x Inferno Gun\n"
    ),
}


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(path, home):
    """Nothing is kept between runs, so each is a first time."""
    command = [sys.executable, "-m", "tui", "army", path, "--json"]
    environment = os.environ | {"ENDPHASE_HOME": str(home)}
    began, spent = time.perf_counter(), processor_time()
    output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    return time.perf_counter() - began, processor_time() - spent, len(json.loads(output)["cards"])


def main():
    source = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("ENDPHASE_CATALOGUES")
    if not source:
        return "name a folder of catalogues, or set ENDPHASE_CATALOGUES"
    compile_sources()
    verdicts = Verdicts()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "catalogues").mkdir()
        for file in Path(source).iterdir():
            shutil.copyfile(file, home / "catalogues" / file.name)
        print(len(list(home.glob("catalogues/*.cat"))), "catalogues")
        for name, text in LISTS.items():
            (home / "list.txt").write_text(text)
            runs = [timed(home / "list.txt", home) for _ in range(RUNS)]
            wall, processor, cards = map(median, zip(*runs, strict=True))
            verdicts.report(
                name, wall, LIMIT, "s", f"{processor:.2f} s of processor, {cards} cards"
            )
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
