"""Workers on a Dask cluster. All that they need travels in the requests."""

import contextlib
import logging
import queue
import uuid
import warnings
from concurrent.futures import CancelledError
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from hypolog.deadline import Deadline
from hypolog.errors import InputError, WorkerFailed
from hypolog.search.executor.remote import POLL_SECONDS, Remote

try:
    import distributed
except ImportError:
    raise InputError("a scheduler needs Dask", fix="Install it: pip install 'hypolog[dask]'") from None

from hypolog.search.executor.relay import end_run, relay

_CONNECT_SECONDS = 10
_CENSUS_SECONDS = 2
#: How long a cluster may be without workers.
_PATIENCE_SECONDS = 60


class Cluster(Remote):
    def __init__(self, address: str, most_jobs: int) -> None:
        self._address, self._most_jobs, self._run_name = address, most_jobs, uuid.uuid4().hex
        self._client = _connect(address)
        self._running: dict[Any, int] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._checked: set[str] = set()
        self._patience = Deadline(_PATIENCE_SECONDS)
        try:
            self._take_census()
        except BaseException:
            self._client.close()
            raise

    def start(self, index: int, request: bytes) -> None:
        self._check_connection()
        key = f"hypolog-{uuid.uuid4().hex}"
        with warnings.catch_warnings():
            # What Dask advises, to scatter it first, would lose the work with a worker that dies.
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(relay, self._run_name, key, request, key=key)
        self._running[future] = index
        future.add_done_callback(self._ended.put)

    def replies(self) -> list[tuple[int, bytes | None]]:
        if self._next_census.passed:
            self._take_census()
        try:
            future = self._ended.get(timeout=POLL_SECONDS)
        except queue.Empty:
            return []
        return [(self._running.pop(future), self._reply(future))] if future in self._running else []

    def cancel(self) -> None:
        futures, self._running = list(self._running), {}
        for future in futures:
            future.release()

    def close(self) -> None:
        self.cancel()
        if self._client.status == "running":
            with contextlib.suppress(OSError):
                self._client.run(end_run, self._run_name, on_error="ignore", callback_timeout=2)
        with contextlib.suppress(OSError):
            self._client.close(timeout=2)

    def _reply(self, future: Any) -> bytes | None:
        try:
            reply: bytes | None = future.result(timeout=_PATIENCE_SECONDS)
        except (distributed.KilledWorker, CancelledError, OSError):
            return None
        finally:
            future.release()
        return reply

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> WorkerFailed:
        return WorkerFailed(f"the connection to the scheduler at {self._address} was lost")

    def _take_census(self) -> None:
        """Workers come and go."""
        self._check_connection()
        try:
            threads: dict[str, int] = self._client.nthreads()
            self._check_versions([address for address in threads if address not in self._checked])
        except OSError:
            raise self._lost() from None
        if threads:
            self._patience = Deadline(_PATIENCE_SECONDS)
        elif self._patience.passed:
            raise WorkerFailed(f"the cluster at {self._address} has had no worker for {_PATIENCE_SECONDS} s")
        self.jobs = max(1, min(sum(threads.values()), self._most_jobs))
        self._next_census = Deadline(_CENSUS_SECONDS)

    def _check_versions(self, addresses: list[str]) -> None:
        """Another release may give other answers."""
        if not addresses:
            return
        ours = _release()
        for address, theirs in self._client.run(
            version, "hypolog", workers=addresses, on_error="return"
        ).items():
            if isinstance(theirs, PackageNotFoundError) or (isinstance(theirs, str) and theirs != ours):
                found = f"hypolog {theirs}" if isinstance(theirs, str) else "no hypolog"
                fix = f"Install hypolog {ours} and SWI-Prolog on every worker."
                raise InputError(f"the worker at {address} has {found}", fix=fix)
            self._checked.add(address)


def _release() -> str:
    return version("hypolog")


def _connect(address: str) -> Any:
    fix = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("the scheduler's address is empty", fix=fix)
    # It logs with tracebacks what is raised here as well.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False, name="hypolog")
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise InputError(f"cannot reach a scheduler at {address}: {error}", fix=fix) from None
