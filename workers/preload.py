"""What an analysis worker loads once, before it forks, so that a glove's jobs start at once.

Left to each job, these would take half of its time.
"""

from importlib import import_module

import chardet

for _module in (
    *("workers.read_recording", "workers.assess_session"),
    # The jobs import these only when they need them.
    *("clevercsv", "surehand.glove.io.reading", "celery.app.amqp", "celery.worker"),
    *("celery.app.task", "celery.backends.base", "celery.events", "celery.fixups.django"),
):
    import_module(_module)

chardet.detect(b"a,b")  # Its first call loads its tables.
