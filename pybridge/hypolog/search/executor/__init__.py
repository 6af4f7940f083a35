"""Runs independent calls in this process, on local workers or on a Dask cluster, with the same results."""

from hypolog.errors import InputError
from hypolog.search.executor.base import Executor, InProcess
from hypolog.search.executor.residents import Resident

__all__ = ["MAX_JOBS", "Executor", "InProcess", "Resident", "open_executor"]

MAX_JOBS = 256


def open_executor(jobs: int | None = None, scheduler: str | None = None) -> Executor:
    """Use it as a context manager. On a cluster, `jobs` caps the calls that run at once."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"the number of jobs is from 1 to {MAX_JOBS}")
    if scheduler is not None:
        from hypolog.search.executor.cluster import Cluster

        return Cluster(scheduler, jobs or MAX_JOBS)
    if jobs is None or jobs == 1:
        return InProcess()
    from hypolog.search.executor.local import LocalWorkers

    return LocalWorkers(jobs)
