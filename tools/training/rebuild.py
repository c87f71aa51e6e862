"""Train every model that ships, each after those that it reads: python -m tools.training.rebuild CORPORA"""

import sys
import time
from pathlib import Path

from tools.training import conditions, drug_status, halgrim2011, medications, pairs


def main(corpora: Path) -> None:
    for script in (conditions, drug_status, medications, pairs, halgrim2011):
        started = time.process_time()
        script.main(corpora)
        print(f"{script.__name__}: {time.process_time() - started:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
