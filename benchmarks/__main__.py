"""Times the site against its targets, in a temporary data folder. docs/benchmarks.md gives the method."""

import argparse
import sys
from pathlib import Path

from benchmarks import shopping
from benchmarks.sites import connected_to, copy_of, load_rules, temporary_site
from benchmarks.timing import Report, machine

PARTS = ("speed", "memory", "rules", "packs", "characters", "personal", "inputs", "tap", "shopping")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="default: every part")
    parser.add_argument(
        "--release", nargs="+", type=Path, default=[], metavar="PATH", help="checkouts to compare a tap with"
    )
    options = parser.parse_args()
    parts = options.only
    with temporary_site() as folder:
        from benchmarks import growth, inputs, personal, speed, tap
        from characters.storage.rulebook import current_rulebook

        measures = {
            "speed": speed.measure,
            "memory": speed.measure_memory,
            "rules": growth.measure_rules,
            "packs": growth.measure_packs,
            "characters": growth.measure_characters,
            "personal": personal.measure,
            "inputs": inputs.measure,
        }
        load_rules()
        print(machine(), end="\n\n", flush=True)
        missed = []
        if measured := [part for part in measures if part in parts]:
            report = Report()
            for part in measured:
                with connected_to(site := copy_of(folder, f"for-{part}")):
                    measures[part](site, report)
            missed = report.missed
        if "tap" in parts:
            print()
            tap.print_report(copy_of(folder, "for-tap"), options.release)
        if "shopping" in parts:
            print()
            shopping.print_report(current_rulebook())
    if missed:
        sys.exit(f"\nMissed: {'; '.join(missed)}")


main()
