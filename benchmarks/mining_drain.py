"""The peer's side of benchmarks/mining.py: Drain3 with its defaults, printing a JSON object for each line.

PYTHON benchmarks/mining_drain.py FILE [--final]

It extracts no values. With --final, each line gets the template that its group has at the end.
"""

import json
import sys

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig


def main() -> None:
    miner, write = TemplateMiner(config=TemplateMinerConfig()), sys.stdout.write
    with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123
        if "--final" in sys.argv:
            for number in [miner.add_log_message(line.rstrip("\n"))["cluster_id"] for line in file]:
                template = miner.drain.id_to_cluster[number].get_template()
                write(json.dumps({"id": number, "template": template}) + "\n")
            return
        for line in file:
            found = miner.add_log_message(line.rstrip("\n"))
            write(json.dumps({"id": found["cluster_id"], "template": found["template_mined"]}) + "\n")


if __name__ == "__main__":
    main()
