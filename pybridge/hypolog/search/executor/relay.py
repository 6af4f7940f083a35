"""What runs on a Dask worker: it passes each request to a process of ours, and waits.

Dask runs tasks in threads, which share one interpreter lock and cannot be ended. A process can.
"""

import threading

from distributed import get_worker

from hypolog.search.executor.local import Worker

#: A client that was killed cannot ask for its processes to be ended.
_IDLE_SECONDS = 60

_lock = threading.Lock()
#: Each with the run that it serves, and the timer that will end it.
_idle: dict[Worker, tuple[str, threading.Timer]] = {}


def relay(run: str, task_key: str, request: bytes) -> bytes | None:
    worker = _take(run) or Worker()
    worker.send(request)
    while not worker.has_reply():
        if not _is_wanted(task_key):
            worker.close()
            return None
    if reply := worker.receive():
        _keep(run, worker)
    if not _is_wanted(task_key):
        _retire(worker)
    return reply


def end_run(run: str) -> None:
    while worker := _take(run):
        worker.close()


def _is_wanted(task_key: str) -> bool:
    """Dask marks a running task as cancelled when its client drops it or is gone."""
    task = get_worker().state.tasks.get(task_key)
    return task is not None and task.state != "cancelled"


def _take(run: str) -> Worker | None:
    with _lock:
        worker = next((worker for worker, (owner, _) in reversed(_idle.items()) if owner == run), None)
        if worker:
            _idle.pop(worker)[1].cancel()
        return worker


def _keep(run: str, worker: Worker) -> None:
    timer = threading.Timer(_IDLE_SECONDS, _retire, (worker,))
    timer.daemon = True
    with _lock:
        _idle[worker] = run, timer
    timer.start()


def _retire(worker: Worker) -> None:
    with _lock:
        if _idle.pop(worker, None):
            worker.close()
