"""Work side by side, on threads: XGBoost and NumPy release the GIL, and nothing is copied."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")
MOST_THREADS = 8  # memory grows with each, and speed hardly does


def side_by_side(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    """Each job's result, in order, as it is ready."""
    if len(jobs) == 1:
        yield work(jobs[0])
        return
    from joblib import Parallel, cpu_count, delayed  # a single play never pays for these imports
    from threadpoolctl import threadpool_limits

    threads = Parallel(min(cpu_count(), MOST_THREADS), "threading", return_as="generator")
    with threadpool_limits(1, "blas"):
        yield from threads(delayed(work)(job) for job in jobs)
