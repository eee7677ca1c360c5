"""Spreads an experiment over a Dask cluster, and checks that the rows are those of one machine.

    tools/python.sh --extras examples/python/sweep_with_dask.py [SCHEDULER]

Without a scheduler's address it starts a cluster on this machine. Each worker needs the package, and no file.
"""

import sys

import pandas
from distributed import Client, LocalCluster

import sandpit


def main() -> None:
    experiment = sandpit.Experiment(
        "terrain", {"map": ["village", "streets"], "heading_bias": [0, 0.5]}, seeds=25
    )
    cluster = sys.argv[1] if len(sys.argv) > 1 else LocalCluster(threads_per_worker=1, dashboard_address=None)
    with Client(cluster) as client:
        rows = pandas.DataFrame(experiment.run(executor=client.get_executor()))
    print(rows.groupby(["map", "heading_bias"])["caught"].mean())
    pandas.testing.assert_frame_equal(rows, pandas.DataFrame(experiment.run()), check_exact=True)
    print(f"All {len(rows)} rows are the same as on one machine.")


if __name__ == "__main__":
    main()
