"""CPU time and peak memory of each reader, each in a fresh process, on RTE3's pairs repeated.

python -m experiments.benchmarks.readers [--sizes 10 20000 200000] [--formats csv xml] [--json FILE]
"""

import argparse
import csv
import json
import subprocess
import sys
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from textent.corpora.datasets import load_dataset
from textent.corpora.options import FORMATS

COLUMNS = ("id", "premise", "hypothesis", "label", "task")

# A first, tiny file pays for the imports. VmHWM, unlike ru_maxrss, is not inherited from the parent.
MEASURE = """
import re, resource, sys, time
from pathlib import Path
from textent.corpora.reading import read_pairs

list(read_pairs(sys.argv[1]))
started = time.process_time()
count = sum(1 for _ in read_pairs(sys.argv[2]))
seconds = time.process_time() - started
if sys.platform == "linux":
    peak = int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) / 2**10
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
print(count, seconds, peak)
"""


def write(path: Path, rows: Iterable[tuple[str, ...]]) -> None:
    objects = (dict(zip(COLUMNS, row, strict=True)) for row in rows)
    if path.suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(objects)), path)
    elif path.suffix == ".xlsx":
        import openpyxl

        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in (COLUMNS, *rows):
            sheet.append(row)
        workbook.save(path)
    elif path.suffix == ".xml":
        element = '<pair id="{0}" entailment="{3}" task="{4}"><t>{1}</t><h>{2}</h></pair>\n'
        pairs = "".join(element.format(*map(escape, row)) for row in rows)
        path.write_text(f"<entailment-corpus>\n{pairs}</entailment-corpus>", "utf-8")
    elif path.suffix == ".json":
        path.write_text(json.dumps(list(objects)))
    elif path.suffix == ".jsonl":
        path.write_text("\n".join(map(json.dumps, objects)))
    else:
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, delimiter="," if path.suffix == ".csv" else "\t").writerows((COLUMNS, *rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 20_000, 200_000])
    parser.add_argument("--formats", choices=FORMATS, nargs="+", default=FORMATS)
    parser.add_argument("--json", type=Path, help="also save the figures here")
    args = parser.parse_args()
    pairs = load_dataset("rte3").train

    def rows(size: int) -> Iterable[tuple[str, ...]]:
        for number, pair in enumerate(islice(cycle(pairs), size)):
            # The number keeps Parquet and Excel from storing a repeated text once.
            yield str(number), f"{pair.text} {number}", pair.hypothesis, str(pair.gold), pair.extra["task"]

    results = []
    print(f"{'format':8}{'pairs':>9}{'CPU s':>8}{'pairs/s':>10}{'peak MB':>9}")
    with TemporaryDirectory() as scratch:
        for name in args.formats:
            tiny, path = Path(scratch, f"tiny.{name}"), Path(scratch, f"pairs.{name}")
            write(tiny, rows(2))
            for size in args.sizes:
                write(path, rows(size))
                output = subprocess.check_output([sys.executable, "-c", MEASURE, tiny, path], text=True)
                count, seconds, peak = map(float, output.split())
                assert count == size
                results.append({"format": name, "pairs": size, "cpu_seconds": seconds, "peak_mb": peak})
                print(f"{name:8}{size:>9,}{seconds:>8.3f}{size / seconds:>10,.0f}{peak:>9.0f}", flush=True)
    if args.json:
        args.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
