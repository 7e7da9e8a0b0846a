from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def race(*runners):
    """Start them at once, each on a database connection of its own, and give their results."""
    start = Barrier(len(runners))

    def run(runner):
        start.wait()
        try:
            return runner()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))
