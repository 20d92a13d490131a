"""python3 one-anydyce.py PROGRAMS SECONDS: times each program once in anydyce, after the imports, and prints JSON."""

import json
import signal
import sys
import time
import warnings

from anydyce.anydice import run


def stop(*_):
    raise TimeoutError


def timed(program, seconds):
    start = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        outputs = run(program)
    except Exception:  # It refuses with many kinds of exception.
        outputs = None
    signal.setitimer(signal.ITIMER_PROF, 0)
    ms = 1000 * (time.process_time() - start)
    return {"ms": ms, "means": outputs and [float(die.mean()) if die else 0 for _, die in outputs]}


warnings.simplefilter("ignore")
signal.signal(signal.SIGPROF, stop)
path, seconds = sys.argv[1:]
with open(path, encoding="utf-8") as file:
    print(json.dumps([timed(each["program"], float(seconds)) for each in json.load(file)]))
